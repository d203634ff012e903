import assert from "node:assert/strict";
import { file, inBrowser } from "./browser.js";

const MINE = '10 PRINT "mine"';

inBrowser("work survives a reload, and two tabs keep in step", async (tab) => {
  await tab.go("?run=cardtrick");
  await tab.write(MINE);
  await tab.page.reload();
  await tab.listingIs(MINE);

  const other = await tab.another();
  await other.listingIs(MINE);
  await other.write("10 REM from the second");
  await tab.listingIs("10 REM from the second");

  await other.click("New");
  await other.write("10 REM another program");
  await tab.page.reload();
  await tab.listingIs("10 REM from the second");
});

inBrowser("a change that this tab has not heard of is not overwritten", async (tab) => {
  await tab.go();
  await tab.write(MINE);
  await tab.page.evaluate(() => {
    const [key] = Object.keys(localStorage);
    localStorage[key] = localStorage[key].replace("mine", "theirs");
  });
  await tab.write("10 REM later");
  await tab.shows("#notices", /is now a copy/);
  await tab.click("My programs");
  await tab.click("Open welcome");
  await tab.listingIs('10 PRINT "theirs"');
});

inBrowser("a file, a trick, a link and NEW each leave a way back", async (tab) => {
  await tab.go();
  await tab.click("Share");
  const link = await tab.page.getByLabel("Link").inputValue();
  await tab.click("Close");
  await tab.write(MINE);
  const openings = [
    () => tab.open(file("welcome.bas", "10 STOP\n")),
    () => tab.click("Play Magic Numbers"),
    () => tab.page.goto(link),
    () => tab.command("NEW"),
  ];
  for (const open of openings) {
    await open();
    await tab.listingIs(/^(?!.*mine)/);
    await tab.page.getByRole("button", { name: "Go back to it" }).last().click();
    await tab.listingIs(MINE);
  }
});

inBrowser("what version 1 stored opens, and what a later one stored is left alone", async (tab) => {
  const stored = {
    "zxbasic.program.1-1":
      '{"name":"old","text":"10 PRINT 1","machine":"128","id":"1-1","changed":1,"version":1}',
    "zxbasic.program.2-2": '{"version":2,"id":"2-2","name":"new","text":"","changed":2}',
  };
  await tab.go();
  await tab.page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await tab.go();
  await tab.listingIs("10 PRINT 1");
  await tab.shows("#caption", /128/);
  await tab.click("My programs");
  await tab.shows("dialog", /not readable by this version of the page: 1/);
  assert.deepEqual(await tab.page.evaluate(() => ({ ...localStorage })), stored);
});

inBrowser("full storage gives a message, and the work stays in the tab", async (tab) => {
  await tab.go();
  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {
        // The next is smaller.
      }
    }
  });
  await tab.write(MINE);
  await tab.shows("[role=alert]", /storage is full/);
  await tab.click("Play Card Trick");
  await tab.click("Go back to it");
  await tab.listingIs(MINE);
});

inBrowser("blocked storage gives a message, and all else works", async (tab) => {
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get });
  });
  await tab.go();
  await tab.run(`${MINE}: SAVE "x"`);
  await tab.screenShows(/mine[^]*Start tape/);
  await tab.page.keyboard.press("Enter");
  await tab.shows("[role=alert]", /storage is blocked.*welcome[^]*storage is blocked.*x\.tap/);
});

inBrowser("LOAD leaves a program alone, however like it the next one is", async (tab) => {
  const versions = ["10 CLS\n20 PRINT 1\n", "10 CLS\n20 PRINT 2\n30 REM a day's work\n"];
  await tab.go();
  await tab.shelve(file("old.bas", versions[0]), file("more.bas", "40 STOP\n"));
  await tab.write(versions[1]);
  await tab.command('MERGE "more"');
  await tab.listingIs(`${versions[1]}40 STOP\n`);
  await tab.command('LOAD "old"');
  await tab.listingIs(versions[0]);
  assert.equal(await tab.page.inputValue("#name"), "old");
  await tab.click("Go back to it");
  await tab.listingIs(`${versions[1]}40 STOP\n`);
});

inBrowser("a line is typed into the listing of a program that has POKEd itself", async (tab) => {
  const text = "# kept\n10 REM a\n20 POKE 23760,98\n";
  await tab.go();
  await tab.run(text);
  await tab.shows("#caption", /0 OK, 20/);
  await tab.command("30 STOP");
  await tab.listingIs(`${text}30 STOP\n`);
});

inBrowser("a program that the machine refuses is kept, and can be downloaded", async (tab) => {
  const lines = (count) =>
    Array.from({ length: count }, (_, at) => `${at + 1} REM ${"x".repeat(200)}\n`).join("");
  // The first is too big for the memory, and the second for the reader.
  for (const text of [lines(250), lines(1000)]) {
    const kept = JSON.stringify({ version: 1, id: "1", name: "big", text, changed: 1 });
    await tab.go();
    await tab.page.evaluate((kept) => (localStorage["zxbasic.program.1"] = kept), kept);
    await tab.go();
    await tab.click("Dismiss");
    await tab.command("1 STOP");
    await tab.page.getByRole("alert").waitFor();
    const { bytes } = await tab.download("Download", "Text, .bas");
    assert.equal(bytes.toString(), text);
  }
});

inBrowser("a double click on Delete deletes nothing", async (tab) => {
  await tab.go();
  await tab.write(MINE);
  await tab.click("My programs");
  await tab.page.getByRole("button", { name: "Delete welcome" }).dblclick();
  await tab.shows("dialog li b", "welcome");
  await tab.click("Delete for good");
  await tab.shows("dialog", /There are none yet/);
});

inBrowser("a tape folder that two tabs have overfilled does not stop the page", async (tab) => {
  await tab.go();
  await tab.page.evaluate(async () => {
    const opening = indexedDB.open("zxbasic.tapes.1");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("files", "readwrite");
    for (const name of "abcde") {
      writing.objectStore("files").put({ name, bytes: new Uint8Array(13 << 20), changed: 1 }, name);
    }
    await new Promise((done) => (writing.oncomplete = done));
  });
  await tab.go();
  await tab.shows("[role=alert]", /tape folder is full.*64 MB/);
  await tab.screenShows(/Sinclair BASIC/);
});
