// Writes the site into the folder that is named, once the engine is in dist/.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const site = resolve(process.argv[2]);
process.chdir(import.meta.dirname);
const packages = new Set();

async function bundled(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: import.meta.dirname,
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: { ".bas": "text" },
    define,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles[0].text;
}

const read = (file) => readFileSync(file, "utf8");

/** The page, with each `<!--name-->` that is among `parts` filled in. */
const filled = (page, parts) =>
  read(page).replace(/<!--(\w+)-->/g, (slot, name) => parts[name] ?? slot);

// A page that is opened from a disk cannot start a worker from another file.
const define = { WORKER_SOURCE: JSON.stringify(await bundled("src/worker/main.ts")) };
const shared = { head: read("parts/head.html"), player: read("parts/player.html") };
const files = {
  "index.html": filled("index.html", shared),
  "page.js": await bundled("src/page.ts", define),
  "page.css": await bundled("styles/page.css"),
  "player.html": filled("player.html", {
    ...shared,
    style: `<style>${await bundled("styles/player.css")}</style>`,
    script: `<script>${await bundled("src/standalone.ts", define)}</script>`,
  }),
};
const licences = [...packages].sort().map((folder) => {
  const text = read(join(folder, folder.endsWith("idb-keyval") ? "LICENCE" : "LICENSE"));
  return `${folder.replace("node_modules/", "")}\n\n${text}`;
});
files["notice.txt"] = [read("../../../NOTICE"), ...licences].join("\n\n");

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
copyFileSync("dist/zxbasic_bg.wasm", join(site, "zxbasic.wasm"));
for (const [name, text] of Object.entries(files)) writeFileSync(join(site, name), text);
