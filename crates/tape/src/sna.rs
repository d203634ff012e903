//! `.sna`: the registers, then the RAM as it is.

use crate::snapshot::RAM_SIZE;
use crate::{Cause, Damage, Snapshot};

const REGISTERS: usize = 27;
const SIZE: usize = REGISTERS + RAM_SIZE;
/// A 128K snapshot goes on with four bytes and five or six more pages.
const SIZES_OF_128K: [usize; 2] = [SIZE + 4 + 5 * 16384, SIZE + 4 + 6 * 16384];

/// Reads a 48K snapshot. One that is cut short may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Snapshot, Damage> {
    if SIZES_OF_128K.contains(&bytes.len()) {
        return Err(Damage::at(SIZE, Cause::OtherMachine("128K Spectrum")));
    }
    let truncated = (bytes.len() < SIZE)
        .then(|| Damage::at(bytes.len(), Cause::Truncated { missing: SIZE - bytes.len() }));
    Snapshot::new(ram(bytes).to_vec(), REGISTERS, truncated)
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    (bytes.len() == SIZE || SIZES_OF_128K.contains(&bytes.len()))
        && Snapshot::new(ram(bytes).to_vec(), REGISTERS, None).is_ok_and(|read| read.is_evident())
}

fn ram(bytes: &[u8]) -> &[u8] {
    bytes.get(REGISTERS..SIZE.min(bytes.len())).unwrap_or_default()
}
