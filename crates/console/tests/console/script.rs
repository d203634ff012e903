use zxbasic_console::{Console, Error, Input, Next, Outcome, Setup, Speed};
use zxbasic_interpreter::{Ending, Keyboard};

use crate::host::{Host, deck, machine};

fn report(next: Option<Next>) -> String {
    match next {
        Some(Next::Done(Outcome::Ended(Ending::Report(report)))) => report.to_string(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_question_is_told_before_its_key_is_wanted() {
    let mut host = Host::script("10 INPUT \"n? \";n: PRINT n*2", Speed::MAX).started();
    assert_eq!(host.wait(1000), Some(Next::Key));
    assert_eq!(host.text(), "n?");
    host.give(Input::ScriptKey(b'7')).give(Input::ScriptKey(13));
    assert_eq!(report(host.wait(1000)), "0 OK, 10:2");
    assert_eq!(host.text(), "n? 7\n14\n");
}

#[test]
fn a_run_ends_with_its_keys() {
    let mut host = Host::script("10 PAUSE 0", Speed::MAX).started();
    let ended = host.give(Input::EndOfKeys).wait(1000);
    assert_eq!(ended, Some(Next::Done(Outcome::Ended(Ending::Keys))));
}

#[test]
fn a_paced_run_takes_the_machines_time() {
    let mut host = Host::script("10 PAUSE 100", "2".parse().unwrap()).started();
    assert_eq!(report(host.wait(5000)), "0 OK, 10:1");
    assert!((host.now.as_secs_f64() - 1.0).abs() < 0.05, "{:?}", host.now);
}

#[test]
fn break_does_not_wait_for_the_pace() {
    let mut host = Host::script("10 PAUSE 5000: GO TO 10", Speed::REAL).started();
    assert_eq!(host.wait(1000), None);
    assert!(report(host.give(Input::Break).wait(10)).starts_with("L BREAK"));
}

#[test]
fn lines_share_a_row_until_something_else_must_be_said() {
    let mut host = Host::script("", Speed::MAX);
    let mut enter = |line: &str| host.give(Input::Line(line.into())).wait(1000);
    assert_eq!(enter("10 REM"), Some(Next::Done(Outcome::Ready)));
    assert_eq!(report(enter("PRINT \"a\";")), "0 OK, 0:1");
    assert_eq!(report(enter("PRINT \"b\";")), "0 OK, 0:1");
    assert!(matches!(enter("PRINT +"), Some(Next::Done(Outcome::Refused(_)))));
    assert_eq!(enter("EDIT 5"), Some(Next::Done(Outcome::NotObeyed("There is no line 5".into()))));
    assert_eq!(enter("EDIT"), Some(Next::Done(Outcome::Ready)));
    assert_eq!(enter("QUIT"), Some(Next::Done(Outcome::Left)));
    assert_eq!(host.text(), "ab\n10 REM\n");
}

#[test]
fn the_current_line_starts_as_the_programs_first() {
    let mut host = Host::script("10 POKE 23756,5\n20 REM", Speed::MAX);
    for line in ["RUN", "EDIT"] {
        host.give(Input::Line(line.into())).wait(1000);
    }
    assert_eq!(host.text(), "20 REM\n");
}

#[test]
fn the_tape_is_served_and_its_messages_passed_on() {
    let listing = "10 DIM a(1): LET a(1)=5: SAVE \"a\" DATA a(): LOAD \"a\" DATA b(): PRINT b(1)";
    let mut host = Host::script(listing, Speed::MAX).started();
    assert_eq!(report(host.wait(1000)), "0 OK, 10:5");
    assert!(host.text().contains("[saved a.tap]") && host.text().ends_with("5\n"));
}

#[test]
fn a_stop_that_a_script_cannot_answer_is_an_error() {
    let machine = machine("10 PAUSE 0", Keyboard::Live);
    let console = Console::for_script(machine, deck(), &Setup::at(Speed::MAX));
    let failed = Next::Failed(Error::UnknownStop("Idle(Key)".into()));
    assert_eq!(Host::new(console).started().wait(1000), Some(failed));
}
