use zxbasic_console::{
    Console, Error, Input, Key, Next, Outcome, Output, SAMPLE_RATE, Setup, Speed,
};
use zxbasic_interpreter::{CLOCK_HZ, Ending, Keyboard};

use crate::host::{Host, Notebook, deck, machine};

fn seconds(host: &Host) -> f64 {
    host.console.machine().clock() as f64 / CLOCK_HZ as f64
}

#[test]
fn the_machine_keeps_step_with_the_time() {
    for (speed, factor) in [("real", 1.0), ("4", 4.0), ("0.5", 0.5)] {
        let mut host = Host::playing("10 GO TO 10", speed.parse().unwrap());
        let before = seconds(&host);
        assert_eq!(host.wait(3000), None);
        let passed = seconds(&host) - before;
        assert!((passed / factor - 3.0).abs() < 0.05, "{speed}: {passed}");
    }
}

#[test]
fn tab_lifts_the_pace_and_brings_it_back() {
    let mut host = Host::playing("10 GO TO 10", Speed::REAL);
    host.press(Key::Tab).wait(100);
    assert!(host.scene().speed == Speed::MAX && seconds(&host) > 50.0);
    host.press(Key::Tab).wait(50);
    let before = seconds(&host);
    host.wait(1000);
    assert!(host.scene().speed == Speed::REAL && (seconds(&host) - before - 1.0).abs() < 0.05);
}

#[test]
fn at_most_one_scene_is_shown_in_a_frame() {
    let mut host = Host::playing("10 PRINT AT 0,0;RND: GO TO 10", Speed::MAX);
    host.wait(200);
    let shown = host.outputs.iter().filter(|output| matches!(output, Output::Show(_))).count();
    assert!((5..=10).contains(&shown), "{shown}");
}

#[test]
fn waiting_for_a_key_takes_few_steps_even_at_full_speed() {
    let mut host = Host::playing("10 PAUSE 0: PRINT INKEY$", Speed::MAX);
    host.wait(10_000);
    assert!(host.steps < 400, "{}", host.steps);
    host.type_in("k").wait(100);
    assert_eq!(host.rows(), ["k", "0 OK, 10:2"]);
}

#[test]
fn a_key_is_down_until_its_release_if_releases_are_reported() {
    let listing = "10 PRINT AT 0,0;\"<\";INKEY$;\"> \": GO TO 10";
    for (is_reported, later) in [(true, "<a>"), (false, "<>")] {
        let mut host = Host::playing(listing, Speed::REAL);
        host.give(Input::ReleasesReported(is_reported)).wait(100);
        host.type_in("a").wait(80);
        assert_eq!(host.rows(), ["<a>"]);
        host.wait(1000);
        assert_eq!(host.rows(), [later]);
        host.give(Input::Release(Key::Sign('a'))).wait(200);
        assert_eq!(host.rows(), ["<>"]);
    }
}

#[test]
fn break_ends_a_run_and_the_next_key_leaves() {
    let mut host = Host::playing("10 GO TO 10", Speed::REAL);
    host.wait(100);
    assert_eq!(host.press(Key::Escape).wait(5000), None);
    assert_eq!(host.rows(), ["L BREAK into program, 10:1"]);
    let left = host.type_in("x").wait(100);
    assert!(matches!(left, Some(Next::Done(Outcome::Ended(Ending::Report(it)))) if it.is_break()));
}

#[test]
fn a_note_is_as_long_in_samples_as_in_time() {
    let mut host = Host::playing("10 BEEP .5,9: PRINT \"done\"", Speed::REAL);
    host.wait(400);
    assert!(host.rows().is_empty());
    host.wait(300);
    assert_eq!(host.rows()[0], "done");
    let lengths = host.outputs.iter().map(|output| match output {
        Output::Sound(samples) => samples.len(),
        _ => 0,
    });
    assert!(lengths.sum::<usize>().abs_diff(SAMPLE_RATE as usize / 2) < 200);
}

#[test]
fn a_notice_goes_after_a_while() {
    let mut host = Host::person("", Speed::REAL, Notebook::default());
    host.give(Input::Notice("news".into())).wait(5000);
    assert_eq!(host.scene().notice.as_deref(), Some("news"));
    host.wait(2000);
    assert_eq!(host.scene().notice, None);
}

#[test]
fn the_repl_runs_lines_remembers_them_and_warns_before_losing_them() {
    let notebook = Notebook::default();
    notebook.0.borrow_mut().push("10 PRINT 6*7".into());
    let mut host = Host::person("", Speed::REAL, notebook.clone());
    host.press(Key::Up).type_in("\rRUN\r").wait(500);
    assert_eq!(host.rows(), ["42", "0 OK, 10:1", "L"]);
    assert_eq!(notebook.0.borrow()[1..], ["10 PRINT 6*7", "RUN"]);

    assert_eq!(host.press(Key::Control('d')).wait(100), None);
    assert!(host.rows()[1].starts_with("The program is not saved"));
    assert_eq!(host.press(Key::Control('d')).wait(100), Some(Next::Done(Outcome::Left)));
}

#[test]
fn a_saved_program_needs_no_warning() {
    let mut host = Host::person("", Speed::MAX, Notebook::default());
    host.type_in("10 REM\rSAVE \"p\"\r").wait(200);
    host.type_in("y").wait(200);
    assert_eq!(host.scene().notice.as_deref(), Some("saved p.tap"));
    assert_eq!(host.type_in("QUIT\r").wait(100), Some(Next::Done(Outcome::Left)));
}

#[test]
fn the_last_screen_leads_to_the_line_at_fault() {
    let mut host = Host::playing("10 REM\n20 PRINT x\n30 REM", Speed::REAL);
    host.wait(200);
    host.type_in("eEDIT\r").wait(200);
    assert_eq!(host.rows().last().unwrap(), "20 PRINT xL");
}

#[test]
fn a_long_page_waits_between_screenfuls() {
    let mut host = Host::person("", Speed::REAL, Notebook::default());
    host.type_in("HELP DEBUG\r").wait(2000);
    assert_eq!(host.rows().last().unwrap(), "scroll?");
    host.type_in(" ").wait(200);
    assert_eq!(host.rows().last().unwrap(), "scroll?");
    host.type_in(" ").wait(200);
    let end = ["Shows where the last run spent", "the real machine's time.", "L"].map(String::from);
    assert!(host.rows().ends_with(&end), "{:?}", host.rows());
}

#[test]
fn a_stop_that_a_person_cannot_answer_is_an_error() {
    let (machine, setup) = (machine("10 INPUT a", Keyboard::Scripted), Setup::at(Speed::REAL));
    let console = Console::for_person(machine, deck(), Notebook::default(), &setup);
    let failed = Next::Failed(Error::UnknownStop("KeyWanted".into()));
    assert_eq!(Host::new(console).started().wait(1000), Some(failed));
}
