// The files that programs came from, which hold the screens and code that they load.

import { createStore, del, get, set } from "idb-keyval";
import { newId, warnOfStorage } from "./programs";

const store = createStore("zxbasic.originals.1", "files");
/** Those that the browser has yet to store, or would not. */
const unstored = new Map<string, Uint8Array>();

/** Gives the key at once, so that the program is never stored without it. */
export function keepOriginal(name: string, bytes: Uint8Array): string {
  const key = newId();
  unstored.set(key, bytes);
  const write = async (): Promise<void> => set(key, bytes, store);
  write().then(
    () => unstored.delete(key),
    (error: unknown) => warnOfStorage(name, error),
  );
  return key;
}

export async function readOriginal(key: string): Promise<Uint8Array | undefined> {
  try {
    return unstored.get(key) ?? (await get(key, store));
  } catch {
    return undefined;
  }
}

export async function removeOriginal(key: string): Promise<void> {
  if (!unstored.delete(key)) await del(key, store);
}
