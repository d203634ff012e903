//! Listings as people type, paste and save them.

use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Entry, ReadError, Severity};

use crate::{assert_same, line, listing, source};

const CLEAN: &str = "10 PRINT \"£5\";2^3\n20 GO TO 10\n";

#[test]
fn the_same_program_however_it_was_pasted() {
    for file in [
        "10 print \"£5\";2^3\r\n20 goto 10",
        "10 PRINT \"£5\";2^3\r20 Go  To 10\r\x1A",
        "\u{FEFF}  10\tPRINT \"£5\";2↑3  \n\n\t\n\u{A0}20\u{A0}GO\u{A0}TO\u{A0}10\n",
        "10 PRINT “£5”;2^3\n20>GO TO 10\nRUN\n",
        "20 GO TO 10\n30 STOP\n10 PRINT \"£5\";2^3\n30\n",
        "PRINT \"£5\";2^3\nGO TO 10\n",
        "#!/usr/bin/env zxbasic\nMy program\n==========\n10 PRINT \"£5\";2^3\n20 GO TO 10\n",
        "3D Maze\n10 PRINT \"£5\";2^3\nREM again\n20 GO TO 10\n63488 0 768\n",
        "```basic\n10 PRINT \"£5\";2^3\n20 GO TO 10\n```\n",
        "[code]\nPRINT \"£5\";2^3\nGO TO 10\n[/CODE]\n",
        "NEW\n10 PRINT \"£5\";2^3\n20 GO TO 10\nSAVE \"x\" LINE 10\nLIST\n",
        "  10>PRINT \"£5\";2^3\n  20 GO TO 10\n\n0 OK, 0:1\n",
        "10PRINT\"£5\";2^3\n20GOTO10\n",
    ] {
        assert_eq!(listing(file), listing(CLEAN), "{file}");
    }
}

#[test]
fn the_same_program_in_any_encoding() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{FEFF}{CLEAN}");
    let latin1 = b"10 PRINT \x93\xA35\x94;2^3\n20 GO TO 10\n".to_vec();
    for file in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        latin1,
    ] {
        assert_eq!(listing(file), listing(CLEAN));
    }
}

#[test]
fn signs_that_a_word_processor_puts_in() {
    assert_same(&[
        ("10 PRINT \"wait…\"", "10 PRINT \"wait...\""),
        ("10 PRINT \"say “hi”\";“it’s”;1−2≠3", "10 PRINT \"say \"\"hi\"\"\";\"it's\";1-2<>3"),
    ]);
}

#[test]
fn no_spaces() {
    assert_same(&[
        ("10FORi=1TO9STEP2:NEXTi", "10 FOR i=1 TO 9 STEP 2: NEXT i"),
        (
            "10IFAORBTHENFORI=ATOB:PRINTATI,I;CHR$I",
            "10 IF A OR B THEN FOR I=A TO B: PRINT AT I,I;CHR$ I",
        ),
        (
            "10lettotal=1:letscore=0\n20iftotal>scorethenprintsintotal",
            "10 LET total=1: LET score=0\n20 IF total>score THEN PRINT SIN total",
        ),
        (
            "10INPUTlines,LINEa$\n20 PRINT INTlines;a$(TOlines)\n30REMark",
            "10 INPUT lines, LINE a$\n20 PRINT INT lines;a$( TO lines)\n30 REM ark",
        ),
        (
            "10LETbord=BINORn:PRINTATn+1,ATNn\n20IFNOTbordTHENLETab=1:CLS",
            "10 LET bord=BIN OR n: PRINT AT n+1,ATN n\n20 IF NOT bord THEN LET ab=1: CLS",
        ),
        ("10DEFFNa(x)=x*1e3:GOSUB5:RAND1", "10 DEF FN a(x)=x*1e3: GO SUB 5: RANDOMIZE 1"),
    ]);
}

