//! `.scl`: a TR-DOS catalogue, then each file's sectors, then a checksum.

use crate::cursor::Cursor;
use crate::trdos::{self, Entry};
use crate::{Cause, Damage, Disk, Format};

const SIGNATURE: &[u8] = b"SINCLAIR";

/// Reads the files.
pub fn read(bytes: &[u8]) -> Disk {
    let mut cursor = Cursor::new(bytes);
    let catalogue = match catalogue(&mut cursor) {
        Ok(catalogue) => catalogue,
        Err(cause) => return Disk::unreadable(Damage::at(cursor.offset(), cause)),
    };
    let (mut disk, mut offset) = (Disk::default(), cursor.offset());
    for entry in catalogue {
        disk.files.push(trdos::file(entry, bytes, offset));
        offset += trdos::size_on_disk(entry);
    }
    // Some programs that make these files leave the checksum out.
    if let Some((summed, rest)) = bytes.split_at_checked(offset)
        && let Some(&checksum) = rest.first_chunk()
        && summed.iter().map(|&byte| u32::from(byte)).sum::<u32>() != u32::from_le_bytes(checksum)
    {
        disk.damage.push(Damage::at(offset, Cause::Checksum));
    }
    disk
}

/// A text may start with the same word, but has no zeros.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) && bytes.contains(&0)
}

fn catalogue<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [Entry], Cause> {
    if !cursor.rest().starts_with(SIGNATURE) {
        return Err(Cause::NotThisFormat(Format::Scl));
    }
    cursor.take(SIGNATURE.len())?;
    let count = cursor.number(1)?;
    Ok(cursor.take(count * size_of::<Entry>())?.as_chunks().0)
}
