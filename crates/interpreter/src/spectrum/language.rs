//! The Spectrum's side of each difference in the language.

use zxbasic_number::{Division, Number};
use zxbasic_syntax::Dialect;

use super::sysvars;
use crate::quirks::Quirks;

pub(super) const QUIRKS: Quirks = Quirks {
    dialect: Dialect::Spectrum,
    space: b' ',
    floats_only: false,
    division: Division::Short,
    jumps_by_line: false,
    has_break_key: false,
    largest_bound: 0xFF00,
    most_go_subs: None,
    dest: sysvars::DEST,
    strlen: sysvars::STRLEN,
    defadd: Some(sysvars::DEFADD),
    plain_number,
};

/// Most text is a single number, which is not worth parsing and compiling.
fn plain_number(text: &[u8], division: Division) -> Option<Number> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if !digits.first()?.is_ascii_digit() && digits[0] != b'.' {
        return None;
    }
    let (number, _) = division.parse(digits).ok().filter(|&(_, length)| length == digits.len())?;
    Some(if digits.len() < text.len() { number.negated() } else { number })
}
