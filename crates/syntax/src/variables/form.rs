//! Where the machines' variables differ.

use std::convert::identity;

use crate::ByDialect;

#[derive(Clone, Copy)]
pub(super) struct Form {
    /// Added to a letter's place in the alphabet, in a variable's first byte.
    pub(super) letter_offset: u8,
    /// Between lower-case ASCII and the codes of the rest of a long name. Neither loses anything.
    pub(super) name_code: fn(u8) -> u8,
    pub(super) name_ascii: fn(u8) -> u8,
    /// Whether a loop keeps the number of its first statement, beside that of its line.
    pub(super) loops_keep_statement: bool,
}

pub(super) const FORMS: ByDialect<Form> = ByDialect::of_bases(
    Form {
        letter_offset: 0,
        name_code: identity,
        name_ascii: identity,
        loops_keep_statement: true,
    },
    Form {
        letter_offset: 5,
        name_code: zx81_name_code,
        name_ascii: zx81_name_ascii,
        loops_keep_statement: false,
    },
);

const ZX81_ZERO: u8 = 28;
const ZX81_A: u8 = 38;
const ZX81_Z: u8 = 63;
/// Marks a byte of a name that is no letter or digit, which only a `POKE` can make.
const ODD: u8 = 0x80;

fn zx81_name_code(ascii: u8) -> u8 {
    match ascii {
        b'0'..=b'9' => ascii - b'0' + ZX81_ZERO,
        b'a'..=b'z' => ascii - b'a' + ZX81_A,
        _ => ascii & !ODD,
    }
}

fn zx81_name_ascii(code: u8) -> u8 {
    match code {
        ZX81_ZERO..ZX81_A => code - ZX81_ZERO + b'0',
        ZX81_A..=ZX81_Z => code - ZX81_A + b'a',
        _ => code | ODD,
    }
}
