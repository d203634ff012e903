//! Writing a program in the format that a file's name asks for.

use std::fmt;

use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{Extra, Format, Tape, TooLong, p81, plus3dos, tap, tzx, wav, z80, zx81};

use crate::document::Origin;
use crate::{Cause, Document, Error, counted, name};

/// A file that is to be written: its name, and the format that this stands for.
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) name: String,
    writer: Result<Writer, Cause>,
    lay_out: Option<LayOut>,
}

/// Gives the RAM of a machine that has loaded a listing, if it has room. Where the listing came
/// from a snapshot, the machine starts with that memory.
pub type LayOut = fn(&Listing, Option<&[u8]>) -> Option<Vec<u8>>;

/// A format that can be written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Writer {
    /// A listing for this machine, or for any.
    Text(Option<Dialect>),
    Tape(TapeWriter),
    Zx81Image,
    Plus3Dos,
    Snapshot,
}

/// A format for tapes that can be written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TapeWriter {
    Tap,
    Tzx,
    Wav,
    P81,
}

impl TapeWriter {
    pub(crate) fn write(self, tape: &Tape) -> Result<Vec<u8>, Cause> {
        match self {
            Self::Tap => Ok(tap::write(tape)?),
            Self::Tzx => Ok(tzx::write(tape)?),
            Self::Wav => wav::write(tape).ok_or(Cause::PlaysTooLong),
            Self::P81 if tape.zx81_files().is_empty() => {
                Err(Cause::UnsuitableFormat(Dialect::Spectrum))
            }
            Self::P81 => Ok(p81::write(tape)),
        }
    }

    /// Whether it holds the files of any machine, and all else that a tape can have.
    pub(crate) fn holds_everything(self) -> bool {
        matches!(self, Self::Tzx | Self::Wav)
    }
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
    /// This many of something that a tape has besides its data.
    Extras(Extra, usize),
    /// This many of a container's other files.
    OtherFiles(usize),
    /// Where a snapshot's machine had stopped, and any memory that BASIC does not see.
    State,
    /// A recording's own sound, of which only the blocks are kept.
    Sound,
    /// All that this machine adds to the 48K, which is the one that a snapshot is of.
    Machine(Dialect),
}

/// What to say of it, after the name of the original.
impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match *self {
            Self::Layout => return f.write_str("its layout and comments could not be kept"),
            Self::Sound => return f.write_str("its sound is made afresh from its blocks"),
            Self::Machine(dialect) => format!(
                "the {}: the snapshot is a 48K, which stops at that machine's keywords; a tape will load on either",
                dialect.name()
            ),
            Self::Recordings(blocks) => counted(blocks, "block") + " of recorded sound",
            Self::Extras(extra, count) => counted(count, extra.name()),
            Self::OtherFiles(count) => counted(count, "other file"),
            Self::State => "where the machine had stopped, and any memory beyond 48K".into(),
        };
        write!(f, "left out {what}")
    }
}

impl Target {
    /// A file in the format of its name's extension.
    pub fn named(name: &str) -> Self {
        let extension = name::extension(name);
        let writer = match (Format::from_extension(&extension), extension.as_str()) {
            (Some(Format::Tap), _) => Ok(Writer::Tape(TapeWriter::Tap)),
            (Some(Format::Tzx), _) => Ok(Writer::Tape(TapeWriter::Tzx)),
            (Some(Format::Wav), _) => Ok(Writer::Tape(TapeWriter::Wav)),
            (Some(Format::P81), _) => Ok(Writer::Tape(TapeWriter::P81)),
            (Some(Format::Zx81), _) => Ok(Writer::Zx81Image),
            (Some(Format::Plus3Dos), _) => Ok(Writer::Plus3Dos),
            (Some(Format::Z80), _) => Ok(Writer::Snapshot),
            (Some(_), _) => Err(Cause::UnwritableFormat),
            (None, "b81") => Ok(Writer::Text(Some(Dialect::Zx81))),
            (None, "bas" | "basic" | "txt" | "zxb") => Ok(Writer::Text(None)),
            (None, _) => Err(Cause::UnknownFormat),
        };
        Self { name: name.to_owned(), writer, lay_out: None }
    }

    /// A listing, whatever its name.
    pub fn text(name: &str) -> Self {
        Self { name: name.to_owned(), writer: Ok(Writer::Text(None)), lay_out: None }
    }

    /// The same, with the means to be a snapshot, which is otherwise refused.
    pub fn with_machine(self, lay_out: LayOut) -> Self {
        Self { lay_out: Some(lay_out), ..self }
    }

