//! What can be wrong with a file, and where.

use std::fmt;
use std::time::Duration;

use crate::limits::{LONGEST_RECORDING, MOST_BLOCKS};
use crate::timing::MILLISECOND;

/// A fault in a file, and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// The file inside an archive or on a disk that it is in, after any that hold that one.
    pub within: Option<Box<str>>,
    /// The block, counted from 1, in a format that has blocks.
    pub block: Option<usize>,
    /// Where that block, or else the fault, starts in the file.
    pub offset: usize,
    /// In a file of sound, when it starts. The offset then says nothing.
    pub time: Option<Time>,
    /// What is wrong there.
    pub cause: Cause,
}

impl Damage {
    /// The same, as seen from outside the file of this name.
    #[doc(hidden)]
    pub fn within(self, name: &str) -> Self {
        let path = self.within.as_ref().map_or(name.to_owned(), |inner| format!("{name}/{inner}"));
        Self { within: Some(path.into()), ..self }
    }

    pub(crate) fn at(offset: usize, cause: Cause) -> Self {
        Self { within: None, block: None, offset, time: None, cause }
    }

    pub(crate) fn at_time(t_states: u64, cause: Cause) -> Self {
        Self { time: Some(Time::after(t_states)), ..Self::at(0, cause) }
    }

    pub(crate) fn in_block(block: usize, offset: usize, cause: Cause) -> Self {
        Self { block: Some(block), ..Self::at(offset, cause) }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.within {
            write!(f, "{file}: ")?;
        }
        if let Some(block) = self.block {
            write!(f, "block {block} at ")?;
        }
        match self.time {
            Some(time) => write!(f, "{time}: {}", self.cause),
            None if self.cause == Cause::RecordingTooLong => self.cause.fmt(f),
            None => write!(f, "offset {}: {}", self.offset, self.cause),
        }
    }
}

impl std::error::Error for Damage {}

/// A place in a recording, shown as a player shows it: `12:03.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    milliseconds: u32,
}

impl Time {
    pub(crate) fn after(t_states: u64) -> Self {
        Self { milliseconds: (t_states / MILLISECOND).try_into().unwrap_or(u32::MAX) }
    }

    /// How long after the start it is.
    pub fn elapsed(self) -> Duration {
        Duration::from_millis(self.milliseconds.into())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = self.milliseconds.saturating_add(50) / 100;
        write!(f, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

/// A kind of [`Damage`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file ends too soon.
    #[error("truncated, with at least {missing} more {} to come", bytes(*.missing))]
    Truncated {
        /// How many more bytes it would take to go on.
        missing: usize,
    },
    /// A block's bytes do not give its parity byte.
    #[error("corrupt: the checksum is wrong")]
    Checksum,
    /// A data block is shorter than its header says.
    #[error("holds {found} {} where its header promises {promised}", bytes(*.found))]
    ShortData {
        /// The length in the header.
        promised: usize,
        /// The length of the data.
        found: usize,
    },
    /// A header is not followed by a data block.
    #[error("a header with no data after it")]
    NoData,
    /// There are more blocks than any real tape has.
    #[error("more than {} blocks; the rest is not read", MOST_BLOCKS)]
    TooManyBlocks,
    /// Its loops go on for longer than those of any real tape.
    #[error("plays for longer than any real tape; the rest is not read")]
    PlaysTooLong,
    /// Some bits of a block could not be told for sure, and no checksum vouches for them.
    #[error("the sound is unclear, so some of it may be wrong")]
    Unclear,
    /// A recording is past [`wav::LONGEST`](crate::wav::LONGEST).
    #[error("too long: the limit for a recording is {} hours", LONGEST_RECORDING.as_secs() / 3600)]
    RecordingTooLong,
    /// A recording's samples are neither integers nor floating-point numbers.
    #[error("the sound is compressed; save it as a plain (PCM) .wav")]
    CompressedSound,
    /// A recording has a rate or a number of channels that no recorder gives.
    #[error("{channels} channels at {rate} Hz: the limits are 1 to 8, and 4000 to 768000 Hz")]
    OddSound {
        /// Its samples in a second.
        rate: u32,
        /// Its channels.
        channels: u16,
    },
    /// The file does not start as its format requires.
    #[error("not a {0} file")]
    NotThisFormat(crate::Format),
    /// A later major version of the format.
    #[error("version {0} of the format is unknown")]
    UnknownVersion(u8),
    /// A snapshot of a machine whose BASIC is not kept as the Spectrum's is.
    #[error("a snapshot of a {0}, which cannot be read")]
    OtherMachine(&'static str),
    /// A compressed page of memory does not unpack to its size.
    #[error("corrupt: memory unpacks to {found} bytes and not {expected}")]
    BadPacking {
        /// The size of the page.
        expected: usize,
        /// What it unpacks to.
        found: usize,
    },
    /// Compressed data makes no sense, or unpacks to the wrong checksum.
    #[error("corrupt: it cannot be unpacked")]
    CorruptPacking,
    /// Compressed data stops before its end.
    #[error("truncated: only its start can be unpacked")]
    PackingCutShort,
    /// A member of an archive is compressed by a rare method.
    #[error("packed by a method other than deflate; unzip it first")]
    UnknownPacking,
    /// A member of an archive needs a password.
    #[error("locked with a password; unzip it first")]
    Encrypted,
    /// A member of an archive is past [`Archive::MOST_IN_A_MEMBER`](crate::Archive::MOST_IN_A_MEMBER).
    #[error("too big: it unpacks past the limit of {} MB", crate::Archive::MOST_IN_A_MEMBER >> 20)]
    UnpacksTooBig,
    /// A zip does not end with the list of its members.
    #[error("truncated or corrupt: the directory that ends a zip is missing")]
    NoZipDirectory,
    /// A disk has something else where its directory should be.
    #[error("no +3DOS directory: the disk has a loader or a format of its own")]
    NoDirectory,
    /// A disk's directory leaves a gap in a file, or gives it another's sectors.
    #[error("corrupt: the directory does not say where all of the file is")]
    BadDirectory,
    /// A disk lacks a sector.
    #[error("sector {id} of track {track} is missing")]
    MissingSector {
        /// The track, from 0, counting both sides.
        track: usize,
        /// The number that the sector is marked with.
        id: u8,
    },
    /// A Microdrive's file lacks the record of this number, from 0.
    #[error("record {0} is missing")]
    MissingRecord(u8),
    /// A snapshot lacks the memory from this address.
    #[error("the memory from address {0} is missing")]
    MissingMemory(usize),
    /// The system variables do not mark out a program and its variables.
    #[error("the system variables do not describe a BASIC program")]
    NoBasic,
}

fn bytes(count: usize) -> &'static str {
    if count == 1 { "byte" } else { "bytes" }
}

/// Something does not fit the format that it was to be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{length} bytes are too many: the format holds at most {most}")]
#[non_exhaustive]
pub struct TooLong {
    /// Its length.
    pub length: usize,
    /// The most that would fit.
    pub most: usize,
}

impl TooLong {
    /// `length` as a 16-bit word, if it is no more than `most`.
    pub(crate) fn check(length: usize, most: u16) -> Result<u16, Self> {
        let fitting = u16::try_from(length).ok().filter(|&word| word <= most);
        fitting.ok_or(Self { length, most: most.into() })
    }
}
