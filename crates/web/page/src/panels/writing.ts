// The buttons that act on the listing as a whole.

import { byId, make, onClick } from "../dom";
import { tell } from "../notices";
import type { Parts } from "../parts";
import { closeDialog, showDialog } from "./dialog";

export async function connectWriting(parts: Parts): Promise<void> {
  const { bench, office, player } = parts;
  player.onRun(() => (closeDialog(), bench.start("run")));
  onClick("new", async () => {
    // Most files set the Spectrum. Automatic is the same, but moves on to the 128 for a PLAY.
    const machine = bench.work.machine === "spectrum" ? undefined : bench.work.machine;
    await bench.visit({ name: "untitled", text: "", machine }, "", "load");
    bench.editor.view.focus();
  });
  onClick("mend", () => mend(parts));
  const models = await office.models();
  byId("machine", HTMLSelectElement).append(...models.map(({ id, name }) => new Option(name, id)));
}

async function mend({ bench, office }: Parts): Promise<void> {
  const { work } = bench;
  const { text, account } = await office.mendTypos(work);
  if (work !== bench.work) return tell("The listing changed meanwhile, and so was not mended.");
  if (account.length === 0) return tell("There is nothing to mend.");
  if (text !== work.text) bench.editor.replace(text);
  const undo = text === work.text ? "" : make("p", {}, "Ctrl+Z in the editor undoes this.");
  const rows = make("ul", { className: "account" }, ...account.map((row) => make("li", {}, row)));
  showDialog(text === work.text ? "Nothing was certain enough to mend" : "Mended", rows, undo);
}