    /// The same as a +3DOS file, whatever its name.
    pub(crate) fn as_plus3dos(&self) -> Self {
        Self { writer: Ok(Writer::Plus3Dos), ..self.clone() }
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
            Writer::Tape(writer) => writer.write(tape),
            _ => Err(Cause::NoContainer),
        };
        bytes.map_err(|cause| Error::new(&self.name, cause))
    }

    /// What a tape has that this format cannot hold, if it is one for tapes.
    pub fn losses(&self, tape: &Tape) -> Vec<Loss> {
        let unheld = tape.recordings()
            + match self.writer {
                Ok(Writer::Tape(TapeWriter::Tap)) => tape.zx81_files().len(),
                Ok(Writer::Tape(TapeWriter::P81)) => tape.blocks().len(),
                _ => return Vec::new(),
            };
        let recordings = (unheld > 0).then_some(Loss::Recordings(unheld));
        let extras = tape.extras().into_iter().map(|(extra, count)| Loss::Extras(extra, count));
        recordings.into_iter().chain(extras).collect()
    }

    /// What a document's file has that will not be written with its program.
    pub(crate) fn losses_of(&self, document: &Document) -> Vec<Loss> {
        let (dialect, mut losses) = (document.dialect(), self.losses_around(document));
        if matches!(self.writer, Ok(Writer::Snapshot)) && dialect != dialect.base() {
            losses.push(Loss::Machine(dialect));
        }
        losses
    }

    fn losses_around(&self, document: &Document) -> Vec<Loss> {
        let tape = match (&document.origin, &self.writer) {
            (Origin::Snapshot(_), Ok(Writer::Snapshot)) => return vec![Loss::State],
            (Origin::Tape { tape, .. } | Origin::Zx81(_, Some((tape, _))), _) => tape,
            _ => return Vec::new(),
        };
        match (&self.writer, tape.files().count() + tape.zx81_files().len() - 1) {
            (Ok(Writer::Tape(_)), _) | (_, 0) => self.losses(tape),
            (_, others) => vec![Loss::OtherFiles(others)],
        }
    }

    pub(crate) fn writer(&self) -> Result<Writer, Error> {
        self.writer.clone().map_err(|cause| Error::new(&self.name, cause))
    }

    /// The machine whose programs it usually holds, unless it is for any.
    pub(crate) fn dialect(&self) -> Option<Dialect> {
        match *self.writer.as_ref().ok()? {
            Writer::Text(dialect) => dialect,
            Writer::Zx81Image | Writer::Tape(TapeWriter::P81) => Some(Dialect::Zx81),
            Writer::Tape(TapeWriter::Wav) => None,
            Writer::Tape(_) | Writer::Plus3Dos | Writer::Snapshot => Some(Dialect::Spectrum),
        }
    }

    /// Whether it can hold a program for this machine.
    #[doc(hidden)]
    pub fn suits(&self, dialect: Dialect) -> bool {
        self.dialect().is_none_or(|own| own == dialect.base())
            || matches!((&self.writer, dialect), (Ok(Writer::Tape(TapeWriter::Tzx)), Dialect::Zx81))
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
        if document.is_text() && !matches!(writer, Writer::Text(None)) && !fits(listing) {
            return Err(Error::new(document.name(), Cause::no_room(listing)));
        }
        let bytes = match writer {
            Writer::Text(_) => Ok(text::write(listing).into_bytes()),
            Writer::Zx81Image => image(document, listing).map(|image| image.bytes().to_vec()),
            Writer::Plus3Dos => plus3dos::write(listing),
            Writer::Snapshot => Ok(z80::write(&self.ram(document, listing)?, listing.auto_start)),
            Writer::Tape(writer) => {
                let tape = self.tape(document, listing).map_err(Cause::from);
                let bytes = tape.and_then(|tape| writer.write(&tape));
                return bytes.map_err(|cause| Error::new(&self.name, cause));
            }
        };
        bytes.map_err(|error| Error::new(&self.name, error))
    }

    fn tape(&self, document: &Document, listing: &Listing) -> Result<Tape, TooLong> {
        let name = || document.given_name().unwrap_or_else(|| name::on_tape(&self.name));
        match (&document.origin, document.on_tape(), document.dialect()) {
            (_, Some((tape, file)), _) => tape.replacing(&file, listing),
            (Origin::Zx81(_, Some((tape, index))), ..) => {
                Ok(tape.replacing_zx81(*index, &image(document, listing)?))
            }
            (.., Dialect::Zx81) => {
                Ok(Tape::of_zx81(&name::for_zx81(&name()), &image(document, listing)?))
            }
            _ => Tape::of_program(&name(), listing),
        }
    }

    fn ram(&self, document: &Document, listing: &Listing) -> Result<Vec<u8>, Error> {
        let lay_out = self.lay_out.ok_or(Error::new(&self.name, Cause::UnwritableFormat))?;
        let no_room = || Error::new(document.name(), Cause::no_room(listing));
        lay_out(listing, document.memory()).ok_or_else(no_room)
    }
}

/// A ZX81 saves its screen and system variables too, which a listing alone would lose.
fn image(document: &Document, listing: &Listing) -> Result<zx81::Image, TooLong> {
    match &document.origin {
        Origin::Zx81(image, _) if image.listing() == *listing => Ok(image.clone()),
        Origin::Zx81(image, _) => image.with_listing(listing),
        _ => zx81::Image::of(listing),
    }
}
