//! Where one model's language differs from another's. Its hardware is a [`Model`]'s own affair.
//!
//! [`Model`]: crate::model::Model

use zxbasic_number::{Division, Number};
use zxbasic_syntax::Dialect;

pub(crate) struct Quirks {
    pub(crate) dialect: Dialect,
    /// What pads a string that is too short.
    pub(crate) space: u8,
    /// Whether every number is a float, so that the ZX81's `INT` and rounding apply.
    pub(crate) floats_only: bool,
    pub(crate) division: Division,
    /// Whether a jump names a line and no statement. `NEXT` and `RETURN` then go to the line
    /// numbered one higher, and a loop that is not entered ends at a line that starts with `NEXT`.
    pub(crate) jumps_by_line: bool,
    /// Whether a key that `INKEY$` or `PAUSE` sees may be BREAK.
    pub(crate) has_break_key: bool,
    /// A bigger bound than this gives `DIM` report 3, not 4.
    pub(crate) largest_bound: u16,
    /// How many `GO SUB`s fit, where their stack has a size of its own.
    pub(crate) most_go_subs: Option<u8>,
    /// The addresses of the system variables DEST and STRLEN.
    pub(crate) dest: u16,
    pub(crate) strlen: u16,
    /// That of DEFADD, if there is a `DEF FN`.
    pub(crate) defadd: Option<u16>,
    /// The value of text for `VAL`, if it is evidently a single number.
    pub(crate) plain_number: fn(&[u8], Division) -> Option<Number>,
}
