//! The REPL on a terminal.

use std::sync::Arc;

use crate::pty::{Pty, Setup};

fn repl() -> Pty {
    let pty = Setup::default().start(&["repl"]);
    pty.expect("Type HELP");
    pty
}

#[test]
fn lines_are_stored_edited_and_deleted() {
    let pty = repl();
    pty.send("10 pri\t\"one\"\r20 print 2\r").expect("  10 PRINT \"one\"").expect("  20>PRINT 2");
    pty.send("EDIT 10\r\x1b[D more\r").expect("  10>PRINT \"one more\"");
    pty.send("20\rRUN\r").expect("0 OK, 10:1").expect("one more");
}

#[test]
fn a_refused_line_stays_with_its_fault_marked() {
    let pty = repl();
    pty.send("PRINT 6+*7\r").expect("PRINT 6+?*7L");
    pty.send("\x1b[D\x1b[D\x7f\r").expect("42");
}

#[test]
fn a_listing_can_be_pasted_and_mended_on_the_way() {
    let listing = "10 LET a=6\r20 LET b=(7\r30 PRINT a*b\r";
    for paste in [format!("\x1b[200~{listing}\x1b[201~"), listing.into()] {
        let pty = repl();
        pty.send(&paste).expect("20 LET b=(7?");
        pty.send(")\r").expect("  30>PRINT a*b").send("RUN\r").expect("42");
    }
}

#[test]
fn a_long_unmarked_paste_arrives_whole() {
    let listing: String = (1..=300).map(|line| format!("{line} LET n=n+{line}\r")).collect();
    repl().send(&listing).expect(" 300>LET").send("LET n=0: GO TO 1\rPRINT n\r").expect("45150");
}

#[test]
fn history_is_kept_between_runs() {
    let mut first = repl();
    first.send("PRINT 6*7\r").expect("42").send("\x04");
    assert_eq!(first.finish(), 0);
    assert_eq!(
        std::fs::read_to_string(first.path().join("zxbasic/history")).unwrap(),
        "PRINT 6*7\n"
    );
    let second = Setup { folder: Arc::clone(&first.folder), ..Setup::default() }.start(&["repl"]);
    second.expect("Type HELP").send("\x1b[A0\r").expect("420");
}

#[test]
fn the_first_releases_history_is_offered() {
    let setup = Setup::default();
    let folder = setup.folder.path().join("zxbasic");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("history"), "PRINT CODE \"▚\"\n10 REM £\n").unwrap();
    setup.start(&["repl"]).expect("Type HELP").send("\x1b[A\x1b[A\r").expect("134");
}

#[test]
fn graphics_mode_types_blocks_and_udgs() {
    let pty = repl();
    pty.send("LET a$=\"\x076b\x07\": PRINT a$(1);CODE a$;\" \";CODE a$(2)\r").expect("▚134 145");
}

#[test]
fn the_extra_commands_work() {
    let pty = repl();
    pty.send("help circle\r").expect("Example:");
    pty.send("1 LET help=5: DIM v(2)\r2 GO TO 4\r4 STOP\rrun\r").expect("9 STOP");
    pty.send("vars\r").expect("help = 5").expect("v(2) = 0, 0");
    pty.send("renumber 100\r").expect(" 110 GO TO 120");
    pty.send("\x1b[5~edit\r").expect("110 GO TO 120L");
}

#[test]
fn the_zx81_has_the_same_editor() {
    let pty = Setup::default().start(&["repl", "--machine", "zx81", "--speed", "max"]);
    pty.expect("Type HELP").send("10 inp\ta\r20 print a**2\r").expect("PRINT A**2");
    pty.send("run\r12\r").expect("144").expect("0/20").send("vars\r").expect("a = 12");
}

#[test]
fn an_unsaved_program_warns_once() {
    let mut pty = repl();
    pty.send("10 STOP\r\x04").expect("not saved").send("QUIT\r");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_saved_program_does_not_warn() {
    let mut pty = Setup::default().start(&["repl", "--speed", "max"]);
    pty.expect("Type HELP")
        .send("10 STOP\rSAVE \"kept\"\r")
        .expect("Start tape")
        .send(" ")
        .expect("0 OK");
    pty.send("\x04");
    assert_eq!(pty.finish(), 0);
    assert!(pty.path().join("kept.tap").exists());
}

#[test]
fn a_program_left_in_a_closed_terminal_is_offered_back() {
    let mut first = repl();
    first.send("10 PRINT 6*7\r").expect("10>PRINT");
    let beside = || Setup { folder: Arc::clone(&first.folder), ..Setup::default() };
    let (meanwhile, later, last) = (beside(), beside(), beside());
    meanwhile.start(&["repl"]).expect("Type HELP").send("RECOVER\r").expect("There is no program");
    first.signal(rustix::process::Signal::HUP);
    first.finish();

    let mut second = later.start(&["repl"]);
    second.expect("RECOVER").send("RECOVER\rRUN\r").expect("42").send("\x04\x04");
    assert_eq!(second.finish(), 0);
    last.start(&["repl"]).expect("Type HELP").send("RECOVER\r").expect("There is no program");
}

#[test]
fn the_prompt_is_readable_after_a_drawing() {
    let pty = Setup::sized(80, 24).start(&["repl"]);
    pty.expect("Type HELP")
        .send("10 POKE USR \"a\",1: PRINT \"hi\\a\": PAUSE 0\rRUN\r")
        .expect("h i")
        .send(" ");
    pty.expect("0 OK, 10:3").send("LIST\r").expect("POKE USR");
}

#[test]
fn a_hint_and_a_message_go_once_they_are_untrue() {
    let setup = Setup::sized(120, 30);
    std::fs::write(setup.folder.path().join("r.bas"), "10 PRINT 1\n20 RETURN\n").unwrap();
    let pty = setup.start(&["repl", "r.bas"]);
    let gone = |text: &str| {
        pty.until(text, |output| (!output.screen().contents().contains(text)).then_some(()));
    };
    pty.expect("--fix-bugs").send("20 STOP\r");
    gone("--fix-bugs");
    pty.send("LOAD \"hi\"\r").expect("there is no hi.tap").send("PRINT 1\r");
    gone("hi.tap");
}

#[test]
fn the_users_own_editor_has_the_keys_and_gives_them_back() {
    let pty = repl();
    pty.send("EDIT ALL\r").expect_message("editing");
    pty.send("10 PRINT 6*7\r").expect("  10 PRINT 6*7");
    pty.send("RUN\r").expect("42");
}

#[test]
fn ctrl_c_in_the_users_own_editor_ends_only_that() {
    let pty = repl();
    pty.send("10 PRINT 6*7\rEDIT ALL\r").expect_message("editing");
    pty.send("\x03").expect("The editor");
    pty.send("RUN\r").expect("42");
}

#[test]
fn a_wide_window_shows_a_long_line_whole() {
    let line = "10 PRINT \"a line that goes well past the screen's own columns\"";
    Setup::sized(140, 40).start(&["repl"]).expect("Type HELP").send(line).expect(line);
}

#[test]
fn a_tune_on_a_48k_names_its_machine() {
    let pty = Setup::sized(80, 24).start(&[]);
    std::fs::write(pty.path().join("a.bas"), "10 PLAY \"c\"").unwrap();
    pty.expect("Type HELP").send("LOAD \"a\"\r").expect("0 OK").send("RUN\r");
    pty.expect("C Nonsense in BASIC").expect("line 10 is for the Spectrum 128");
}

#[test]
fn repairs_that_are_only_shown_say_so() {
    Setup::sized(80, 24).call(&["fix", "cardtrick"]).expect("no file has been changed");
}
