// The files that programs came from, which hold the screens and code that they load.

import { createStore, del, get, set } from "idb-keyval";
import { newId, warnOfStorage } from "./programs";

const store = createStore("zxbasic.originals.1", "files");
/** Those that the browser would not store. */
const unstored = new Map<string, Uint8Array>();

/** Gives the key. */
export async function keepOriginal(name: string, bytes: Uint8Array): Promise<string> {
  const key = newId();
  try {
    await set(key, bytes, store);
  } catch (error) {
    unstored.set(key, bytes);
    warnOfStorage(name, error);
  }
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
