//! Where one model's language differs from another's. Its hardware is a [`Model`]'s own affair.
//!
//! [`Model`]: crate::model::Model

use zxbasic_number::Number;
use zxbasic_syntax::Dialect;

pub(crate) struct Quirks {
    pub(crate) dialect: Dialect,
    pub(crate) variables: StoredForm,
    /// Whether every number is a float, so that the ZX81's `INT` and rounding apply.
    pub(crate) floats_only: bool,
    /// Whether a jump names a line and no statement. `NEXT` and `RETURN` then go to the line
    /// numbered one higher, and a loop that is not entered ends at a line that starts with `NEXT`.
    pub(crate) jumps_by_line: bool,
    /// Whether a key that `INKEY$` or `PAUSE` sees may be BREAK.
    pub(crate) has_break_key: bool,
    /// A bigger bound than this gives `DIM` report 3, not 4.
    pub(crate) largest_bound: u16,
    /// The value of text for `VAL`, if it is evidently a single number.
    pub(crate) plain_number: fn(&[u8]) -> Option<Number>,
}

/// How variables lie in memory.
pub(crate) struct StoredForm {
    /// How far the five low bits of a letter's code are above those of its ASCII.
    pub(crate) letter_offset: u8,
    /// Between lower-case ASCII and the codes of the rest of a long name. Neither loses anything.
    pub(crate) name_code: fn(u8) -> u8,
    pub(crate) name_ascii: fn(u8) -> u8,
    /// Bytes that a `FOR` adds to a simple variable: its limit, its step and where its body is.
    pub(crate) loop_bytes: usize,
    /// What pads a string that is too short.
    pub(crate) space: u8,
}
