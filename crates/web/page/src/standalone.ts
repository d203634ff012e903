// An exported file: the player, with the engine and one program inside it.

import { download, part } from "./dom";
import { showFailures, tell } from "./notices";
import { Player } from "./player/player";

/** From URL-safe Base64 and zlib. */
function unpacked(letters: string): Promise<ArrayBuffer> {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  return new Response(
    deflated.stream().pipeThrough(new DecompressionStream("deflate")),
  ).arrayBuffer();
}

async function play(): Promise<void> {
  const [engine, link] = part("cargo").textContent.split(" ");
  if (!engine || !link) throw new Error("This page has no program in it");
  part("cargo").remove();
  const player = new Player(await WebAssembly.compile(await unpacked(engine)));
  const work = await player.machine.fromLink(link);
  document.title = part("title").textContent = work.name;
  player.onUpdate(({ saved }) => {
    for (const { name, bytes } of saved) {
      const offer = { label: "Download", act: () => download(name, bytes) };
      tell(`${name} is saved until this page is closed.`, offer);
    }
  });
  const run = (): Promise<void> => player.start(work, "run");
  player.onRun(run);
  await run();
}

showFailures();
void play();
