//! `.tap`: blocks one after another, each behind its length.

use crate::cursor::{Cursor, word_at};
use crate::framing::parity;
use crate::header::HEADER_LENGTH;
use crate::limits::MOST_BLOCKS;
use crate::{Block, Cause, Damage, Header, Tape, TooLong};

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
pub fn read(bytes: &[u8]) -> Tape {
    let (mut tape, mut cursor) = (Tape::default(), Cursor::new(bytes));
    let mut number = 0;
    while !cursor.at_end() && tape.unfinished.is_none() {
        number += 1;
        let offset = cursor.offset();
        let outcome = cursor.number(2).and_then(|length| {
            if tape.blocks.len() == MOST_BLOCKS {
                return Err(Cause::TooManyBlocks);
            }
            let whole = cursor.take(length);
            let bytes = whole.clone().unwrap_or(cursor.rest());
            tape.blocks.extend(Block::new(bytes.to_vec(), number, offset));
            whole
        });
        tape.unfinished = outcome.err().map(|cause| Damage::in_block(number, offset, cause));
    }
    tape
}

/// Writes a tape. It fails if a block is longer than 65535 bytes.
pub fn write(tape: &Tape) -> Result<Vec<u8>, TooLong> {
    let mut bytes = Vec::new();
    for block in tape.blocks() {
        bytes.extend(TooLong::check(block.bytes().len(), u16::MAX)?.to_le_bytes());
        bytes.extend(block.bytes());
    }
    Ok(bytes)
}

/// The format has no signature, so a tape must start with a header or be sound throughout.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    let Some(first_length) = word_at(bytes, 0).map(usize::from) else { return false };
    let header_sized = (HEADER_LENGTH + 2..=HEADER_LENGTH + 3).contains(&first_length);
    (header_sized && Header::parse(&bytes[2..]).is_some()) || all_blocks_are_sound(bytes)
}

fn all_blocks_are_sound(bytes: &[u8]) -> bool {
    let mut cursor = Cursor::new(bytes);
    while !cursor.at_end() {
        let block = cursor.number(2).and_then(|length| cursor.take(length));
        if !block.is_ok_and(|block| block.len() >= 2 && parity(block) == 0) {
            return false;
        }
    }
    true
}
