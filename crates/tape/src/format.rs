//! The formats, and their names.

use std::fmt;

/// A format that this crate reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// See [`tap`](crate::tap).
    Tap,
    /// See [`tzx`](crate::tzx).
    Tzx,
    /// See [`sna`](crate::sna).
    Sna,
    /// See [`z80`](crate::z80).
    Z80,
    /// See [`zx81`](crate::zx81).
    Zx81,
    /// See [`szx`](crate::szx).
    Szx,
    /// See [`plus3dos`](crate::plus3dos).
    Plus3Dos,
    /// See [`dsk`](crate::dsk).
    Dsk,
    /// See [`trd`](crate::trd).
    Trd,
    /// See [`scl`](crate::scl).
    Scl,
    /// See [`mdr`](crate::mdr).
    Mdr,
    /// See [`zip`](crate::zip).
    Zip,
    /// See [`gzip`](crate::gzip).
    Gzip,
    /// See [`pzx`](crate::pzx).
    Pzx,
    /// See [`csw`](crate::csw).
    Csw,
    /// See [`wav`](crate::wav).
    Wav,
    /// See [`p81`](crate::p81).
    P81,
}

impl Format {
    /// The format that a file's extension, in any case and without its dot, stands for.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "tap" => Some(Self::Tap),
            "tzx" => Some(Self::Tzx),
            "sna" => Some(Self::Sna),
            "z80" => Some(Self::Z80),
            "p" | "81" => Some(Self::Zx81),
            "szx" => Some(Self::Szx),
            "p3d" => Some(Self::Plus3Dos),
            "dsk" => Some(Self::Dsk),
            "trd" => Some(Self::Trd),
            "scl" => Some(Self::Scl),
            "mdr" => Some(Self::Mdr),
            "zip" => Some(Self::Zip),
            "gz" => Some(Self::Gzip),
            "pzx" => Some(Self::Pzx),
            "csw" => Some(Self::Csw),
            "wav" => Some(Self::Wav),
            "p81" => Some(Self::P81),
            _ => None,
        }
    }

    /// Whether it is for disks or archives, whose files are found by name.
    pub fn has_directory(self) -> bool {
        use Format::{Dsk, Gzip, Mdr, Plus3Dos, Scl, Trd, Zip};
        matches!(self, Plus3Dos | Dsk | Trd | Scl | Mdr | Zip | Gzip)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tap => ".tap",
            Self::Tzx => ".tzx",
            Self::Sna => ".sna",
            Self::Z80 => ".z80",
            Self::Zx81 => ".p",
            Self::Szx => ".szx",
            Self::Plus3Dos => "+3DOS",
            Self::Dsk => ".dsk",
            Self::Trd => ".trd",
            Self::Scl => ".scl",
            Self::Mdr => ".mdr",
            Self::Zip => ".zip",
            Self::Gzip => ".gz",
            Self::Pzx => ".pzx",
            Self::Csw => ".csw",
            Self::Wav => ".wav",
            Self::P81 => ".p81",
        })
    }
}
