//! Why a command could not do its job.

use std::fmt::Display;
use std::io;

use zxbasic_document::{Cause, Foreign, Unfit};
use zxbasic_syntax::text::ReadError;

/// The end of a command that could not do its job.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A bad call or an unusable file, with what to tell the user.
    Unusable { message: String, help: Option<String> },
    /// The run was ended from outside, and there is nothing to say.
    Quiet(u8),
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Unusable { message: message.to_string(), help: None }
    }

    /// A failure that names the file it is about.
    pub(crate) fn about(name: impl Display, cause: impl Display) -> Self {
        Self::new(format_args!("{name}: {cause}"))
    }

    /// A failure to read or write a file. A reader that has seen enough, such as `head`, is none.
    pub(crate) fn of_io(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Quiet(0),
            _ => Self::about(name, cause_of(error)),
        }
    }

    /// Adds a line that says what to do about it.
    pub(crate) fn with_help(mut self, advice: impl Display) -> Self {
        if let Self::Unusable { help, .. } = &mut self {
            *help = Some(advice.to_string());
        }
        self
    }
}

/// Adds what to do about it on the command line.
impl From<zxbasic_document::Error> for Failure {
    fn from(error: zxbasic_document::Error) -> Self {
        let failure = Self::new(&error);
        match &error.cause {
            Cause::DamagedProgram(_) => {
                failure.with_help("`zxbasic list` prints what can be read of it, and `list --contents` names any others")
            }
            Cause::NoListing(ReadError::Binary) => failure
                .with_help("if it is machine code or a screen, `zxbasic pack` puts it on a tape"),
            Cause::Foreign(foreign) => failure.with_help(advice(*foreign)),
            Cause::NoProgram(why) if why.has_files() => {
                failure.with_help("`zxbasic list --contents` shows what is on it")
            }
            Cause::OtherMachine(dialect) => {
                failure.with_help(format_args!("use --machine {}", dialect.id()))
            }
            Cause::UnknownFormat if let Some(option) = recording_option(&error.name) => {
                failure.with_help(format_args!("`zxbasic run FILE {option} {}` writes one", error.name))
            }
            Cause::UnknownFormat | Cause::UnwritableFormat => failure.with_help(
                "end the name with .bas, .txt, .tap, .tzx, .wav, .p3d, .z80 or, for `convert`, .html; \
                 for a ZX81, .b81, .p, .81 or .p81",
            ),
            Cause::Unfit(Unfit::NoAddress | Unfit::NoScreen(_)) => {
                failure.with_help(format_args!("give an address, as in {}@40000", error.name))
            }
            Cause::UnsuitableFormat(_) => failure.with_help("write it as .bas or .tzx, which suit every machine"),
            _ => failure,
        }
    }
}

/// The option of `run` that writes a file of this name.
pub(crate) fn recording_option(name: &str) -> Option<&'static str> {
    match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
        "png" | "scr" => Some("--screenshot"),
        "gif" => Some("--record"),
        "wav" | "psg" => Some("--audio"),
        _ => None,
    }
}

/// How to get a program out of a file that is not read.
fn advice(foreign: Foreign) -> &'static str {
    match foreign {
        Foreign::Document("html") => {
            "copy the listing from a browser into a .bas file, or download the file that it links to"
        }
        Foreign::Document(_) => "save it as plain text, or copy the listing into a .bas file",
        Foreign::Picture(_) => {
            "if it shows a listing, type that in or use an OCR program; `zxbasic fix --typos` mends the slips"
        }
        Foreign::Screen => "`zxbasic pack` puts it on a tape, for a program to LOAD",
        Foreign::Sound(_) => "if it is a recording of a cassette, convert it to .wav",
        Foreign::Archive(_) => "unpack it first: only .zip and .gz are read as they are",
        Foreign::OtherBasic(_) => {
            "list it as text in that machine's emulator; `zxbasic check` then shows what to change"
        }
        Foreign::Emulator(_) => "load it in an emulator, and save a tape or snapshot from there",
        _ => "give a listing, tape, disk, snapshot or archive",
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unusable { message, .. } => f.write_str(message),
            Self::Quiet(_) => f.write_str("interrupted"),
        }
    }
}

/// The system's words for an error, without its number.
fn cause_of(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
