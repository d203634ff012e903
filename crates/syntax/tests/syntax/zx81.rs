//! The ZX81's characters, keywords and grammar. The stored bytes were recorded from its ROM.

use zxbasic_syntax::text::{self, Convention};
use zxbasic_syntax::{Dialect, Line, Listing};

fn line(statements: &str) -> Line {
    text::tokenise(Dialect::Zx81, 10, statements)
}

fn listing(file: &str) -> (Convention, Listing) {
    let source = text::read(file.as_bytes(), Dialect::Zx81, None).unwrap();
    assert_eq!(source.diagnostics(), [], "{file}");
    (source.convention(), source.into_listing())
}

#[test]
fn stored_lines() {
    for (statements, recorded) in [
        ("IF A<=1 THEN GOTO 20", "fa26db1d7e8100000000deec1e1c7e852000000076"),
        ("PRINT 1E-7;1E30", "f51d2a16237e6956bf94d5191d2a1f1c7ee449f2c9cf76"),
        (
            "PRINT .5;0;.;1E",
            "f51b217e7f7fffffff191c7e0000000000191b7e0000000000191d2a7e810000000076",
        ),
        ("LET READ=2**INK", "f1372a2629141e7e8200000000d82e333076"),
        (r#"PRINT AT X,Y;"A ""B""""#, "f5c13d1a3e190b2600c027c00b76"),
        ("UNPLOT RND,PI", "fc401a4276"),
        ("INPUT A$(2 TO )", "ee260d101e7e8200000000df1176"),
        (r#"REM "A  B"#, "ea0b2600002776"),
    ] {
        let stored: String =
            line(statements).bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(
            (stored.as_str(), &line(statements).tree().errors[..]),
            (recorded, &[][..]),
            "{statements}"
        );
    }
}

#[test]
fn the_spectrums_extras_are_refused() {
    for statements in [
        "CLS : CLS",
        "PRINT +1",
        "INPUT \"A\";B",
        "INPUT A,B",
        "CLEAR 1",
        "PRINT USR \"A\"",
        "SAVE \"A\" CODE",
        "BEEP 1,1",
    ] {
        assert_ne!(line(statements).tree().errors, [], "{statements}");
    }
}

#[test]
fn the_spectrums_spellings_are_accepted() {
    assert_eq!(line("IF a^2 THEN GO SUB 5"), line("IF A**2 THEN GOSUB 5"));
    assert_eq!(line("randomize"), line("RAND"));
    assert_eq!(line("CONTINUE"), line("CONT"));
}

#[test]
fn both_conventions() {
    let (convention, zxtext2p) = listing(r#"10 PRINT "A%B%1#\"\::\' \##\!!""#);
    assert_eq!(convention, Convention::Zxtext2p);
    assert_eq!(
        zxtext2p.program.lines()[0].bytes(),
        [245, 11, 38, 167, 157, 12, 192, 128, 1, 8, 138, 11, 118]
    );
    assert_eq!(
        listing(r#"10 print "Ab\1\\`\::\' \!:\|'""#),
        (Convention::Zmakebas, zxtext2p.clone())
    );
    assert_eq!(text::write(&zxtext2p), "10 PRINT \"A%B%1#\\\"\\::\\' \\##\\!!\"\n");
}

#[test]
fn a_listing_that_only_one_machine_takes() {
    assert_eq!(text::dialect_of(b"10 SCROLL\n20 PRINT 2**3"), Some(Dialect::Zx81));
    assert_eq!(text::dialect_of(b"10 BORDER 1: CLS"), Some(Dialect::Spectrum));
    assert_eq!(text::dialect_of(b"10 PRINT 1"), None);
}
