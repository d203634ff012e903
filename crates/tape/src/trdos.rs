//! A file as TR-DOS keeps it, which `.trd` and `.scl` share.

use crate::cursor::word_at;
use crate::{Cause, Contents, Damage, DiskFile, Header};

pub(crate) const SECTOR: usize = 256;
/// What follows a program's variables, before the line that it starts at.
const BEFORE_AUTO_START: [u8; 2] = [0x80, 0xAA];

/// The part of a catalogue's entry that describes a file: its name, its kind, two words whose
/// meaning depends on the kind, and how many sectors it takes.
pub(crate) type Entry = [u8; 14];

pub(crate) fn size_on_disk(entry: &Entry) -> usize {
    usize::from(entry[13]) * SECTOR
}

/// The file whose sectors start at `offset` in `image`.
pub(crate) fn file(entry: &Entry, image: &[u8], offset: usize) -> DiskFile {
    let (size, rest) = (size_on_disk(entry), image.get(offset..).unwrap_or_default());
    let (sectors, offset) = (&rest[..size.min(rest.len())], offset.min(image.len()));
    let [first, second] = [9, 11].map(|at| word_at(entry, at).unwrap_or_default());
    // Loaders that read by sectors leave any length at all in the catalogue.
    let length = second.min(size as u16);
    let data = &sectors[..sectors.len().min(length.into())];
    let missing = size - sectors.len();
    let cut = (missing > 0).then(|| Damage::at(offset, Cause::Truncated { missing }));
    let name = entry[..8].trim_ascii_end();
    let (length, contents) = match entry[8] {
        b'B' => {
            let auto_start = sectors.get(first.into()..).and_then(auto_start);
            (first, Contents::Program { auto_start, program_length: second.min(first) })
        }
        b'C' => (length, Contents::Bytes { address: first }),
        b'D' if let Some(contents) = array(data) => (length, contents),
        kind => {
            let name = [name, &[b'.', kind]].concat();
            return DiskFile::new(&name, None, sectors.to_vec(), offset, cut);
        }
    };
    DiskFile::new(name, Some(Header::new(name, length, contents)), sectors.to_vec(), offset, cut)
}

/// Line 0 stands for none.
fn auto_start(after_variables: &[u8]) -> Option<u16> {
    word_at(after_variables.strip_prefix(&BEFORE_AUTO_START)?, 0)
        .filter(|line| (1..=9999).contains(line))
}

/// The catalogue says neither an array's letter nor its kind, but its dimensions give the size of
/// an element.
fn array(data: &[u8]) -> Option<Contents> {
    const LETTER: char = 'a';
    let (&count, rest) = data.split_first()?;
    let (dimensions, elements) = rest.split_at_checked(2 * usize::from(count))?;
    let mut sizes = dimensions.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
    let count = usize::from(sizes.try_fold(1, u16::checked_mul)?);
    match elements.len() {
        length if length == count => Some(Contents::Characters { letter: LETTER }),
        length if length == 5 * count => Some(Contents::Numbers { letter: LETTER }),
        _ => None,
    }
}
