//! The forty keys, which every model wires in the same way.

use zxbasic_syntax::characters::{CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, DELETE, EDIT};

/// Eight half-rows of five keys, each from the edge of the keyboard inwards. The two keys whose
/// labels differ between models are NUL.
const LABELS: &[u8; 40] = b"\0ZXCVASDFGQWERT1234509876POIUY\rLKJH \0MNB";
/// What the digits do with SHIFT.
const EDITING: (&[u8], &[u8]) =
    (&[EDIT, CURSOR_LEFT, CURSOR_DOWN, CURSOR_UP, CURSOR_RIGHT, DELETE], b"156780");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key(usize);

impl Key {
    pub(crate) const SHIFT: Self = Self(0);
    pub(crate) const SPACE: Self = Self(35);
    /// The Spectrum's SYMBOL SHIFT, and the ZX81's full stop.
    pub(crate) const BESIDE_SPACE: Self = Self(36);

    /// The key for a letter in either case, a digit, a space or ENTER.
    pub(crate) fn labelled(code: u8) -> Option<Self> {
        let label = code.to_ascii_uppercase();
        LABELS.iter().position(|&it| it == label && it != 0).map(Self)
    }

    /// The key that gives `code`, in a table of codes and of the labels of their keys.
    pub(crate) fn among((codes, labels): (&[u8], &[u8]), code: u8) -> Option<Self> {
        Self::labelled(labels[codes.iter().position(|&it| it == code)?])
    }

    /// The key that with SHIFT gives EDIT, DELETE or a move of the cursor.
    pub(crate) fn editing(code: u8) -> Option<Self> {
        Self::among(EDITING, code)
    }

    pub(crate) fn at(half_row: usize, column: usize) -> Option<Self> {
        (half_row < 8 && column < 5).then_some(Self(half_row * 5 + column))
    }

    /// A bit for the column of each of `keys` that shows on `port`. The port must be even, and each
    /// zero in its high byte selects a half-row.
    pub(crate) fn columns_on(port: u16, keys: impl Iterator<Item = Self>) -> u8 {
        let selected = keys.filter(|key| port & (0x100 << key.half_row() | 1) == 0);
        selected.fold(0, |columns, key| columns | 1 << key.column())
    }

    pub(crate) fn half_row(self) -> usize {
        self.0 / 5
    }

    pub(crate) fn column(self) -> usize {
        self.0 % 5
    }
}
