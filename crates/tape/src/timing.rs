//! Time in T-states, and how long the pulses of a Spectrum's block are.

use crate::framing::HEADER_FLAG;

/// T-states in a second. Every format counts in the 48K Spectrum's, even for a ZX81's sound.
pub(crate) const SECOND: u64 = 3_500_000;
pub(crate) const MILLISECOND: u64 = SECOND / 1000;

/// A block is a leader of equal pulses, two for synchronising, and two equal ones for each bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) leader: u16,
    pub(crate) leader_pulses: u16,
    pub(crate) sync: [u16; 2],
    pub(crate) bits: [u16; 2],
}

impl Timing {
    /// What the ROM gives a block of these bytes.
    pub(crate) fn of_rom(block: &[u8]) -> Self {
        let is_header = block.first().unwrap_or(&HEADER_FLAG) & 0x80 == 0;
        let leader_pulses = if is_header { 8063 } else { 3223 };
        Self { leader: 2168, leader_pulses, sync: [667, 735], bits: [855, 1710] }
    }
}
