//! Five-byte numbers in text, where digits alone would not give the same bytes back.

use std::collections::BTreeMap;

use zxbasic_number::Number;

use crate::parse::hidden;
use crate::parse::scan::{Scanner, Stage, SymbolKind};
use crate::{Dialect, Line, character_set};

/// A decimal number, with or without a minus sign, or `0x` and five bytes in hexadecimal.
pub(super) fn read(dialect: Dialect, text: &str) -> Option<Number> {
    if let Some(hex) = text.strip_prefix("0x") {
        return Some(Number::from_bytes(read_hex(hex)?.try_into().ok()?));
    }
    let digits = text.strip_prefix('-').unwrap_or(text);
    let codes: Option<Vec<u8>> =
        digits.bytes().map(|ascii| character_set::from_ascii(dialect, ascii)).collect();
    let value = literal(dialect, &codes?)?;
    Some(if digits.len() < text.len() { value.negated() } else { value })
}

/// The plainest text that [`read`] turns into the same bytes.
pub(super) fn write(dialect: Dialect, number: Number) -> String {
    let value = number.to_f64();
    let to_places = |places: usize| {
        let text = format!("{value:.places$e}");
        text.parse::<f64>()
            .ok()
            .map(|rounded| rounded.to_string())
            .filter(|plain| plain.len() <= text.len())
            .unwrap_or(text)
    };
    let decimals = [number.to_string(), to_places(8), to_places(9)];
    let is_exact = |text: &String| text.len() <= 16 && read(dialect, text) == Some(number);
    decimals
        .into_iter()
        .find(is_exact)
        .unwrap_or_else(|| format!("0x{}", write_hex(&number.to_bytes())))
}

pub(super) fn read_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |ascii: u8| u8::try_from(char::from(ascii).to_digit(16)?).ok();
    let (pairs, []) = text.as_bytes().as_chunks() else { return None };
    pairs.iter().map(|&[high, low]| Some(digit(high)? << 4 | digit(low)?)).collect()
}

pub(super) fn write_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// The value that the ROM hides after `codes`, if they are one literal.
pub(super) fn literal(dialect: Dialect, codes: &[u8]) -> Option<Number> {
    let symbol = Scanner::new(dialect, codes, Stage::Typed).next()?;
    match symbol.kind {
        SymbolKind::TypedNumber(value) if symbol.span == (0..codes.len()) => Some(value),
        _ => None,
    }
}

/// Whether two numbers differ only in their form or their last few bits.
pub(super) fn are_close(one: Number, other: Number) -> bool {
    (one.to_f64() - other.to_f64()).abs() <= one.to_f64().abs() * 1e-8
}

/// Hidden bytes that stand in for the ROM's all through a program. Other converters have such
/// habits: most store `.5` as a half exactly, which the ROM does not.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits(pub(super) BTreeMap<[u8; 5], Number>);

impl Habits {
    pub(super) fn instead_of(&self, roms: Number) -> Number {
        self.0.get(&roms.to_bytes()).copied().unwrap_or(roms)
    }

    pub(super) fn apply(&self, (_, [_, bytes @ ..]): &mut hidden::Insertion) {
        *bytes = self.instead_of(Number::from_bytes(*bytes)).to_bytes();
    }
}

/// Where each parameter of `DEF FN` keeps its five bytes.
pub(super) fn slots(
    dialect: Dialect,
    bytes: &[u8],
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let symbols = Scanner::new(dialect, bytes, Stage::Stored);
    symbols
        .filter(|symbol| symbol.kind == SymbolKind::Slot)
        .map(|symbol| symbol.span.start + 1..symbol.span.end)
}

/// The line with the next `values` in the slots of its parameters.
pub(super) fn fill_slots(line: &Line, values: &mut impl Iterator<Item = [u8; 5]>) -> Line {
    let mut bytes = line.bytes().to_vec();
    for (slot, value) in slots(line.dialect(), line.bytes()).zip(values) {
        bytes[slot].copy_from_slice(&value);
    }
    if bytes == line.bytes() {
        line.clone()
    } else {
        Line::new(line.dialect(), line.number(), &bytes)
    }
}
