//! `.zip`: files that are stored or deflated, then a directory of them.

use std::io::{Cursor, Read, Seek};

use ::zip::ZipArchive;
use ::zip::read::{ZipFile, read_zipfile_from_stream};

use crate::{Archive, Cause, Damage, Format, Member};

/// Unpacks each member, until their sizes have used up `room`.
pub fn read(bytes: &[u8], room: &mut usize) -> Archive {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else { return salvage(bytes, room) };
    let mut archive = Archive::default();
    for index in 0..zip.len() {
        if *room == 0 {
            break;
        }
        archive.members.extend(member(&mut zip, index, room));
    }
    archive
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

fn member(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    room: &mut usize,
) -> Option<Member> {
    let name = zip.name_for_index(index)?.to_owned();
    let (offset, cause) = match zip.by_index_raw(index) {
        Ok(raw) if raw.encrypted() => (raw.header_start(), Cause::Encrypted),
        Ok(raw) => (raw.header_start(), Cause::UnknownPacking),
        Err(_) => (0, Cause::CorruptPacking),
    };
    match zip.by_index(index) {
        Ok(file) => unpack(offset as usize, file, room),
        Err(_) => Some(Member::lost(name, offset as usize, cause)),
    }
}

/// The directory is last, so a download that broke off has none. Each member has a header too.
fn salvage(bytes: &[u8], room: &mut usize) -> Archive {
    let (mut rest, mut members) = (bytes, Vec::new());
    while *room > 0 {
        let offset = bytes.len() - rest.len();
        let Ok(Some(file)) = read_zipfile_from_stream(&mut rest) else { break };
        members.extend(unpack(offset, file, room));
    }
    let damage = match is_evident(bytes) {
        true => Damage::at(bytes.len(), Cause::NoZipDirectory),
        false => Damage::at(0, Cause::NotThisFormat(Format::Zip)),
    };
    Archive { members, damage: vec![damage] }
}

fn unpack(offset: usize, file: ZipFile<impl Read>, room: &mut usize) -> Option<Member> {
    let name = file.name().to_owned();
    // A name takes room too, or empty members could be without number.
    *room = room.saturating_sub(size_of::<Member>() + name.len());
    if file.size() > Archive::MOST_IN_A_MEMBER as u64 {
        return Some(Member::lost(name, offset, Cause::UnpacksTooBig));
    }
    file.is_file().then(|| Member::unpack(name, offset, file, room))
}
