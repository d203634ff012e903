//! The Spectrum's codes for the ZX81's keys.

use std::ops::RangeInclusive;

use zxbasic_syntax::{Dialect, characters};

/// The ZX81's 0 to 9.
pub(super) const DIGITS: RangeInclusive<i64> = 28..=37;
/// Those of them that no Spectrum key gives.
pub(super) const TELLING: RangeInclusive<i64> = 28..=31;
/// The Spectrum's 0 to 9, and the boundary above them.
pub(super) const SPECTRUM_DIGITS: RangeInclusive<i64> = 48..=58;
pub(super) const NEWLINE: i64 = 118;
pub(super) const DIGIT_SHIFT: i64 = 20;
const LETTER_SHIFT: i64 = 27;
/// Up, down, left and right, which on the Spectrum are p to s.
pub(super) const CURSOR_KEYS: RangeInclusive<i64> = 112..=115;

/// Whether a code is that of a Spectrum key in common use, and of no likely ZX81 key.
pub(super) fn is_spectrum_only(code: i64) -> bool {
    matches!(code, 1..=13 | 65..=111 | 120..=127)
}

pub(super) fn key(code: i64) -> Option<i64> {
    match code {
        14..=63 => {
            let character = characters::to_char(Dialect::Zx81, code as u8)?;
            characters::from_char(Dialect::Spectrum, character).map(i64::from)
        }
        112 => Some(11),
        113 => Some(10),
        114 => Some(8),
        115 => Some(9),
        NEWLINE => Some(13),
        119 => Some(12),
        _ => None,
    }
}

/// The boundary just below `code`. The ZX81's letters follow its digits with no gap, so the
/// boundary between them goes with the letters only if their other end is tested too.
pub(super) fn boundary(code: i64, bounds_letters: bool) -> Option<i64> {
    match code {
        38 if bounds_letters => Some(code + LETTER_SHIFT),
        28..=38 => Some(code + DIGIT_SHIFT),
        39..=64 => Some(code + LETTER_SHIFT),
        _ => None,
    }
}

/// What is taken from a code to count keys: 28 makes digits their values, and 37 makes A 1.
pub(super) fn base(code: i64) -> Option<i64> {
    match code {
        27..=36 => Some(code + DIGIT_SHIFT),
        37 | 38 => Some(code + LETTER_SHIFT),
        _ => None,
    }
}
