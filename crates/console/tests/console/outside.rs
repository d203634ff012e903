//! A console whose face has an editor, a command line and buttons of its own.

use zxbasic_console::{Key, Speed};
use zxbasic_interpreter::{CLOCK_HZ, Keyboard};

use crate::host::{Host, Notebook, machine};

#[test]
fn a_console_that_stays_is_never_left() {
    let mut host = Host::playing("10 PRINT 1", Speed::MAX);
    host.console.stay();
    host.wait(5000);
    assert_eq!(host.type_in("x").wait(100), None);
    assert_eq!(host.rows(), ["1", "xL"]);
    assert_eq!(host.press(Key::Control('u')).type_in("QUIT\rQUIT\r").wait(100), None);
}

#[test]
fn the_speed_changes_in_the_middle_of_a_run() {
    let mut host = Host::playing("10 GO TO 10", Speed::REAL);
    host.wait(100);
    host.console.set_speed(host.now, Speed::MAX);
    host.wait(100);
    assert!(host.console.machine().clock() > 10 * CLOCK_HZ);
}

#[test]
fn a_new_program_finds_the_variables_as_they_were() {
    let mut host = Host::person("", Speed::MAX, Notebook::default());
    host.console.enter(host.now, "LET a=42").unwrap();
    host.wait(100);
    let program = machine("10 PRINT a", Keyboard::Live).listing().program;
    host.console.set_program(&program).unwrap();
    assert!(host.console.enter(host.now, "PRINT (").is_err());
    host.console.enter(host.now, "GO TO 10").unwrap();
    host.wait(100);
    assert_eq!(host.rows(), ["42", "0 OK, 10:1", "L"]);
}
