// The real keyboard, while the screen has the focus.

import type { RemoteMachine } from "../workers";

/** BREAK, graphics mode and pause. The browser keeps its other shortcuts. */
const WITH_CONTROL = ["c", "g", "p"];
const NAMED = /^(Enter|Escape|Backspace|Delete|Arrow\w+|Home|End|Page(Up|Down))$/;

function nameOf(event: KeyboardEvent): string | undefined {
  const { key, code } = event;
  if (event.metaKey) return undefined;
  if (event.ctrlKey && !event.altKey) return WITH_CONTROL.includes(key) ? `^${key}` : undefined;
  if (NAMED.test(key)) return event.altKey ? undefined : key;
  if (key.length !== 1) return undefined;
  // A letter of another alphabet counts as the key in its place.
  const place = /\p{Letter}/u.test(key) && key > "z" && code.match(/^Key(.)$/)?.[1];
  return place ? (event.shiftKey ? place : place.toLowerCase()) : key;
}

export function listenForKeys(screen: HTMLElement, machine: RemoteMachine): void {
  // Shift may change between a press and its release, and the key's name with it.
  const down = new Map<string, string>();
  screen.onkeydown = (event) => {
    const name = (event.repeat && down.get(event.code)) || nameOf(event);
    if (!name) return;
    event.preventDefault();
    down.set(event.code, name);
    void machine.press(name);
  };
  screen.onkeyup = ({ code }) => {
    const name = down.get(code);
    if (name && down.delete(code)) void machine.release(name);
  };
  screen.onblur = () => {
    down.clear();
    void machine.loseFocus();
  };
  addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && document.activeElement === screen) void machine.paste(text);
  });
}
