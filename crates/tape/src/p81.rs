//! `.p81`: a ZX81's files as they are on a tape, each a name and then an image.

use crate::limits::MOST_BLOCKS;
use crate::{Block, Cause, Damage, Tape, zx81};

/// Reads a tape. Padding after its last file is passed over.
pub fn read(bytes: &[u8]) -> Tape {
    let (mut tape, mut offset) = (Tape::default(), 0);
    for number in 1..=MOST_BLOCKS {
        let rest = &bytes[offset..];
        let length = match length(rest) {
            Ok(length) => length,
            Err(cause) => {
                tape.unfinished = (number == 1).then(|| Damage::at(0, cause));
                break;
            }
        };
        let block = Block::new(rest[..length].to_vec(), number, offset);
        block.into_iter().for_each(|block| tape.add_zx81(block));
        offset += length;
    }
    tape
}

/// Writes a tape's ZX81 files.
pub fn write(tape: &Tape) -> Vec<u8> {
    tape.zx81_files().iter().flat_map(|file| file.block().bytes()).copied().collect()
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    let is_character = |code: &u8| code & 0x40 == 0;
    zx81::split_name(bytes)
        .is_some_and(|(name, image)| name.iter().all(is_character) && zx81::is_evident(image))
}

/// The length of the file that some bytes start with.
fn length(bytes: &[u8]) -> Result<usize, Cause> {
    let (name, image) = zx81::split_name(bytes).ok_or(Cause::NoBasic)?;
    Ok(name.len() + zx81::read(image).map_err(|damage| damage.cause)?.bytes().len())
}
