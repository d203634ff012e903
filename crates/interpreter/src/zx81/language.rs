//! The ZX81's side of each difference in the language, and the codes that mean something to it.

use zxbasic_syntax::{Dialect, characters};

use crate::quirks::{Quirks, StoredForm};

pub(super) const SPACE: u8 = 0;
pub(super) const QUOTE: u8 = 11;
pub(super) const QUESTION_MARK: u8 = 15;
pub(super) const ZERO: u8 = 28;
pub(super) const NEWLINE: u8 = 118;
pub(super) const INVERSE: u8 = 0x80;
/// Set in every code that is not a single character.
pub(super) const NOT_A_CHARACTER: u8 = 0x40;
pub(super) const QUOTE_IMAGE: u8 = 192;
const LETTER_A: u8 = 38;
/// Marks a byte of a name that is no letter or digit, which only a `POKE` can make.
const ODD: u8 = 0x80;

pub(super) static QUIRKS: Quirks = Quirks {
    dialect: Dialect::Zx81,
    variables: StoredForm { letter_offset: 5, name_code, name_ascii, loop_bytes: 12, space: SPACE },
    floats_only: true,
    jumps_by_line: true,
    has_break_key: true,
    largest_bound: 0x4000,
    plain_number: |_| None,
};

fn name_code(ascii: u8) -> u8 {
    match ascii {
        b'0'..=b'9' => ascii - b'0' + ZERO,
        b'a'..=b'z' => ascii - b'a' + LETTER_A,
        _ => ascii & !ODD,
    }
}

fn name_ascii(code: u8) -> u8 {
    match code {
        ZERO..LETTER_A => code - ZERO + b'0',
        LETTER_A..NOT_A_CHARACTER => code - LETTER_A + b'a',
        _ => code | ODD,
    }
}

pub(super) fn code_of(ascii: u8) -> u8 {
    characters::from_char(Dialect::Zx81, ascii.into()).unwrap_or(QUESTION_MARK)
}
