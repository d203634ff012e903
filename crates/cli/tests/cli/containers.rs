//! Archives and disks in every command, files that are not read, and snapshots that start.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};
use zxbasic_oracle::{Outcome, Script, Spectrum};
use zxbasic_tape::z80;

use crate::sandbox::{Sandbox, run};

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A tape of one byte of code, for address 40000.
fn byte(name: &str, value: u8) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("10 POKE 40000,{value}: SAVE \"{name}\" CODE 40000,1"), "").exits(0);
    sandbox.read(&format!("{name}.tap"))
}

/// A TR-DOS disk of a byte of code, 7 for address 40000, and a program after it.
fn disk(listing: &str) -> Vec<u8> {
    let tape = Sandbox::new().tape("a.tap", listing);
    let mut program = tape[24..tape.len() - 1].to_vec();
    let length = program.len() as u8;
    program.resize(256, 0);
    let entry = [length, 0, length, 0, 1];
    [&b"SINCLAIR\x02seven   C\x40\x9C\x01\0\x01boot    B"[..], &entry, &[7; 256], &program].concat()
}

/// The rows that a program printed itself, without the names of the files that it loaded.
fn own_rows(out: &str) -> Vec<&str> {
    out.lines().filter(|row| !row.is_empty() && !row.contains(':')).collect()
}

#[test]
fn every_command_picks_from_an_archive_of_anything() {
    let (sandbox, maker) = (Sandbox::new(), Sandbox::new());
    let inner = zip(&[("three.z80", &maker.tape("a.z80", "1 PRINT 3"))]);
    sandbox.write(
        "all.zip",
        zip(&[
            ("__MACOSX/._one.bas", b"\0\x05\x16\x07"),
            ("README.txt", b"1. Load the game.\n2. Play it.\n"),
            ("inlay.png", b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"),
            ("games/one.bas", b"1 PRINT 1\n"),
            ("two.tap.gz", &gzip(&maker.tape("two.tap", "1 PRINT 2"))),
            ("inner.zip", &inner),
            ("four.p", &maker.tape("a.p", "1 PRINT 4")),
            ("disk.scl", &disk("1 PRINT 5")),
            ("title.scr", &[0; 6912]),
        ]),
    );
    for (number, name) in (1..).zip(["one", "two", "three", "four", "boot"]) {
        for choice in [number.to_string(), name.to_uppercase()] {
            let call = |command| sandbox.call(&format!("{command} all.zip --program {choice}"));
            call("run").exits(0).prints(&format!("{number}\n"));
            call("renumber -o -").exits(0).prints(&format!("10 PRINT {number}\n"));
        }
    }
    sandbox.call("list all.zip").prints("1 PRINT 1\n").tells("5 programs");
    sandbox.call("check all.zip").exits(0).shows("all.zip/disk.scl, program 5: no faults");
    let json = sandbox.call("list all.zip --contents --json").exits(0).tells_nothing().json();
    let kinds: Vec<_> = json.as_array().unwrap().iter().map(|it| it["kind"].clone()).collect();
    assert_eq!(kinds, ["program", "program", "program", "program", "code", "program", "screen"]);
    assert_eq!(json[2]["member"], "inner.zip/three.z80");
}

#[test]
fn contents_goes_on_past_a_file_that_it_cannot_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 CLS");
    sandbox.write("b.tap", byte("b", 1));
    let json = sandbox
        .call("list --contents --json a.bas none.tap b.tap")
        .exits(2)
        .tells("none.tap")
        .json();
    let fields =
        |at: usize| ["file", "name", "length", "kind"].map(|it| json[at][it].to_string()).join(" ");
    assert_eq!([0, 1].map(fields), [r#""a.bas" "a" 6 "program""#, r#""b.tap" "b" 1 "code""#]);
    sandbox.call("list --contents a.bas b.tap").exits(0).shows("==> b.tap <==");
}

#[test]
fn load_finds_companions_in_any_order_and_again() {
    let listing = r#"10 FOR i=1 TO 6: READ n$: LOAD n$ CODE: PRINT PEEK 40000: NEXT i: LOAD "next"
20 DATA "","b","a","B","","other.tap""#;
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.zip",
        zip(&[
            ("a.tap", &byte("a", 1)),
            ("main.bas", listing.as_bytes()),
            ("b.tap", &byte("b", 2)),
            ("other.tap", &byte("c", 3)),
            ("next.bas", b"#autostart 1\n1 PRINT 9"),
        ]),
    );
    for done in [sandbox.call("game.zip"), sandbox.pipe("LOAD \"game\"\nRUN\n", "repl")] {
        assert_eq!(own_rows(&done.exits(0).out), ["2", "2", "1", "2", "3", "3", "9"]);
    }
}

#[test]
fn what_a_run_saves_wins_over_its_disk() {
    let load = r#"LOAD "seven" CODE: PRINT PEEK 40000"#;
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.scl",
        disk(&format!("1 {load}: POKE 40000,8: SAVE \"seven\" CODE 40000,1: {load}")),
    );
    let done = sandbox.call("a.scl");
    let rows = own_rows(&done.exits(0).out);
    assert_eq!((rows[0], rows[rows.len() - 1]), ("7", "8"));
}

