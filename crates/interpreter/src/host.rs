//! What passes between a machine and the host that runs it.

use zxbasic_tape::Header;

use crate::{Picture, Report};

/// T-states in a second on the 48K Spectrum. [`Machine::clock_hz`](crate::Machine::clock_hz) has
/// each machine's own.
pub const CLOCK_HZ: u64 = 3_500_000;

/// Why [`Machine::run`](crate::Machine::run) came back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The budget is spent, or events have piled up. Take them and run again.
    Budget,
    /// The budget went by in waiting. Only a live keyboard waits.
    Idle(Wait),
    /// A scripted keyboard needs its next key: call [`script_key`](crate::Machine::script_key)
    /// or [`end_script`](crate::Machine::end_script).
    KeyWanted,
    /// `LOAD`, `MERGE` or `VERIFY` needs a block: call [`play_block`](crate::Machine::play_block).
    BlockWanted(BlockWanted),
    /// `SAVE` has a file to write: call [`finish_save`](crate::Machine::finish_save).
    Save(Saved),
    /// A statement is about to begin, and a debugger has asked to know.
    #[doc(hidden)]
    Halted,
    /// The run is over. Running again says so again.
    Ended(Ending),
}

/// What an idle machine is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Typing, at `INPUT`.
    Input,
    /// Any key, at `PAUSE 0`, `scroll?` or `Start tape`.
    Key,
    /// The end of a timed `PAUSE` or a `BEEP`.
    Time,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// With a report, which is also on the screen.
    Report(Report),
    /// `INPUT` wanted a key and the script had none.
    Input,
    /// `PAUSE 0` or polling wanted a key and the script had none.
    Keys,
    /// At the statement limit.
    Limit,
    /// By `NEW` or `USR 0`.
    Reset,
    /// The program needs something that this machine lacks; the text says what.
    Unsupported(&'static str),
    /// Machine code has gone to this address in a ROM that has not been
    /// [fitted](crate::Machine::fit_rom).
    NeedsRom(u16),
}

impl Ending {
    /// What to tell the user, if the run ended for want of something.
    pub fn lack(&self) -> Option<String> {
        match self {
            Self::Unsupported(what) => Some(what.to_string()),
            Self::NeedsRom(address) => Some(format!(
                "machine code calls the ROM at {address} ({address:04X}h): give its image as a .rom file (in a shell, --rom FILE)"
            )),
            _ => None,
        }
    }
}

/// What a tape command is looking for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockWanted {
    /// The name that the program gave, whole. Empty means any.
    pub name: Vec<u8>,
    /// Whether this is the command's first request, so that a new search begins.
    pub first: bool,
    /// Whether it wants a header; otherwise the data that follows the one it took.
    pub header: bool,
    /// The header that the command itself describes, if it is one that reads headers. An address or
    /// a length that it leaves to the tape is 0.
    pub described: Option<Header>,
    /// Whether the command is `VERIFY`.
    pub is_verify: bool,
}

impl BlockWanted {
    pub(crate) fn new(name: Vec<u8>, first: bool, header: bool) -> Self {
        Self { name, first, header, described: None, is_verify: false }
    }
}

/// A file that `SAVE` made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The name that the program gave, whole.
    pub name: Vec<u8>,
    /// The header and the data, each with its flag and parity bytes. A ZX81 makes one block,
    /// the `.p` image.
    pub blocks: Vec<Vec<u8>>,
    /// Whether `SAVE` was a direct command, and not part of the program.
    pub is_typed: bool,
}

/// Something that happened during a run and left no trace in memory.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The whole screen is about to move up a row.
    Scrolling(Box<Picture>),
    /// May stand in for that, after [`Machine::watch_text`](crate::Machine::watch_text).
    #[doc(hidden)]
    RowLeaving(Box<crate::TopRow>),
    /// The screen is about to be cleared from this row down: 0 for `CLS`, else the lower screen.
    Clearing(Box<Picture>, u8),
    /// The program gives its user time to read: at `PAUSE`, `BEEP`, or on taking a scripted key.
    Showing(Box<Picture>),
    /// `INPUT` has its answer, which the lower screen shows after the prompt, with no cursor.
    Answered(Box<Picture>),
    /// `BEEP` sounds a note.
    Beep {
        /// When it starts, in T-states.
        at: u64,
        /// How long it lasts, in T-states.
        length: u64,
        /// Its pitch.
        hertz: f64,
    },
    /// `OUT` or machine code moved the speaker.
    Speaker {
        /// When, in T-states.
        at: u64,
        /// Which way.
        high: bool,
    },
    /// A register of the 128's or the TS2068's sound chip was written, be it with the value that it
    /// had. The chip runs at half the processor's rate. Register 7 starts at 255, the others at 0.
    SoundChip {
        /// When, in T-states.
        at: u64,
        /// From 0 to 13.
        register: u8,
        /// What was written.
        value: u8,
    },
    /// The printer printed a row: eight lines of 32 bytes, the top one first.
    Printed(Box<[u8; 256]>),
    /// The program has met something that the real machine would do otherwise. Each is sent once.
    Difference {
        /// The line, or 0 for a direct command.
        line: u16,
        /// What happens here.
        what: &'static str,
    },
}

/// Where a machine's keys come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    /// From a list, by rules that count statements, so that a run is the same everywhere.
    #[default]
    Scripted,
    /// From a person, through [`key_down`](crate::Machine::key_down) and
    /// [`key_up`](crate::Machine::key_up).
    Live,
}

/// A program, or a line of one, that the machine's memory cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it needs {needed} bytes, and the machine has room for {available}")]
#[non_exhaustive]
pub struct NoRoom {
    /// Bytes of program and variables.
    pub needed: usize,
    /// The most that would fit.
    pub available: usize,
}

/// Why a machine will not take the image of a ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WrongRom {
    /// The machine's own is built in.
    #[error("this machine's ROM is built in")]
    NotNeeded,
    /// It is not as long as the machine's.
    #[error("this machine's ROM is {wanted} bytes long, and this is not")]
    Length {
        /// The length of the machine's.
        wanted: usize,
    },
    /// It does not have the machine's routines.
    #[error("it has the right length, but is not this machine's ROM")]
    Content,
}
