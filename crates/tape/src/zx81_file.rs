//! What one `SAVE` leaves on a ZX81's tape.

use crate::reel::Part;
use crate::zx81::{self, Image, LAST, LONGEST_NAME};
use crate::{Block, Damage, Tape};

/// A name, and the image of a ZX81's memory that follows it on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zx81File {
    name: Vec<u8>,
    image: Image,
    pub(crate) block: Block,
}

impl Zx81File {
    pub(crate) fn parse(block: Block) -> Option<Self> {
        let (name, image) = zx81::split_name(block.bytes())?;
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

pub(crate) fn joined(name: &[u8], image: &Image) -> Vec<u8> {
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