#[test]
fn a_disk_or_a_zipped_tape_goes_onto_a_tape_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scl", disk("1 CLS"));
    sandbox.call("convert a.scl a.tap").exits(0).tells_nothing();
    sandbox.call("list a.tap --contents").shows("Bytes: seven").shows("Program: boot");
    sandbox.write("b.zip", zip(&[("b.tap", &byte("b", 1)), ("readme", b"Hello there")]));
    sandbox.call("convert b.zip b.tap").exits(0).tells_nothing();
    assert_eq!(sandbox.read("b.tap"), byte("b", 1));
    sandbox.write("c.zip", zip(&[("c.bas", b"1 CLS"), ("b.tap", &byte("b", 1))]));
    let done = sandbox.call("convert c.zip c.tap");
    assert!(!done.exits(0).tells("1 other file").err.contains("--program"));
}

#[test]
fn damage_in_an_archive_names_the_member() {
    let sandbox = Sandbox::new();
    let tape = sandbox.tape("a.tap", "10 PRINT 1");
    sandbox.write("a.zip", zip(&[("a.tap", &tape), ("cut.tap", &tape[..30])]));
    let place = "a.zip: cut.tap: block 2 at offset 21: truncated";
    sandbox.call("a.zip").exits(0).prints("1\n").tells(place);
    sandbox.call("a.zip --program 2").exits(2).tells(place);
}

#[test]
fn an_archive_past_the_limits_is_refused() {
    let sandbox = Sandbox::new();
    let mut nested = b"10 PRINT 1".to_vec();
    for depth in 1..=5 {
        nested = gzip(&nested);
        sandbox.write("deep.gz", &nested);
        sandbox.call("deep.gz").exits(if depth < 5 { 0 } else { 2 });
    }
    let megabyte = gzip(&[0; 1 << 20]);
    sandbox.write("bomb.gz", megabyte.repeat(1000));
    sandbox.call("bomb.gz").exits(2).tells("limit of 16 MB");
}

#[test]
fn a_file_that_is_not_read_is_named() {
    let mut zx80 = [0; 46];
    (zx80[8], zx80[9], zx80[10], zx80[11], zx80[45]) = (45, 0x40, 46, 0x40, 0x80);
    let docx = zip(&[("word/document.xml", b"<w>10 PRINT 1</w>")]);
    let sandbox = Sandbox::new();
    for (bytes, kind) in [
        (&zx80[..], "ZX80"),
        (br"{\rtf1\ansi 10 PRINT 1\par}", "RTF"),
        (b"<!DOCTYPE html>\n<pre>\n10 PRINT 1\n</pre>", "HTML"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0\0\0", "word processor"),
        (&docx, "word processor"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "picture"),
        (b"7z\xBC\xAF\x27\x1C\0\x04", "7z"),
        (b"\x01\x08\x07\x08\x0A\0\x80\0\0\0", "Commodore"),
        (b"\x0D\0\x0A\x05\xDB\x0D\xFF", "BBC"),
        (b"10 LOCATE 1,1: PRINT LEFT$(a$,1)\n20 END", "Microsoft BASIC"),
    ] {
        for name in ["a", "a.tap", "a.zip"] {
            sandbox.write(name, bytes);
            sandbox.call(&format!("run {name}")).exits(2).tells(kind).tells("help:");
        }
    }
}

#[test]
fn a_listing_that_is_sound_only_on_the_zx81_is_read_there() {
    let listing = "10 SCROLL\n20 PRINT 2**3\n";
    run(listing, "").exits(0).shows("8").tells("ZX81");
    run(listing, "--machine spectrum").exits(2);
    Sandbox::new().pipe(listing, "list -").exits(0).shows("2**3").tells("ZX81");
    Sandbox::new().pipe(listing, "check -").exits(0).tells("ZX81");
}

#[test]
fn a_plus3dos_file_is_written_and_stays_one_when_renumbered() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", sandbox.tape("a.p3d", "#autostart 2\n1 STOP\n2 PRINT 6"));
    sandbox.call("renumber a.bas -o a.bas").exits(0);
    assert!(sandbox.read("a.bas").starts_with(b"PLUS3DOS\x1A"));
    sandbox.call("list a.bas").prints("#autostart 20\n10 STOP\n20 PRINT 6\n");
}

