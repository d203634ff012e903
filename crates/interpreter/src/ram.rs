//! The 64K that the processor sees.

use std::ops::{Index, Range};

use zxbasic_number::{Error, Number};

/// The first address that is not ROM.
pub(crate) const RAM_START: u16 = 0x4000;
const SIZE: usize = 0x1_0000;

/// Every address holds a byte, and writes to the ROM are lost.
#[derive(Clone)]
pub(crate) struct Ram(Box<[u8; SIZE]>);

impl Ram {
    pub(crate) fn new(rom: &[u8]) -> Self {
        let mut bytes = vec![0; SIZE];
        bytes[..rom.len()].copy_from_slice(rom);
        Self(bytes.try_into().expect("the length is SIZE"))
    }

    /// Replaces the ROM, from address 0.
    pub(crate) fn set_rom(&mut self, rom: &[u8]) {
        self.0[..rom.len()].copy_from_slice(rom);
    }

    #[inline]
    pub(crate) fn set(&mut self, address: u16, byte: u8) {
        if address >= RAM_START {
            self.0[usize::from(address)] = byte;
        }
    }

    #[inline]
    pub(crate) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self[address], self[address.wrapping_add(1)]])
    }

    #[inline]
    pub(crate) fn set_word(&mut self, address: u16, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.set(address, low);
        self.set(address.wrapping_add(1), high);
    }

    #[inline]
    pub(crate) fn write_each(&mut self, words: impl IntoIterator<Item = (u16, u16)>) {
        words.into_iter().for_each(|(address, word)| self.set_word(address, word));
    }

    /// Whether any bit of `mask` is set at `address`.
    #[inline]
    pub(crate) fn has(&self, address: u16, mask: u8) -> bool {
        self[address] & mask != 0
    }

    /// Gives the bits of `mask` at `address` the values that they have in `bits`.
    #[inline]
    pub(crate) fn set_bits(&mut self, address: u16, mask: u8, bits: u8) {
        self.set(address, self[address] & !mask | bits & mask);
    }

    #[inline]
    pub(crate) fn switch(&mut self, address: u16, mask: u8, on: bool) {
        self.set_bits(address, mask, if on { 0xFF } else { 0 });
    }

    /// `length` bytes, or as many as lie below the top of memory.
    #[inline]
    pub(crate) fn bytes(&self, start: u16, length: usize) -> &[u8] {
        let rest = &self.0[usize::from(start)..];
        &rest[..length.min(rest.len())]
    }

    /// The bytes in `range`, which is empty if it runs backwards.
    pub(crate) fn area(&self, range: Range<u16>) -> &[u8] {
        self.bytes(range.start, range.len())
    }

    /// `N` bytes, wrapping round at the top of memory.
    #[inline]
    pub(crate) fn array<const N: usize>(&self, start: u16) -> [u8; N] {
        match self.0[usize::from(start)..].first_chunk() {
            Some(bytes) => *bytes,
            None => std::array::from_fn(|offset| self[start.wrapping_add(offset as u16)]),
        }
    }

    /// Writes `bytes`, wrapping round at the top of memory.
    #[inline]
    pub(crate) fn write(&mut self, start: u16, bytes: &[u8]) {
        match self.0[usize::from(start)..].get_mut(..bytes.len()) {
            Some(area) if start >= RAM_START => area.copy_from_slice(bytes),
            _ => {
                for (offset, &byte) in bytes.iter().enumerate() {
                    self.set(start.wrapping_add(offset as u16), byte);
                }
            }
        }
    }

    /// Zeroes the RAM from its first byte to `last`.
    pub(crate) fn clear_up_to(&mut self, last: u16) {
        self.0[usize::from(RAM_START)..=usize::from(last.max(RAM_START))].fill(0);
    }

    /// The first `N` bytes above the ROM.
    #[inline]
    pub(crate) fn lowest_mut<const N: usize>(&mut self) -> &mut [u8; N] {
        self.0[usize::from(RAM_START)..].first_chunk_mut().expect("N is at most 48K")
    }
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

/// `POKE` and `OUT` take -255 to 255.
#[inline(always)]
pub(crate) fn byte_to_poke(value: Number) -> Result<u8, Error> {
    let (magnitude, is_negative) = value.rounded().ok_or(Error::IntegerOutOfRange)?;
    let byte = u8::try_from(magnitude).map_err(|_| Error::IntegerOutOfRange)?;
    Ok(if is_negative { byte.wrapping_neg() } else { byte })
}
