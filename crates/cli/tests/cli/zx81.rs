//! The ZX81. Its ROM cannot be shipped, so each program in `tests/zx81` ends with comments that
//! record what the ROM made of it.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use zxbasic_syntax::{Dialect, characters};

use crate::sandbox::{Sandbox, run};

const RAM: usize = 16384;
const D_FILE: usize = 16396;
const VARS: usize = 16400;
const E_LINE: usize = 16404;
const NEWLINE: u8 = 118;
const VARIABLE_BYTES_SHOWN: usize = 200;

fn sign(code: u8) -> String {
    match (code, characters::to_char(Dialect::Zx81, code)) {
        (..=138, Some(sign)) => sign.into(),
        (..192, Some(sign)) => format!("%{sign}"),
        _ => format!("\\{code:02X}"),
    }
}

/// Runs a program, and describes its ending, its screen and its variables.
fn record(program: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("case.b81", program);
    let keys = program.lines().next().and_then(|line| line.strip_prefix("# keys: "));
    let mut command =
        sandbox.command("run case.b81 --json --seed=1 --memory=ram --max-statements=20000");
    let output = command.arg(format!("--keys={}", keys.unwrap_or_default())).output().unwrap();
    let told = String::from_utf8_lossy(&output.stderr);
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&told);
    let ram = sandbox.read("ram");
    let offset = |pointer: usize| {
        usize::from(u16::from_le_bytes([ram[pointer - RAM], ram[pointer - RAM + 1]])) - RAM
    };

    let ended = json["ended"].as_str().unwrap();
    let ending = json["report"].as_str().unwrap_or(ended);
    let mut record = format!("# ended: {ending}, after {} statements\n", json["statements"]);
    let rows = ram[offset(D_FILE) + 1..].split(|&code| code == NEWLINE);
    let shown = if matches!(ended, "report" | "input") { 22 } else { 24 };
    for (row, codes) in rows.take(shown).enumerate() {
        let text: String = codes.iter().copied().map(sign).collect();
        if !text.trim_end().is_empty() {
            writeln!(record, "# {row:2}|{}", text.trim_end()).unwrap();
        }
    }
    let variables = &ram[offset(VARS)..offset(E_LINE) - 1];
    let hex = variables.iter().take(VARIABLE_BYTES_SHOWN).map(|byte| format!("{byte:02x}"));
    let hex: String = hex.collect();
    match variables.len().saturating_sub(VARIABLE_BYTES_SHOWN) {
        _ if variables.is_empty() => {}
        0 => writeln!(record, "# variables: {hex}").unwrap(),
        more => writeln!(record, "# variables: {hex} and {more} more bytes").unwrap(),
    }
    record
}

#[test]
fn each_program_ends_as_it_did_on_the_rom() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/zx81");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let mut differences = String::new();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (program, roms) = text.split_at(text.find("# ended: ").unwrap());
        let ours = record(program);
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

#[test]
fn usr_says_why_it_cannot_run() {
    let done = run("10 RAND USR 16514", "--machine zx81 --json");
    assert_eq!(done.tells("line 10: USR cannot run").json()["ended"], "unsupported");
}

#[test]
fn slow_takes_four_times_as_long_as_fast() {
    let seconds = |mode: &str| {
        let listing = format!("10 {mode}\n20 FOR I=1 TO 1000\n30 NEXT I");
        run(&listing, "--machine zx81 --json").json()["seconds"].as_f64().unwrap()
    };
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
