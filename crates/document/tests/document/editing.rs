//! An edit changes its own line of the text, and nothing else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zxbasic_document::{Document, Refusal};
use zxbasic_syntax::text::{self, Entry};
use zxbasic_syntax::{Dialect, Line};

use crate::{open, written};

/// Stores or deletes a line, as typing it would.
fn enter(document: &mut Document, typed: &str) -> Result<(), Refusal> {
    match text::read_line(document.dialect(), typed).unwrap() {
        Entry::Store(line) => document.store_line(line),
        Entry::Delete(number) => document.delete_line(number),
        other => panic!("{other:?}"),
    }
}

fn text_of(document: &Document) -> String {
    String::from_utf8(written(document, "a.bas")).unwrap()
}

/// Each case is a typed line, and the part of the text that it changes into another.
#[track_caller]
fn check(name: &str, before: &str, cases: &[(&str, &str, &str)]) {
    for (typed, old, new) in cases {
        let mut document = open(name, before);
        assert_eq!(enter(&mut document, typed), Ok(()), "{typed}");
        assert_eq!(text_of(&document), before.replacen(old, new, 1), "{typed}");
        assert_eq!(open(name, text_of(&document)).listing(), document.listing());
    }
}

const NUMBERED: &str = "#autostart 10\r\n# Title\r\n\r\n  10 let a=1: print \"a\";a  \r\n\
    # Loop\r\n  20 goto 10\r\n  30 PRINT 1;\\\r\n     2;\\\r\n     3\r\n#Var b: Num = 2\r\n";

#[test]
fn a_numbered_listing_keeps_its_comments_layout_and_spelling() {
    check(
        "a.bas",
        NUMBERED,
        &[
            ("10 LET a=25: PRINT \"a\";a", "a=1", "a=25"),
            ("10 LET a=1", ": print \"a\";a", ""),
            ("20 GO TO 10", "", ""),
            ("20 GO TO 10: STOP", "goto 10", "goto 10: STOP"),
            ("20 INK 1: GO TO 10", "goto", "INK 1: goto"),
            ("30 PRINT 1; 7; 3", "  2;", "  7;"),
            ("5 CLS", "  10 let", "   5 CLS\r\n  10 let"),
            ("15 CLS", "# Loop", "  15 CLS\r\n# Loop"),
            ("100 REM  x", "#Var", " 100 REM  x\r\n#Var"),
            ("20", "  20 goto 10\r\n", ""),
            ("30", "  30 PRINT 1;\\\r\n     2;\\\r\n     3\r\n", ""),
            ("25", "", ""),
        ],
    );
}

#[test]
fn lines_go_into_any_shape_of_file() {
    check("a.bas", "", &[("10 CLS", "", "10 CLS\n")]);
    check("a.bas", "\u{FEFF}# x", &[("10 CLS", "x", "x\n10 CLS")]);
    check("a.bas", "\u{FEFF}10 CLS", &[("5 STOP", "10", "5 STOP\n10"), ("10", "10 CLS", "")]);
    check("a.bas", "10 CLS\r\x1A", &[("20 STOP", "\r", "\r20 STOP\r")]);
    check("a.bas", "20 STOP\n10 CLS\n", &[("15 NEW", "CLS\n", "CLS\n15 NEW\n")]);
    check("a.bas", "10FORi=1TO9\n20NEXTi\n", &[("10 FOR i=1 TO 8", "FORi=1TO9", "FOR i=1 TO 8")]);
    check(
        "a.b81",
        "10 print \"A\"\n",
        &[("10 PRINT \"%B\"", "\"A\"", "\"%B\""), ("20 GOTO 10", "\n", "\n20 GOTO 10\n")],
    );
}

#[test]
fn graphics_are_spelt_in_the_files_convention() {
    let typed = r#"20 PRINT "\b\{16}\{2}""#;
    for (escape, spelt) in
        [(r"\a", r"\b\{16}\{2}"), ("{A}", "{B}{10}{02}"), ("{UDG-A}", "{UDG-B}{0x10}{0x02}")]
    {
        let new = format!("\n20 PRINT \"{spelt}\"\n");
        check("a.bas", &format!("10 PRINT \"{escape}\"\n"), &[(typed, "\n", &new)]);
    }
}

