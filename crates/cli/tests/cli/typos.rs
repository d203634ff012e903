//! `fix --typos`, and the commands that point to it.

use crate::sandbox::Sandbox;

const SCAN: &str = "1O PRINT \"A line that is too lon\ng for its row\"\n20 8EEP 1,2\n";
const MEANT: &str = "10 PRINT \"A line that is too long for its row\"\n20 BEEP 1,2\n";

#[test]
fn repairs_are_shown_or_written() {
    let sandbox = Sandbox::new();
    sandbox.write("scan.txt", SCAN);
    let shown = sandbox.call("fix --typos scan.txt");
    shown.exits(0).shows("-20 8EEP 1,2\n").shows("+20 BEEP 1,2\n").tells("`8EEP` is now `BEEP`");
    sandbox.call("fix --typos scan.txt -o game.tap").exits(0);
    sandbox.call("list game.tap").prints(MEANT);
    sandbox.call("fix --typos scan.txt -o scan.txt").exits(0);
    assert_eq!(sandbox.read("scan.txt"), MEANT.as_bytes());
    sandbox.call("fix --typos scan.txt").prints("").tells("nothing to repair");
}

#[test]
fn only_text_can_keep_what_is_left() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 8EEP 1,2\n20 WEND\n");
    sandbox
        .call("fix --typos a.bas -o -")
        .prints("10 BEEP 1,2\n20 WEND\n")
        .tells("1 syntax error left");
    sandbox.call("fix --typos a.bas -o b.bas").exits(0).tells("b.bas: 1 syntax error left");
    sandbox.call("fix --typos a.bas").tells("1 syntax error left after these repairs");
    sandbox.call("fix --typos b.bas").tells("1 syntax error left; see `zxbasic check`");
    sandbox.call("fix --typos a.bas -o a.tap").exits(2);
    sandbox.call("fix --typos --interactive a.bas").exits(2).tells("needs a terminal");
}

#[test]
fn a_printed_listing_reads_back() {
    let sandbox = Sandbox::new();
    let program = include_str!("../../programs/cardtrick.bas");
    let lines = program.lines().filter(|line| line.is_ascii() && !line.contains(['\\', '%']));
    let program: String = lines.map(|line| format!("{line}\n")).collect();
    sandbox.write("a.bas", format!("1 LLIST : STOP\n{program}"));
    sandbox.call("run a.bas --printer paper.txt").exits(0);
    sandbox.call("fix --typos paper.txt -o b.bas").exits(0).tells("wrapped lines");
    sandbox.call("convert a.bas listed.bas").exits(0);
    sandbox.call("list b.bas").prints(&String::from_utf8(sandbox.read("listed.bas")).unwrap());
}

#[test]
fn check_run_and_the_repl_suggest_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 IF INKEYS=\"\" THEN GO TO 5\n");
    let help = "did you mean `INKEY$`?";
    sandbox.call("check a.bas").shows(help).shows("`zxbasic fix --typos` mends 1");
    sandbox.call("run a.bas").exits(2).tells(help).tells("fix --typos");
    sandbox.pipe(sandbox.read("a.bas"), "repl").tells(help);
    let edit = &sandbox.call("check --json a.bas").json()[0]["suggestions"][0];
    assert_eq!((&edit["column"], &edit["end_column"]), (&7.into(), &13.into()));
    assert_eq!(edit["text"], "INKEY$");
    sandbox.run("10 LET x1=1: PRINT xl", "").exits(1).tells("did you mean `x1`?");
}

#[test]
fn check_counts_its_hidden_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 GO TO 25\n20 CLS\n30 STOP\n");
    sandbox.call("check a.bas").exits(0).shows("no faults; --notes shows 2 notes");
}
