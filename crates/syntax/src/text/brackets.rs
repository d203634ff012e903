//! What ZX81 tools put in square brackets, which that machine does not have.

use super::escapes::GREYS;
use crate::character_set::{self, ZX81_INVERSE};
use crate::{Dialect, Keyword};

/// What one of zx81-bastop's sequences stands for.
pub(super) enum Sequence {
    Codes(Vec<u8>),
    Keyword(Keyword),
    /// Room for this many bytes of machine code.
    Block(u16),
    /// The bytes of another file.
    Inclusion,
}

/// What stands before the closing bracket, if that comes soon enough.
fn inside(rest: &str) -> Option<&str> {
    rest.bytes()
        .take(1024)
        .position(|byte| byte == b']' || byte == b'[')
        .filter(|&end| rest[end..].starts_with(']'))
        .map(|end| &rest[..end])
}

/// `[5]` is an inverse digit to p2txt, and a code to zx81-bastop.
pub(super) fn is_digit(rest: &str) -> bool {
    matches!(rest.as_bytes(), [b'0'..=b'9', b']', ..])
}

/// The code of p2txt's inverse character, and how many bytes it takes of what follows the bracket.
pub(super) fn inverse(dialect: Dialect, rest: &str) -> Option<(u8, usize)> {
    let inside = inside(rest)?;
    let grey = GREYS.iter().find(|grey| grey.1 == inside).map(|grey| grey.0);
    let code = grey.or_else(|| character_set::from_char(dialect, inside.parse().ok()?))?;
    Some((code ^ ZX81_INVERSE, inside.len() + 1))
}

/// The same for zx81-bastop's sequences, and for ZXToken's such as `[HEX:3E,01]`.
pub(super) fn bastop(dialect: Dialect, rest: &str) -> Option<(Sequence, usize)> {
    let inside = inside(rest)?;
    let sequence = if inside.starts_with('#') {
        Sequence::Codes(Vec::new())
    } else if inside.starts_with("!include") {
        Sequence::Inclusion
    } else if let Some(size) = inside.strip_prefix("!block") {
        Sequence::Block(size.trim_start().strip_prefix('=')?.trim().parse().ok()?)
    } else if let Some((base, numbers)) = inside.split_once(':') {
        let (_, radix) =
            [("DEC", 10), ("HEX", 16), ("BIN", 2)].into_iter().find(|it| it.0 == base)?;
        let numbers = numbers.split([' ', ',', ';', '-', ':', '/']).filter(|it| !it.is_empty());
        Sequence::Codes(
            numbers.map(|it| u8::from_str_radix(it, radix).ok()).collect::<Option<_>>()?,
        )
    } else if inside.starts_with(|c: char| c.is_ascii_digit()) {
        Sequence::Codes(vec![inside.parse().ok()?])
    } else {
        Sequence::Keyword(Keyword::from_spelling(dialect, inside.trim())?)
    };
    Some((sequence, inside.len() + 1))
}
