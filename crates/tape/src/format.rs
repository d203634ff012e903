//! Telling the formats apart.

use std::fmt;

use crate::{csw, dsk, gzip, mdr, p81, plus3dos, pzx, scl, sna, szx, tap, trd, tzx, wav};
use crate::{z80, zip, zx81};

/// A format that this crate reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// See [`tap`].
    Tap,
    /// See [`tzx`].
    Tzx,
    /// See [`sna`].
    Sna,
    /// See [`z80`].
    Z80,
    /// See [`zx81`].
    Zx81,
    /// See [`szx`].
    Szx,
    /// See [`plus3dos`].
    Plus3Dos,
    /// See [`dsk`].
    Dsk,
    /// See [`trd`].
    Trd,
    /// See [`scl`].
    Scl,
    /// See [`mdr`].
    Mdr,
    /// See [`zip`].
    Zip,
    /// See [`gzip`].
    Gzip,
    /// See [`pzx`].
    Pzx,
    /// See [`csw`].
    Csw,
    /// See [`wav`].
    Wav,
    /// See [`p81`].
    P81,
}

impl Format {
    /// The format that a file evidently has, whatever its name. A damaged file may show none.
    pub fn recognise(bytes: &[u8]) -> Option<Self> {
        // The surest signs first.
        [
            Self::Zip,
            Self::Gzip,
            Self::Szx,
            Self::Plus3Dos,
            Self::Dsk,
            Self::Tzx,
            Self::Pzx,
            Self::Csw,
            Self::Wav,
            Self::Scl,
            Self::Trd,
            Self::Mdr,
            Self::Tap,
            Self::Sna,
            Self::Zx81,
            Self::P81,
            Self::Z80,
        ]
        .into_iter()
        .find(|format| format.is_evident(bytes))
    }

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

    fn is_evident(self, bytes: &[u8]) -> bool {
        match self {
            Self::Tap => tap::is_evident(bytes),
            Self::Tzx => tzx::is_evident(bytes),
            Self::Sna => sna::is_evident(bytes),
            Self::Z80 => z80::is_evident(bytes),
            Self::Zx81 => zx81::is_evident(bytes),
            Self::Szx => szx::is_evident(bytes),
            Self::Plus3Dos => plus3dos::is_evident(bytes),
            Self::Dsk => dsk::is_evident(bytes),
            Self::Trd => trd::is_evident(bytes),
            Self::Scl => scl::is_evident(bytes),
            Self::Mdr => mdr::is_evident(bytes),
            Self::Zip => zip::is_evident(bytes),
            Self::Gzip => gzip::is_evident(bytes),
            Self::Pzx => pzx::is_evident(bytes),
            Self::Csw => csw::is_evident(bytes),
            Self::Wav => wav::is_evident(bytes),
            Self::P81 => p81::is_evident(bytes),
        }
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
