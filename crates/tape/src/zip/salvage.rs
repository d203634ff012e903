//! Reading a zip by the header before each member, as a download that broke off has no directory.
//!
//! The `zip` crate can do this only where a header gives the size, and many programs put that after
//! the data.

use flate2::Crc;
use flate2::bufread::DeflateDecoder;

use crate::cursor::Cursor;
use crate::{Cause, Member};

const HEADER: &[u8] = b"PK\x03\x04";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const IS_ENCRYPTED: usize = 1;
const HAS_DESCRIPTOR: usize = 8;
const STORED: usize = 0;
const DEFLATED: usize = 8;

pub(super) fn members(bytes: &[u8], room: &mut usize) -> Vec<Member> {
    let (mut rest, mut members) = (bytes, Vec::new());
    while *room > 0
        && let Some(skipped) = rest.windows(HEADER.len()).position(|start| start == HEADER)
    {
        rest = &rest[skipped..];
        let Ok(member) = member(bytes.len() - rest.len(), &mut rest, room) else { break };
        *room = room.saturating_sub(member.overhead());
        members.extend((!member.name.ends_with('/')).then_some(member));
    }
    members
}

/// Moves `rest` past the member that starts it. This fails if its header is cut short.
fn member(offset: usize, rest: &mut &[u8], room: &mut usize) -> Result<Member, Cause> {
    let mut cursor = Cursor::new(rest);
    let fields = [4, 2, 2, 2, 4, 4, 4, 4, 2, 2].map(|width| cursor.number(width));
    let [_signature, _version, flags, method, _time, checksum, size, _unpacked, name, extra] =
        fields;
    let (flags, name) = (flags?, String::from_utf8_lossy(cursor.take(name?)?).into_owned());
    cursor.take(extra?)?;
    *rest = cursor.rest();
    let member = match method? {
        _ if flags & IS_ENCRYPTED != 0 => Member::lost(name, offset, Cause::Encrypted),
        DEFLATED => Member::unpack(name, offset, DeflateDecoder::new(&mut *rest), room),
        STORED => match rest.split_off(..size?) {
            Some(data) => Member::unpack(name, offset, data, room),
            None => Member::lost(name, offset, Cause::PackingCutShort),
        },
        _ => Member::lost(name, offset, Cause::UnknownPacking),
    };
    let promised = match flags & HAS_DESCRIPTOR {
        0 => checksum,
        _ => Cursor::new(rest.strip_prefix(DESCRIPTOR).unwrap_or(rest)).number(4),
    };
    let mut found = Crc::new();
    found.update(&member.bytes);
    let is_wrong = member.damage.is_none() && promised.is_ok_and(|it| it != found.sum() as usize);
    Ok(if is_wrong { Member::lost(member.name, offset, Cause::CorruptPacking) } else { member })
}
