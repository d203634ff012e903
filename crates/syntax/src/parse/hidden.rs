//! The bytes that the editor adds to a line as it checks it.

use super::scan::{Scanner, Stage, SymbolKind};
use crate::Dialect;
use crate::variables::END_MARKER;

/// Six bytes, and the offset in the typed line that they go before.
pub(crate) type Insertion = (usize, [u8; 6]);

/// The hidden bytes for each number and each parameter of `DEF FN` that does not have them yet.
pub(crate) fn insertions(dialect: Dialect, typed: &[u8]) -> Vec<Insertion> {
    let marked = |[a, b, c, d, e]: [u8; 5]| [dialect.number_marker(), a, b, c, d, e];
    let mut insertions = Vec::new();
    let mut scanner = Scanner::new(dialect, typed, Stage::Typed);
    let (mut in_brackets, mut parameter_end) = (false, None);
    while let Some(symbol) = scanner.next() {
        match symbol.kind {
            SymbolKind::TypedNumber(value) => {
                insertions.push((symbol.span.end, marked(value.to_bytes())))
            }
            SymbolKind::Sign(b'(') => in_brackets = true,
            SymbolKind::Name(_) if in_brackets => {
                parameter_end = Some(symbol.span.end);
                continue;
            }
            SymbolKind::Sign(b',' | b')') => {
                insertions
                    .extend(parameter_end.map(|end| (end, marked(new_slot(dialect, typed, end)))));
            }
            _ => {}
        }
        parameter_end = None;
        in_brackets &= scanner.in_parameters();
    }
    insertions
}

/// The ROM makes room for a parameter by copying the line upwards, and leaves in it what was there.
fn new_slot(dialect: Dialect, typed: &[u8], end: usize) -> [u8; 5] {
    let mut left_behind = typed[end + 1..].iter().copied().chain([dialect.enter(), END_MARKER]);
    let mut next = || left_behind.next().unwrap_or(0);
    [next(), next(), next(), next(), typed[end - 1]]
}

/// Puts insertions among the typed bytes, or among items that stand one for each of them.
pub(crate) fn interleave<T: Copy>(
    typed: &[T],
    insertions: &[Insertion],
    inserted: impl Fn(&Insertion) -> [T; 6],
) -> Vec<T> {
    let mut stored = Vec::with_capacity(typed.len() + 6 * insertions.len() + 1);
    let mut done = 0;
    for insertion in insertions {
        stored.extend_from_slice(&typed[done..insertion.0]);
        stored.extend(inserted(insertion));
        done = insertion.0;
    }
    stored.extend_from_slice(&typed[done..]);
    stored
}
