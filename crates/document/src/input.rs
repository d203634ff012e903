//! Telling what kind of file some bytes are, and reading them as that.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::{
    Archive, Disk, Format, Snapshot, Tape, csw, dsk, gzip, mdr, p81, plus3dos, pzx, scl, sna, szx,
    tap, trd, tzx, wav, z80, zip, zx81,
};

use crate::{Cause, Error, Foreign, Target, name};

/// A file, not yet decoded.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// What was found in a recording as it was read.
    heard: Option<Arc<Tape>>,
}

/// A file in one of the binary formats.
pub(crate) enum Binary {
    Tape(Tape),
    Archive(Archive),
    Disk(Disk),
    Snapshot(Snapshot),
    Zx81(zx81::Image),
}

impl Input {
    /// The size of the largest file that is read, unless it is a [recording](Self::read).
    pub const MOST_BYTES: usize = 16 << 20;

    /// A file of these bytes. Messages call it by `name`, whose extension is a hint of its kind.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        if bytes.len() > Self::MOST_BYTES {
            return Err(Error::new(name, Cause::TooBig));
        }
        Ok(Self::member(name.to_owned(), bytes))
    }

    /// The file that `source` gives, whose `size` may be known. A `.wav` is listened to as it comes,
    /// so it may be of any size; `progress` is told how much has been heard, and of how much.
    pub fn read(
        name: &str,
        mut source: impl Read,
        size: Option<u64>,
        progress: impl FnMut(Duration, Option<Duration>),
    ) -> io::Result<Result<Self, Error>> {
        const SIGNATURE: u64 = 16;
        let (mut bytes, most) = (Vec::new(), Self::MOST_BYTES as u64);
        source.by_ref().take(SIGNATURE).read_to_end(&mut bytes)?;
        let is_recording = Format::recognise(&bytes) == Some(Format::Wav);
        if !is_recording && size.is_some_and(|size| size > most) {
            return Ok(Err(Error::new(name, Cause::TooBig)));
        }
        source.by_ref().take(most + 1 - SIGNATURE).read_to_end(&mut bytes)?;
        if !is_recording {
            return Ok(Self::new(name, bytes));
        }
        let heard = Some(wav::listen(bytes.chain(source), size, progress)?.into());
        Ok(Ok(Self { name: name.to_owned(), bytes, heard }))
    }

    /// A file that came out of an archive, whose reader has kept to the limits.
    pub(crate) fn member(name: String, bytes: Vec<u8>) -> Self {
        Self { name, bytes, heard: None }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of it, or of a recording past [`MOST_BYTES`](Self::MOST_BYTES), its start.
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

    /// Whether it is the sound of a cassette, which may be worn anywhere and is never written back
    /// as it was.
    pub fn is_recording(&self) -> bool {
        matches!(self.format(), Some(Format::Wav | Format::Csw))
    }

    /// Its blocks, if it is a Spectrum tape, or a sound disk or archive of which one tape can hold
    /// everything.
    pub fn tape(&self) -> Option<Tape> {
        match self.binary(&mut 0) {
            Ok(Some(Binary::Tape(tape))) => Some(tape),
            Ok(Some(Binary::Disk(_) | Binary::Archive(_))) => self.contents().ok()?.only_tape(),
            _ => None,
        }
    }

    /// What its format's reader makes of it, or `None` if it is text. An archive takes what it
    /// unpacks from `room`.
    pub(crate) fn binary(&self, room: &mut usize) -> Result<Option<Binary>, Cause> {
        let Some(format) = self.format() else { return Ok(None) };
        Ok(Some(match format {
            Format::Tap => Binary::Tape(tap::read(&self.bytes)),
            Format::Tzx => Binary::Tape(tzx::read(&self.bytes)),
            Format::Pzx => Binary::Tape(pzx::read(&self.bytes)),
            Format::Csw => Binary::Tape(csw::read(&self.bytes)),
            Format::P81 => Binary::Tape(p81::read(&self.bytes)),
            Format::Wav if let Some(tape) = &self.heard => Binary::Tape(Tape::clone(tape)),
            Format::Wav => Binary::Tape(wav::read(&self.bytes)),
            Format::Sna => Binary::Snapshot(sna::read(&self.bytes)?),
            Format::Z80 => Binary::Snapshot(z80::read(&self.bytes)?),
            Format::Zx81 => Binary::Zx81(zx81::read(&self.bytes)?),
            Format::Szx => Binary::Snapshot(szx::read(&self.bytes)?),
            Format::Plus3Dos => {
                Binary::Disk(plus3dos::read(&self.bytes, &name::on_tape(&self.name)))
            }
            Format::Dsk => Binary::Disk(dsk::read(&self.bytes)),
            Format::Trd => Binary::Disk(trd::read(&self.bytes)),
            Format::Scl => Binary::Disk(scl::read(&self.bytes)),
            Format::Mdr => Binary::Disk(mdr::read(&self.bytes)),
            // A word processor's file is often a zip.
            Format::Zip if let Some(foreign) = self.foreign() => return Err(foreign.into()),
            Format::Zip => Binary::Archive(zip::read(&self.bytes, room)),
            Format::Gzip => Binary::Archive(self.gunzipped(room)),
            _ => return Err(text::ReadError::Binary.into()),
        }))
    }

    /// What it is, if it is of a kind that is known and is not read. The signs are short, so this
    /// is asked only of a file that gave no sound program.
    pub(crate) fn foreign(&self) -> Option<Foreign> {
        Foreign::of(&self.name, &self.bytes)
    }

    /// The convention that its extension asks for, unless its text names one.
    pub(crate) fn convention(&self) -> Option<text::Convention> {
        let is_named = || text::decode(&self.bytes).contains("escapes:");
        (name::extension(&self.name) == "b82" && !is_named()).then_some(text::Convention::EightyOne)
    }

    /// As for `gunzip`, `game.tap.gz` holds `game.tap`, whatever name is stored in it.
    fn gunzipped(&self, room: &mut usize) -> Archive {
        let (mut archive, stem) = (gzip::read(&self.bytes, room), name::stem(&self.name));
        for member in &mut archive.members {
            if name::has_extension(stem) || member.name.is_empty() {
                stem.clone_into(&mut member.name);
            }
        }
        archive
    }

    /// The machine that its extension asks for, if the usual one will not do.
    #[doc(hidden)]
    pub fn dialect(&self) -> Option<Dialect> {
        Target::named(&self.name).dialect().filter(|&dialect| dialect != Dialect::default())
    }
}
