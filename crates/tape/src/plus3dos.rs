//! A file as the +3 saves it on a disk: a header of 128 bytes, then the data.

use std::ops::Range;

use zxbasic_syntax::Listing;

use crate::cursor::{Cursor, word_at};
use crate::{Cause, Damage, Disk, DiskFile, Format, Header, Tape, TooLong, disk};

const SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const ISSUE_AND_VERSION: [u8; 2] = [1, 0];
const HEADER_SIZE: usize = 128;
/// The length of the whole file, with this header.
const FILE_LENGTH: Range<usize> = 11..15;
const KIND: usize = 15;
const CHECKSUM: usize = 127;

/// Reads a file that was copied off a disk, as a disk of one file. The format keeps no name, so
/// the caller gives one.
pub fn read(bytes: &[u8], name: &[u8]) -> Disk {
    let cause = match Cursor::new(bytes).take(HEADER_SIZE) {
        _ if !is_evident(bytes) => Cause::NotThisFormat(Format::Plus3Dos),
        Err(truncated) => truncated,
        Ok(header) => {
            let wrong = (!is_sound(header)).then(|| Damage::at(CHECKSUM, Cause::Checksum));
            let mut file = file(name, bytes, 0, None);
            // The file's name is the one that messages already give.
            file.damage.iter_mut().for_each(|damage| damage.within = None);
            return Disk { files: vec![file], damage: wrong.into_iter().collect() };
        }
    };
    Disk::unreadable(Damage::at(0, cause))
}

/// Writes the file that `SAVE` makes of a program.
pub fn write(listing: &Listing) -> Result<Vec<u8>, TooLong> {
    let tape = Tape::of_program(b"", listing)?;
    let [fields, data] = [0, 1].map(|index| tape.blocks()[index].bytes());
    let [fields, data] = [fields, data].map(|block| &block[1..block.len() - 1]);
    let length = ((HEADER_SIZE + data.len()) as u32).to_le_bytes();
    let (kind, words) = (&fields[..1], &fields[1 + Header::NAME_LENGTH..]);
    let mut bytes = [SIGNATURE, &ISSUE_AND_VERSION, &length, kind, words].concat();
    bytes.resize(CHECKSUM, 0);
    bytes.push(sum(&bytes));
    bytes.extend(data);
    Ok(bytes)
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// The file whose bytes, with a header or without, start at `offset` in an image.
pub(crate) fn file(name: &[u8], bytes: &[u8], offset: usize, damage: Option<Damage>) -> DiskFile {
    let Some((fields, data)) = bytes.split_at_checked(HEADER_SIZE).filter(|_| is_evident(bytes))
    else {
        return DiskFile::new(name, None, bytes.to_vec(), offset, damage);
    };
    let words = [1, 3, 5].map(|at| word_at(fields, KIND + at).unwrap_or_default());
    let header = disk::header(name, fields[KIND], words);
    let length = match header {
        Some(header) => header.length.into(),
        None => {
            Cursor::new(&fields[FILE_LENGTH]).number(4).unwrap_or(0).saturating_sub(HEADER_SIZE)
        }
    };
    DiskFile::new(name, header, data[..length.min(data.len())].to_vec(), offset, damage)
}

fn is_sound(header: &[u8]) -> bool {
    sum(&header[..CHECKSUM]) == header[CHECKSUM]
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}
