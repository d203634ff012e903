//! Bits in the order of a tape, where the highest of each byte comes first.

/// Their bytes. Bits left over at the end are dropped.
pub(super) fn to_bytes(bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool; 8]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    bits.as_chunks().0.iter().map(byte).collect()
}

pub(crate) fn of_bytes(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).map(move |place| byte << place & 0x80 != 0))
}
