import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, inBrowser, root, scratch, site, zxbasic } from "./browser.js";

const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

test("the whole site is within 1.5 MB gzipped", () => {
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 1_500_000, String(sizes));
});

inBrowser("a trick is one click away, and its switch shows the changed lines", async (tab) => {
  await tab.go();
  await tab.screenShows(/Sinclair BASIC/);
  await tab.click("Full speed");
  await tab.click("Play Number Juggle 2");
  await tab.listingIs(/Number Juggle 2/);
  await tab.shows("[aria-current] del", "260 RETURN");
  await tab.shows("[aria-current] ins", "260 STOP");

  await tab.click("Play Card Trick");
  await tab.screenShows(/THINK OF A CARD/);
  await tab.page.keyboard.type("123", { delay: 200 });
  await tab.screenShows(/YOU ARE THINKING OF/);
  await tab.page.getByRole("radiogroup", { name: "Card Trick" }).getByLabel("as printed").check();
  await eventually(() => tab.page.url(), /\?run=cardtrick$/);
  await tab.screenShows(/THINK OF A CARD/);
});

inBrowser("an address starts a built-in program, and a wrong one is explained", async (tab) => {
  await tab.go("index.html?run=magicnumbers");
  await tab.screenShows(/MAGIC +NUMBERS/);
  await tab.go("index.html?run=nonesuch");
  await tab.shows("[role=alert]", /No program is called nonesuch/);
});

inBrowser("a key stays down until it is released, and Escape is BREAK", async (tab) => {
  await tab.go();
  await tab.run('10 PRINT AT 0,0;"[";INKEY$;"] ";IN 65022;" ": GO TO 10');
  await tab.screenShows(/\[\]/);
  await tab.page.keyboard.down("a");
  await tab.screenShows(/\[a\] 190/);
  await tab.page.keyboard.down("s");
  await tab.screenShows(/ 188/);
  await tab.page.keyboard.up("a");
  await tab.page.keyboard.up("s");
  await tab.screenShows(/\[\] 191/);
  await tab.page.keyboard.press("Escape");
  await tab.screenShows(/L BREAK into program/);
});

inBrowser("an endless loop at full speed leaves the page working", async (tab) => {
  await tab.go();
  await tab.click("Full speed");
  for (const loop of ["10 GO TO 10", "10 POKE 40000,24: POKE 40001,254: RANDOMIZE USR 40000"]) {
    await tab.run(loop);
    await tab.shows("#caption", /Running/);
    await tab.write("10 PRINT (");
    await tab.shows("#faults", /Line 10/);
    await tab.click("BREAK");
    await tab.screenShows(/BREAK/);
  }
});

inBrowser("the real pace holds a program back, and full speed lets it go", async (tab) => {
  await tab.go();
  await tab.run('10 PRINT "begun": FOR i=1 TO 100000: NEXT i: PRINT "ended"');
  await tab.screenShows(/^begun\s*$/);
  await tab.click("Full speed");
  await tab.screenShows(/ended/);
});

inBrowser("the beeper and the chip are heard at their pitch", async (tab) => {
  await tab.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.rate = this.buffer.sampleRate;
      window.heard.push(...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  await tab.go();
  for (const [machine, listing] of [
    ["spectrum", "10 BEEP 1,9"],
    ["128", '10 PLAY "O5 9a"'],
  ]) {
    await tab.page.getByLabel("Machine", { exact: true }).selectOption(machine);
    await tab.page.evaluate(() => (window.heard = []));
    await tab.run(listing);
    await eventually(() => tab.page.evaluate(() => window.heard.length > window.rate / 2), true);
    const [heard, rate] = await tab.page.evaluate(() => [window.heard, window.rate]);
    const part = heard.slice(rate / 4, rate / 2);
    const middle = (Math.max(...part) + Math.min(...part)) / 2;
    const pitch = 4 * part.filter((it, at) => it > middle && part[at - 1] <= middle).length;
    assert.ok(Math.abs(pitch - 440) < 12, `${listing}: ${pitch} Hz`);
  }
});

inBrowser("the picture has its border, at a whole scale, in full screen too", async (tab) => {
  await tab.go();
  await tab.run("10 BORDER 2: PLOT 0,175");
  const look = () =>
    tab.page.locator("canvas").evaluate((canvas) => {
      const colour = (x, y) =>
        [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)].map(Boolean);
      const scale = canvas.getBoundingClientRect().width / canvas.width;
      return [colour(0, 0), colour(32, 24), colour(33, 24), scale];
    });
  const colours = [
    [true, false, false],
    [false, false, false],
    [true, true, true],
  ];
  await eventually(look, [...colours, 2]);
  await tab.click("Full screen");
  await eventually(() => tab.page.evaluate(() => document.fullscreenElement?.id), "player");
  await eventually(async () => Number.isInteger((await look())[3]), true);
});

