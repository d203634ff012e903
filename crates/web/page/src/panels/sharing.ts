// Downloads, links and exported pages.

import { button, download, make, onClick } from "../dom";
import { tell, warn } from "../notices";
import type { Parts } from "../parts";
import { closeDialog, list, paragraph, row, showDialog } from "./dialog";

/** In characters. Firefox opens no longer address. */
const MOST_LINK = 1_000_000;
const LINK_LIMIT = `the limit for a link is ${MOST_LINK.toLocaleString("en")} characters`;
/** Past this, some mail and chat programs cut a link short. */
const LONG_LINK = 2000;

const FORMATS: Record<string, [string, string]> = {
  bas: ["Text", "The listing"],
  b81: ["Text", "The listing"],
  tap: ["Tape", "For emulators"],
  p: ["Tape", "For emulators"],
  tzx: ["Tape", "For emulators and tape players"],
  wav: ["Sound", "To play into a real machine"],
};

export function connectSharing(parts: Parts, engine: Uint8Array): void {
  onClick("show-download", () => showDownloads(parts));
  onClick("show-share", () => showSharing(parts, engine));
  addEventListener("keydown", (event) => {
    if (event.key === "F2") return downloadScreen(parts, "png");
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    // The browser would save the page, without the program.
    event.preventDefault();
    return showDownloads(parts);
  });
}

export async function openLink({ office, bench }: Parts, hash: string): Promise<void> {
  if (hash.length > MOST_LINK + 1) throw new Error(`This link is too big: ${LINK_LIMIT}.`);
  await bench.visit(await office.fromLink(hash.slice(1)), hash, "run");
}

async function downloadScreen({ bench, player }: Parts, extension: "png" | "scr"): Promise<void> {
  download(`${bench.work.name}.${extension}`, await player.machine.screenshot(extension === "png"));
}

async function showDownloads(parts: Parts): Promise<void> {
  const {
    office,
    bench: { work },
  } = parts;
  const offer = (
    extension: string,
    [title, use]: [string, string],
    act: () => unknown,
  ): HTMLElement =>
    row(
      title,
      use,
      button(`.${extension}`, () => (closeDialog(), act()), `${title}, .${extension}`),
    );
  async function convert(name: string): Promise<void> {
    const { bytes, warnings } = await office.convert(work, name);
    download(name, bytes);
    warnings.forEach((warning) => warn(warning));
  }
  const suited = await office.formats(work, Object.keys(FORMATS));
  const formats = Object.entries(FORMATS).filter(([extension]) => suited.includes(extension));
  showDialog(
    `Download ${work.name}`,
    list([
      ...formats.map(([it, words]) => offer(it, words, () => convert(`${work.name}.${it}`))),
      offer("png", ["Picture", "The screen as it is now"], () => downloadScreen(parts, "png")),
      offer("scr", ["Picture", "Its bytes, for LOAD SCREEN$"], () => downloadScreen(parts, "scr")),
    ]),
  );
}

async function showSharing({ office, bench: { work } }: Parts, engine: Uint8Array): Promise<void> {
  async function downloadPage(): Promise<void> {
    const template = await fetch("player.html");
    if (!template.ok) throw new Error(`player.html could not be fetched: ${template.status}`);
    download(`${work.name}.html`, await office.toPage(work, await template.text(), engine));
  }
  showDialog(
    `Share ${work.name}`,
    make("h3", {}, "A link"),
    ...linkPanel(await office.toLink(work)),
    make("h3", {}, "A page"),
    paragraph("One file that plays the program from a double click, with no network."),
    button("Download page", downloadPage),
  );
}

function linkPanel(link: string): HTMLElement[] {
  if (link.length > MOST_LINK) return [paragraph(`This program is too big: ${LINK_LIMIT}.`)];
  const value = new URL(`#${link}`, location.origin + location.pathname).href;
  const field = make("input", { id: "link", value, readOnly: true, ariaLabel: "Link" });
  field.onfocus = () => field.select();
  async function copy(): Promise<void> {
    field.select();
    // Only a secure page has a clipboard.
    if (!isSecureContext) return tell("The link is selected. Press Ctrl+C to copy it.");
    await navigator.clipboard.writeText(value);
    tell("The link is copied.");
  }
  const doubt = ` It has ${value.length} characters, and some chat programs cut long links short.`;
  return [
    paragraph(
      `The whole program is in the link, and goes to no server.${value.length > LONG_LINK ? doubt : ""}`,
    ),
    make("div", { className: "bar" }, field, button("Copy link", copy)),
  ];
}
