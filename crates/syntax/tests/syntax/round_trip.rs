//! Our text is readable, and loses nothing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use zxbasic_syntax::text::{self, Convention};
use zxbasic_syntax::{Dialect, Line, Listing, Program, characters, list_line};

use crate::listing;

const DIALECTS: &[Dialect] = &[Dialect::Spectrum, Dialect::Zx81];

#[test]
fn readable_text_is_written_as_it_was_read() {
    let text = r#"#autostart 0
0 REM !\{0}\{13}code
10 IF a<>1 AND NOT b THEN PRINT AT 1,2; INK 3;"▝█\a£©^\\\{16}\{2}\{STOP}";INKEY$: CLS
20 RANDOMIZE USR 0\{=23760}: PRINT VAL "2*PI";.5: DEF FN f(x)=x
30 LET to=1: OPEN #4,"s": REM ends in a space\{32}
#hidden 0.5 0x8000000000
#Var score: Num = -1.5
#Var a$: Str = "say "hi""
#Var n: NumArray(2, 1) = 1, 0x8100000000
"#;
    assert_eq!(text::write(&listing(text)), text);
}

#[test]
fn odd_programs_say_how_to_read_them() {
    let line = |number, bytes| Line::new(Dialect::Spectrum, number, bytes);
    let lines = [line(16383, b"\xF5\"{INK 2}\"\r"), line(5, b"\xF51\r"), line(5, b"\r")];
    let text = text::write(&Program::from_lines(Dialect::Spectrum, lines).into());
    assert_eq!(
        text,
        "# escapes: zmakebas\n#verbatim\n16383 PRINT \"{INK 2}\"\n5 \\{raw}PRINT 1\\{13}\n5\n"
    );
}

/// Any code, but mostly those that mean something to the lister or the reader.
fn code(dialect: Dialect) -> impl Strategy<Value = u8> {
    let telling =
        r#"  "":()$.1e0x@#%{}\\piTO<=\{14}\{16}\{REM}\{VAL}\{PI}\{PRINT}\{THEN}\{DEF FN}\{BIN}"#;
    let telling = characters::from_text(Dialect::Spectrum, telling).unwrap();
    let on_zx81 =
        characters::from_text(Dialect::Zx81, r#"  ""(.1EPITO<=**\7E\"\{REM}\{VAL}\{PRINT}"#)
            .unwrap();
    prop_oneof![1 => any::<u8>(), 4 => select(if dialect == Dialect::Zx81 { on_zx81 } else { telling })]
}

fn any_listing() -> impl Strategy<Value = Listing> {
    select(DIALECTS).prop_flat_map(|dialect| {
        let line = (prop_oneof![0..40_u16, 0..0x4000_u16], vec(code(dialect), 0..24), 0..4)
            .prop_map(move |(number, codes, kind)| {
                if kind == 0 {
                    Line::new(dialect, number, &codes)
                } else {
                    Line::from_typed(dialect, number, &codes)
                }
            });
        (vec(line, 0..4), vec(any::<u8>(), 0..6), vec(any::<u8>(), 0..24), any::<Option<u16>>())
            .prop_map(move |(lines, tail, variables, auto_start)| {
                let bytes = [Program::from_lines(dialect, lines).to_bytes(), tail].concat();
                Listing { program: Program::from_bytes(dialect, &bytes), variables, auto_start }
            })
    })
}

const SCRAPS: &[&str] = &[
    "10",
    "20 ",
    "\n",
    "\r",
    " ",
    "\"",
    "“",
    "\\",
    "{",
    "}",
    "\\{raw}",
    "\\{=1}",
    "%",
    "@a",
    "@a:",
    ":",
    "#",
    "Auto ",
    "Var a: ",
    "NumArray(",
    "(",
    ")",
    "=",
    ",",
    "$",
    "0x",
    "1e",
    ".",
    "a",
    "é",
    "…",
    "\u{200B}",
    "VAL ",
    "REM",
    "PRINT",
    "go",
    "to",
    "LET ",
    "DEF FN ",
    "OPEN",
    "IF",
    "THEN",
    "{A}",
    "\t",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_program_survives_being_text(listing in any_listing()) {
        let text = text::write(&listing);
        prop_assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
        let read = text::read(text.as_bytes(), listing.program.dialect(), None).unwrap();
        prop_assert_eq!(read.listing(), &listing, "{}", text);
    }

    #[test]
    fn any_fault_of_any_line_can_be_shown(listing in any_listing()) {
        for line in listing.program.lines() {
            let listed = list_line(line);
            for error in &line.tree().errors {
                prop_assert!(listed.text.get(listed.range(error.span.clone())).is_some());
                prop_assert!(!error.help(line).unwrap_or_default().contains(char::is_control));
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        scraps in vec(select(SCRAPS), 0..16),
        dialect in select(DIALECTS),
        convention in proptest::option::of(select(Convention::ALL)),
    ) {
        let file = scraps.concat();
        let typed = text::read_line(dialect, &file).err();
        if let Ok(source) = text::read(file.as_bytes(), dialect, convention) {
            for diagnostic in source.diagnostics().iter().chain(&typed) {
                prop_assert!(diagnostic.place.source.get(diagnostic.place.span.clone()).is_some());
            }
            prop_assert_eq!(source.patched(&[]), file.as_bytes());
        }
    }
}
