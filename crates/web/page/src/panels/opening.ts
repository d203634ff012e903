// Opening a file that is picked or dropped.

import type { Entry } from "engine";
import { button, byId, onClick } from "../dom";
import { tell, warn } from "../notices";
import type { Parts } from "../parts";
import { closeDialog, list, row, showDialog } from "./dialog";

/** Milliseconds of reading after which it is worth a mention. */
const SLOW = 1000;

export function connectOpening(parts: Parts): void {
  const picker = byId("picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    return file && openFile(parts, file);
  };
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  const drop = async (event: DragEvent): Promise<void> => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    // The editor would take it as text.
    event.stopPropagation();
    for (const other of others) await addToFolder(parts, other);
    await openFile(parts, file);
  };
  addEventListener("drop", drop, { capture: true });
}

export async function addToFolder({ tapes }: Parts, file: File): Promise<void> {
  await tapes.add(file);
  tell(`${file.name} is in the tape folder.`);
}

export async function openFile(parts: Parts, file: File): Promise<void> {
  if (/\.rom$/i.test(file.name)) return addToFolder(parts, file);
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
