// Puts the page together, and opens what its address asks for.

import welcome from "../welcome.bas";
import { Bench } from "./bench";
import { byId, onClick } from "./dom";
import { cause, showFailures, warn } from "./notices";
import { connectCommandLine } from "./panels/command-line";
import { connectDebugger } from "./panels/debugger";
import { showDialog } from "./panels/dialog";
import { connectGraphics } from "./panels/graphics";
import { connectOpening } from "./panels/opening";
import { connectSharing, openLink } from "./panels/sharing";
import { connectShelves } from "./panels/shelves";
import { playTrick, showTricks } from "./panels/tricks";
import { connectWriting } from "./panels/writing";
import type { Parts } from "./parts";
import { Player } from "./player/player";
import { Programs } from "./store/programs";
import { Tapes } from "./store/tapes";
import { startWorker } from "./workers";

async function fetchEngine(): Promise<Uint8Array<ArrayBuffer>> {
  if (location.protocol === "file:") {
    throw new Error(
      "A browser runs this page only from a web server. Any that serves this folder will do.",
    );
  }
  const response = await fetch("zxbasic.wasm");
  if (!response.ok) throw new Error(`zxbasic.wasm could not be fetched: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function openAddress(parts: Parts): Promise<void> {
  const { bench, programs } = parts;
  const query = new URLSearchParams(location.search);
  const trick = query.get("run");
  const earlier = programs.last();
  try {
    if (location.hash) await openLink(parts, location.hash);
    else if (trick !== null) await playTrick(parts, trick, query.has("fix-bugs"));
  } catch (error) {
    warn(cause(error));
  }
  if (bench.isOpen) return earlier && bench.offerToReopen(earlier.id);
  if (earlier) return bench.reopen(earlier.id);
  await bench.visit({ name: "welcome", text: welcome }, "", "preview");
}

async function main(): Promise<void> {
  const engine = await fetchEngine();
  const module = await WebAssembly.compile(engine);
  const [player, office, programs] = [
    new Player(module),
    startWorker("office", module),
    new Programs(),
  ];
  const tapes = new Tapes((files) => player.machine.setFolder(files));
  const parts = { player, office, programs, tapes, bench: new Bench(player, office, programs) };

  connectOpening(parts);
  connectShelves(parts);
  connectSharing(parts, engine);
  connectCommandLine(parts);
  connectDebugger(parts);
  connectGraphics(parts);
  onClick("show-help", () =>
    showDialog("Help", byId("help", HTMLTemplateElement).content.cloneNode(true)),
  );
  const isReady = Promise.all([connectWriting(parts), tapes.read()]);
  showTricks(parts);
  await isReady;

  addEventListener("hashchange", () => location.hash && openLink(parts, location.hash));
  await openAddress(parts);
}

showFailures();
void main();