inBrowser(
  "a phone has a keyboard, and nothing wider than its screen",
  async (tab) => {
    await tab.go();
    await tab.run('10 INPUT LINE a$: PRINT "<";a$;">"');
    for (const name of [
      "CAPS SHIFT",
      "H",
      "I",
      "X",
      "CAPS SHIFT",
      "0",
      "SYMBOL SHIFT",
      "1",
      "ENTER",
    ]) {
      await tab.page.locator("#keyboard").getByRole("button", { name, exact: true }).tap();
    }
    await tab.screenShows(/<Hi!>/);
    await tab.click("Graphics");
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);

inBrowser("Tab visits every control, and is caught by none", async (tab) => {
  await tab.go();
  const visited = new Set();
  for (let presses = 0; presses < 45; presses++) {
    await tab.page.keyboard.press("Tab");
    visited.add(
      await tab.page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel),
    );
  }
  const wanted = [
    "open",
    "Play Card Trick",
    "screen",
    "run",
    "command",
    "Listing",
    "step",
    "stack",
  ];
  assert.deepEqual(
    wanted.filter((control) => !visited.has(control)),
    [],
  );
});

inBrowser("a sample of the test programs leaves the screen that the command does", async (tab) => {
  const folder = join(root, "tests");
  const wantsPerson = /# keys|INPUT|INKEY|PAUSE|SAVE|LOAD|LIST|RAND(OMIZE)?\s*(:|0|$)|2367[23]/im;
  const listings = readdirSync(folder, { recursive: true })
    .filter((name) => /\.(bas|b81)$/.test(name))
    .map((name) => join(folder, name))
    .filter((path) => !wantsPerson.test(readFileSync(path, "latin1")))
    .sort();
  await tab.go();
  await tab.click("Full speed");
  let compared = 0;
  for (const path of listings.filter((_, index) => index % 4 === 0)) {
    const text = zxbasic(
      "run",
      path,
      "--lenient",
      "--max-statements",
      "20000",
      "--screenshot",
      "native.scr",
    );
    const { ended, report } = JSON.parse(
      zxbasic("run", path, "--lenient", "--max-statements", "20000", "--json"),
    );
    // A longer one would ask `scroll?`.
    if (ended !== "report" || text.split("\n").length > 20) continue;
    await tab.open(path);
    await eventually(async () => path.includes(await tab.page.inputValue("#name")), true);
    await eventually(async () => (await tab.page.textContent("#caption")).includes(report), true);
    const { bytes } = await tab.download("Download", "Picture, .scr");
    assert.ok(bytes.equals(readFileSync(join(scratch, "native.scr"))), path);
    compared++;
  }
  assert.ok(compared >= 12, `${compared} compared`);
});

inBrowser("the first key after a run is typed", async (tab) => {
  await tab.go();
  await tab.run("10 LET a=6");
  await tab.shows("#caption", /0 OK, 10/);
  await tab.page.keyboard.type("print a*7\n");
  await tab.screenShows(/^42/);
});

inBrowser("Ctrl+P pauses a run, and lets it go on", async (tab) => {
  await tab.go();
  await tab.run("10 GO TO 10");
  for (const caption of [/Running/, /Paused/, /Running/]) {
    await tab.shows("#caption", caption);
    await tab.page.keyboard.press("Control+p");
  }
});
