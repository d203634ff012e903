// The command line, for direct commands, numbered lines and the debugger's words.

import { byId, part } from "../dom";
import type { Parts } from "../parts";

export function connectCommandLine({ player }: Parts): void {
  const field = byId("command", HTMLInputElement);
  /** What was entered, and then what is being typed. */
  const lines = [""];
  let place = 0;

  part("command-line").onsubmit = async (event) => {
    event.preventDefault();
    const line = field.value;
    field.value = "";
    if (line && line !== lines.at(-2)) lines.splice(-1, 0, line);
    place = lines.length - 1;
    try {
      await player.machine.enter(line);
    } catch (refusal) {
      field.value ||= line;
      throw refusal;
    }
  };

  field.onkeydown = (event) => {
    if (event.key === "Escape") player.tap("Escape");
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (place === lines.length - 1) lines[place] = field.value;
    place = Math.max(0, Math.min(place + step, lines.length - 1));
    field.value = lines[place] ?? "";
  };
}
