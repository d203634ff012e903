//! The flag before a block's payload and the parity byte after it.

/// The flag of a [`Header`](crate::Header).
pub const HEADER_FLAG: u8 = 0x00;
/// The flag of the data that follows a header.
pub const DATA_FLAG: u8 = 0xFF;

/// The bytes of a block with this flag and payload.
pub fn framed(flag: u8, payload: &[u8]) -> Vec<u8> {
    [&[flag], payload, &[flag ^ parity(payload)]].concat()
}

/// The bytes that the ROM would take from a block, and whether it would find them sound. It reads
/// as many as it wants, so a longer block is sound if its next byte happens to be their parity.
pub fn unframed(block: &[u8], flag: u8, length: u16) -> (&[u8], bool) {
    let Some(rest) = block.strip_prefix(&[flag]) else { return (&[], false) };
    let length = usize::from(length);
    (&rest[..length.min(rest.len())], rest.get(..=length).map(parity) == Some(flag))
}

pub(crate) fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}
