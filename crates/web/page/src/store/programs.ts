// The user's programs, in localStorage, which is written at once and so survives any closing.
//
// Each is JSON under a key of its own, so that two tabs with two programs never meet.

import { cause, tell, warn } from "../notices";

const VERSION = 1;
const PREFIX = "zxbasic.program.";
/** In sessionStorage, since each tab has its own. */
const IN_HAND = "zxbasic.in-hand";

export interface Kept {
  id: string;
  name: string;
  text: string;
  machine?: string;
  /** The file that it came from. Its bytes are in the store of originals, under `key`. */
  original?: { key: string; name: string; program: number };
  /** Milliseconds since 1970. */
  changed: number;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** What a browser that blocks storage would have said is taken to be nothing. */
function ifAllowed<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function parsed(json: string | null | undefined): Kept | undefined {
  const it = ifAllowed(() => JSON.parse(json ?? ""));
  const isSound =
    it?.version === VERSION && [it.id, it.name, it.text].every((it) => typeof it === "string");
  return isSound ? it : undefined;
}

export class Programs {
  /** Those that the browser would not store. They last as long as the tab. */
  private readonly unstored = new Map<string, Kept>();
  /** What this tab last knew to be stored, by id. */
  private readonly known = new Map<string, string>();

  constructor() {
    addEventListener("beforeunload", (event) => this.unstored.size > 0 && event.preventDefault());
  }

  /** The latest first. */
  all(): Kept[] {
    const stored = this.storedIds().flatMap((id) => parsed(this.stored(id)) ?? []);
    const all = [...stored.filter(({ id }) => !this.unstored.has(id)), ...this.unstored.values()];
    return all.sort((one, other) => other.changed - one.changed);
  }

  /** How many are damaged, or a later version's. They are left as they are. */
  unreadable(): number {
    return this.storedIds().filter((id) => !parsed(this.stored(id))).length;
  }

  /** The one that this tab had before a reload, or else the latest. */
  last(): Kept | undefined {
    const [all, id] = [this.all(), ifAllowed(() => sessionStorage.getItem(IN_HAND))];
    return all.find((kept) => kept.id === id) ?? all[0];
  }

  /** Reads one in order to edit it. */
  take(id: string): Kept | undefined {
    const json = this.stored(id);
    if (json && !this.unstored.has(id)) this.known.set(id, json);
    ifAllowed(() => sessionStorage.setItem(IN_HAND, id));
    return this.unstored.get(id) ?? parsed(json);
  }

  /** Gives what was kept: a copy, if another tab has changed the program since this one read it. */
  keep(kept: Kept): Kept {
    const before = this.stored(kept.id);
    if (before && before !== this.known.get(kept.id)) {
      tell(`Another tab has changed ${kept.name}, so this is now a copy.`);
      this.unstored.delete(kept.id);
      return this.keep({ ...kept, id: newId(), name: `${kept.name} copy` });
    }
    try {
      const json = JSON.stringify({ ...kept, version: VERSION });
      localStorage.setItem(PREFIX + kept.id, json);
      this.known.set(kept.id, json);
      this.unstored.delete(kept.id);
      ifAllowed(() => sessionStorage.setItem(IN_HAND, kept.id));
    } catch (error) {
      if (!this.unstored.has(kept.id)) warnOfStorage(kept.name, error);
      this.unstored.set(kept.id, kept);
    }
    return kept;
  }

  remove(id: string): void {
    this.unstored.delete(id);
    ifAllowed(() => localStorage.removeItem(PREFIX + id));
  }

  /** Tells of each program that another tab changes, unless this one has a change of its own. */
  onChange(listener: (id: string) => void): void {
    addEventListener("storage", ({ key }) => {
      const id = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
      if (id && !this.unstored.has(id)) listener(id);
    });
  }

  private stored(id: string): string | null | undefined {
    return ifAllowed(() => localStorage.getItem(PREFIX + id));
  }

  private storedIds(): string[] {
    const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }
}

export function warnOfStorage(name: string, error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const why = isFull ? "is full" : `is blocked (${cause(error)})`;
  warn(`The browser's storage ${why}, so ${name} will be lost when this tab closes. Download it.`);
}
