//! `.sna`: the registers, then the RAM as it is.

use crate::snapshot::{BANK_SIZE, RAM_SIZE};
use crate::{Cause, Damage, Snapshot};

const REGISTERS: usize = 27;
const SIZE: usize = REGISTERS + RAM_SIZE;
/// A 128K snapshot goes on with four bytes, of which this one says what is paged in.
const PAGING: usize = SIZE + 2;
/// Then come the five or six banks that the first 48K did not show, from the lowest.
const OTHER_BANKS: usize = SIZE + 4;
const SIZES_OF_128K: [usize; 2] = [OTHER_BANKS + 5 * BANK_SIZE, OTHER_BANKS + 6 * BANK_SIZE];

/// Reads a 48K or 128K snapshot. One that is cut short may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Snapshot, Damage> {
    let mut ram = bytes.get(REGISTERS..SIZE.min(bytes.len())).unwrap_or_default().to_vec();
    let mut size = SIZE;
    // Less than a bank after the first 48K is padding.
    if let Some(lowest_other) = bytes.get(OTHER_BANKS..OTHER_BANKS + BANK_SIZE) {
        let paged_in = bytes[PAGING] & 7;
        size = SIZES_OF_128K[usize::from(matches!(paged_in, 2 | 5))];
        if paged_in != 0 {
            ram[RAM_SIZE - BANK_SIZE..].copy_from_slice(lowest_other);
        }
    }
    let truncated = (bytes.len() < size.min(SIZES_OF_128K[0]))
        .then(|| Damage::at(bytes.len(), Cause::Truncated { missing: size - bytes.len() }));
    Snapshot::new(ram, REGISTERS, truncated)
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    (bytes.len() == SIZE || SIZES_OF_128K.contains(&bytes.len()))
        && read(bytes).is_ok_and(|snapshot| snapshot.is_evident())
}
