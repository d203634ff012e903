// The built site in Chromium, and the native command to set beside it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const root = join(import.meta.dirname, "../../../..");
export const site = join(root, "target/web");
export const scratch = mkdtempSync(join(tmpdir(), "zxbasic-"));
const PATIENCE = 30_000;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = createServer(async (request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
  const bytes = await readFile(join(site, name)).catch(() => undefined);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
  response.end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const home = `http://127.0.0.1:${server.address().port}/`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the command in the scratch folder, and gives its standard output. */
export function zxbasic(...words) {
  const run = spawnSync(join(root, "target/debug/zxbasic"), words, { cwd: scratch, input: "" });
  assert.ok([0, 1, 3].includes(run.status), `${run.error ?? run.stderr}`);
  return run.stdout.toString();
}

export function file(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Waits until what `read` gives matches the pattern, or equals the value. */
export async function eventually(read, wanted) {
  const check = wanted instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE; ; await sleep(25)) {
    const found = await read();
    try {
      return check(found, wanted);
    } catch (difference) {
      if (Date.now() > end) throw difference;
    }
  }
}

/** A tab, in the words of someone who uses it. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  async go(address = "") {
    await this.page.goto(new URL(address, home).href);
    await this.page.locator("#caption", { hasText: "·" }).waitFor();
    if (!address.startsWith("file:")) await eventually(() => this.page.inputValue("#name"), /./);
    return this;
  }

  async another(address) {
    return new Tab(await this.page.context().newPage()).go(address);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  shows(selector, pattern) {
    return eventually(
      async () => (await this.page.locator(selector).allTextContents()).join("\n"),
      pattern,
    );
  }

  screenShows(pattern) {
    return this.shows("#screen-text", pattern);
  }

  listingIs(wanted) {
    return this.shows(".cm-line", wanted);
  }

  /** Replaces the listing, as a paste would. */
  async write(text) {
    await this.page.getByRole("textbox", { name: "Listing" }).focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.listingIs(text);
  }

  async run(text) {
    await this.write(text);
    await this.click("Run");
  }

  async command(line) {
    await this.page.getByLabel("Command").fill(line);
    await this.page.keyboard.press("Enter");
  }

  open(path) {
    return this.page.setInputFiles("#picker", path);
  }

  /** Puts files in the tape folder. */
  async shelve(...paths) {
    await this.click("Tape folder");
    await this.page.setInputFiles("dialog input", paths);
    await eventually(() => this.page.locator("dialog li").count(), paths.length);
    await this.click("Close");
  }

  /** Clicks each button in turn, and gives the file that the last downloads. */
  async download(...buttons) {
    const started = this.page.waitForEvent("download");
    for (const name of buttons) await this.click(name);
    const path = join(scratch, `downloaded ${(await started).suggestedFilename()}`);
    await (await started).saveAs(path);
    return { path, bytes: readFileSync(path) };
  }
}

/** A test in a fresh profile, in which no page may fail or ask for anything from elsewhere. */
export function inBrowser(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const mishaps = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (failure) => mishaps.push(failure.error()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(home) && !/^(blob|data|file):/.test(url)) mishaps.push(url);
    });
    try {
      await body(new Tab(await context.newPage()));
      assert.deepEqual(mishaps, []);
    } finally {
      await context.close();
    }
  });
}