#[test]
fn keywords_inside_names() {
    assert_same(&[
        ("10 LET format1=1: PRINT format1", r"10 LET \{102}ormat1=1: PRINT \{102}ormat1"),
        ("10 LET len=LEN a$\n20 PRINT len-1", "10 LET \\{108}en=LEN a$\n20 PRINT \\{108}en-1"),
        (
            "10 LET ink=2: INK ink\n20 PRINT INK ink;ink+1",
            "10 LET \\{105}nk=2: INK \\{105}nk\n20 PRINT INK \\{105}nk;\\{105}nk+1",
        ),
        ("10 LET time to go=5", r"10 LET time \{116}o go=5"),
        ("10 RAND rand: CONT", r"10 RANDOMIZE r\{97}nd: CONTINUE"),
    ]);
}

#[test]
fn such_names_are_listed_as_they_were_typed() {
    let file = "10 LET format1=2: LET len=LEN a$\n20 PRINT format1;len-1\n";
    assert_eq!(text::write(&listing(file)), file);
    assert_eq!(line("LET format1=2").to_string(), "10 LET format1=2");
    // Unescaped, this would be the function.
    let file = "10 PRINT \\{112}i\n";
    assert_eq!(text::write(&listing(file)), file);
}

#[test]
fn slips_are_not_mended_into_other_programs() {
    for slip in [
        "letter=5",
        "printer=5",
        "remainder=5",
        "runs=1",
        "LETT a=1",
        "GOTOO 10",
        "PRINT TO",
        "LET a=SIN",
        "INPUT LINE",
        "READ b POKE a,b",
        "LET a=b LET c=d",
    ] {
        assert!(!source(format!("10 {slip}")).is_sound(), "{slip}");
    }
}

#[test]
fn a_spoilt_first_line_is_no_title() {
    for first in ["l0 PRINT a", "1O PRINT a", "PRINT \"a\"", "10 PRNT a", "\x1B[1m10 CLS"] {
        assert!(!source(format!("{first}\n20 STOP")).is_sound(), "{first}");
    }
}

#[test]
fn every_fault_has_its_place() {
    let source = source("10 CLS\n20 PRINT \"£\";1+\"x\"\nNT 5\n10 PRINT \"\x1B\"\n10000 STOP\n");
    let found: Vec<_> = source
        .diagnostics()
        .iter()
        .map(|each| (each.severity, each.place.line, each.place.column, each.number))
        .collect();
    assert_eq!(
        found,
        [
            (Severity::Syntax, 2, 16, Some(20)),
            (Severity::Error, 3, 1, None),
            (Severity::Warning, 4, 1, Some(10)),
            (Severity::Syntax, 4, 11, Some(10)),
            (Severity::Error, 5, 1, None),
        ]
    );
    assert!(
        source
            .diagnostics()
            .iter()
            .all(|each| !format!("{}{}", each.message, each.place.source).contains('\x1B'))
    );
    assert_eq!(source.repeats().len(), 1);
}

#[test]
fn files_that_are_no_listings() {
    let read = |file: &[u8]| text::read(file, Dialect::Spectrum, None).err();
    assert_eq!(read(b"\x13\0\0\0game      "), Some(ReadError::Binary));
    assert_eq!(read(format!("10 REM {}", "x".repeat(70_000)).as_bytes()), Some(ReadError::TooBig));
    assert_eq!(read("CLS\n".repeat(30_000).as_bytes()), Some(ReadError::TooBig));
}

#[test]
fn typed_lines() {
    let typed = |text| text::read_line(Dialect::Spectrum, text);
    assert_eq!(typed("  "), Ok(Entry::Blank));
    assert_eq!(typed("```basic"), Ok(Entry::Blank));
    assert_eq!(typed("10 "), Ok(Entry::Delete(10)));
    assert_eq!(typed("10printa"), Ok(Entry::Store(line("PRINT a"))));
    assert_eq!(typed("cls"), Ok(Entry::Command(line("CLS").with_number(0))));
    assert_eq!(typed("10 IF a STOP").unwrap_err().place.column, 9);
    assert_eq!(typed("10000 STOP").unwrap_err().message, "line numbers go up to 9999");
}
