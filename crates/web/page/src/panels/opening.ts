// Opening a file that is picked or dropped.

import type { Entry } from "engine";
import { button, byId, onClick } from "../dom";
import { tell, warn } from "../notices";
import type { Parts } from "../parts";
import { closeDialog, list, row, showDialog } from "./dialog";

/** Milliseconds of reading after which it is worth a mention. */
const SLOW = 1000;
/** Files that hold no program, but that a machine may want. */
const FOR_THE_FOLDER = /\.(rom|scr|bin)$/i;

export function connectOpening(parts: Parts): void {
  const picker = byId("picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return openFiles(parts, files);
  };
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  const drop = async (event: DragEvent): Promise<void> => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // The editor would take it as text.
    event.stopPropagation();
    await openFiles(parts, files);
  };
  addEventListener("drop", drop, { capture: true });
}

async function openFiles(parts: Parts, files: File[]): Promise<void> {
  const first = files.find(({ name }) => !FOR_THE_FOLDER.test(name));
  for (const file of files.filter((file) => file !== first)) {
    await parts.tapes.add(file);
    tell(`${file.name} is in the tape folder.`);
  }
  if (first) await openFile(parts, first);
}

export async function openFile(parts: Parts, file: File): Promise<void> {
  const slow = setTimeout(() => tell(`Reading ${file.name}…`), SLOW);
  const entries = await parts.office.read(file).finally(() => clearTimeout(slow));
  if (entries.filter(({ number }) => number).length > 1) showContents(parts, file, entries);
  else await openProgram(parts);
}

export function showContents(parts: Parts, file: File, entries: Entry[]): void {
  const rows = entries.map(({ number, name, details }) => {
    const open = button("Open", () => openProgram(parts, number), `Open ${name}`);
    return row(name || "No name", details, ...(number ? [open] : []));
  });
  showDialog(file.name, list(rows));
}

async function openProgram({ office, bench }: Parts, number?: number): Promise<void> {
  const { work, warnings } = await office.choose(number);
  closeDialog();
  await bench.add(work, "run");
  warnings.forEach((warning) => warn(warning));
}
