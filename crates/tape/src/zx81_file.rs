//! What one `SAVE` leaves on a ZX81's tape.

use crate::tzx::part::Part;
use crate::zx81::{self, Image};
use crate::{Block, Damage, Tape};

/// Marks the last character of a name.
const LAST: u8 = 0x80;
const LONGEST_NAME: usize = 127;

/// A name, and the image of a ZX81's memory that follows it on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zx81File {
    name: Vec<u8>,
    image: Image,
    block: Block,
}

impl Zx81File {
    pub(crate) fn parse(block: Block) -> Option<Self> {
        let (name, image) = split(block.bytes())?;
        let name = name.iter().map(|code| code & !LAST).collect();
        Some(Self { name, image: zx81::read(image).ok()?, block })
    }

    /// Its name, in the ZX81's characters.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// Its program, screen and variables.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The name and the image as they are on the tape, and their place there.
    pub fn block(&self) -> &Block {
        &self.block
    }

    /// What is wrong with it, if it could be read only in part.
    pub fn damage(&self) -> Option<Damage> {
        self.image.damage().map(|damage| self.block.damage(damage.cause)).or(self.block.doubt())
    }

    pub(crate) fn to_part(&self) -> Part {
        Part::of_zx81(self.block.bytes())
    }
}

/// The name that some bytes start with, and the rest of them.
pub(crate) fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = bytes.iter().take(LONGEST_NAME).position(|code| code & LAST != 0)?;
    Some(bytes.split_at(last + 1))
}

fn joined(name: &[u8], image: &Image) -> Vec<u8> {
    let mut bytes: Vec<u8> = name.iter().take(LONGEST_NAME).map(|code| code & !LAST).collect();
    // A ZX81 saves nothing without a name, so none becomes a space.
    let last = bytes.pop().unwrap_or_default();
    [&bytes, &[last | LAST][..], image.bytes()].concat()
}

impl Tape {
    /// The tape that a ZX81's `SAVE` makes. The name is in its characters.
    pub fn of_zx81(name: &[u8], image: &Image) -> Self {
        let block = Block::new(joined(name, image), 1, 0);
        Self {
            zx81_files: block.and_then(Zx81File::parse).into_iter().collect(),
            ..Self::default()
        }
    }

    /// What a ZX81 saved on it, in order. None of that is among its [blocks](Self::blocks).
    pub fn zx81_files(&self) -> &[Zx81File] {
        &self.zx81_files
    }

    /// A copy with another image in one of its ZX81 files. That keeps its name and timings, and all
    /// else stays.
    #[doc(hidden)]
    pub fn replacing_zx81(&self, index: usize, image: &Image) -> Self {
        let Zx81File { name, block, .. } = &self.zx81_files[index];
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

    /// Adds a block in the ZX81's sound. One that is no program, such as a loader's own data,
    /// counts as a recording.
    pub(crate) fn add_zx81(&mut self, block: Block) {
        let doubt = block.doubt();
        match Zx81File::parse(block) {
            Some(file) => self.zx81_files.push(file),
            None => {
                self.recordings += 1;
                self.fragments.extend(doubt);
            }
        }
    }
}
