// The worker for all that is not running: files, mending and the language server.

import * as engine from "engine";

const { convert, formats, fromLink, graphicLine, mendTypos, models, palette } = engine;
const { repair, toLink, toPage } = engine;
const direct = {
  convert,
  formats,
  fromLink,
  graphicLine,
  mendTypos,
  models,
  palette,
  repair,
  toLink,
  toPage,
};

export type Office = typeof direct & {
  /** Reads a file, and gives what it holds. */
  read(file: File): engine.Entry[];
  /** A program of the file that was last read. */
  choose(number?: number): engine.Opened;
  /** Starts the language server afresh. */
  serve(machine?: string): void;
  /** Passes it a message, and gives the reply. */
  send(message: string): string | undefined;
  publish(): string | undefined;
};

function read(file: File): engine.Opening {
  const reader = new FileReaderSync();
  let done = 0;
  const next = (most: number): Uint8Array =>
    new Uint8Array(reader.readAsArrayBuffer(file.slice(done, (done += most))));
  return new engine.Opening(file.name, file.size, { next });
}

export function office(): Office {
  let opening: engine.Opening | undefined;
  let language: engine.Language | undefined;
  return {
    ...direct,
    read(file) {
      opening?.free();
      opening = undefined;
      return (opening = read(file)).entries();
    },
    choose(number) {
      if (!opening) throw new Error("No file has been read");
      return opening.open(number);
    },
    serve(machine) {
      language?.free();
      language = new engine.Language(machine);
    },
    send: (message) => language?.take(message),
    publish: () => language?.publish(),
  };
}
