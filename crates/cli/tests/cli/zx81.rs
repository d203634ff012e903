//! The ZX81. Its ROM cannot be shipped, so each program in `tests/zx81` ends with comments that
//! record what the ROM made of it.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use zxbasic_oracle::{run_zxbasic, zx81};

use crate::sandbox::{Sandbox, run};

#[test]
fn each_program_ends_as_it_did_on_the_rom() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/zx81");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let mut differences = String::new();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (program, roms) = text.split_at(text.find(zx81::RECORD_START).unwrap());
        let binary = Path::new(env!("CARGO_BIN_EXE_zxbasic"));
        let outcome = run_zxbasic(binary, &path, &zx81::script_for(program), &[]).unwrap();
        let ours = zx81::record(&outcome);
        if ours != roms {
            writeln!(differences, "{}\nROM:\n{roms}zxbasic:\n{ours}", path.display()).unwrap();
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn a_program_that_saved_itself_goes_on_from_the_next_line() {
    let sandbox = Sandbox::new();
    let listing = "10 LET A=7\n20 PRINT \"KEPT\"\n30 SAVE \"GAME\"\n40 PRINT A\n";
    sandbox.run(listing, "--machine zx81").exits(0).prints("KEPT\n7\n");
    let saved = sandbox.files(".").remove(0);
    let json = sandbox.call(&format!("run {saved} --json")).exits(0).json();
    assert_eq!((&json["text"][0], &json["text"][1]), (&"KEPT".into(), &"7".into()));
    assert_eq!(json["statements"], 1);
    sandbox.run("10 LOAD \"GAME\"", "--machine zx81").exits(0).prints("KEPT\n7\n");
    sandbox.call(&format!("list {saved}")).shows("SAVE \"GAM%E\"");
}

/// A listing whose line 1 holds `code`, at 16514.
fn with_code(code: &[u8], rest: &str) -> String {
    let escapes: String = code.iter().map(|byte| format!("\\{byte:02X}")).collect();
    format!("1 REM {escapes}\n{rest}")
}

#[test]
fn a_routine_of_the_roms_that_is_not_stood_in_for_needs_the_rom() {
    let (sandbox, listing) = (Sandbox::new(), with_code(&[0xC3, 0x34, 0x12], "10 PRINT USR 16514"));
    let done = sandbox.run(&listing, "--machine zx81 --json");
    done.exits(1).tells("line 10: machine code calls the ROM at 4660 (1234h)").tells("--rom");
    assert_eq!(done.json()["ended"], "unsupported");

    // A ROM of our own, in which that routine prints nothing and gives report 9.
    let mut rom = vec![0; 8192];
    rom[..2].copy_from_slice(&[0xD3, 0xFD]);
    rom[0x1234..][..7].copy_from_slice(&[0xFD, 0x36, 0, 8, 0xC3, 0x76, 0x06]);
    sandbox.write("a.rom", rom);
    sandbox.run(&listing, "--machine zx81 --rom a.rom").exits(0).tells("9/10");
}

#[test]
fn frames_go_on_in_a_routine_unless_it_is_fast() {
    // HALT, and wait until the low byte of FRAMES is 100.
    let wait = [0x76, 0x3A, 0x34, 0x40, 0xFE, 100, 0x20, 0xF9, 0xC9];
    let listing = with_code(&[&[0], &wait[..]].concat(), "10 RAND USR 16514\n20 PRINT PEEK 16436");
    let json = run(&listing, "--machine zx81 --json").json();
    assert_eq!(json["text"][0].as_str().unwrap().trim(), "100");
    assert!((3.1..3.7).contains(&json["seconds"].as_f64().unwrap()), "{json}");
    let fast = listing.replace("10 RAND", "5 FAST\n10 RAND");
    run(&fast, "--machine zx81 --max-statements 9").exits(3);
}

#[test]
fn a_routine_that_leaves_the_pointers_astray_is_told_of() {
    // LD (D_FILE),BC
    let listing = with_code(&[0xED, 0x43, 0x0C, 0x40, 0xC9], "10 RAND USR 16514\n20 PRINT 7");
    run(&listing, "--machine zx81").exits(0).prints("7\n").tells("D FILE, VARS or E LINE astray");
}

#[test]
fn slow_takes_four_times_as_long_as_fast() {
    let run_for = |mode: &str, turns: u32| {
        let listing = format!("10 {mode}\n20 FOR I=1 TO {turns}\n30 NEXT I");
        run(&listing, "--machine zx81 --json").json()["seconds"].as_f64().unwrap()
    };
    // The command that starts the run is always taken in SLOW.
    let seconds = |mode| run_for(mode, 1001) - run_for(mode, 1);
    let (fast, slow) = (seconds("FAST"), seconds("SLOW"));
    assert!((4.0..5.0).contains(&fast) && (3.9..4.1).contains(&(slow / fast)), "{fast}, {slow}");
}

#[test]
fn the_printer_gets_its_characters() {
    let sandbox = Sandbox::new();
    sandbox.run("10 LPRINT \"A\",1E12;\n20 PRINT \"B\"", "--machine zx81 --printer paper.txt");
    assert_eq!(sandbox.read("paper.txt"), b"A               1000000000000\n");
}

#[test]
fn commands_clear_the_screen_and_may_not_input() {
    let typed = "10 STOP\n20 PRINT 2\n30 RETURN\nRUN\nCONT\nINPUT A\nGOSUB 30\n";
    let done = Sandbox::new().pipe(typed, "repl --machine zx81");
    assert_eq!((&*done.out, &*done.err), ("2\n", "9/10\n7/30\n8/0\nB/30\n"));
}

#[test]
fn peek_sees_a_rom_that_is_given_and_a_wrong_one_is_refused() {
    let sandbox = Sandbox::new();
    let mut rom = vec![7; 8192];
    let run = |rom: &[u8], options: &str| {
        sandbox.write("a.rom", rom);
        sandbox.run("10 PRINT PEEK 8200", &format!("--rom a.rom {options}"))
    };
    run(&rom, "--machine zx81").exits(2).tells("a.rom: it has the right length, but");
    rom[..2].copy_from_slice(&[0xD3, 0xFD]);
    run(&rom, "--machine zx81").exits(0).prints("7\n").tells_nothing();
    run(&rom.repeat(2), "--machine zx81").exits(0).prints("7\n");
    run(&rom[..4096], "--machine zx81").exits(2).tells("a.rom: this machine's ROM is 8192 bytes");
    run(&rom, "--machine zx81 --memory a.rom").exits(2).tells("would destroy the ROM");
    run(&rom, "").exits(0).tells("warning: a.rom is not used");
}

#[test]
fn a_loader_finds_the_next_program_on_its_tape() {
    let sandbox = Sandbox::new();
    let on_tape = |listing: &str| {
        let elsewhere = Sandbox::new();
        elsewhere.write("game.b81", listing);
        elsewhere.call("convert game.b81 game.p81").exits(0);
        elsewhere.read("game.p81")
    };
    for name in ["GAME", ""] {
        let loader = on_tape(&format!("10 LOAD \"{name}\""));
        sandbox.write("side.p81", [loader, on_tape("#autostart 10\n10 PRINT 42")].concat());
        sandbox.call("run side.p81").exits(0).prints("42\n");
    }
}
