//! Writing a program in the format that a file's name asks for.

use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{Format, Tape, TooLong, tap, tzx, zx81};

use crate::{Cause, Document, Error, name};

/// A file that is to be written: its name, and the format that this stands for.
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) name: String,
    writer: Result<Writer, Cause>,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Writer {
    /// A listing for this machine, or for any.
    Text(Option<Dialect>),
    Tape(fn(&Tape) -> Result<Vec<u8>, TooLong>),
    Zx81Image,
}

/// The bytes of a file that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// All of it.
    pub bytes: Vec<u8>,
    /// What the original had that this has not.
    pub losses: Vec<Loss>,
}

/// Something that is left out of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// A listing's layout and comments.
    Layout,
    /// This many blocks of recorded sound.
    Recordings(usize),
    /// This many of a container's other files.
    OtherFiles(usize),
}

impl Target {
    /// A file in the format of its name's extension.
    pub fn named(name: &str) -> Self {
        let extension = name::extension(name);
        let writer = match (Format::from_extension(&extension), extension.as_str()) {
            (Some(Format::Tap), _) => Ok(Writer::Tape(tap::write)),
            (Some(Format::Tzx), _) => Ok(Writer::Tape(tzx::write)),
            (Some(Format::Zx81), _) => Ok(Writer::Zx81Image),
            (Some(_), _) => Err(Cause::UnwritableFormat),
            (None, "b81") => Ok(Writer::Text(Some(Dialect::Zx81))),
            (None, "bas" | "basic" | "txt" | "zxb") => Ok(Writer::Text(None)),
            (None, _) => Err(Cause::UnknownFormat),
        };
        Self { name: name.to_owned(), writer }
    }

    /// A listing, whatever its name.
    pub fn text(name: &str) -> Self {
        Self { name: name.to_owned(), writer: Ok(Writer::Text(None)) }
    }

    /// Fails if its name stands for no format that can be written.
    pub fn require_format(&self) -> Result<(), Error> {
        self.writer().map(drop)
    }

    /// Whether it is a listing.
    pub fn is_text(&self) -> bool {
        matches!(self.writer, Ok(Writer::Text(_)))
    }

    /// The bytes of a whole tape in this format, which must be one for tapes.
    pub fn encode_tape(&self, tape: &Tape) -> Result<Vec<u8>, Error> {
        let bytes = match self.writer()? {
            Writer::Tape(write) => write(tape).map_err(Cause::from),
            Writer::Text(_) | Writer::Zx81Image => Err(Cause::NoContainer),
        };
        bytes.map_err(|cause| Error::new(&self.name, cause))
    }

    pub(crate) fn writer(&self) -> Result<Writer, Error> {
        self.writer.clone().map_err(|cause| Error::new(&self.name, cause))
    }

    /// The one machine whose programs it can hold.
    pub(crate) fn dialect(&self) -> Option<Dialect> {
        match *self.writer.as_ref().ok()? {
            Writer::Text(dialect) => dialect,
            Writer::Tape(_) => Some(Dialect::Spectrum),
            Writer::Zx81Image => Some(Dialect::Zx81),
        }
    }

    pub(crate) fn suits(&self, dialect: Dialect) -> bool {
        self.dialect().is_none_or(|own| own == dialect)
    }

    /// Writes `listing`, which is `document`'s program or a new version of it. From one tape to
    /// another, the other files are kept.
    pub(crate) fn encode(
        &self,
        document: &Document,
        listing: &Listing,
        fits: impl FnOnce(&Listing) -> bool,
    ) -> Result<Vec<u8>, Error> {
        let writer = self.writer()?;
        if !self.suits(document.dialect()) {
            return Err(Error::new(&self.name, Cause::UnsuitableFormat(document.dialect())));
        }
        if document.is_text() && self.dialect().is_some() && !fits(listing) {
            return Err(Error::new(document.name(), Cause::no_room(listing)));
        }
        let bytes = match writer {
            Writer::Text(_) => Ok(text::write(listing).into_bytes()),
            Writer::Zx81Image => zx81::write(listing),
            Writer::Tape(write) => match document.on_tape() {
                Some((tape, file)) => tape.replacing(&file, listing),
                None => Tape::of_program(
                    &document.given_name().unwrap_or_else(|| name::on_tape(&self.name)),
                    listing,
                ),
            }
            .and_then(|tape| write(&tape)),
        };
        bytes.map_err(|error| Error::new(&self.name, error))
    }
}
