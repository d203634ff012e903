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
