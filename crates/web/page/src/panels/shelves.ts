// The lists of what the browser keeps: the user's programs, and the tape folder.

import { button, download, make, onClick } from "../dom";
import { tell } from "../notices";
import type { Parts } from "../parts";
import { removeOriginal } from "../store/originals";
import type { Kept } from "../store/programs";
import { closeDialog, list, paragraph, row, showDialog, when } from "./dialog";
import { openFile, showContents } from "./opening";

export function connectShelves(parts: Parts): void {
  const { bench, player, tapes } = parts;
  onClick("show-programs", () => showPrograms(parts));
  onClick("show-tapes", () => showTapes(parts));
  player.onUpdate(({ saved }) => {
    for (const file of saved) {
      tell(`${file.name} is in the tape folder.`);
      void tapes.saved(file, bench.id);
    }
  });
}

/** A button that asks once more. A double click is no answer. */
function deleter(name: string, remove: () => unknown): HTMLElement {
  const onclick = ({ detail }: MouseEvent): unknown => detail > 1 || remove();
  const element = button("Delete", () => {
    Object.assign(element, { textContent: "Delete for good", ariaLabel: null, onclick });
    element.classList.add("danger");
  });
  element.ariaLabel = `Delete ${name}`;
  return element;
}

function showPrograms(parts: Parts): void {
  const { bench, programs } = parts;
  async function remove({ id, original }: Kept): Promise<void> {
    programs.remove(id);
    if (id === bench.id) await bench.visit({ name: "untitled", text: "" }, "", "load");
    showPrograms(parts);
    const isShared = programs.all().some((other) => other.original?.key === original?.key);
    if (original && !isShared) await removeOriginal(original.key);
  }
  const rows = programs.all().map((kept) => {
    const { id, name, changed, original } = kept;
    const details = [
      id === bench.id && "Open now",
      when(changed),
      original && `from ${original.name}`,
    ];
    const open = button("Open", () => (closeDialog(), bench.reopen(id)), `Open ${name}`);
    return row(
      name,
      details.filter(Boolean).join(" · "),
      open,
      deleter(name, () => remove(kept)),
    );
  });
  const unreadable = programs.unreadable();
  showDialog(
    "My programs",
    paragraph("Whatever you write or open is kept here, in this browser only."),
    rows.length > 0 ? list(rows) : paragraph("There are none yet."),
    unreadable > 0
      ? paragraph(`Kept, but not readable by this version of the page: ${unreadable}.`)
      : "",
  );
}

function showTapes(parts: Parts): void {
  const { office, tapes } = parts;
  const rows = tapes
    .all()
    .toReversed()
    .map(({ name, bytes, changed }) => {
      const file = new File([bytes as BlobPart], name);
      async function look(): Promise<void> {
        const entries = await office.read(file);
        return entries.length > 0 ? showContents(parts, file, entries) : openFile(parts, file);
      }
      return row(
        name,
        `${bytes.length} bytes · ${when(changed)}`,
        button("Look", look, `Look in ${name}`),
        button("Download", () => download(name, bytes), `Download ${name}`),
        deleter(name, () => tapes.remove(name).finally(() => showTapes(parts))),
      );
    });
  const picker = make("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = async () => {
    for (const file of picker.files ?? []) await tapes.add(file);
    showTapes(parts);
  };
  showDialog(
    "Tape folder",
    paragraph('SAVE "name" writes here, and LOAD "name" reads from here.'),
    rows.length > 0 ? list(rows) : paragraph("It is empty."),
    button("Add files", () => picker.click()),
    picker,
  );
}
