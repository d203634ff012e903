//! `.trd`: the sectors of a TR-DOS disk in order, often without the unused ones at the end.

use crate::cursor::Cursor;
use crate::trdos::{self, SECTOR};
use crate::{Cause, Damage, Disk, Format};

const CATALOGUE: usize = 8 * SECTOR;
const SECTORS_ON_A_TRACK: usize = 16;
/// In the sector after the catalogue: one of four shapes of disk, and TR-DOS's own mark.
const SHAPE: usize = CATALOGUE + 0xE3;
const MARK: usize = CATALOGUE + 0xE7;
const TR_DOS: u8 = 0x10;
/// What a name starts with if there are no more files, and if the file was erased.
const END: u8 = 0;
const ERASED: u8 = 1;

/// Reads the files in a disk's catalogue.
pub fn read(bytes: &[u8]) -> Disk {
    let catalogue = match Cursor::new(bytes).take(MARK + 1) {
        Ok(start) if start[MARK] == TR_DOS => &start[..CATALOGUE],
        Ok(_) => return Disk::unreadable(Damage::at(MARK, Cause::NotThisFormat(Format::Trd))),
        Err(cause) => return Disk::unreadable(Damage::at(0, cause)),
    };
    let file = |&[ref entry @ .., sector, track]: &[u8; 16]| {
        let sectors_before = usize::from(track) * SECTORS_ON_A_TRACK + usize::from(sector);
        trdos::file(entry, bytes, sectors_before * SECTOR)
    };
    let rows = catalogue.as_chunks().0.iter().take_while(|row| row[0] != END);
    Disk { files: rows.filter(|row| row[0] != ERASED).map(file).collect(), damage: Vec::new() }
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    matches!(bytes.get(SHAPE..MARK + 3), Some([0x16..=0x19, _, _, _, TR_DOS, 0, 0]))
}
