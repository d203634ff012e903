// The forty keys, on the page. A shift is tapped first and lasts for one key.

import { make } from "../dom";
import type { RemoteMachine } from "../workers";

const CAPS = "CAPS SHIFT";
const SYMBOL = "SYMBOL SHIFT";
const ROWS = [
  [..."1234567890"],
  [..."qwertyuiop"],
  [..."asdfghjkl", "Enter"],
  [CAPS, ..."zxcvbnm", SYMBOL, " "],
];
/** The sign of each key above. Where the Spectrum has a keyword, it is the sign below the key. */
const SIGNS = ["!@#$%&'()_", '   <>[]©;"', "~|\\{}^-+= ", " :£?/*,.  "];
const LEGENDS: Record<string, string> = { Enter: "ENTER", " ": "SPACE" };
/** What CAPS SHIFT makes of the keys that are not letters, and their legends. */
const WITH_CAPS: Record<string, [string, string]> = {
  "5": ["ArrowLeft", "←"],
  "6": ["ArrowDown", "↓"],
  "7": ["ArrowUp", "↑"],
  "8": ["ArrowRight", "→"],
  "9": ["^g", "GRAPH"],
  "0": ["Backspace", "DEL"],
  " ": ["Escape", "BREAK"],
};

export function buildKeyboard(board: HTMLElement, machine: RemoteMachine): void {
  const shifts = new Map<string, HTMLElement>();
  let shift: string | undefined;

  function setShift(name?: string): void {
    shift = name;
    shifts.forEach((key, its) => key.setAttribute("aria-pressed", String(its === name)));
  }

  function shifted(name: string, sign: string): string {
    if (shift === SYMBOL) return sign || name;
    if (shift !== CAPS) return name;
    return WITH_CAPS[name]?.[0] ?? (name.length === 1 ? name.toUpperCase() : name);
  }

  function key(name: string, sign: string): HTMLElement {
    const legend = LEGENDS[name] ?? name.toUpperCase();
    const element = make(
      "button",
      { type: "button", ariaLabel: legend, className: legend.length > 1 ? "word" : "" },
      make("small", {}, WITH_CAPS[name]?.[1] ?? ""),
      make("b", {}, legend.replace("SYMBOL", "SYM")),
      make("i", {}, sign),
    );
    const isShift = name === CAPS || name === SYMBOL;
    if (isShift) shifts.set(name, element);
    let held: string | undefined;
    const press = (): void => {
      if (!isShift) void machine.press((held = shifted(name, sign)));
      setShift(isShift && shift !== name ? name : undefined);
    };
    const release = (): void => {
      if (held) void machine.release(held);
      held = undefined;
    };
    element.onpointerdown = (event) => {
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      press();
    };
    element.onlostpointercapture = release;
    // A click with no count is a real keyboard's, or a screen reader's.
    element.onclick = ({ detail }) => detail === 0 && (press(), release());
    element.oncontextmenu = () => false;
    return element;
  }

  const keysOf = (names: string[], row: number): HTMLElement[] =>
    names.map((name, column) => key(name, SIGNS[row]?.charAt(column).trim() ?? ""));
  board.append(...ROWS.flatMap(keysOf));
  setShift();
}
