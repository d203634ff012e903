//! `.mdr`: the sectors of a Microdrive cartridge, and a byte that says whether it is protected.

use crate::cursor::word_at;
use crate::{Cause, Damage, Disk, DiskFile, Format, disk};

/// A sector has a header, the description of its record and the data, each with a checksum last.
const HEADER: usize = 15;
const DESCRIPTION: usize = 15;
const DATA: usize = 512;
const SECTOR: usize = HEADER + DESCRIPTION + DATA + 1;
const MOST_SECTORS: usize = 254;
/// A file that `SAVE` made starts with its kind and four words.
const FIELDS: usize = 9;

/// A piece of a file. They lie on the loop of tape in any order.
struct Record<'a> {
    offset: usize,
    name: &'a [u8],
    number: u8,
    is_last: bool,
    /// Whether `SAVE` made it, and not `PRINT #`.
    is_saved: bool,
    /// `None` if the checksum is wrong.
    data: Option<&'a [u8]>,
}

/// Reads the files on a cartridge, in the order in which their first records lie.
pub fn read(bytes: &[u8]) -> Disk {
    let (sectors, rest) = bytes.as_chunks::<SECTOR>();
    if !sectors.iter().take(MOST_SECTORS).any(has_header) {
        return Disk::unreadable(Damage::at(0, Cause::NotThisFormat(Format::Mdr)));
    }
    let (mut disk, mut records) = (Disk::default(), Vec::new());
    for (sector, offset) in sectors.iter().take(MOST_SECTORS).zip((0..).step_by(SECTOR)) {
        match Record::parse(sector, offset) {
            Ok(record) => records.extend(record),
            Err(damage) => disk.damage.push(damage),
        }
    }
    records.sort_by_key(|record| (record.name, record.number, record.data.is_none()));
    let mut files: Vec<_> = records.chunk_by(|one, other| one.name == other.name).collect();
    files.sort_by_key(|records| records[0].offset);
    disk.files = files.into_iter().map(file).collect();
    if rest.len() > 1 && sectors.len() < MOST_SECTORS {
        let cause = Cause::Truncated { missing: SECTOR - rest.len() };
        disk.damage.push(Damage::at(bytes.len() - rest.len(), cause));
    }
    disk
}

/// The format has no signature, but neighbouring sectors have their cartridge's name.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    const ENOUGH_SECTORS: usize = 16;
    let name = |sector: &[u8; SECTOR]| sector[4..HEADER - 1].to_vec();
    bytes.as_chunks().0.array_windows().take(ENOUGH_SECTORS).any(|[one, next]| {
        has_header(one) && has_header(next) && one[1] != next[1] && name(one) == name(next)
    })
}

impl<'a> Record<'a> {
    /// `None` if the sector is free, or was found unusable when the cartridge was formatted.
    fn parse(sector: &'a [u8; SECTOR], offset: usize) -> Result<Option<Self>, Damage> {
        let (description, data) = sector[HEADER..].split_at(DESCRIPTION);
        let (flags, number) = (description[0], description[1]);
        let (is_last, is_saved) = (flags & 2 != 0, flags & 4 != 0);
        let length = word_at(description, 2).map_or(0, usize::from);
        if length > DATA || length == 0 && !(is_last && number > 0) {
            return Ok(None);
        }
        if !is_sound(description) {
            let is_formatted = has_header(sector);
            return if is_formatted { Err(Damage::at(offset, Cause::Checksum)) } else { Ok(None) };
        }
        let (name, data) =
            (&description[4..DESCRIPTION - 1], is_sound(data).then(|| &data[..length]));
        Ok(Some(Self { offset, name, number, is_last, is_saved, data }))
    }
}

/// The file that these records make, which are in order.
fn file(records: &[Record]) -> DiskFile {
    let Record { name, offset, is_saved, .. } = records[0];
    let mut bytes = Vec::new();
    let damage = join(records, &mut bytes).err();
    let header = bytes.first_chunk::<FIELDS>().filter(|_| is_saved).and_then(|fields| {
        let [length, address, third, line] =
            [1, 3, 5, 7].map(|at| word_at(fields, at).unwrap_or(0));
        let words = match fields[0] {
            0 => [length, line, third],
            3 => [length, address, 0],
            _array => [length, third.swap_bytes(), 0],
        };
        disk::header(name, fields[0], words)
    });
    if header.is_some() {
        bytes.drain(..FIELDS);
    }
    DiskFile::new(name, header, bytes, offset, damage)
}

fn join(records: &[Record], bytes: &mut Vec<u8>) -> Result<(), Damage> {
    for number in 0..=u8::MAX {
        let missing = Damage::at(records[0].offset, Cause::MissingRecord(number));
        let record = records.iter().find(|record| record.number == number).ok_or(missing)?;
        bytes.extend(record.data.ok_or(Damage::at(record.offset, Cause::Checksum))?);
        if record.is_last {
            break;
        }
    }
    Ok(())
}

fn has_header(sector: &[u8; SECTOR]) -> bool {
    sector[0] & 1 != 0 && is_sound(&sector[..HEADER])
}

/// Interface 1 sums modulo 255.
fn is_sound(part: &[u8]) -> bool {
    part.split_last().is_some_and(|(&checksum, summed)| {
        summed.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 255 == u32::from(checksum)
    })
}
