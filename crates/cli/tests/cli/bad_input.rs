//! Bad calls and unusable files get a message and exit status 2.

use std::fs::File;

use crate::sandbox::{Sandbox, run};

#[test]
fn a_bad_option_is_refused_before_the_run() {
    for options in [
        "--seed 0",
        "--seed 65536",
        "--speed fast",
        "--machine c64",
        "--display hologram",
        "--convention mine",
        "--fix-bugs=everything",
        "--max-statements many",
        "--program 2",
        "--screenshot a.jpg",
        "--memory nowhere/ram",
        "--tape-dir nowhere",
    ] {
        run("10 PRINT 1", options).exits(2).prints("").tells("error");
    }
}

#[test]
fn an_unusable_file_is_named_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("picture.bas", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06");
    sandbox.write("empty.tap", "");
    sandbox.write("short.tzx", "ZXTa");
    sandbox.write("zeros.sna", [0; 49179]);
    sandbox.write("zeros.z80", [0; 100]);
    sandbox.write("zeros.p", [0; 200]);
    std::fs::create_dir(sandbox.path("folder.bas")).unwrap();
    File::create(sandbox.path("huge.bas")).unwrap().set_len((16 << 20) + 1).unwrap();
    for name in sandbox.files(".").iter().map(String::as_str).chain(["missing.bas"]) {
        for call in [format!("run {name}"), format!("list {name}"), format!("convert {name} o.tzx")]
        {
            sandbox.call(&call).exits(2).prints("").tells(&format!("error: {name}: "));
        }
    }
    sandbox.call("huge.bas").tells("16 MB");
    assert!(!sandbox.path("o.tzx").exists());
}

#[test]
fn all_syntax_errors_are_shown_with_their_places() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT 1\n20 LET a=\n\n30 PRINT \"£\";)\n");
    let done = sandbox.call("a.bas");
    done.exits(2).prints("").tells("a.bas:2:10").tells("a.bas:4:14").tells("2 errors");
    assert_eq!(done.err.lines().filter(|line| line.ends_with('^')).count(), 2, "{}", done.err);
}

#[test]
fn a_program_too_big_for_the_machine_is_refused() {
    let sandbox = Sandbox::new();
    let line = |number| format!("{number} REM {}\n", "x".repeat(1000));
    sandbox.write("big.bas", (1..=45).map(line).collect::<String>());
    sandbox.call("big.bas").exits(2).tells("big.bas").tells("too big");
    sandbox.call("convert big.bas big.tap").exits(2).tells("too big");
}

#[test]
fn a_truncated_tape_names_the_place_and_lists_its_whole_lines() {
    let sandbox = Sandbox::new();
    let tape = sandbox.tape("a.tap", "10 PRINT \"whole\"\n20 PRINT \"cut off\"");
    sandbox.write("a.tap", &tape[..tape.len() - 5]);
    let place = "a.tap: block 2 at offset 21: truncated";
    sandbox.call("run a.tap").exits(2).prints("").tells(place);
    sandbox.call("convert a.tap a.bas").exits(2).tells(place);
    sandbox.call("list a.tap").exits(2).prints("10 PRINT \"whole\"\n").tells(place);
}

#[test]
fn damage_to_another_file_on_the_tape_is_only_a_warning() {
    let sandbox = Sandbox::new();
    let sound = sandbox.tape("a.tap", "10 PRINT 1");
    let mut corrupt = sound.clone();
    corrupt[26] ^= 1;
    sandbox.write("two.tap", [&sound[..], &corrupt].concat());
    let place = format!("block 4 at offset {}: corrupt", sound.len() + 21);
    sandbox.call("two.tap").exits(0).prints("1\n").tells(&place);
    sandbox.call("two.tap --program 2").exits(2).tells(&place);
    sandbox.call("list two.tap --contents").exits(0).shows("DAMAGED");
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.run(r#"10 SAVE CHR$ 27+"[2J"+CHR$ 7"#, "").exits(0);
    let tape = sandbox.files(".").remove(0);
    sandbox.write("bad\x1B[2J.bas", "10 PRINT \x1B[2J\x07 )\n");
    sandbox.write("c1\u{9B}2J.bas", "10 RETURN\n");
    for done in [
        sandbox.call(&format!("list --contents {tape}")),
        sandbox.call("list bad\x1B[2J.bas"),
        sandbox.call("run bad\x1B[2J.bas"),
        sandbox.call("run missing\x1B[2J"),
        sandbox.call("check --json c1\u{9B}2J.bas"),
        sandbox.call("list one c1\u{9B}2J.bas"),
        sandbox.run(r#"10 LOAD CHR$ 27+"]0;x""#, ""),
    ] {
        let all = done.out + &done.err;
        assert!(!all.is_empty() && !all.contains(['\x1B', '\x07', '\u{9B}']), "{all:?}");
    }
}

#[test]
fn a_program_for_the_other_machine_gets_a_hint() {
    run("10 SCROLL\n20 UNPLOT 1,1", "--machine spectrum").exits(2).tells("--machine zx81");
    let sandbox = Sandbox::new();
    sandbox.tape("a.p", "10 SCROLL");
    sandbox.call("a.p --machine spectrum").exits(2).tells("--machine zx81");
    sandbox.call("convert a.p a.tap").exits(2).tells("ZX81");
}

#[test]
fn an_unknown_command_gets_the_list_of_commands() {
    Sandbox::new().call("show game.bas").exits(2).tells("'game.bas'").tells("run, repl, list");
}

#[test]
fn an_empty_listing_is_pointed_out() {
    run("# nothing\n", "").exits(0).tells("no lines to run");
}

#[test]
fn an_input_that_is_never_answered_gives_up() {
    let sandbox = Sandbox::new();
    sandbox.write("ask.bas", "10 INPUT a");
    sandbox.pipe([0; 20_000], "ask.bas --json").exits(2).tells("line 10 has had 16384 keys");
    sandbox.pipe(")\n".repeat(600), "ask.bas").exits(2).tells("line 10 has had 1000 keys");
}
