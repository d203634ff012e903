//! Each tool's way of writing a listing.

use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Convention};

use crate::{assert_same, listing, source};

#[test]
fn every_convention_gives_the_same_codes() {
    for (convention, string) in [
        (Convention::Zmakebas, r"\  \ '\::\a\U\{16}\{0x02}\{026}\{3}\{5}`\*^\\\@"),
        (Convention::Zmakebas, r"\{128}▝█ⒶⓊ\{16}\{2}\{22}\{3}\{5}£©↑\\@"),
        (Convention::Basin, r"\  \ '\::\a\#164\{i2a3,5}\`\*^\\\@"),
        (Convention::Bas2tap, r"{-8}{-1}{+8}{A}{a4}{INK 2}{at 3,5}`{(C)}^\@"),
        (Convention::Tapinfo, r"{0x80}{0x81}{0x8F}{UDG-A}{UDG-U}{0x1002}{0x160305}£©↑\@"),
    ] {
        let source = source(format!("10 PRINT \"{string}\""));
        assert_eq!((source.convention(), source.diagnostics()), (convention, &[][..]));
        assert_eq!(
            source.listing().program.lines()[0].bytes(),
            b"\xF5\"\x80\x81\x8F\x90\xA4\x10\x02\x16\x03\x05`\x7F^\\@\"\r",
            "{string}"
        );
    }
}

#[test]
fn the_convention_can_be_named() {
    let file = r#"10 PRINT "A\OS{A}""#;
    let plain = text::read(file.as_bytes(), Dialect::Spectrum, "plain".parse().ok())
        .unwrap()
        .into_listing();
    assert_eq!(plain.program.lines()[0].bytes(), b"\xF5\"A\\OS{A}\"\r");
    assert_eq!(listing(format!("# escapes: plain\n{file}")), plain);
}

#[test]
fn braces_are_ordinary_unless_there_is_a_sign_of_bas2tap() {
    assert_eq!(source(r#"10 PRINT "{a} {16} {hello}""#).convention(), Convention::Zmakebas);
    assert!(source(r#"10 PRINT "{E}""#).diagnostics()[0].message.contains("bas2tap"));
}

#[test]
fn labels_and_continued_lines() {
    assert_same(&[
        (
            "@top:\nprint 1\n@top_2: goto @top\nrun VAL \"@top_2\"",
            "10 PRINT 1\n12 GO TO 10\n14 RUN VAL \"12\"",
        ),
        (
            "Auto @b\n@a:\nPRINT \"me@home\"\n@b:\nGO TO @a",
            "#autostart 20\n10 PRINT \"me@home\"\n20 GO TO 10",
        ),
        (
            "10 DATA 1,\\\n2: \\\n   CLS\n20 REM \\\n30 STOP",
            "10 DATA 1,2: CLS\n20 REM \\\\\n30 STOP",
        ),
        ("10 CLS :\\\n\n20 STOP", "10 CLS :\n20 STOP"),
    ]);
    assert_eq!(source("@a:\nGO TO @b").diagnostics()[0].message, "no line has this label");
}

#[test]
fn other_bases_and_hidden_values() {
    assert_same(&[
        ("Check 0\n10 PRINT 0x1F;$1F;%101", "10 PRINT 31;31;5"),
        ("10 RANDOMIZE USR 0{23760}", r"10 RANDOMIZE USR 0\{=23760}"),
    ]);
    assert_eq!(
        listing("10 print bin 0x12").program.lines()[0].bytes(),
        b"\xF5\xC40x12\x0E\0\0\x12\0\0\r"
    );
}

#[test]
fn basin_headers() {
    let saved = listing(
        "Check 1A2B3C4D\r\nAuto 10\r\n\r\n# Run-time Variables\r\nVar x: Num = 88\r\nVar hi: Num = -1\r\nVar d$: Str = \"a\"b\"\r\n\
         Var a: NumArray(2) = 1, 2\r\nVar b$: StrArray(1, 3) = \"ab\"\r\nVar i: NumFOR = 1, 2, 3, 300, 9\r\n  10 STOP \r\n",
    );
    let variables: [&[u8]; 6] = [
        b"x\0\0X\0\0",
        b"\xA8\xE9\0\xFF\xFF\xFF\0",
        b"D\x03\0a\"b",
        b"\x81\x0D\0\x01\x02\0\0\0\x01\0\0\0\0\x02\0\0",
        b"\xC2\x08\0\x02\x01\0\x03\0ab ",
        b"\xE9\0\0\x01\0\0\0\0\x02\0\0\0\0\x03\0\0\x2C\x01\x09",
    ];
    assert_eq!((saved.auto_start, saved.variables), (Some(10), variables.concat()));
    assert_eq!(listing("Auto 8224\n10 STOP").auto_start, None);
}

#[test]
fn zx81_escapes_on_a_spectrum() {
    assert_same(&[(
        "# escapes: zx81\n10 PRINT \"a%B%Cd%E\"\n20 SAVE \"NAM%E\"",
        "10 PRINT \"a\\{20}\\{1}BC\\{20}\\{0}d\\{20}\\{1}E\\{20}\\{0}\"\n20 SAVE \"NAME\"",
    )]);
}

#[test]
fn keywords_become_tokens_only_in_the_strings_of_val() {
    assert_same(&[
        (r#"10 PRINT VAL "2*PI";"PI""#, r#"10 PRINT VAL "2*\{167}";"\{80}I""#),
        (
            r#"10 PRINT VAL ("SIN "+a$+("1" AND b$="TO"))"#,
            r#"10 PRINT VAL ("\{SIN}"+a$+("1" AND b$="\{84}O"))"#,
        ),
        (r#"10 PRINT VAL$ """PI""+STR$ 1""#, r#"10 PRINT VAL$ """\{80}I""+\{STR$}1""#),
        (r#"10 PRINT VAL a$;"PI""#, r#"10 PRINT VAL a$;"\{80}I""#),
    ]);
}
