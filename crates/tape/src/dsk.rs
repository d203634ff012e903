//! `.dsk`: the tracks and sectors of a +3's disk, in the standard form or the extended.

mod directory;
mod layout;

use crate::cursor::{Cursor, word_at};
use crate::{Cause, Damage, Disk, Format};

const STANDARD: &[u8] = b"MV - CPC";
const EXTENDED: &[u8] = b"EXTENDED CPC DSK";
const TRACK_SIGNATURE: &[u8] = b"Track-Info";
/// The size of the description of the disk, and of that of each track.
const INFORMATION: usize = 256;

/// The tracks in the order of the file, where the two sides alternate.
struct Surface<'a> {
    sides: usize,
    tracks: Vec<Track<'a>>,
}

struct Track<'a> {
    offset: usize,
    sectors: Vec<Sector<'a>>,
}

struct Sector<'a> {
    id: u8,
    offset: usize,
    /// Fewer than there should be, if the file is cut short.
    bytes: &'a [u8],
    /// Whether the controller found the checksum wrong when the image was made.
    is_corrupt: bool,
}

/// Reads the files in a disk's +3DOS directory.
pub fn read(bytes: &[u8]) -> Disk {
    let information = match Cursor::new(bytes).take(INFORMATION) {
        Ok(information) if is_evident(bytes) => information,
        Ok(_) => return Disk::unreadable(Damage::at(0, Cause::NotThisFormat(Format::Dsk))),
        Err(cause) => return Disk::unreadable(Damage::at(0, cause)),
    };
    let is_extended = bytes.starts_with(EXTENDED);
    let (cylinders, sides) = (usize::from(information[48]), information[49].clamp(1, 2).into());
    let size_of_track = |index: usize| match is_extended {
        true => information.get(52 + index).map_or(0, |&high| usize::from(high) << 8),
        false => word_at(information, 50).map_or(0, usize::from),
    };
    let (mut tracks, mut offset) = (Vec::new(), INFORMATION);
    for size in (0..cylinders * sides).map(size_of_track) {
        let track = bytes.get(offset..bytes.len().min(offset + size)).unwrap_or_default();
        let sectors = sectors(track, offset, is_extended);
        tracks.push(Track { offset: offset.min(bytes.len()), sectors });
        offset += size;
    }
    let mut disk = directory::read(&Surface { sides, tracks });
    if let Some(missing @ 1..) = offset.checked_sub(bytes.len()) {
        disk.damage.push(Damage::at(bytes.len(), Cause::Truncated { missing }));
    }
    disk
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(STANDARD) || bytes.starts_with(EXTENDED)
}

/// The sectors of the track that starts at `offset`. One that was never formatted has none.
fn sectors(track: &[u8], mut offset: usize, is_extended: bool) -> Vec<Sector<'_>> {
    const DATA_ERROR: u8 = 0x20;
    let parts = track.split_at_checked(INFORMATION).filter(|_| track.starts_with(TRACK_SIGNATURE));
    let Some((information, mut data)) = parts else { return Vec::new() };
    let usual_size = 128 << information[20].min(8);
    let descriptions = information[24..].as_chunks::<8>().0.iter().take(information[21].into());
    offset += INFORMATION;
    let sector = |&[_, _, id, _, _, status, low, high]: &[u8; 8]| {
        let size = if is_extended { u16::from_le_bytes([low, high]).into() } else { usual_size };
        let bytes = data.split_off(..data.len().min(size)).unwrap_or_default();
        let sector = Sector { id, offset, bytes, is_corrupt: status & DATA_ERROR != 0 };
        offset += bytes.len();
        sector
    };
    descriptions.map(sector).collect()
}
