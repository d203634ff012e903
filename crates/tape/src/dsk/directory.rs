//! +3DOS's way of keeping files in sectors, which is CP/M's.

use std::collections::{HashMap, HashSet};

use super::layout::{Layout, RECORD, Sidedness};
use super::{INFORMATION, Sector, Surface};
use crate::{Cause, Damage, Disk, DiskFile, plus3dos};

/// A file is counted in extents of this size.
const EXTENT: usize = 16384;
/// What formatting fills a sector with, and erasing puts at the start of an entry.
const BLANK: u8 = 0xE5;
const LAST_USER: u8 = 15;

/// A row of the directory, which gives the blocks of one stretch of a file.
struct Entry<'a> {
    user: u8,
    name: Vec<u8>,
    /// The last extent that it covers, and how many records of that are used.
    extent: usize,
    records: usize,
    blocks: &'a [u8],
}

/// Reads blocks, each at most once, so that files can never add up to more than the disk.
struct Reader<'a> {
    surface: &'a Surface<'a>,
    layout: Layout,
    taken: HashSet<usize>,
}

pub(super) fn read(surface: &Surface) -> Disk {
    let mut reader = Reader { surface, layout: Layout::of(surface), taken: HashSet::new() };
    let (mut rows, mut disk) = (Vec::new(), Disk::default());
    for block in 0..reader.layout.directory_blocks {
        disk.damage.extend(reader.append(block, &mut rows).err());
    }
    disk.damage.dedup();
    let rows = rows.as_chunks().0;
    let (mut files, mut places) = (Vec::<Vec<Entry>>::new(), HashMap::new());
    for entry in rows.iter().filter_map(Entry::parse) {
        let place = *places.entry((entry.user, entry.name.clone())).or_insert(files.len());
        files.resize_with(places.len(), Vec::new);
        files[place].push(entry);
    }
    disk.files = files.into_iter().map(|entries| reader.file(entries)).collect();
    if disk.files.is_empty() && (rows.is_empty() || rows.iter().any(|row| row[0] != BLANK)) {
        disk.damage = vec![Damage::at(reader.offset_of(0), Cause::NoDirectory)];
    }
    disk
}

impl<'a> Entry<'a> {
    /// Rows of other kinds are labels, dates and erased files, or a disk's own loader.
    fn parse(row: &'a [u8; 32]) -> Option<Self> {
        // The top bit of each character is an attribute, such as "protected".
        let letters: Vec<u8> = row[1..12].iter().map(|code| code & 0x7F).collect();
        let is_file = row[0] <= LAST_USER && letters.iter().all(|&code| code >= b' ');
        let name = match (letters[..8].trim_ascii_end(), letters[8..].trim_ascii_end()) {
            (stem, []) => stem.to_vec(),
            (stem, extension) => [stem, b".", extension].concat(),
        };
        let extent = usize::from(row[12] & 0x1F) + 32 * usize::from(row[14] & 0x3F);
        let records = usize::from(row[15]);
        (is_file && records <= EXTENT / RECORD).then_some(Self {
            user: row[0],
            name,
            extent,
            records,
            blocks: &row[16..],
        })
    }
}

impl Reader<'_> {
    fn file(&mut self, mut entries: Vec<Entry>) -> DiskFile {
        entries.sort_by_key(|entry| entry.extent);
        let mut bytes = Vec::new();
        let outcome = entries.iter().try_for_each(|entry| self.append_all(entry, &mut bytes));
        let offset = self.offset_of(self.numbers(&entries[0]).next().unwrap_or(0));
        plus3dos::file(&entries[0].name, &bytes, offset, outcome.err())
    }

    fn numbers<'e>(&self, entry: &Entry<'e>) -> impl ExactSizeIterator<Item = usize> + use<'e> {
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &it| sum << 8 | usize::from(it));
        entry.blocks.chunks(self.layout.width_of_number()).map(number)
    }

    /// Adds an entry's stretch to the `bytes` of its file.
    fn append_all(&mut self, entry: &Entry, bytes: &mut Vec<u8>) -> Result<(), Damage> {
        let (numbers, end) = (self.numbers(entry), entry.extent * EXTENT + entry.records * RECORD);
        let gap = Damage::at(self.offset_of(0), Cause::BadDirectory);
        if end > bytes.len() + numbers.len() * self.layout.block_size {
            return Err(gap);
        }
        for block in numbers {
            if bytes.len() >= end {
                break;
            }
            let outcome = self.append(block, bytes);
            if bytes.len() < end {
                outcome?;
            }
            bytes.truncate(end);
        }
        Ok(())
    }

    /// Adds a block to `bytes`, as far as it is sound.
    fn append(&mut self, block: usize, bytes: &mut Vec<u8>) -> Result<(), Damage> {
        if !self.taken.insert(block) {
            return Err(Damage::at(self.offset_of(0), Cause::BadDirectory));
        }
        let count = self.layout.sectors_in_a_block();
        for index in block * count..(block + 1) * count {
            let sector = self.sector(index)?;
            if sector.is_corrupt {
                return Err(Damage::at(sector.offset, Cause::Checksum));
            }
            let size = self.layout.sector_size;
            bytes.extend(sector.bytes.iter().take(size));
            if let Some(missing @ 1..) = size.checked_sub(sector.bytes.len()) {
                return Err(Damage::at(sector.offset, Cause::Truncated { missing }));
            }
        }
        Ok(())
    }

    fn offset_of(&self, block: usize) -> usize {
        let first = self.sector(block * self.layout.sectors_in_a_block());
        first.map_or_else(|damage| damage.offset, |sector| sector.offset)
    }

    /// A sector by its place after the reserved tracks.
    fn sector(&self, index: usize) -> Result<&Sector<'_>, Damage> {
        let Self { layout, surface, .. } = self;
        let track = layout.reserved_tracks + index / layout.sectors_on_a_track;
        let id = layout.first_id.wrapping_add((index % layout.sectors_on_a_track) as u8);
        let on_a_side = layout.tracks_on_a_side;
        let (cylinder, side) = match layout.sidedness {
            Sidedness::Single => (track, 0),
            Sidedness::Alternate => (track / 2, track % 2),
            Sidedness::Successive => (track % on_a_side, track / on_a_side),
        };
        let found = surface.tracks.get(cylinder * surface.sides + side);
        let found = found.filter(|_| side < surface.sides);
        found.and_then(|it| it.sectors.iter().find(|sector| sector.id == id)).ok_or_else(|| {
            let offset = found.or(surface.tracks.last()).map_or(INFORMATION, |it| it.offset);
            Damage::at(offset, Cause::MissingSector { track, id })
        })
    }
}
