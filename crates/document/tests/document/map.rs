//! From stored bytes to the text, and back.

use crate::open;

const TEXT: &str = "# £\n20 print \"▛\";@top\n@top:\n  10 GO TO 20:\\\n     CLS\n";

#[test]
fn a_place_in_the_text_gives_its_stored_byte() {
    let document = open("a.bas", TEXT);
    let source = document.source().unwrap();
    for (line, column, stored) in [
        (1, 1, None),
        (2, 1, Some((1, 0))),
        (2, 8, Some((1, 0))),
        (2, 11, Some((1, 2))),
        (2, 12, Some((1, 3))),
        (2, 16, Some((1, 5))),
        (2, 99, Some((1, 13))),
        (3, 1, None),
        (4, 13, Some((0, 2))),
        (5, 7, Some((0, 10))),
        (6, 1, None),
        (0, 0, None),
    ] {
        assert_eq!(source.stored_at(line, column), stored, "{line}:{column}");
    }
}

#[test]
fn every_stored_byte_with_text_of_its_own_is_found_again() {
    let document = open("a.bas", TEXT);
    let source = document.source().unwrap();
    for (index, line) in document.listing().program.lines().iter().enumerate() {
        for offset in 0..line.bytes().len() {
            let place = source.locate(index, offset..offset + 1).unwrap();
            let (found, at) = source.stored_at(place.line, place.column).unwrap();
            assert_eq!(found, index);
            assert!(place.span.is_empty() || source.locate(found, at..at + 1) == Some(place));
        }
    }
}
