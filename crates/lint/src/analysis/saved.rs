//! The names in a variables area.

use zxbasic_syntax::{Dialect, characters};

use super::SlotKind;

/// The variables that were saved with a program, up to any damage.
pub(super) fn names(dialect: Dialect, mut area: &[u8]) -> Vec<(SlotKind, String)> {
    // The ZX81 counts letters from 6, and its loops keep no statement number.
    let (code_of_a, loop_size) = if dialect == Dialect::Zx81 { (6, 17) } else { (1, 18) };
    let mut names = Vec::new();
    while let [first, rest @ ..] = area {
        let mut name = char::from(b'a' + (first & 0x1F) - code_of_a).to_string();
        let counted = match rest {
            [low, high, ..] => 2 + usize::from(u16::from_le_bytes([*low, *high])),
            _ => 0,
        };
        let (kind, size) = match first >> 5 {
            0b010 | 0b110 => (SlotKind::String, counted),
            0b011 => (SlotKind::Number, 5),
            0b100 => (SlotKind::Array, counted),
            0b101 => {
                let length = rest.iter().position(|&byte| byte >= 0x80).map_or(0, |last| last + 1);
                let letters = rest[..length].iter();
                name.extend(letters.filter_map(|byte| characters::to_char(dialect, byte & 0x7F)));
                (SlotKind::Number, length + 5)
            }
            0b111 => {
                names.push((SlotKind::Number, name.clone()));
                (SlotKind::Loop, loop_size)
            }
            _ => break,
        };
        names.push((kind, name.to_ascii_lowercase()));
        area = rest.get(size..).unwrap_or_default();
    }
    names
}
