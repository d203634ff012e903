/** The worker's script, which `bundle.js` puts here. */
declare const WORKER_SOURCE: string;

/** A worker has it. TypeScript's library for workers cannot be used beside the one for pages. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

declare module "*.bas" {
  const text: string;
  export default text;
}
