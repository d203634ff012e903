//! Going back in runs that are long, or that have taken in a great deal.

use std::time::Duration;

use zxbasic_console::debug::{Cause, Debugger, Motion, Probe, Travel};
use zxbasic_console::{Key, Output, Speed};
use zxbasic_interpreter::{CLOCK_HZ, Dialect, Keyboard, Machine, Stop, Value};

use crate::host::{Host, machine};

fn started(listing: &str) -> (Debugger, Machine) {
    let (mut debugger, mut machine) = (Debugger::default(), machine(listing, Keyboard::Live));
    debugger.keep_history();
    machine.start(0);
    debugger.begin();
    (debugger, machine)
}

/// At real speed. Each tape block is 40K that cannot be loaded.
fn play(debugger: &mut Debugger, machine: &mut Machine, seconds: u64) {
    for second in 0..seconds {
        if let Stop::BlockWanted(_) = debugger.run(Duration::from_secs(second), machine, CLOCK_HZ) {
            machine.play_block(Some(&[0xFF; 40_000]), false);
        }
    }
}

/// Gives how many slices of replay it took.
fn go(debugger: &mut Debugger, machine: &mut Machine, motion: Motion) -> usize {
    debugger.go(machine, motion).unwrap();
    (1..).find(|_| debugger.travel(Duration::ZERO, machine) != Travel::Going).unwrap()
}

fn probe(text: &str) -> Probe {
    Probe::new(Dialect::Spectrum, text).unwrap()
}

fn number(machine: &Machine, text: &str) -> f64 {
    let Ok(Value::Number(number)) = probe(text).read(machine) else { panic!("{text}") };
    number.to_f64()
}

const COUNTING: &str =
    "10 LET n=0: LET late=0\n20 LET n=n+1: IF n=5000 THEN LET late=1\n30 GO TO 20";

#[test]
fn after_ten_minutes_a_step_back_replays_only_seconds() {
    let (mut debugger, mut machine) = started(COUNTING);
    play(&mut debugger, &mut machine, 600);
    assert!(go(&mut debugger, &mut machine, Motion::Back(1)) <= 2);
    let n = number(&machine, "n");
    go(&mut debugger, &mut machine, Motion::Back(30_000));
    assert_eq!(number(&machine, "n"), n - 10_000.0);
    go(&mut debugger, &mut machine, Motion::BackToChange(probe("late")));
    assert_eq!((number(&machine, "n"), machine.upcoming().unwrap().place.statement), (5000.0, 3));
}

#[test]
fn a_search_that_is_given_up_leaves_the_run_where_it_was() {
    let (mut debugger, mut machine) = started(COUNTING);
    play(&mut debugger, &mut machine, 200);
    let before = machine.memory();
    debugger.go(&mut machine, Motion::BackToChange(probe("late"))).unwrap();
    assert_eq!(debugger.travel(Duration::ZERO, &mut machine), Travel::Going);
    debugger.pause(&machine);
    assert_eq!(debugger.travel(Duration::ZERO, &mut machine), Travel::Resting);
    assert!(machine.memory() == before && !debugger.is_in_the_past());
}

#[test]
fn too_much_tape_drops_the_beginning() {
    let (mut debugger, mut machine) = started("10 REM\n20 LOAD \"x\"");
    play(&mut debugger, &mut machine, 10);
    go(&mut debugger, &mut machine, Motion::Rewind);
    assert!(matches!(debugger.cause(), Some(Cause::Beginning)));
    go(&mut debugger, &mut machine, Motion::Continue);
    play(&mut debugger, &mut machine, 500);
    assert!(debugger.go(&mut machine, Motion::Rewind).is_err());
}

#[test]
fn a_replay_is_silent_and_has_the_keys_that_were_pressed() {
    let listing = "10 PAUSE 0: LET k$=INKEY$: BEEP .1,0: PRINT k$\n20 GO TO 20";
    let mut host = Host::playing(listing, Speed::REAL);
    host.wait(200);
    host.type_in("x").wait(500);
    host.press(Key::Function(5)).type_in("REWIND\r").wait(200);
    let sounds =
        |host: &Host| host.outputs.iter().filter(|it| matches!(it, Output::Sound(_))).count();
    let heard = sounds(&host);
    assert!(heard > 0 && host.rows().is_empty());
    host.type_in("STEP 4\r").wait(200);
    assert_eq!((host.rows(), sounds(&host)), (vec!["x".into()], heard));
}

#[test]
fn after_forget_the_program_gets_other_keys() {
    let mut host = Host::playing("10 INPUT a$: PRINT a$\n20 GO TO 20", Speed::REAL);
    host.wait(60_000);
    host.type_in("old\r").wait(1000);
    host.press(Key::Function(5)).type_in("REWIND\rFORGET\rCONTINUE\r").wait(200);
    host.type_in("new\r").wait(1000);
    assert_eq!(host.rows(), ["new"]);
}
