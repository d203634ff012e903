//! Changing some of a tape's files, and leaving all else on it as it is.

use std::ops::Range;

use zxbasic_syntax::Listing;

use crate::reel::Reel;
use crate::zx81::Image;
use crate::zx81_file::joined;
use crate::{Block, File, Tape, TooLong, tzx};

impl Tape {
    /// A copy with `listing` in the place of one of its files, under the same name.
    pub fn replacing(&self, file: &File, listing: &Listing) -> Result<Self, TooLong> {
        let header = file.header();
        let program = Self::of_program(header.as_ref().map_or(&[], |old| old.name()), listing)?;
        Ok(self.spliced(file.span(), program.blocks.iter().map(|block| block.bytes().to_vec())))
    }

    /// A copy with `new` in the place of some of its [blocks](Self::blocks); an empty range
    /// inserts. Each new block takes the timings of the one that it replaces, and all else stays.
    pub fn spliced(&self, blocks: Range<usize>, new: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let end = blocks.end.min(self.blocks.len());
        let (old, new) = (blocks.start.min(end)..end, Self::of_blocks(new).blocks);
        let wanted = || self.blocks[..old.start].iter().chain(&new).chain(&self.blocks[end..]);
        let reel = self.to_reel();
        let spliced = |reel: Reel| {
            let found = reel.clone().into_tape(None).blocks;
            let old = old.start.min(found.len())..end.min(found.len());
            tzx::read(&reel.spliced(&found, old, &new).to_bytes())
        };
        let is_right =
            |tape: &Self| tape.blocks.iter().map(Block::bytes).eq(wanted().map(Block::bytes));
        // A block in a loop cannot change for one time round alone.
        let tape = Some(spliced(reel.clone().into_owned())).filter(is_right);
        let tape = tape.or_else(|| Some(spliced(reel.unrolled())).filter(is_right));
        tape.unwrap_or_else(|| Self::of_blocks(wanted().map(|block| block.bytes().to_vec())))
    }

    /// A copy with another image in one of its ZX81 files. That keeps its name and timings, and all
    /// else stays.
    #[doc(hidden)]
    pub fn replacing_zx81(&self, index: usize, image: &Image) -> Self {
        let (name, block) = (self.zx81_files[index].name(), self.zx81_files[index].block());
        let mut reel = self.to_reel().into_owned();
        let at = if self.reel.is_some() { block.parts.end - 1 } else { self.blocks.len() + index };
        if reel.parts[at].is_sound() {
            // Other files may be in the same sound, so all are saved afresh.
            let mut tape = Self { reel: None, ..self.clone() };
            tape.zx81_files.splice(index..=index, Self::of_zx81(name, image).zx81_files);
            return tape;
        }
        reel.parts[at] = reel.parts[at].with_data(&joined(name, image));
        reel.into_tape(None)
    }
}
