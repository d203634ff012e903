// The worker that runs the machine. The page asks for each turn, so a slow page is never flooded.

import { transfer } from "comlink";
import { fromLink, Session, type Update } from "engine";

const COMMANDS = [
  "load",
  "run",
  "edit",
  "enter",
  "press",
  "release",
  "paste",
  "loseFocus",
  "profile",
  "screenshot",
  "setBreakpoints",
  "setFast",
  "setFolder",
] as const;

export interface Machine extends Pick<Session, (typeof COMMANDS)[number]> {
  /** Waits until a turn is due, or a command has come, and takes it. */
  turn(): Promise<Update>;
  fromLink: typeof fromLink;
}

export function machine(): Machine {
  const session = new Session();
  let due = 0;
  let wake: (() => void) | undefined;

  const command = (name: (typeof COMMANDS)[number]) => {
    return (...values: unknown[]): unknown => {
      due = 0;
      wake?.();
      return Reflect.apply(session[name], session, values);
    };
  };

  async function turn(): Promise<Update> {
    const wait = Math.ceil(due - performance.now());
    if (wait > 0) await new Promise<void>((resolve) => setTimeout((wake = resolve), wait));
    const update = session.advance();
    due = performance.now() + update.wait;
    return transfer(update, update.frame ? [update.frame.pixels.buffer] : []);
  }

  const commands = Object.fromEntries(COMMANDS.map((name) => [name, command(name)]));
  return { ...commands, turn, fromLink } as Machine;
}
