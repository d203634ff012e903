//! Changing a text file by its stored lines.

use zxbasic_syntax::text::Edit;

use crate::source;

#[test]
fn only_the_edits_change() {
    let edits = [
        Edit::Replace { line: 0, span: 7..15, text: "49".to_owned() },
        Edit::InsertAfter { line: 0, number: 15, text: "NEXT i".to_owned() },
        Edit::Replace { line: 1, span: 0..1, text: "STOP".to_owned() },
        Edit::Renumber { line: 1, number: 100 },
        Edit::AutoStart(100),
    ];
    let file = b"Auto 20\r\n  20 return\r\n# \xA9\r\n  10 print \"\xA3\";k=29 \r\n";
    let patched =
        b"Auto 100\r\n 100 STOP\r\n# \xA9\r\n  10 print \"\xA3\";k=49 \r\n  15 NEXT i\r\n";
    assert_eq!(
        source(file).patched(&edits).escape_ascii().to_string(),
        patched.escape_ascii().to_string()
    );
}

#[test]
fn no_edits_keep_every_byte() {
    let utf16: Vec<_> =
        "\u{FEFF}10 PRINT \"é\"\r".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for file in [&utf16[..], b"\xEF\xBB\xBF10 CLS", b"10 REM \x93\x81\xFF\x1A"] {
        assert_eq!(source(file).patched(&[]), file);
    }
}

#[test]
fn stored_bytes_are_found_in_continued_and_crunched_lines() {
    let source = source("10FORi=1TO9:\\\n  NEXTi");
    let place = source.locate(0, 19..20).unwrap();
    assert_eq!((place.line, place.column, &place.source[place.span.clone()]), (2, 3, "NEXT"));
}