fn resumed_on_the_rom(file: &[u8]) -> Outcome {
    let [pc, sp] = [6, 8].map(|at| u16::from_le_bytes([file[at], file[at + 1]]));
    let mut spectrum = Spectrum::new();
    spectrum.poke(16384, z80::read(file).unwrap().ram());
    spectrum.resume(pc, sp, &Script::default()).outcome
}

#[test]
fn the_rom_starts_our_snapshot_with_its_variables() {
    let listing =
        "10 PRINT 0\n20 GO SUB 30: STOP\n30 READ m: PRINT n*m: RETURN: DATA 7\n#Var n: Num = 6";
    let sandbox = Sandbox::new();
    for (start, rows) in [("", ["0", "42"]), ("#autostart 20\n", ["42", ""])] {
        let file = sandbox.tape("a.z80", &format!("{start}{listing}"));
        let outcome = resumed_on_the_rom(&file);
        assert_eq!(outcome.text()[..2], rows);
        assert_eq!(outcome.report.unwrap(), "9 STOP statement, 20:2");
        assert!(sandbox.call("a.z80").exits(0).out.starts_with(rows[0]));
    }
}

#[test]
fn bare_bytes_in_an_archive_load_whatever_they_look_like() {
    let listing = r#"10 LOAD "text.bin" CODE 40000: LOAD "gw" CODE 40001: LOAD "title.scr" SCREEN$
20 LET p=PEEK 23000: CLS: PRINT p;" ";PEEK 40000;" ";PEEK 40001: LOAD "text.bin" CODE"#;
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.zip",
        zip(&[
            ("main.bas", listing.as_bytes()),
            ("title.scr", &[7; 6912]),
            ("data/text.bin", b"A"),
            ("gw.bin", &[0xFF, 1, 0, 0, 0]),
        ]),
    );
    sandbox.call("game.zip").exits(1).shows("7 65 255").tells("give an address");
}

#[test]
fn a_zx81_program_goes_onto_a_tzx_and_is_changed_there_alone() {
    let sandbox = Sandbox::new();
    let tapes = ["one", "two"].map(|name| {
        sandbox.write("a.b81", format!("1 PRINT \"{name}\""));
        sandbox.call(&format!("convert a.b81 {name}.tzx")).exits(0).tells_nothing();
        sandbox.read(&format!("{name}.tzx"))
    });
    sandbox.write("all.tzx", tapes.concat());
    sandbox.call("renumber all.tzx --program two -o all.tzx").exits(0).tells_nothing();
    assert!(sandbox.read("all.tzx").starts_with(&tapes[0]));
    sandbox.call("list all.tzx --program two").prints("10 PRINT \"TWO\"\n");
    sandbox.call("convert all.tzx first.tzx --program 1").exits(0);
    assert_eq!(sandbox.read("first.tzx"), tapes[0]);
    sandbox
        .call("renumber all.tzx -o a.p")
        .exits(0)
        .tells("1 other file")
        .tells("one of its 2 programs");
}

#[test]
fn a_later_machines_snapshot_is_a_sound_48k_and_says_so() {
    let sandbox = Sandbox::new();
    for (line, machine) in [("PLAY \"c\"", "Spectrum 128"), ("SOUND 1,2", "TS2068")] {
        let listing = format!("10 PRINT 6: LPRINT 7\n20 {line}\n");
        let done = sandbox.pipe(&listing, "convert - a.z80");
        done.exits(0).tells(&format!("left out the {machine}: the snapshot is a 48K"));
        sandbox.call("list a.z80").prints(&listing);
        let outcome = resumed_on_the_rom(&sandbox.read("a.z80"));
        assert_eq!(outcome.text()[0], "6");
        assert_eq!(outcome.report.unwrap(), "C Nonsense in BASIC, 20:1");
    }
    sandbox.pipe("10 CLS", "convert - b.z80").exits(0).tells_nothing();
}