#[test]
fn the_encoding_stays() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (before, after) in [
        (b"# caf\xE9\n10 CLS\n".to_vec(), b"# caf\xE9\n10 PRINT \"\xA3\"\n".to_vec()),
        (utf16("\u{FEFF}# é\n10 CLS\n"), utf16("\u{FEFF}# é\n10 PRINT \"£\"\n")),
    ] {
        let mut document = open("a.bas", before);
        enter(&mut document, "10 PRINT \"£\"").unwrap();
        assert_eq!(written(&document, "a.bas"), after);
    }
}

/// Its lines are 10, 12, 14 and 16.
const LABELLED: &str = "#autostart @top\n@top:\n\tlet a=0\n# Count\n@loop: let a=a+1\n\
    \tif a<9 then goto @loop\n\tgoto @end\n@end:\n";

#[test]
fn a_labelled_listing_keeps_its_labels_and_gains_no_numbers() {
    check(
        "a.bas",
        LABELLED,
        &[
            ("14 IF a<5 THEN GO TO 12", "a<9", "a<5"),
            ("14 IF a<9 THEN GO TO 10", "goto @loop", "goto @top"),
            ("12 CLS", "let a=a+1", "CLS"),
            ("11 GO SUB 12", "# Count", "\tGO SUB @loop\n# Count"),
            ("5 CLS", "@top:", "\tCLS\n@top:"),
            ("12", "@loop: let a=a+1", "@loop:"),
            ("10", "\tlet a=0\n", ""),
        ],
    );
    let numbered = "10 @top: CLS\n20 PRINT 1\n30 GO TO @top\n";
    check("a.bas", numbered, &[("10", "10 @top: CLS", "@top:"), ("10 NEW", "CLS", "NEW")]);
    check("a.bas", "CLS\nSTOP", &[("15 PRINT 1", "STOP", "PRINT 1\nSTOP")]);
}

#[test]
fn a_renumbered_program_keeps_each_comment_by_its_line() {
    let before = "Auto 20\n# a\n10 cls\n# b\n20 @b: print 1\n# c\n30 goto @b\n40 gosub 30\n";
    let mut document = open("a.bas", before);
    let mut wanted = zxbasic_lint::renumber(document.listing(), 20, 10).unwrap().listing;
    wanted.program.insert(text::tokenise(Dialect::Spectrum, 10, "STOP"));
    document.set_listing(&wanted).unwrap();
    let after =
        "Auto 30\n# a\n10 STOP\n20 cls\n# b\n30 @b: print 1\n# c\n40 goto @b\n50 gosub 40\n";
    assert_eq!((text_of(&document).as_str(), document.listing()), (after, &wanted));

    let mut document = open("a.bas", LABELLED);
    document
        .set_listing(&zxbasic_lint::renumber(document.listing(), 100, 5).unwrap().listing)
        .unwrap();
    assert_eq!(text_of(&document), LABELLED);
}

#[test]
fn the_auto_start_line_is_added_and_removed() {
    let mut document = open("a.bas", "# a\n10 CLS\n");
    for (auto_start, text) in [(Some(10), "# a\n#autostart 10\n10 CLS\n"), (None, "# a\n10 CLS\n")]
    {
        let mut wanted = document.listing().clone();
        wanted.auto_start = auto_start;
        document.set_listing(&wanted).unwrap();
        assert_eq!(text_of(&document), text);
    }
}

#[test]
fn what_a_run_leaves_in_a_function_is_no_edit() {
    let before = "10 def fn f(x)=x\n";
    let mut document = open("a.bas", before);
    let mut bytes = document.listing().program.lines()[0].bytes().to_vec();
    bytes[7] = 42;
    document.store_line(Line::new(Dialect::Spectrum, 10, &bytes)).unwrap();
    assert_eq!(text_of(&document), before);
}

