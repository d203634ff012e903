//! `.tzx`: data with its timings, sound, directions for a tape player, and words about the tape.
//! Version 1.20 of the format.

mod extras;
mod finding;

pub use extras::Extra;

use crate::cursor::Cursor;
use crate::limits::MOST_BLOCKS;
use crate::reel::part::MOST_DATA;
use crate::reel::{Part, Reel, SIGNATURE, VERSION};
use crate::{Cause, Damage, Format, Tape, TooLong};

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
///
/// Blocks come in the order in which they are played, after jumps, loops and calls.
pub fn read(bytes: &[u8]) -> Tape {
    let mut cursor = Cursor::new(bytes);
    let mut reel = match version(&mut cursor) {
        Ok(version) => Reel { version, ..Reel::new(Vec::new()) },
        Err(cause) => return Tape::unreadable(Damage::at(0, cause)),
    };
    while !cursor.at_end() {
        let place @ (number, offset) = (reel.parts.len() + 1, cursor.offset());
        let part = match number {
            ..=MOST_BLOCKS => Part::read(&mut cursor),
            _ => Err((Cause::TooManyBlocks, None)),
        };
        match part {
            Ok(part) => reel.parts.push(Part { place, ..part }),
            Err((cause, what_there_is)) => {
                match what_there_is {
                    Some(part) => reel.parts.push(Part { place, ..part }),
                    None => reel.tail = bytes[offset..].to_vec(),
                }
                return reel.into_tape(Some(Damage::in_block(number, offset, cause)));
            }
        }
    }
    reel.into_tape(None)
}

/// Writes a tape, with all that it was read with. It fails if a block is 16 MB long.
pub fn write(tape: &Tape) -> Result<Vec<u8>, TooLong> {
    match tape.blocks().iter().map(|block| block.bytes().len()).max() {
        Some(length) if length > MOST_DATA => Err(TooLong { length, most: MOST_DATA }),
        _ => Ok(tape.to_reel().to_bytes()),
    }
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

fn version(cursor: &mut Cursor) -> Result<[u8; 2], Cause> {
    if cursor.take(SIGNATURE.len())? != SIGNATURE {
        return Err(Cause::NotThisFormat(Format::Tzx));
    }
    match cursor.take(VERSION.len())? {
        &[major, minor] if major <= VERSION[0] => Ok([major, minor]),
        version => Err(Cause::UnknownVersion(version[0])),
    }
}
