//! `.tzx`: blocks of many kinds, of which three hold bytes. Version 1.20 of the format.

use crate::cursor::Cursor;
use crate::framing::HEADER_FLAG;
use crate::tape::Found;
use crate::{Cause, Damage, Format, Tape, TooLong};

const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
const STANDARD_SPEED: u8 = 0x10;
const TURBO_SPEED: u8 = 0x11;
const PURE_DATA: u8 = 0x14;
const PAUSE_MILLISECONDS: u16 = 1000;

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
///
/// Blocks come in the order of the file: jumps, loops and menus are for a tape player.
pub fn read(bytes: &[u8]) -> Tape {
    let mut cursor = Cursor::new(bytes);
    match pass_signature(&mut cursor) {
        Ok(()) => Tape::read(cursor, next_block),
        Err(cause) => Tape::unreadable(Damage::at(0, cause)),
    }
}

/// Writes a tape, at the ROM's speed. It fails if a block is 16 MB long.
pub fn write(tape: &Tape) -> Result<Vec<u8>, TooLong> {
    let mut bytes = [SIGNATURE, &VERSION].concat();
    for block in tape.blocks() {
        let length = block.bytes().len();
        if let Ok(length) = u16::try_from(length) {
            bytes.push(STANDARD_SPEED);
            bytes.extend([PAUSE_MILLISECONDS, length].map(u16::to_le_bytes).as_flattened());
        } else {
            bytes.extend(long_block_fields(block.flag(), length)?);
        }
        bytes.extend(block.bytes());
    }
    Ok(bytes)
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Only a turbo block can be longer than 64K, so this is one with the ROM's timings.
fn long_block_fields(flag: u8, length: usize) -> Result<Vec<u8>, TooLong> {
    const MOST: usize = 0xFF_FFFF;
    if length > MOST {
        return Err(TooLong { length, most: MOST });
    }
    let pilot_pulses = if flag == HEADER_FLAG { 8063 } else { 3223 };
    let timings = [2168, 667, 735, 855, 1710, pilot_pulses].map(u16::to_le_bytes);
    let bits_in_last_byte = 8;
    Ok([
        &[TURBO_SPEED],
        timings.as_flattened(),
        &[bits_in_last_byte],
        &PAUSE_MILLISECONDS.to_le_bytes(),
        &length.to_le_bytes()[..3],
    ]
    .concat())
}

fn pass_signature(cursor: &mut Cursor) -> Result<(), Cause> {
    if cursor.take(SIGNATURE.len())? != SIGNATURE {
        return Err(Cause::NotThisFormat(Format::Tzx));
    }
    match cursor.take(VERSION.len())?[0] {
        major if major > VERSION[0] => Err(Cause::UnknownVersion(major)),
        _ => Ok(()),
    }
}

fn next_block(cursor: &mut Cursor) -> Result<Found, Cause> {
    let id = cursor.take(1)?[0];
    let (fixed, count_width, item_size) = layout(id);
    cursor.take(fixed)?;
    let length = cursor.number(count_width)?.saturating_mul(item_size);
    match id {
        STANDARD_SPEED | TURBO_SPEED | PURE_DATA => Ok(Found::Data(length)),
        0x15..=0x19 => cursor.take(length).map(|_| Found::Recording),
        _ => cursor.take(length).map(|_| Found::Other),
    }
}

/// Every block is some fixed bytes, then a count, then that many items. This gives the size of
/// each of the three.
fn layout(id: u8) -> (usize, usize, usize) {
    match id {
        STANDARD_SPEED => (2, 2, 1),
        TURBO_SPEED => (15, 3, 1),
        0x12 => (4, 0, 0), // pure tone
        0x13 => (0, 1, 2), // pulses
        PURE_DATA => (7, 3, 1),
        0x15 => (5, 3, 1),               // direct recording
        0x20 | 0x23 | 0x24 => (2, 0, 0), // pause, jump, start of loop
        0x21 | 0x30 => (0, 1, 1),        // start of group, description
        0x22 | 0x25 | 0x27 => (0, 0, 0), // end of group, end of loop, return
        0x26 => (0, 2, 2),               // calls
        0x28 | 0x32 => (0, 2, 1),        // menu, archive information
        0x31 => (1, 1, 1),               // message
        0x33 => (0, 1, 3),               // hardware
        0x34 => (8, 0, 0),               // emulation information
        0x35 => (16, 4, 1),              // custom information
        0x40 => (1, 3, 1),               // snapshot
        0x5A => (9, 0, 0),               // the signature of a second file, joined on
        // The format promises that all others, known or not, start with their length.
        _ => (0, 4, 1),
    }
}
