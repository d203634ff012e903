import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { eventually, file, inBrowser, scratch, zxbasic } from "./browser.js";

const HOSTILE = `10 REM </script><script>document.title="broken"</script><!--
20 PRINT "<img src=x onerror=alert(1)>"
`;

/** A tape whose program loads the code that follows it. */
function tapeWithCode() {
  file("loader.bas", '10 LOAD ""CODE : PRINT "code ";PEEK 40000\n');
  file("code.bin", Uint8Array.of(77));
  zxbasic("pack", "-o", "game.tap", "loader.bas", "code.bin@40000");
  return join(scratch, "game.tap");
}

inBrowser("it opens what the command does", async (tab) => {
  await tab.go();
  for (const extension of ["txt", "tap", "tzx", "wav", "p3d", "z80", "p"]) {
    const listing = file(
      extension === "p" ? "in.b81" : "in.bas",
      `10 PRINT "FROM ${extension.toUpperCase()}"\n`,
    );
    zxbasic("convert", listing, `out.${extension}`);
    await tab.open(join(scratch, `out.${extension}`));
    await tab.screenShows(new RegExp(`FROM ${extension}\\b`, "i"));
  }
  await tab.shows("#caption", /ZX81/);
  await tab.open(file("noise.tap", Uint8Array.of(9, 0, 1)));
  await tab.shows("[role=alert]", /noise\.tap/);
  await tab.listingIs(/FROM P/);
});

inBrowser("a dropped file with several programs gets a chooser", async (tab) => {
  zxbasic(
    "pack",
    "-o",
    "both.tap",
    file("one.bas", "10 PRINT 111\n"),
    file("two.bas", "10 PRINT 222\n"),
  );
  await tab.go();
  const dataTransfer = await tab.page.evaluateHandle(
    (bytes) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([new Uint8Array(bytes)], "both.tap"));
      return dropped;
    },
    [...readFileSync(join(scratch, "both.tap"))],
  );
  await tab.page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await tab.click("Open two");
  await tab.screenShows(/222/);
});

inBrowser("it downloads text, tape, sound and a picture", async (tab) => {
  await tab.go();
  await tab.run('10 PRINT "kept"\n');
  for (const format of ["Text, .bas", "Tape, .tap", "Tape, .tzx", "Sound, .wav"]) {
    const { path } = await tab.download("Download", format);
    assert.match(zxbasic("list", path), /10 PRINT "kept"/, format);
  }
  const { bytes } = await tab.download("Download", "Picture, .png");
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
});

inBrowser(
  "SAVE and LOAD use a folder that lasts, and can be looked at and downloaded",
  async (tab) => {
    await tab.go();
    await tab.write('10 PRINT "on tape"');
    await tab.command('SAVE "mine"');
    await tab.screenShows(/Start tape/);
    await tab.command("");
    await tab.shows("#notices", /mine\.tap is in the tape folder/);

    const other = await tab.another();
    await other.click("New");
    await other.command('LOAD "mine"');
    await other.listingIs(/on tape/);
    const { path } = await other.download("Tape folder", "Download mine.tap");
    assert.match(zxbasic("list", path), /on tape/);
    await other.click("Look in mine.tap");
    await other.shows("dialog li", /^mine\d+ bytes/);
  },
);

inBrowser("another program's SAVE does not replace a tape", async (tab) => {
  await tab.go();
  for (const text of ["first", "second"]) {
    await tab.open(file(`${text}.bas`, `10 PRINT "${text}": SAVE "score"\n`));
    await tab.screenShows(new RegExp(`${text}[^]*Start tape`));
    await tab.page.keyboard.press("Enter");
    await tab.shows("#caption", /0 OK/);
  }
  const { path } = await tab.download("Tape folder", "Download score 1.tap");
  assert.match(zxbasic("list", path), /first/);
});

inBrowser("a link carries the program and the rest of its tape", async (tab) => {
  await tab.go();
  await tab.open(tapeWithCode());
  await tab.screenShows(/code 77/);
  await tab.click("Share");
  const link = await tab.page.getByLabel("Link").inputValue();
  await tab.page.evaluate(() => localStorage.clear());
  const friend = await tab.another(link);
  await friend.screenShows(/code 77/);

  await friend.write('10 LOAD ""CODE : PRINT "changed ";PEEK 40000');
  await eventually(
    () => friend.page.evaluate(() => Object.values(localStorage).join()),
    /game\.tap/,
  );
  await friend.go();
  await friend.click("Run");
  await friend.screenShows(/changed 77/);
});

inBrowser("a link or a file that is damaged or too big is refused", async (tab) => {
  await tab.go("#1.eNpj");
  await tab.shows("[role=alert]", /cut short/);
  await tab.page.evaluate(() => (location.hash = `1.${"A".repeat(1_000_000)}`));
  await tab.shows("[role=alert]", /limit for a link is 1,000,000/);
  await tab.open(file("huge.tap", new Uint8Array(17 << 20)));
  await tab.shows("[role=alert]", /huge\.tap.*16 MB/);
  await tab.open(file("long.bas", `10 STOP\n${"# a comment\n".repeat(90_000)}`));
  await tab.shows("[role=alert]", /limit for a listing/);
});

inBrowser("an exported page plays offline, and a program's text stays text", async (tab) => {
  await tab.go();
  await tab.run(HOSTILE);
  await tab.page.getByLabel("The program's name").fill("<img src=x><!--cargo-->");
  await tab.screenShows(/<img src=x/);
  const { path } = await tab.download("Share", "Download page");
  await tab.click("Close");
  await tab.click("My programs");
  await tab.shows("dialog li b", "<img src=x><!--cargo-->");
  assert.equal(await tab.page.locator("img[src=x]").count(), 0);

  await tab.page.context().setOffline(true);
  await tab.go(pathToFileURL(path).href);
  await tab.screenShows(/<img src=x onerror=alert\(1\)>/);
  assert.equal(await tab.page.title(), "<img src=x><!--cargo-->");
  assert.equal(await tab.page.locator("img").count(), 0);
});

inBrowser("the command writes such a page", async (tab) => {
  zxbasic("convert", tapeWithCode(), "game.html");
  await tab.page.context().setOffline(true);
  await tab.go(pathToFileURL(join(scratch, "game.html")).href);
  await tab.screenShows(/code 77/);
});

inBrowser("a tape is kept once, and its text is downloaded as it was edited", async (tab) => {
  const text = '# my note\n10 load ""code\n';
  await tab.go();
  for (let times = 0; times < 2; times++) {
    await tab.open(tapeWithCode());
    await tab.screenShows(/code 77/);
    await tab.click("New");
    await tab.screenShows(/Type HELP/);
  }
  await tab.click("My programs");
  await tab.shows("dialog li b", "game");
  await tab.click("Open game");
  await tab.listingIs(/PEEK/);
  await tab.write(text);
  await tab.page.keyboard.press("Control+s");
  assert.equal((await tab.download("Text, .bas")).bytes.toString(), text);
});

inBrowser("code that is opened with a program goes in the tape folder", async (tab) => {
  await tab.go();
  await tab.open([
    file("a.bin", Uint8Array.of(77)),
    file("b.bas", '10 LOAD "a.bin" CODE 40000: PRINT "code ";PEEK 40000\n'),
  ]);
  await tab.screenShows(/code 77/);
});
