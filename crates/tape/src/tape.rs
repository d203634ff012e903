//! A tape, whichever format it came in.

use std::borrow::Cow;

use zxbasic_syntax::Listing;

use crate::framing::{DATA_FLAG, framed};
use crate::reel::{Part, Reel};
use crate::{Block, Contents, Damage, File, Header, TooLong, Zx81File};

/// The blocks of data on a tape, in order, and all else that its file held.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    pub(crate) blocks: Vec<Block>,
    pub(crate) zx81_files: Vec<Zx81File>,
    /// How it is played, if its format says that.
    pub(crate) reel: Option<Reel>,
    pub(crate) recordings: usize,
    /// Where there is a ZX81's sound that is too unclear to make a file.
    pub(crate) fragments: Vec<Damage>,
    /// How many pulses were listened to.
    pub(crate) pulses: usize,
    pub(crate) unfinished: Option<Damage>,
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

    /// How many blocks were passed over because they hold sound in which no file was found.
    pub fn recordings(&self) -> usize {
        self.recordings
    }

    /// How many pulses it took to find its blocks, which a small file can make many.
    #[doc(hidden)]
    pub fn pulses(&self) -> usize {
        self.pulses
    }

    /// Everything that is wrong with it, in order. Its ZX81 files tell of their own damage.
    pub fn damage(&self) -> Vec<Damage> {
        let in_files = self.files().filter_map(|file| file.damage());
        let mut all: Vec<Damage> =
            in_files.chain(self.fragments.clone()).chain(self.unfinished.clone()).collect();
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

    /// How it is played: as its file said, or else as it would have been saved.
    pub(crate) fn to_reel(&self) -> Cow<'_, Reel> {
        let saved = || {
            let zx81 = self.zx81_files.iter().map(Zx81File::to_part);
            Reel::new(self.blocks.iter().map(Part::of_block).chain(zx81).collect())
        };
        self.reel.as_ref().map_or_else(|| Cow::Owned(saved()), Cow::Borrowed)
    }
}
