//! The block that names a file and says what it holds.

use zxbasic_syntax::Dialect;
use zxbasic_syntax::variables::Kind;

use crate::cursor::word_at;
use crate::framing::{HEADER_FLAG, framed, unframed};

/// Bytes in a header, between its flag and its parity byte.
pub(crate) const HEADER_LENGTH: usize = 17;
const NAME_LENGTH: usize = 10;
/// A starting line from here up means that the program does not start by itself.
const NO_AUTO_START: u16 = 0x8000;
/// The last word of any header but a program's.
const UNUSED: u16 = 0x8000;

/// The block that names a file and says what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    name: [u8; NAME_LENGTH],
    /// The length of the data.
    pub length: u16,
    /// What the data is.
    pub contents: Contents,
}

/// The four things that `SAVE` can save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A program and its variables.
    Program {
        /// The line given by `SAVE ... LINE`.
        auto_start: Option<u16>,
        /// How much of the data is the program; the rest is variables.
        program_length: u16,
    },
    /// An array of numbers.
    Numbers {
        /// The array's name, in lower case.
        letter: char,
    },
    /// An array of characters.
    Characters {
        /// The array's name, in lower case.
        letter: char,
    },
    /// A piece of memory.
    Bytes {
        /// Where it was saved from.
        address: u16,
    },
}

impl Header {
    /// How many characters of a name are kept.
    #[doc(hidden)]
    pub const NAME_LENGTH: usize = NAME_LENGTH;

    /// The header of `length` bytes of data.
    pub fn new(name: &[u8], length: u16, contents: Contents) -> Self {
        Self { name: padded(name), length, contents }
    }

    /// The bytes of the block that `SAVE` makes of it.
    pub fn to_block(&self) -> Vec<u8> {
        let array = |kind: Kind, letter: char| {
            u16::from_le_bytes([0, kind.first_byte(Dialect::Spectrum, &[letter as u8])])
        };
        let (kind, first, second) = match self.contents {
            Contents::Program { auto_start, program_length } => {
                (0, auto_start.unwrap_or(NO_AUTO_START), program_length)
            }
            Contents::Numbers { letter } => (1, array(Kind::NumberArray, letter), UNUSED),
            Contents::Characters { letter } => (2, array(Kind::CharacterArray, letter), UNUSED),
            Contents::Bytes { address } => (3, address, UNUSED),
        };
        let words = [self.length, first, second].map(u16::to_le_bytes);
        framed(HEADER_FLAG, &[&[kind], &self.name[..], words.as_flattened()].concat())
    }

    /// Whether the ROM would take a block for a sound header, even one of no kind that it knows.
    #[doc(hidden)]
    pub fn is_sound(block: &[u8]) -> bool {
        unframed(block, HEADER_FLAG, HEADER_LENGTH as u16).1
    }

    /// The ten characters where a header's block has its name, whatever the rest of it holds.
    #[doc(hidden)]
    pub fn name_in(block: &[u8]) -> Option<&[u8; NAME_LENGTH]> {
        block.get(2..)?.first_chunk()
    }

    /// The header that a block's bytes hold, if they are one. Its checksum is not looked at.
    pub fn parse(block: &[u8]) -> Option<Self> {
        let [HEADER_FLAG, fields @ .., _parity] = block.get(..HEADER_LENGTH + 2)? else {
            return None;
        };
        let (first, second) = (word_at(fields, 13)?, word_at(fields, 15)?);
        let letter = char::from(fields[14] & 0x1F | 0x60);
        let contents = match fields[0] {
            0 => Contents::Program {
                auto_start: (first < NO_AUTO_START).then_some(first),
                program_length: second,
            },
            1 => Contents::Numbers { letter },
            2 => Contents::Characters { letter },
            3 => Contents::Bytes { address: first },
            _ => return None,
        };
        Some(Self { name: *Self::name_in(block)?, length: word_at(fields, 11)?, contents })
    }

    /// The name, in the machine's characters, without the spaces that pad it to ten.
    pub fn name(&self) -> &[u8] {
        let length = self.name.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1);
        &self.name[..length]
    }

    /// Whether `LOAD` with this name would take the file: only ten characters count.
    pub fn is_named(&self, name: &[u8]) -> bool {
        self.name == padded(name)
    }

    /// Whether the file is a program.
    pub fn is_program(&self) -> bool {
        matches!(self.contents, Contents::Program { .. })
    }

    /// Whether the file is what `SAVE ... SCREEN$` makes.
    #[doc(hidden)]
    pub fn is_screen(&self) -> bool {
        (self.contents, self.length) == (Contents::Bytes { address: 16384 }, 6912)
    }
}

fn padded(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '))
}
