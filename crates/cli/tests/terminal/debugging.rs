//! The debugger, as a person uses it.

use crate::pty::{Pty, Setup};

const F4: &str = "\x1bOS";
const F5: &str = "\x1b[15~";
const F6: &str = "\x1b[17~";
const F7: &str = "\x1b[18~";
const F8: &str = "\x1b[19~";

fn card_trick(options: &[&str]) -> Pty {
    Setup::sized(80, 24).start(&[&["cardtrick", "--seed", "2", "--speed", "max"], options].concat())
}

/// Waits for `text` in the columns that the screen has beside the panes.
#[track_caller]
fn expect_on_screen(pty: &Pty, text: &str) {
    pty.until(text, |output| output.screen().rows(0, 35).find(|row| row.contains(text)));
}

#[test]
fn card_tricks_row_prompt_is_seen_to_want_the_wrong_codes() {
    let pty = card_trick(&[]);
    pty.expect("(1, 2 OR 3)").send(F5).expect("Paused").expect("2020 IF CODE G$<29 OR CODE G$>31");
    expect_on_screen(&pty, "WHICH ROW IS IT IN?");
    pty.send("BREAK 2020 IF G$<>\"\"\r").expect("Breakpoint at 2020:1");
    pty.send(F5).expect("Running").send("1").expect("before 2020:1").expect("g$ = \"1\"");
    pty.send("PRINT \"code \";CODE G$\r").expect("code 49").expect("GO SUB at 160:1");
    expect_on_screen(&pty, "WHICH ROW IS IT IN?");
}

#[test]
fn card_tricks_wrong_card_leads_back_to_the_loop_that_never_goes_round() {
    let pty = card_trick(&["--fix-bugs=key-codes"]);
    for (question, row) in [("KEEP IT SECRET", "1"), ("FIND YOURS", "1"), ("NEARLY HAVE IT", "3")] {
        pty.expect(question).send(row);
    }
    pty.expect("YOU ARE THINKING OF").expect("quits").send(F5).expect("9 STOP statement, 970:1");
    pty.send("BACK G$\r").expect("> 900 LET G$=C$(N)").expect("FOR n=1 TO 3 at 820:1");
    // No card matched, and yet it came here, with the other candidates untried.
    pty.send(F6).expect("> 860 NEXT I").expect("i = 7");
    pty.send("PRINT \"the card is number 3: \";C$(3)=E$(1)\r").expect("the card is number 3: 1");
    pty.send("BACK N\r").expect("> 820 FOR N=1 TO 3");
}

#[test]
fn a_breakpoint_opens_the_panes_and_steps_mark_what_they_change() {
    let listing =
        "10 LET a=1: LET b=2\n20 GO SUB 100: PRINT \"sum \";a+b\n30 STOP\n100 LET b=40: RETURN";
    let mut pty = Setup::sized(80, 24).run(listing, &["--break", "20"]);
    pty.expect("before 20:1").send(F8).expect("before 20:2").expect("*b = 40").expect(" a = 1");
    pty.send("LET a=2\r").send(F7).expect("sum 42").send(F6).expect("In the past, before 20:2");
    pty.send("UNBREAK\r").expect("There are no").send(F5).expect("Any key quits").send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_fault_shows_its_statement_and_any_key_still_quits() {
    let mut pty = Setup::sized(80, 24).run("10 LET n=0: PRINT 1/n", &[]);
    pty.expect(">  10 LET n=0: PRINT 1/n").expect("n = 0").expect("F6 back").send("q");
    assert_eq!(pty.finish(), 1);
}

#[test]
fn in_a_small_window_the_screen_is_a_key_away() {
    let pty = Setup::default().run("10 PRINT \"pic\";\"ture\": INPUT n: PRINT n*2", &[]);
    pty.expect("picture")
        .send(F5)
        .expect("Paused, in 10:2")
        .expect("F4 screen")
        .send(F4)
        .expect("picture");
    pty.send(F5).send("21\r").expect("42");
}

#[test]
fn vars_leaves_the_screen_alone() {
    let pty = Setup::sized(80, 24).start(&[]);
    pty.send("LET n=5: PRINT \"pic\";\"ture\"\r").expect("picture").send("VARS\r").expect("n = 5");
    expect_on_screen(&pty, "picture");
}

#[test]
fn the_panes_put_up_with_any_window() {
    let listing = format!("10 {}GO TO 10", "LET a=1: ".repeat(100));
    let pty = Setup::sized(80, 24).run(&listing, &["--break", "10:101"]);
    pty.expect("GO TO 10");
    for (step, (columns, rows)) in (1..).zip([(3, 2), (77, 3), (20, 7), (300, 90)]) {
        pty.resize(columns, rows).send("VARS\r\r").send(F7);
        pty.resize(80, 24).expect(&format!("before 10:{step},"));
    }
}

#[test]
fn a_screen_that_is_in_sight_needs_no_key() {
    let pty = card_trick(&[]);
    pty.expect("(1, 2 OR 3)").send(F5).expect("F9 out").expect("Esc close");
    assert!(!pty.until("the keys", |output| Some(output.rows().concat())).contains("F4"));
}
