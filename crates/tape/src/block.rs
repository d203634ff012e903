//! One run of bytes on a tape.

use std::ops::Range;

use crate::framing::parity;
use crate::{Cause, Damage, Time};

/// One run of bytes on a tape: a flag, the payload and a parity byte. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    bytes: Vec<u8>,
    /// Its number, from 1, and offset in the file that it was read from.
    place: (usize, usize),
    /// Which parts of its tape's reel make it.
    pub(crate) parts: Range<usize>,
    pub(crate) time: Option<Time>,
    /// Why it is not to be trusted, if it was found in sound.
    pub(crate) flaw: Option<Cause>,
}

impl Block {
    pub(crate) fn new(bytes: Vec<u8>, number: usize, offset: usize) -> Option<Self> {
        let place = (number, offset);
        (!bytes.is_empty()).then_some(Self { bytes, place, parts: 0..0, time: None, flaw: None })
    }

    /// All of it, with the flag and the parity byte.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its number, counted from 1, among all the blocks of the file that it came from.
    pub fn number(&self) -> usize {
        self.place.0
    }

    /// When its sound starts, if it came from a file that is all sound.
    pub fn time(&self) -> Option<Time> {
        self.time
    }

    pub(crate) fn flag(&self) -> u8 {
        self.bytes[0]
    }

    /// The first `length` bytes after the flag, or as many as there are.
    pub(crate) fn payload(&self, length: usize) -> &[u8] {
        self.bytes.get(1..=length).unwrap_or(&self.bytes[1..])
    }

    /// Why the ROM would fail to load `length` bytes from this block. It stops listening after
    /// those and one more, so whatever follows does no harm.
    pub(crate) fn fault(&self, length: usize) -> Option<Damage> {
        let cause = match self.bytes.get(..length + 2) {
            Some(heard) if parity(heard) == 0 => return None,
            Some(_) => Cause::Checksum,
            None => Cause::ShortData { promised: length, found: self.bytes.len().max(2) - 2 },
        };
        Some(self.damage(cause))
    }

    pub(crate) fn damage(&self, cause: Cause) -> Damage {
        Damage { time: self.time, ..Damage::in_block(self.place.0, self.place.1, cause) }
    }

    /// All that can be known against a block that has no header to say how long it should be.
    pub(crate) fn doubt(&self) -> Option<Damage> {
        self.flaw.clone().map(|cause| self.damage(cause))
    }
}
