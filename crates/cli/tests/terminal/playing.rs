//! `zxbasic run` on a terminal.

use crate::pty::{KITTY, Output, Pty, SIXEL, Setup};

const CARD_TRICK: &str = include_str!("../../../../programs/cardtrick.bas");

/// The three rows of seven cards, each as its rank and suit, once `question` is being asked.
fn cards(pty: &Pty, question: &str) -> Vec<Vec<String>> {
    pty.until(question, |output| {
        let rows: Vec<Vec<char>> = output.rows().iter().map(|row| row.chars().collect()).collect();
        let card = |x: usize, y: usize| {
            String::from_iter([rows[x + 1][y + 1], rows[x + 1][y + 2], rows[x + 3][y + 2]])
        };
        let layout =
            || [2, 8, 14].map(|x| (3..=27).step_by(4).map(|y| card(x, y)).collect()).into();
        output.rows()[20].starts_with(question).then(layout)
    })
}

#[test]
fn card_trick_is_played_to_its_end() {
    let mut pty =
        Setup::default().run(CARD_TRICK, &["--fix-bugs", "--seed", "7", "--speed", "max"]);
    let mut chosen = None;
    for question in ["THINK OF A CARD", "THE SAME CARDS", "ONCE MORE"] {
        let rows = cards(&pty, question);
        let card = chosen.get_or_insert_with(|| rows[1][4].clone());
        pty.send(&(rows.iter().position(|row| row.contains(card)).unwrap() + 1).to_string());
    }
    pty.expect("9 STOP statement");
    let shown = pty.until("the card", |output| {
        let cell = |row, column| output.screen().cell(row, column).map(vt100::Cell::contents);
        Some([cell(6, 12)?, cell(6, 13)?, cell(10, 15)?].concat())
    });
    assert_eq!(Some(shown), chosen);
    pty.send("q");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn a_player_stuck_at_the_row_prompt_can_read_why() {
    let pty = Setup::sized(80, 24).run(CARD_TRICK, &["--speed", "50"]);
    pty.expect("WHICH ROW").send("1");
    let margin = pty
        .until("the margin", |output| Some(Vec::from_iter(output.screen().rows(48, 24)).join(" ")));
    assert!(margin.contains("2020") && margin.contains("--fix-bugs"), "{margin}");
}

#[test]
fn break_opens_the_repl_and_continue_goes_on() {
    let listing = "10 LET n=41: PRINT \"going\"\n20 IF n=41 THEN GO TO 20\n30 PRINT \"n is \";n";
    for (key, speed) in [("\x1b", "real"), ("\x03", "max")] {
        let mut pty = Setup::default().run(listing, &["--speed", speed]);
        pty.expect("going").send(key).expect("L BREAK into program, 20:");
        pty.send("eLET n=n+1\r")
            .expect("0 OK, 0:1")
            .send("CONTINUE\r")
            .expect("n is 42")
            .expect("0 OK, 30:1");
        pty.send("\x04");
        assert_eq!(pty.finish(), 0);
    }
}

#[test]
fn break_cuts_a_pause_short_and_is_status_130() {
    let mut pty = Setup::default().run("10 PRINT \"asleep\": PAUSE 60000: GO TO 10", &[]);
    pty.expect("asleep").send("\x1b").expect("BREAK").send(" ");
    assert_eq!(pty.finish(), 130);
}

#[test]
fn typing_ahead_loses_nothing() {
    let listing =
        "10 PRINT \"busy\": FOR i=1 TO 50: NEXT i\n20 INPUT a$,b: PAUSE 0: PRINT a$;b;INKEY$";
    Setup::default().run(listing, &[]).expect("busy").send("Bobby\r1000\r!").expect("Bobby1000!");
}

#[test]
fn arrows_are_the_cursor_keys() {
    let listing = "10 PRINT \"keys\";\n20 PAUSE 0: PRINT \" \";CODE INKEY$;: GO TO 20";
    Setup::default()
        .run(listing, &[])
        .expect("keys")
        .send("\x1b[D\x1b[C\x1b[B\x1b[A")
        .expect("keys 8 9 10 11");
}

#[test]
fn a_reported_key_is_down_until_its_release() {
    let listing = "10 PRINT \"ready\"\n20 IF INKEY$=\"\" THEN GO TO 20\n\
        30 FOR i=1 TO 40: NEXT i: PRINT \"still \";INKEY$\n40 IF INKEY$<>\"\" THEN GO TO 40";
    let pty = Setup { answers: KITTY, ..Setup::default() }.run(listing, &["--display", "text"]);
    pty.expect("ready")
        .send("\x1b[97u")
        .expect("still a")
        .send("\x1b[97;1:3u")
        .expect("0 OK, 40:1");
}

#[test]
fn the_picture_follows_the_window() {
    let pty = Setup::default().run("10 PRINT \"WIDE\": PLOT 0,160: PAUSE 0", &[]);
    pty.expect("WIDE").resize(80, 24).expect("W I D E").expect("Esc BREAK");
    pty.resize(140, 52).expect("W   I   D   E").resize(20, 10).expect("WIDE");
}

#[test]
fn tab_changes_the_speed() {
    let pty = Setup::sized(50, 24)
        .run("10 FOR i=1 TO 100: PAUSE 30000: NEXT i: PRINT \"done\": PAUSE 0", &[]);
    pty.expect("real speed")
        .send("\t")
        .expect("max speed")
        .expect("done")
        .send("\t")
        .expect("real speed");
}

#[test]
fn flash_swaps_the_colours() {
    let pty = Setup::default().run("10 PRINT FLASH 1; BRIGHT 1; INK 2;\"*\"", &[]);
    let red = vt100::Color::Idx(196);
    let star =
        |output: &Output| output.screen().cell(0, 0).cloned().filter(|cell| cell.contents() == "*");
    pty.until("red ink", |output| star(output).filter(|cell| cell.fgcolor() == red));
    pty.until("red paper", |output| star(output).filter(|cell| cell.bgcolor() == red));
}

#[test]
fn pixels_go_to_terminals_that_take_them() {
    for (answers, image) in [(KITTY, "\x1b_Ga=T,f=100"), (SIXEL, "\x1bP9;1q")] {
        let mut pty = Setup { answers, ..Setup::sized(80, 24) }.run("10 CIRCLE 99,99,9", &[]);
        pty.expect("Any key quits")
            .until("an image", |output| output.has_sent(image).then_some(()));
        pty.send("q");
        assert_eq!(pty.finish(), 0);
    }
}

#[test]
fn f2_saves_screenshots_and_replaces_none() {
    let pty = Setup::sized(80, 30).run("10 PAUSE 0", &[]);
    pty.expect("F2")
        .send("\x1bOQ")
        .expect("Saved test-1.png")
        .send("\x1bOQ")
        .expect("Saved test-2.png");
    assert!(std::fs::read(pty.path().join("test-1.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn break_stops_a_routine_that_never_returns() {
    // JR -2, and DI; HALT
    for (first, second, speed) in [(24, 254, "real"), (243, 118, "max")] {
        let listing = format!(
            "10 POKE 40000,{first}: POKE 40001,{second}\n20 PRINT \"going\": RANDOMIZE USR 40000"
        );
        let mut pty = Setup::default().run(&listing, &["--speed", speed]);
        pty.expect("going").send("\x03").expect("L BREAK into program, 20:2");
        pty.send("ePRINT 6*7\r").expect("42").send("\x04");
        pty.finish();
    }
}

#[test]
fn a_key_comes_up_by_itself_if_the_terminal_did_not_take_the_flag_for_releases() {
    let listing =
        "10 PRINT \"ready\"\n20 IF INKEY$=\"\" THEN GO TO 20\n30 IF INKEY$<>\"\" THEN GO TO 30";
    let pty = Setup { answers: "\x1b[?1u\x1b[?62;4c", ..Setup::default() }.run(listing, &[]);
    pty.expect("ready").send("a").expect("0 OK, 30:1");
}

#[test]
fn a_multiplexer_is_known_by_its_own_variable() {
    for variable in ["ZELLIJ", "TMUX", "STY"] {
        let setup = Setup { answers: SIXEL, variable: Some(variable), ..Setup::sized(80, 24) };
        let pty = setup.run("10 PRINT \"as text\"", &[]);
        assert!(!pty.expect("as text").until("it", |output| Some(output.has_sent("\x1b_G"))));
    }
}

#[test]
fn control_c_is_break_on_any_layout() {
    let pty = Setup { answers: KITTY, ..Setup::default() };
    let pty = pty.run("10 PRINT \"going\"\n20 GO TO 20", &["--display", "text"]);
    pty.expect("going").send("\x1b[1089::99;5u").expect("L BREAK");
}

#[test]
fn a_resize_is_noticed_after_a_sequence_that_is_no_key() {
    let pty = Setup::default().run("10 PRINT \"ready\": PAUSE 0", &[]);
    pty.expect("ready").send("\x1b[E").resize(80, 24).expect("Esc BREAK");
}

#[test]
fn the_margin_shows_the_repairs() {
    let pty = Setup::sized(120, 30).run("10 PAUSE 0\n20 RETURN", &["--fix-bugs"]);
    pty.expect("Repaired line 20 (stray-return)");
}
