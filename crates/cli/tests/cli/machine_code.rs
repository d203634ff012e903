//! What a run shows of `USR` beyond the screen and the variables, which `tests/machine-code` covers.

use crate::sandbox::{Sandbox, run};

/// A program that calls these bytes.
fn calling(code: &str) -> String {
    let last = 39999 + code.split(',').count();
    format!("10 FOR a=40000 TO {last}: READ b: POKE a,b: NEXT a: DATA {code}\n20 LET r=USR 40000")
}

#[test]
fn the_statement_limit_ends_a_routine_that_never_returns() {
    // DI; HALT
    let done = run(&calling("243,118"), "--json --max-statements 100");
    let object = done.exits(3).json();
    assert_eq!(object["ended"], "limit");
    assert!((600.0..601.0).contains(&object["seconds"].as_f64().unwrap()), "{object}");
}

#[test]
fn a_routines_time_goes_on_the_machines_clock() {
    // LD B,100; loop: HALT; DJNZ loop; RET
    let seconds = run(&calling("6,100,118,16,253,201"), "--json").json()["seconds"].as_f64();
    assert!((2.0..2.2).contains(&seconds.unwrap()), "{seconds:?}");
}

#[test]
fn a_routine_is_heard() {
    let sandbox = Sandbox::new();
    // LD HL,964; LD DE,44; JP 949: a tenth of a second at 440 Hz.
    sandbox.run(&calling("33,196,3,17,44,0,195,181,3"), "--audio a.wav").exits(0);
    let wav = sandbox.read("a.wav");
    let samples = wav[44..].chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
    let signs: Vec<bool> = samples.filter(|it| it.unsigned_abs() > 500).map(|it| it > 0).collect();
    let crossings = signs.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!((84..=94).contains(&crossings), "{crossings}");
}

#[test]
fn a_routine_colours_the_border() {
    let sandbox = Sandbox::new();
    // LD A,2; OUT (254),A; RET
    sandbox.run(&(calling("62,2,211,254,201") + ": PAUSE 0"), "--screenshot code.png");
    sandbox.run("10 OUT 254,2: PAUSE 0", "--screenshot basic.png");
    sandbox.run("10 PAUSE 0", "--screenshot white.png");
    assert_eq!(sandbox.read("code.png"), sandbox.read("basic.png"));
    assert_ne!(sandbox.read("code.png"), sandbox.read("white.png"));
}

#[test]
fn usr_0_resets() {
    assert_eq!(run("10 RANDOMIZE USR 0", "--json").exits(0).json()["ended"], "reset");
}

#[test]
fn a_joystick_is_read_by_basic_and_by_machine_code() {
    let listing = "10 FOR a=40000 TO 40005: READ b: POKE a,b: NEXT a: DATA 219,31,79,6,0,201
20 LET s=IN 31: IF NOT s THEN GO TO 20
30 PRINT s;\"=\";USR 40000: FOR i=1 TO 20: NEXT i: IF s<16 THEN GO TO 20";
    run(listing, "--joystick=m --keys \x08q\x08m").exits(0).prints("2=2\n2=2\n16=16\n");
    run(listing, "").exits(0).prints("255=255\n");
    run(listing, "--joystick=fire").exits(2).tells("a letter, a digit, space or enter");
}

#[test]
fn an_interrupt_routine_misses_no_frame_of_a_pause_and_can_jump() {
    // The ROM has 65129 at 2559. There: PUSH HL; LD HL,23728; INC (HL); POP HL; JP 56
    let listing = "5 CLEAR 39999: FOR a=65129 TO 65137: READ b: POKE a,b: NEXT a
6 DATA 229,33,176,92,52,225,195,56,0\n"
        .to_owned()
        // LD A,9; LD I,A; IM 2; RET
        + &calling("62,9,237,71,237,94,201");
    let counted = format!("{listing}\n30 PAUSE 100: PRINT INT (PEEK 23728/5)");
    run(&counted, "").exits(0).prints("20\n").tells_nothing();
    // Counting in NSPPC turns its 255 into 0, which jumps to the line in NEWPPC.
    let jumps =
        listing.replace("33,176,92", "33,68,92") + "\n7 POKE 23618,99\n30 GO TO 30\n99 STOP";
    run(&jumps, "--max-statements 999").tells("9 STOP statement, 99:1");
}

#[test]
fn the_tape_routines_leave_ix_and_de_where_they_got_to() {
    // LD IX,50000; LD DE,4; LD A,255; SCF or AND A; CALL; PUSH IX; POP BC; RET
    let routine = "221,33,80,195,17,4,0,62,255,55,205,194,4,221,229,193,201";
    let sandbox = Sandbox::new();
    sandbox.run(&(calling(routine) + ": PRINT r"), "--no-save").prints("50005\n");

    let play = |code: &str| {
        let program = sandbox.tape("t.tap", &(calling(code) + ": PRINT r"));
        sandbox.write("t.tap", [&program[..], &[6, 0, 255, 0, 0, 7, 0, 255 ^ 7]].concat());
        sandbox.call("run t.tap").out
    };
    let load = routine.replace("194,4", "86,5");
    assert_eq!(play(&load), "50004\n");
    assert_eq!(play(&load.replace(",55,", ",167,")), "50002\n");
    assert_eq!(play(&load.replace(",55,", ",167,").replace("221,229", "0,213")), "2\n");
}

#[test]
fn saved_system_variables_have_ch_add_at_the_end_of_the_save() {
    let sandbox = Sandbox::new();
    let listing = "10 SAVE \"st\" CODE 23552,600: STOP";
    sandbox.run(listing, "").exits(0);
    let tape = sandbox.read("st.tap");
    let peek = |address: usize| tape[24 + address - 23552];
    assert_eq!(peek(usize::from(u16::from_le_bytes([peek(23645), peek(23646)]))), b':');
}
