//! Naming a file that cannot be read, so that its owner knows what to do with it.

mod other_basics;

use std::fmt;

use infer::MatcherType;
use zxbasic_syntax::text;
use zxbasic_tape::Format;

pub(crate) use self::other_basics::of_faulty_lines;
use crate::name;
use crate::screen::SCREEN;

/// A kind of file that is known and is not read. Each has the name of its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreign {
    /// A word processor's file, a web page or the like, which may have a listing in it.
    Document(&'static str),
    /// A picture, which may be of a listing.
    Picture(&'static str),
    /// A Spectrum's screen.
    Screen,
    /// Sound or video, which may be of a cassette.
    Sound(&'static str),
    /// An archive.
    Archive(&'static str),
    /// A program as another computer stores it, or another BASIC.
    OtherBasic(&'static str),
    /// A Spectrum emulator's file.
    Emulator(&'static str),
    /// A program for a modern computer.
    Executable,
}

impl Foreign {
    pub(crate) fn of(file: &str, bytes: &[u8]) -> Option<Self> {
        let general =
            Self::of_any_computer(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
        match Format::recognise(bytes) {
            None | Some(Format::Zip) if matches!(general, Some(Self::Document(_))) => general,
            None if !text::is_text(bytes) => {
                Self::of_old_computer(file, bytes).or(general).or(Self::of_screen(bytes))
            }
            _ => None,
        }
    }

    fn of_any_computer(bytes: &[u8]) -> Option<Self> {
        let found = infer::get(bytes)?;
        Some(match (found.matcher_type(), found.extension()) {
            (MatcherType::Doc | MatcherType::Book, format)
            | (_, format @ ("rtf" | "pdf" | "ps" | "html" | "xml")) => Self::Document(format),
            (_, "msi") => Self::Document("doc"),
            (_, "elf" | "exe" | "dll" | "mach") => Self::Executable,
            (MatcherType::Image, format) if format != "ico" => Self::Picture(format),
            (MatcherType::Audio | MatcherType::Video, format) => Self::Sound(format),
            (_, format @ ("7z" | "rar" | "tar" | "bz2" | "xz" | "zst" | "lz" | "Z" | "cab")) => {
                Self::Archive(format)
            }
            _ => return None,
        })
    }

    fn of_old_computer(file: &str, bytes: &[u8]) -> Option<Self> {
        Some(match (bytes, name::extension(file).as_str()) {
            ([b'R', b'Z', b'X', b'!', ..], _) => Self::Emulator("RZX recording"),
            (_, "mgt") => Self::Emulator("disk of the +D or DISCiPLE"),
            (_, "opd" | "opu") => Self::Emulator("disk of the Opus Discovery"),
            (_, "fdi" | "td0" | "udi") => Self::Emulator("disk image, of whole tracks"),
            (bytes, extension) => Self::OtherBasic(other_basics::stored(bytes, extension)?),
        })
    }

    pub(crate) fn of_screen(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == SCREEN.1).then_some(Self::Screen)
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Document("html") => f.write_str("a web page (HTML)"),
            Self::Document(format @ ("doc" | "docx" | "odt" | "rtf")) => {
                let maker = if format.starts_with("doc") { "Word, " } else { "" };
                write!(f, "a word processor's document ({maker}{})", format.to_uppercase())
            }
            Self::Document(format) => write!(f, "a document ({})", format.to_uppercase()),
            Self::Picture(format) => write!(f, "a picture ({})", format.to_uppercase()),
            Self::Screen => f.write_str("a Spectrum's screen (SCREEN$)"),
            Self::Sound(format) => write!(f, "sound or video ({})", format.to_uppercase()),
            Self::Archive("7z") => f.write_str("a 7z archive"),
            Self::Archive(format) => write!(f, "an archive ({})", format.to_uppercase()),
            Self::OtherBasic(basic) => write!(f, "a program in {basic}"),
            Self::Emulator(kind) => write!(f, "an emulator's {kind}"),
            Self::Executable => f.write_str("machine code for a modern computer"),
        }
    }
}

impl std::error::Error for Foreign {}
