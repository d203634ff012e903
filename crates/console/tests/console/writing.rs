//! The REPL's commands for many lines.

use zxbasic_console::{Input, Key, Output, Speed};

use crate::host::{Host, Notebook};

const PROGRAM: &str = "10 LET a=1\n20 GO SUB 40\n30 STOP\n40 PRINT a\n50 RETURN\n";

fn person(listing: &str, typed: &str) -> Host {
    let mut host = Host::person(listing, Speed::MAX, Notebook::default());
    host.type_in(typed).wait(2000);
    host
}

fn lines(host: &Host) -> Vec<String> {
    let program = host.console.machine().listing().program;
    program.lines().iter().map(|line| line.to_string().trim().to_owned()).collect()
}

fn piped(listing: &str, line: &str) -> String {
    let mut host = Host::script(listing, Speed::MAX);
    host.give(Input::Line(line.into())).wait(100);
    host.text()
}

#[test]
fn find_ignores_case_and_spaces() {
    assert_eq!(piped(PROGRAM, "FIND gosub").trim(), "20 GO SUB 40");
    assert_eq!(piped(PROGRAM, "find A = 1").trim(), "10 LET a=1");
    assert_eq!(piped(PROGRAM, "FIND z").trim(), "No line has that");
}

#[test]
fn check_names_the_line() {
    assert!(piped("10 PRINT score\n", "CHECK").starts_with("Line 10: "));
    assert!(piped("20 PRINT (\n", "CHECK").matches("Line 20: ").count() == 1);
    assert_eq!(piped(PROGRAM, "CHECK").trim(), "No faults found");
}

#[test]
fn a_range_is_deleted_or_renumbered() {
    assert_eq!(lines(&person(PROGRAM, "DELETE 20 TO 40\n")), ["10 LET a=1", "50 RETURN"]);
    let renumbered = ["10 LET a=1", "20 GO SUB 900", "30 STOP", "900 PRINT a", "905 RETURN"];
    assert_eq!(lines(&person(PROGRAM, "RENUMBER 40 TO 50,900,5\n")), renumbered);
}

#[test]
fn undo_takes_back_each_change_and_skips_what_changed_nothing() {
    let changes = "10 REM\n20\nPRINT 1\nRENUMBER 100\nDELETE 120-\nNEW\n";
    let host = person(PROGRAM, &format!("{changes}{}", "UNDO\n".repeat(5)));
    assert_eq!(lines(&host), Vec::from_iter(PROGRAM.lines()));
    assert!(person(PROGRAM, "UNDO\n").rows().contains(&"There is nothing to undo".into()));
}

#[test]
fn breakpoints_follow_a_renumbering_that_is_undone() {
    let host = person(PROGRAM, "BREAK 40\nRENUMBER 100\nUNDO\n");
    assert_eq!(host.console.debugger().alarms.breakpoints()[0].place.line, 40);
}

#[test]
fn auto_offers_numbers_and_lines_that_are_there() {
    let host = person("15 PRINT 1\n", "AUTO 10,5\nCLS\n: CLS\nRUN\n\n");
    assert_eq!(lines(&host), ["10 CLS", "15 PRINT 1: CLS", "20 RUN"]);
    let mut host = person("10 STOP\n", "AUTO 10\n");
    host.press(Key::Control('w')).type_in("\n5 CLS\n").wait(500);
    assert_eq!(lines(&host), ["5 CLS", "10 STOP"]);
}

#[test]
fn text_with_a_fault_goes_back_to_the_editor() {
    let mut host = person("10 STOP\n", "EDIT ALL\n");
    host.give(Input::Edited(Ok("10 PRINT (\n".into()))).type_in("EDIT ALL\n").wait(500);
    assert_eq!(lines(&host), ["10 STOP"]);
    assert!(host.outputs.contains(&Output::Edit("10 PRINT (\n".into())));
    host.type_in("5 CLS\nEDIT ALL\n").wait(500);
    let has_both = |text: &str| text.contains("5 CLS") && text.ends_with("#> 10 PRINT (\n");
    assert!(host.outputs.iter().any(|it| matches!(it, Output::Edit(text) if has_both(text))));
    host.give(Input::Edited(Ok("20 CLS\n".into()))).wait(500);
    assert_eq!(lines(&host), ["20 CLS"]);
}

#[test]
fn a_long_line_is_given_to_the_face_whole() {
    let typed = format!("10 REM {}", "x".repeat(40));
    assert_eq!(person("", &typed).scene().long_line.as_ref().unwrap().text, typed);
    assert_eq!(person("", &format!("{typed}\n")).scene().long_line, None);
}
