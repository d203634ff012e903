//! Getting a file's bytes, and telling what kind of file it is.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::{Format, Tape, tap, tzx};

use crate::built_in;
use crate::failure::Failure;

/// The size of the largest file that is read.
const MOST_BYTES: u64 = 16 << 20;

/// A file, not yet decoded.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// In lower case, without the dot.
    extension: String,
}

impl Input {
    /// Reads what the user named: a file, else a built-in program, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Self::read_from(io::stdin().lock(), "<stdin>".to_owned(), String::new());
        }
        let is_bare_name = path.extension().is_none() && path.components().count() == 1;
        if !is_bare_name || path.is_file() {
            return Self::read_file(path);
        }
        match path.to_str().and_then(Self::built_in) {
            Some(input) => Ok(input),
            None => Self::read_file(path).map_err(|failure| {
                let names = built_in::names().join(", ");
                failure.with_help(format_args!(
                    "the built-in programs are {names}; `zxbasic --help` lists the commands"
                ))
            }),
        }
    }

    pub(crate) fn read_file(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::of_io(&name, &error))?;
        if file.metadata().is_ok_and(|about| about.len() > MOST_BYTES) {
            return Err(too_big(&name));
        }
        Self::read_from(file, name, extension_of(path))
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let bytes = built_in::find(name)?.into();
        Some(Self { name: name.to_owned(), bytes, extension: String::new() })
    }

    fn read_from(source: impl Read, name: String, extension: String) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        match source.take(MOST_BYTES + 1).read_to_end(&mut bytes) {
            Err(error) => Err(Failure::of_io(name, &error)),
            Ok(length) if length as u64 > MOST_BYTES => Err(too_big(&name)),
            Ok(_) => Ok(Self { name, bytes, extension }),
        }
    }

    /// Its binary format, or `None` to read it as text. The content decides; the extension speaks
    /// only for a file too damaged to show what it is.
    pub(crate) fn format(&self) -> Option<Format> {
        // A listing has a line; the first few bytes of a binary file could pass for text.
        let is_listing = || self.bytes.contains(&b' ') && text::is_text(&self.bytes);
        Format::recognise(&self.bytes)
            .or_else(|| Format::from_extension(&self.extension).filter(|_| !is_listing()))
    }

    /// Its blocks, if it is a Spectrum tape.
    pub(crate) fn tape(&self) -> Option<Tape> {
        match self.format()? {
            Format::Tap => Some(tap::read(&self.bytes)),
            Format::Tzx => Some(tzx::read(&self.bytes)),
            _ => None,
        }
    }

    /// The machine that its extension suggests.
    pub(crate) fn dialect(&self) -> Dialect {
        dialect_for(&self.extension)
    }
}

/// A path's extension, in lower case and without the dot.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The machine that files with this extension are for.
pub(crate) fn dialect_for(extension: &str) -> Dialect {
    match extension {
        "p" | "81" | "b81" => Dialect::Zx81,
        _ => Dialect::Spectrum,
    }
}

fn too_big(name: &str) -> Failure {
    Failure::about(name, format_args!("too big: the limit is {} MB", MOST_BYTES >> 20))
}
