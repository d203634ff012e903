//! The transcript, the recordings and the REPL with no terminal.

use std::io::{BufRead, BufReader, Read, Write};

use crate::sandbox::{Sandbox, run};

#[test]
fn nothing_is_lost_to_scrolling_or_cls_and_nothing_is_repeated() {
    let listing = "10 FOR i=1 TO 100: PRINT i: IF i=50 THEN PAUSE 1\n20 NEXT i: CLS: PRINT \"end\"";
    let numbers: String = (1..=100).map(|number| format!("{number}\n")).collect();
    run(listing, "").exits(0).prints(&format!("{numbers}end\n"));
}

#[test]
fn the_transcript_is_the_same_at_any_speed() {
    let listing = "10 PRINT \"wait\";: FOR i=1 TO 900: NEXT i: PRINT AT 0,0;\"done\"";
    for options in ["", "--speed 500"] {
        run(listing, options).prints("wait\ndone\n");
    }
}

#[test]
fn a_question_is_written_before_its_answer_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("ask.bas", "10 INPUT \"Name? \";a$: PRINT \"Hi \";a$");
    let mut child = sandbox.command("ask.bas").spawn().unwrap();
    let mut out = child.stdout.take().unwrap();
    let mut question = [0; 5];
    out.read_exact(&mut question).unwrap();
    assert_eq!(&question, b"Name?");
    child.stdin.take().unwrap().write_all(b"Al\n").unwrap();
    assert_eq!(std::io::read_to_string(out).unwrap(), " \"Al\"\nHi Al\n");
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn control_c_is_break() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    sandbox.write("loop.bas", "10 PRINT \"going\"\n20 GO TO 20");
    let mut child = sandbox.command("loop.bas --memory ram").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "going");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.read("ram").len(), 49152);
}

#[test]
fn a_recorded_concert_a_is_440_hertz_for_a_second() {
    const HEADER: usize = 44;
    let sandbox = Sandbox::new();
    sandbox.run("10 BEEP 1,9", "--audio a.wav").exits(0);
    let file = sandbox.read("a.wav");
    let samples: Vec<i16> =
        file[HEADER..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    let falls: Vec<usize> =
        (1..samples.len()).filter(|&at| samples[at - 1] >= 0 && samples[at] < 0).collect();
    let seconds = (falls[falls.len() - 1] - falls[0]) as f64 / 44_100.0;
    let hertz = (falls.len() - 1) as f64 / seconds;
    assert!((hertz - 440.0).abs() < 0.5 && (seconds - 1.0).abs() < 0.01, "{hertz} Hz, {seconds} s");
}

#[test]
fn the_printer_draws_on_a_png() {
    let sandbox = Sandbox::new();
    sandbox.run("10 LPRINT \"a\"'\"b\"", "--printer paper.png").exits(0);
    let (width, height) = (256_u32.to_be_bytes(), 16_u32.to_be_bytes());
    assert_eq!(sandbox.read("paper.png")[16..24], [width, height].concat());
}

#[test]
fn a_piped_session_goes_on_after_faults_and_shares_its_input() {
    let input = "PRINT 1;\nPRINT 2\nPRINT 1/0\nPRNT 3\n5 INPUT a: GO TO 7\n7 PRINT a*7\nRUN\n6\n\
        RENUMBER\nEDIT 10\nVARS\nQUIT\nPRINT 4\n";
    let done = Sandbox::new().pipe(input, "");
    done.exits(0).prints("12\n6\n42\n10 INPUT a: GO TO 20\nVariables\na = 6\n");
    done.tells("6 Number too big, 0:1").tells("<stdin>:4:1");
    Sandbox::new().pipe("INPUT a\n5\nPRINT 1+\n", "").exits(1).prints("5\n").tells("<stdin>:3:9");
}

#[test]
fn a_newcomers_guesses_are_understood() {
    let sandbox = Sandbox::new();
    sandbox.pipe("6*7\n", "").exits(1).tells("put PRINT before it");
    sandbox.pipe("exit\nPRINT 1\n", "").exits(0).prints("");
    sandbox.pipe("INPUT a\n", "").exits(3).tells("the command is waiting");
    sandbox.tape("game.tap", "10 STOP");
    sandbox.pipe("LOAD \"\"\n", "").exits(1).tells("such as \"game.tap\"");
}
