//! A person's keys, when the program is not looking at just that moment.

use zxbasic_console::{Key, Next, Speed};

use crate::host::Host;

fn tap(host: &mut Host, keys: &str, gap: u64) {
    for sign in keys.chars() {
        assert_eq!(host.press(Key::from_sign(sign)).wait(gap), None);
    }
}

#[test]
fn inkey_sees_only_a_recent_press() {
    let listing = "10 BEEP 3,0\n20 PRINT INKEY$;: FOR i=1 TO 50: NEXT i: GO TO 20";
    for (last, seen) in [("", ""), ("z", "z")] {
        let mut host = Host::playing(listing, Speed::REAL);
        host.wait(100);
        tap(&mut host, "abcdefghij", 200);
        host.wait(800);
        host.type_in(last).wait(5000);
        assert_eq!(host.rows().concat(), seen);
    }
}

#[test]
fn typing_slowly_ahead_of_input_and_pause_loses_nothing() {
    let listing = "10 BEEP 2,0: PAUSE 0: LET k$=INKEY$: INPUT a$: PRINT k$;a$";
    // The end of the note falls after the keys, and among them.
    for gap in [100, 250, 400] {
        let mut host = Host::playing(listing, Speed::REAL);
        host.wait(100);
        tap(&mut host, "!Bobby\r", gap);
        host.wait(3000);
        assert_eq!(host.rows()[0], "!Bobby", "{gap}");
    }
}

#[test]
fn an_old_press_does_not_cut_a_timed_pause_short() {
    let mut host = Host::playing("10 BEEP 1,0: PAUSE 100: PRINT \"woken\": PAUSE 0", Speed::REAL);
    host.wait(100);
    host.type_in("a").wait(2000);
    assert!(host.rows().is_empty());
    host.wait(1500);
    assert_eq!(host.rows(), ["woken", "0 OK, 10:4"]);
}

#[test]
fn taps_that_a_game_missed_do_not_answer_its_question() {
    let listing = "10 BEEP 1,0\n20 IF INKEY$<>\"q\" THEN GO TO 20\n30 INPUT a$: PRINT a$";
    let mut host = Host::playing(listing, Speed::REAL);
    host.wait(100);
    tap(&mut host, "pp", 700);
    tap(&mut host, "qAl\r", 300);
    assert_eq!(host.rows()[0], "Al");
}

#[test]
fn the_score_stays_while_the_player_goes_on_tapping() {
    let listing = "10 FOR i=1 TO 100: LET k$=INKEY$: NEXT i: PRINT \"score\"";
    let mut host = Host::playing(listing, Speed::REAL);
    host.wait(100);
    tap(&mut host, &"pe".repeat(10), 300);
    host.wait(1500);
    assert_eq!(host.rows()[0], "score");
    assert!(matches!(host.type_in("p").wait(100), Some(Next::Done(_))));
}

#[test]
fn break_while_printing_comes_after_the_statement() {
    for delay in (100..400).step_by(7) {
        let mut host = Host::playing("10 PRINT AT 3,3;1111*1111: GO TO 10", Speed::REAL);
        host.wait(delay);
        host.press(Key::Escape).wait(100);
        assert!(host.rows()[1].starts_with("L BREAK into program, 10:"), "{:?}", host.rows());
        assert_eq!(host.rows()[0].trim(), "1234321");
    }
}