#[test]
fn what_the_text_cannot_say_is_refused_and_changes_nothing() {
    for (before, typed, refusal) in [
        ("CLS\nGO TO 20\n", "5 STOP", Refusal::Numbering),
        ("INPUT a\nGO TO a*10\n", "5 STOP", Refusal::Numbering),
        ("10 CLS\n20 NEW\n10 STOP\n", "10", Refusal::Line(10)),
        ("# escapes: plain\n10 CLS\n", r#"20 PRINT "\{16}\{2}""#, Refusal::Line(20)),
    ] {
        let mut document = open("a.bas", before);
        assert_eq!(enter(&mut document, typed), Err(refusal), "{before}");
        assert_eq!(text_of(&document), before);
        assert_eq!(document.listing(), open("a.bas", before).listing());
    }
    let mut document = open("a.bas", "10 CLS");
    assert_eq!(
        document.set_listing(open("a.bas", "10 CLS\n#tail FF").listing()),
        Err(Refusal::Variables)
    );
    assert_eq!(document.set_listing(open("a.b81", "10 CLS").listing()), Err(Refusal::OtherMachine));
}

#[test]
fn only_the_lines_of_variables_change_with_them() {
    let two = "10 CLS\n#Var a: Num = 1\n#Var b: Num = 3\n";
    let function = "10 DEF FN f(x)=x\n";
    let called = "10 DEF FN f(x)=x\n#parameters 0000050000\n";
    for (before, wanted, after) in [
        ("10 cls", two, "10 cls\n#Var a: Num = 1\n#Var b: Num = 3"),
        (
            "Var a: Num = 1.0\r\nVar b: Num = 2\r\n# mine\r\n10 cls\r\n",
            two,
            "Var a: Num = 1.0\r\nVar b: Num = 3\r\n# mine\r\n10 cls\r\n",
        ),
        (two, "10 CLS\n20 STOP", "10 CLS\n20 STOP\n"),
        (function, called, function),
        (called, function, called),
    ] {
        let mut document = open("a.bas", before);
        assert_eq!(document.set_listing(open("a.bas", wanted).listing()), Ok(()), "{before}");
        assert_eq!(text_of(&document), after);
    }
}

const STATEMENTS: &[&str] = &[
    "CLS",
    "GO TO 10",
    "PRINT \"£\\a\";1.5",
    "LET a=a+1",
    "IF a THEN GO SUB 20",
    "REM a: \"b",
    "DEF FN f(x)=x",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_edits_give_the_editors_program_and_keep_the_comments(
        edits in prop::collection::vec((1..9u16, prop::sample::subsequence(STATEMENTS, 0..4)), 1..8),
    ) {
        let mut document = open("a.bas", NUMBERED);
        let mut wanted = document.listing().clone();
        for (step, statements) in edits {
            let (number, statements) = (step * 5, statements.join(": "));
            prop_assert_eq!(enter(&mut document, &format!("{number} {statements}")), Ok(()));
            wanted.program.remove(number);
            if !statements.is_empty() {
                wanted.program.insert(text::tokenise(Dialect::Spectrum, number, &statements));
            }
            prop_assert_eq!(document.listing(), &wanted);
        }
        let mut at_once = open("a.bas", NUMBERED);
        prop_assert_eq!(at_once.set_listing(&wanted), Ok(()));
        prop_assert_eq!(at_once.listing(), &wanted);
        let comments = |text: &str| text.split_inclusive('\n').filter(|it| it.starts_with('#')).collect::<String>();
        prop_assert_eq!(comments(&text_of(&document)), comments(NUMBERED));
        prop_assert_eq!(comments(&text_of(&at_once)), comments(NUMBERED));
    }

    #[test]
    fn a_line_of_any_bytes_is_stored_or_refused(
        file in prop::sample::select(&[NUMBERED, LABELLED, "10 PRINT \"{A}\""][..]),
        number in 0..32u16,
        bytes in prop::collection::vec(any::<u8>(), 0..12),
    ) {
        let mut document = open("a.bas", file);
        let line = Line::new(Dialect::Spectrum, number, &bytes);
        match document.store_line(line) {
            Ok(()) => prop_assert!(document.listing().program.lines().iter().any(|it| it.bytes() == bytes)),
            Err(_) => prop_assert_eq!(text_of(&document), file),
        }
    }
}
