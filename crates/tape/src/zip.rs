//! `.zip`: files that are stored or deflated, then a directory of them.

mod salvage;

use std::io::{Cursor, Read, Seek};

use ::zip::ZipArchive;

use crate::{Archive, Cause, Damage, Format, Member};

/// Unpacks each member, until their sizes have used up `room`.
pub fn read(bytes: &[u8], room: &mut usize) -> Archive {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else {
        let damage = match is_evident(bytes) {
            true => Damage::at(bytes.len(), Cause::NoZipDirectory),
            false => Damage::at(0, Cause::NotThisFormat(Format::Zip)),
        };
        return Archive { members: salvage::members(bytes, room), damage: vec![damage] };
    };
    let mut archive = Archive::default();
    for index in 0..zip.len() {
        if *room == 0 {
            break;
        }
        let Some(member) = member(&mut zip, index, room) else { continue };
        *room = room.saturating_sub(member.overhead());
        archive.members.push(member);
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
        Ok(file) if file.size() > Archive::MOST_IN_A_MEMBER as u64 => {
            Some(Member::lost(name, offset as usize, Cause::UnpacksTooBig))
        }
        Ok(file) => file.is_file().then(|| Member::unpack(name, offset as usize, file, room)),
        Err(_) => Some(Member::lost(name, offset as usize, cause)),
    }
}
