//! Reading the fields of a file that may end at any point.

use crate::Cause;

/// A position in a file's bytes.
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub(crate) fn at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// The next `count` bytes. If there are fewer, the cursor stays where it is.
    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        let rest = self.rest();
        let taken = rest.get(..count);
        let taken = taken.ok_or_else(|| Cause::Truncated { missing: count - rest.len() })?;
        self.offset += count;
        Ok(taken)
    }

    /// A little-endian number of `width` bytes, at most four.
    pub(crate) fn number(&mut self, width: usize) -> Result<usize, Cause> {
        Ok(self.take(width)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }
}

/// The little-endian word at `offset`, if `bytes` reach that far.
pub(crate) fn word_at(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_le_bytes)
}

/// Bytes as little-endian words.
pub(crate) fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word))
}
