//! Why a file cannot be opened or written.

use zxbasic_syntax::text::ReadError;
use zxbasic_syntax::{Dialect, Listing};
use zxbasic_tape::{Damage, TooLong, wav};

use crate::{Contents, Foreign, Input, NoProgram};

/// What is wrong, and with which file. It gives no advice, since that depends on the front end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {cause}")]
#[non_exhaustive]
pub struct Error {
    /// The file that was being read or written.
    pub name: String,
    /// What is wrong.
    pub cause: Cause,
}

impl Error {
    /// An error about the file of this name.
    pub fn new(name: &str, cause: impl Into<Cause>) -> Self {
        Self { name: name.to_owned(), cause: cause.into() }
    }
}

/// A kind of [`Error`](struct@Error).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file has more than [`Input::MOST_BYTES`].
    #[error("too big: the limit is {} MB", Input::MOST_BYTES >> 20)]
    TooBig,
    /// It is an archive that holds more than [`Contents::MOST_BYTES`].
    #[error("too big: it unpacks past the limit of {} MB", Contents::MOST_BYTES >> 20)]
    UnpacksTooBig,
    /// It has archives inside archives, past [`Contents::MOST_DEPTH`].
    #[error("too deep: the limit is {} archives, one inside another", Contents::MOST_DEPTH)]
    TooDeep,
    /// It is of a kind that is known, and is not read.
    #[error("this is {0}, which cannot be read as Sinclair BASIC")]
    Foreign(#[from] Foreign),
    /// Its contents were asked for, and it is text that has little or no BASIC in it.
    #[error("this is text, but not a listing")]
    NotAListing,
    /// It is in no known format, and cannot be read as text.
    #[error(transparent)]
    NoListing(#[from] ReadError),
    /// It is too damaged to give anything.
    #[error(transparent)]
    Unreadable(#[from] Damage),
    /// Its program is damaged, though some of that may be listed.
    #[error("{0}")]
    DamagedProgram(Damage),
    /// A whole tape was to be written, and it is no format for tapes.
    #[error("this is not a tape")]
    NoContainer,
    /// It is a container without the program that was wanted.
    #[error(transparent)]
    NoProgram(#[from] NoProgram),
    /// Its program is stored in the codes of this machine, and another was asked for.
    #[error("this is a {} program", .0.name())]
    OtherMachine(Dialect),
    /// The name to be written has no extension that stands for a format.
    #[error("the extension names no format")]
    UnknownFormat,
    /// The name to be written is that of a format which is only read.
    #[error("this format can be read but not written")]
    UnwritableFormat,
    /// The format to be written is not for this machine, which the program is for.
    #[error("this format cannot hold a {} program", .0.name())]
    UnsuitableFormat(Dialect),
    /// It is a program for this machine, and was to be packed.
    #[error("a {} program cannot go on a Spectrum's tape", .0.name())]
    NotForTape(Dialect),
    /// It cannot be packed as it is.
    #[error(transparent)]
    Unfit(#[from] Unfit),
    /// The format to be written cannot hold so much.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// The sound to be written is past [`wav::LONGEST_WRITTEN`].
    #[error("too long: the limit is {} minutes of sound", wav::LONGEST_WRITTEN.as_secs() / 60)]
    PlaysTooLong,
    /// The program and its variables are too big for their machine.
    #[error("too big: {size} bytes do not fit the {}'s memory", dialect.name())]
    NoRoom {
        /// How many bytes they take.
        size: usize,
        /// The machine.
        dialect: Dialect,
    },
}

impl Cause {
    /// The cause to give when a machine has no room for this listing.
    pub fn no_room(listing: &Listing) -> Self {
        let size = listing.program.size() + listing.variables.len();
        Self::NoRoom { size, dialect: listing.program.dialect() }
    }
}

/// Why some files do not make a tape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message")]
pub enum Unfit {
    #[error("code needs the address that it loads at")]
    NoAddress,
    #[error("the file is empty")]
    Empty,
    #[error("{length} bytes at {address} would run past 65535")]
    PastMemory { address: u16, length: usize },
    #[error("a screen has 6912 bytes, and this has {0}")]
    NoScreen(usize),
    #[error("this should be one array, such as `#Var a: NumArray(2) = 1, 2`")]
    NoArray,
    #[error("a name on a tape has at most ten of the Spectrum's characters, unlike {0:?}")]
    BadName(String),
    #[error("line {0}: {1:?} makes no sense here")]
    BadIndex(usize, String),
    #[error("there is no program to start")]
    NothingToStart,
    #[error("it overlaps {other}, from address {address}")]
    Overlap { other: String, address: usize },
    #[error("code at {address} leaves BASIC no room: it must be at {lowest} or above")]
    NoRoomBelow { address: usize, lowest: usize },
}
