//! The terminal is given back on every way out.

use rustix::process::Signal;

use crate::pty::{KITTY, Setup};

#[test]
fn the_last_screen_stays_until_a_key() {
    let mut pty = Setup::default().run("10 PRINT \"last words\": RETURN", &[]);
    pty.expect("7 RETURN without GOSUB")
        .resize(80, 24)
        .expect("F2")
        .expect("last words")
        .send("\r");
    assert_eq!(pty.finish(), 1);
    pty.expect("7 RETURN without GOSUB, 10:2");
}

#[test]
fn a_signal_restores_the_terminal_and_completes_the_files() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let options = ["--speed", "max", "--record", "film.gif", "--memory", "ram"];
        let mut pty = Setup::default().run("10 PRINT \"busy\"\n20 GO TO 20", &options);
        pty.expect("busy").signal(signal);
        assert_eq!(pty.finish(), 128 + signal.as_raw() as u32);
        assert!(std::fs::read(pty.path().join("film.gif")).unwrap().ends_with(b";"));
        assert_eq!(std::fs::read(pty.path().join("ram")).unwrap().len(), 49152);
    }
}

#[test]
fn kittys_modes_are_undone_too() {
    let mut pty = Setup { answers: KITTY, ..Setup::sized(80, 24) }.run("10 PAUSE 0", &[]);
    pty.expect("BREAK").signal(Signal::TERM);
    assert_eq!(pty.finish(), 143);
    let undone = "\x1b_Ga=d,d=A,q=2\x1b\\\x1b[?1004l\x1b[<1u";
    pty.until("the keyboard mode popped", |output| output.has_sent(undone).then_some(()));
}

#[test]
fn control_codes_in_a_file_or_an_argument_are_spelt_out() {
    let setup = Setup::sized(80, 24);
    std::fs::write(setup.folder.path().join("a.bas"), "# \x1b[2J\n1 STOP\n").unwrap();
    setup.call(&["renumber", "a.bas"]).expect(r"# \u{1b}[2J");
    Setup::sized(80, 24).call(&["list", "a", "\x1b[2J"]).expect(r"'\u{1b}[2J'");
}
