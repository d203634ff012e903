//! Telling what kind of file some bytes are, and reading them as that.

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::{Format, Snapshot, Tape, sna, tap, tzx, z80, zx81};

use crate::{Cause, Error, Target, name};

/// A file, not yet decoded.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

/// A file in one of the binary formats.
pub(crate) enum Binary {
    Tape(Tape),
    Snapshot(Snapshot),
    Zx81(zx81::Image),
}

impl Input {
    /// The size of the largest file that is read.
    pub const MOST_BYTES: usize = 16 << 20;

    /// A file of these bytes. Messages call it by `name`, whose extension is a hint of its kind.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        if bytes.len() > Self::MOST_BYTES {
            return Err(Error::new(name, Cause::TooBig));
        }
        Ok(Self { name: name.to_owned(), bytes })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of it.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its binary format, or `None` to read it as text. The content decides; the extension speaks
    /// only for a file too damaged to show what it is.
    pub fn format(&self) -> Option<Format> {
        // A listing has a line; the first few bytes of a binary file could pass for text.
        let is_listing = || self.bytes.contains(&b' ') && text::is_text(&self.bytes);
        Format::recognise(&self.bytes).or_else(|| {
            Format::from_extension(&name::extension(&self.name)).filter(|_| !is_listing())
        })
    }

    /// Its blocks, if it is a Spectrum tape.
    pub fn tape(&self) -> Option<Tape> {
        match self.binary() {
            Ok(Some(Binary::Tape(tape))) => Some(tape),
            _ => None,
        }
    }

    /// What its format's reader makes of it, or `None` if it is text.
    pub(crate) fn binary(&self) -> Result<Option<Binary>, Cause> {
        let Some(format) = self.format() else { return Ok(None) };
        Ok(Some(match format {
            Format::Tap => Binary::Tape(tap::read(&self.bytes)),
            Format::Tzx => Binary::Tape(tzx::read(&self.bytes)),
            Format::Sna => Binary::Snapshot(sna::read(&self.bytes)?),
            Format::Z80 => Binary::Snapshot(z80::read(&self.bytes)?),
            Format::Zx81 => Binary::Zx81(zx81::read(&self.bytes)?),
            _ => return Err(text::ReadError::Binary.into()),
        }))
    }

    /// The convention that its extension asks for, unless its text names one.
    pub(crate) fn convention(&self) -> Option<text::Convention> {
        let is_named = || text::decode(&self.bytes).contains("escapes:");
        (name::extension(&self.name) == "b82" && !is_named()).then_some(text::Convention::EightyOne)
    }

    /// The machine that its extension asks for, if the usual one will not do.
    pub(crate) fn dialect(&self) -> Option<Dialect> {
        Target::named(&self.name).dialect().filter(|&dialect| dialect != Dialect::default())
    }
}
