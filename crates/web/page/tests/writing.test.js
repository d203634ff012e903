import assert from "node:assert/strict";
import { eventually, inBrowser } from "./browser.js";

const COUNTING = `10 LET total=0
20 FOR i=1 TO 3
30 GO SUB 100
40 NEXT i
50 STOP
100 LET total=total+SIN i*0+i
110 RETURN`;

inBrowser("the editor colours, completes and explains", async (tab) => {
  await tab.go();
  await tab.write('10 FORi=1TO9:PRINT "é😀";i\n');
  await tab.shows(".is-keyword", "FOR\nTO\nPRINT");
  await tab.page.keyboard.type("20 circ");
  await tab.shows(".cm-completionLabel", /^CIRCLE/);
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("F1");
  await tab.shows(".help", /CIRCLE x,\s?y/);
  await tab.page.keyboard.type(" 9,9,a");
  await tab.shows(".cm-completionLabel", /ABS/);
  await tab.page.keyboard.press("Enter");
  await tab.listingIs(/20 CIRCLE 9,9,a\n$/);
});

inBrowser("a fault is marked as it is typed, and its quick fix mends it", async (tab) => {
  await tab.go();
  await tab.write('10 PRIMT "a"');
  await tab.page.locator(".cm-lintRange-error").first().waitFor();
  await tab.page.getByRole("button", { name: /Change .*PRINT/ }).click();
  await tab.listingIs('10 PRINT "a"');
  await tab.shows("#faults li", "");
});

inBrowser("Mend this listing joins and mends, and can be undone", async (tab) => {
  const scanned = '1O PRINT "one";\n"two"\n20 GO T0 10';
  await tab.go();
  await tab.write(scanned);
  await tab.click("Mend this listing");
  await tab.listingIs('10 PRINT "one";"two"\n20 GO TO 10');
  await tab.shows("dialog li", /joined 1 wrapped line/);
  await tab.click("Close");
  await tab.page.locator(".cm-content").press("Control+z");
  await tab.listingIs(scanned);
});

inBrowser("it stops at a breakpoint, steps both ways, and shows the profile", async (tab) => {
  await tab.go();
  await tab.write(COUNTING);
  const line = await tab.page.locator(".cm-line", { hasText: "110 RETURN" }).boundingBox();
  await tab.page.mouse.click(line.x - 10, line.y + 8);
  await tab.click("Run");
  await tab.shows(".statement", /RETURN/);
  await tab.shows("#variables", /total = 1/);
  await tab.shows("#stack", /GO SUB at 30/);
  await tab.click("Back");
  await tab.shows("#variables li", /^\*total = 0\ni = 1$/);
  await tab.page.keyboard.press("F7");
  await tab.shows(".here", "110 RETURN");
  await tab.click("Step out");
  await tab.shows(".here", "40 NEXT i");
  await tab.click("Go on");
  await tab.shows("#variables", /total = 3/);
  await tab.command("PRINT total*100");
  await tab.shows("#answers", /300/);

  await tab.command("UNBREAK");
  await eventually(() => tab.page.locator(".breakpoint").count(), 0);
  await tab.click("Go on");
  await tab.screenShows(/9 STOP statement/);
  await tab.click("Profile");
  await tab.shows(".heat span", /^([\d.]+%\n?){7}$/);
  const shares = (await tab.page.locator(".heat span").allTextContents()).map(parseFloat);
  assert.equal(shares.indexOf(Math.max(...shares)), 5);
});

inBrowser("Step starts a program that is not running", async (tab) => {
  await tab.go();
  await tab.click("New");
  await tab.write(COUNTING);
  await tab.click("Step");
  await tab.shows(".here", "10 LET total=0");
});

inBrowser("the command line and the screen take commands and lines", async (tab) => {
  await tab.go();
  await tab.click("New");
  await tab.write("# kept\n10 PRINT a\n");
  await tab.command("LET a=6*7");
  await tab.command('20 PRINT "typed"');
  await tab.listingIs('# kept\n10 PRINT a\n20 PRINT "typed"\n');
  await tab.page.locator("#screen").pressSequentially("go to 10\n");
  await tab.screenShows(/42\s+typed/);
  await tab.command("PRINT (");
  await tab.page.getByRole("alert").waitFor();
  assert.equal(await tab.page.getByLabel("Command").inputValue(), "PRINT (");
});

inBrowser("the palette types blocks, and the grid writes a line that works", async (tab) => {
  await tab.go();
  await tab.write('20 PRINT PEEK USR "b";" ";PEEK (USR "b"+1);"');
  await tab.click("Graphics");
  await tab.click("Block: top left, bottom right");
  await tab.page.keyboard.press('"');
  await tab.page.getByLabel("Row 1, column 1").check();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await tab.page.keyboard.press(key);
  await tab.page.locator("#udg-letter").selectOption("b");
  await tab.page.locator("#udg-line").fill("10");
  await tab.click("Write DATA line");
  await tab.listingIs(/^10 .*DATA 128,64,0,0,0,0,0,0\n20 /);
  await tab.click("Run");
  await tab.screenShows(/128 64▚/);
});

inBrowser("the machine can be chosen", async (tab) => {
  await tab.go();
  await tab.write('10 PRINT CODE "A"');
  await tab.page.getByLabel("Machine", { exact: true }).selectOption("zx81");
  await tab.click("Run");
  await tab.screenShows(/^38/);
});

inBrowser("a fault says which machine to choose, and New leaves that to the text", async (tab) => {
  await tab.go();
  await tab.page.getByLabel("Machine", { exact: true }).selectOption("spectrum");
  await tab.write('10 PLAY "c"');
  await tab.shows("#faults", /Spectrum 128: choose that machine from the list/);
  await tab.click("New");
  await tab.run('10 PLAY "c"');
  await tab.shows("#caption", /128 · 0 OK/);
});

inBrowser("a report is shown until the program is changed", async (tab) => {
  await tab.go();
  for (const change of [() => tab.write("10 PRINT 1"), () => tab.command("20 CLS")]) {
    await tab.run("10 PRINT 1/0");
    await tab.shows("#caption", /6 Number too big/);
    await change();
    await tab.shows("#caption", /Not running/);
    await tab.shows(".here", "");
  }
  await tab.page.keyboard.press("Meta+Enter");
  await tab.shows("#caption", /6 Number too big/);
});

inBrowser("a pause outlasts an edit and a look, and Step goes on from a STOP", async (tab) => {
  const text = "10 LET a=7: STOP\n20 PRINT a\n30 PRINT 0";
  await tab.go();
  await tab.run(text);
  await tab.shows("#caption", /9 STOP/);
  await tab.click("Step");
  await tab.shows("#caption", /Paused, before 20:1/);
  await tab.write(`${text}\n40 CLS`);
  await tab.command("PRINT a*6");
  await tab.shows("#answers", /42/);
  await tab.click("Step");
  await tab.shows("#caption", /Paused, before 30:1/);
});
