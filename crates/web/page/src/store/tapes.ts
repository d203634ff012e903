// The tape folder, in IndexedDB. Every tab has all of it in memory, and tells the others of changes.

import type { TapeFile } from "engine";
import { createStore, del, get, set, values } from "idb-keyval";
import { cause, tell, warn } from "../notices";
import { newId, warnOfStorage } from "./programs";

export interface Tape extends TapeFile {
  changed: number;
  /** The id of the program that saved it. */
  author?: string;
}

const MOST_MB = 16;
const store = createStore("zxbasic.tapes.1", "files");

export class Tapes {
  private readonly files = new Map<string, Tape>();
  private readonly tabs = new BroadcastChannel("zxbasic.tapes");

  /** `fill` gives the machine the folder. */
  constructor(private readonly fill: (files: Tape[]) => Promise<void>) {
    this.tabs.onmessage = async ({ data: name }: MessageEvent<string>) => {
      const file = await get<Tape>(name, store);
      if (file) this.files.set(name, file);
      else this.files.delete(name);
      await this.refill();
    };
  }

  async read(): Promise<void> {
    try {
      for (const file of await values<Tape>(store)) this.files.set(file.name, file);
    } catch {
      // Storage is blocked. That is said when there is something to lose.
    }
    await this.refill();
  }

  /** The oldest first. */
  all(): Tape[] {
    return [...this.files.values()].sort((one, other) => one.changed - other.changed);
  }

  /** Keeps what the machine has saved. A program replaces only its own files. */
  async saved(file: TapeFile, author: string): Promise<void> {
    const earlier = this.files.get(file.name);
    const displaced = earlier?.author !== author && earlier && this.setAside(earlier);
    await Promise.all([displaced, this.write({ ...file, author, changed: Date.now() })]);
    if (displaced) await this.refill();
  }

  async add(file: File): Promise<void> {
    if (file.size > MOST_MB << 20) {
      throw new Error(
        `${file.name} is too big: the limit for the tape folder is ${MOST_MB} MB a file.`,
      );
    }
    const tape = {
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
      changed: Date.now(),
    };
    // The machine refuses a folder that is past its limit.
    await this.fill([...this.all(), tape]);
    await this.saved(tape, newId());
  }

  async remove(name: string): Promise<void> {
    this.files.delete(name);
    await this.refill();
    await del(name, store);
    this.tabs.postMessage(name);
  }

  /** Two tabs, or files that are set aside, can take the folder past the machine's limit. */
  private refill(): Promise<void> {
    return this.fill(this.all()).catch((error: unknown) => warn(cause(error)));
  }

  private setAside(earlier: Tape): Promise<void> {
    const numbered = (number: number): string =>
      earlier.name.replace(/(\.[^.]*)?$/, ` ${number}$1`);
    let number = 1;
    while (this.files.has(numbered(number))) number++;
    tell(`The earlier ${earlier.name} is now ${numbered(number)}.`);
    return this.write({ ...earlier, name: numbered(number) });
  }

  private async write(file: Tape): Promise<void> {
    this.files.set(file.name, file);
    try {
      await set(file.name, file, store);
      this.tabs.postMessage(file.name);
    } catch (error) {
      warnOfStorage(file.name, error);
    }
  }
}
