//! A Spectrum tape, whichever format it came in.

use zxbasic_syntax::Listing;

use crate::cursor::Cursor;
use crate::framing::{DATA_FLAG, framed};
use crate::{Block, Cause, Contents, Damage, File, Header, TooLong};

/// Far more than a real tape has, and few enough to bound the memory that a file can claim.
pub(crate) const MOST_BLOCKS: usize = 50_000;

/// The blocks of data on a Spectrum tape, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    blocks: Vec<Block>,
    recordings: usize,
    unfinished: Option<Damage>,
}

/// What a format's reader finds at the cursor, which it moves past all but the data.
pub(crate) enum Found {
    /// A block of data of this length comes next.
    Data(usize),
    /// Sampled sound or pulses, which would take a tape player to decode.
    Recording,
    /// Something that does not bear on the data.
    Other,
}

impl Tape {
    /// A tape of these blocks, each with its flag and parity byte.
    pub fn of_blocks(blocks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let numbered = blocks.into_iter().zip(1..);
        let blocks = numbered.filter_map(|(bytes, number)| Block::new(bytes, number, 0)).collect();
        Self { blocks, ..Self::default() }
    }

    /// The tape that `SAVE` makes of a program. Only ten characters of the name are kept.
    pub fn of_program(name: &[u8], listing: &Listing) -> Result<Self, TooLong> {
        const MOST_DATA: u16 = u16::MAX - 2;
        let mut data = listing.program.to_bytes();
        let program_length = TooLong::check(data.len(), MOST_DATA)?;
        data.extend(&listing.variables);
        let length = TooLong::check(data.len(), MOST_DATA)?;
        let contents = Contents::Program { auto_start: listing.auto_start, program_length };
        let header = Header::new(name, length, contents).to_block();
        Ok(Self::of_blocks([header, framed(DATA_FLAG, &data)]))
    }

    /// A copy with `listing` in the place of one of its files, under the same name.
    pub fn replacing(&self, file: &File, listing: &Listing) -> Result<Self, TooLong> {
        let header = file.header();
        let program = Self::of_program(header.as_ref().map_or(&[], |old| old.name()), listing)?;
        let mut blocks = self.blocks.clone();
        blocks.splice(file.span(), program.blocks);
        Ok(Self::of_blocks(blocks.iter().map(|block| block.bytes().to_vec())))
    }

    /// Its blocks of data. The last may be cut short.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Its blocks, with each header joined to its data.
    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        std::iter::successors(File::at(self, 0), |file| File::at(self, file.span().end))
    }

    /// The file that starts at this index among its blocks.
    #[doc(hidden)]
    pub fn file_at(&self, start: usize) -> Option<File<'_>> {
        File::at(self, start)
    }

    /// How many blocks were passed over because they hold sound and not bytes.
    pub fn recordings(&self) -> usize {
        self.recordings
    }

    /// Everything that is wrong with it, in order.
    pub fn damage(&self) -> Vec<Damage> {
        let in_files = self.files().filter_map(|file| file.damage());
        let mut all: Vec<Damage> = in_files.chain(self.unfinished.clone()).collect();
        all.dedup();
        all
    }

    /// Why reading stopped before the end of the file.
    pub(crate) fn unfinished(&self) -> Option<&Damage> {
        self.unfinished.as_ref()
    }

    pub(crate) fn unreadable(damage: Damage) -> Self {
        Self { unfinished: Some(damage), ..Self::default() }
    }

    /// Reads blocks to the end of the file, or until they can no longer be told apart.
    pub(crate) fn read(mut cursor: Cursor, next: fn(&mut Cursor) -> Result<Found, Cause>) -> Self {
        let mut tape = Self::default();
        let mut number = 0;
        while !cursor.at_end() && tape.unfinished.is_none() {
            number += 1;
            let offset = cursor.offset();
            let outcome = next(&mut cursor).and_then(|found| match found {
                Found::Data(_) if tape.blocks.len() == MOST_BLOCKS => Err(Cause::TooManyBlocks),
                Found::Data(length) => {
                    let whole = cursor.take(length);
                    let bytes = whole.clone().unwrap_or(cursor.rest());
                    tape.blocks.extend(Block::new(bytes.to_vec(), number, offset));
                    whole.map(drop)
                }
                Found::Recording => {
                    tape.recordings += 1;
                    Ok(())
                }
                Found::Other => Ok(()),
            });
            tape.unfinished = outcome.err().map(|cause| Damage::in_block(number, offset, cause));
        }
        tape
    }
}
