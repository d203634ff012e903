//! The ZX81's side of each difference in the language, and the codes that mean something to it.

use zxbasic_number::Division;
use zxbasic_syntax::{Dialect, characters};

use super::sysvars;
use crate::quirks::Quirks;

pub(super) const SPACE: u8 = code_of(b' ');
pub(super) const QUOTE: u8 = code_of(b'"');
pub(super) const ZERO: u8 = code_of(b'0');
pub(super) const NEWLINE: u8 = Dialect::Zx81.enter();
pub(super) const INVERSE: u8 = characters::ZX81_INVERSE;
/// Set in every code that is not a single character.
pub(super) const NOT_A_CHARACTER: u8 = 0x40;
pub(super) const QUOTE_IMAGE: u8 = characters::ZX81_QUOTE_IMAGE;

pub(super) static QUIRKS: Quirks = Quirks {
    dialect: Dialect::Zx81,
    space: SPACE,
    floats_only: true,
    division: Division::Short,
    jumps_by_line: true,
    has_break_key: true,
    largest_bound: 0x4000,
    most_go_subs: None,
    dest: sysvars::DEST,
    strlen: sysvars::STRLEN,
    defadd: None,
    plain_number: |_, _| None,
};

/// What the machine lacks is a question mark.
pub(super) const fn code_of(ascii: u8) -> u8 {
    match characters::from_ascii(Dialect::Zx81, ascii) {
        Some(code) => code,
        None => code_of(b'?'),
    }
}
