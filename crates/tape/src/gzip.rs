//! `.gz`: one file, deflated.

use flate2::bufread::MultiGzDecoder;

use crate::{Archive, Cause, Damage, Format, Member};

/// Unpacks the one member, and takes its size from `room`. Its name may be empty.
pub fn read(bytes: &[u8], room: &mut usize) -> Archive {
    if !is_evident(bytes) {
        let damage = vec![Damage::at(0, Cause::NotThisFormat(Format::Gzip))];
        return Archive { members: Vec::new(), damage };
    }
    let decoder = MultiGzDecoder::new(bytes);
    let name = decoder.header().and_then(|header| header.filename()).unwrap_or_default();
    let name = String::from_utf8_lossy(name).into_owned();
    Archive { members: vec![Member::unpack(name, 0, decoder, room)], damage: Vec::new() }
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B, 8])
}
