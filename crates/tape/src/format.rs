//! Telling the formats apart.

use std::fmt;

use crate::{sna, tap, tzx, z80, zx81};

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
}

impl Format {
    /// The format that a file evidently has, whatever its name. A damaged file may show none.
    pub fn recognise(bytes: &[u8]) -> Option<Self> {
        // The surest signs first.
        [Self::Tzx, Self::Tap, Self::Sna, Self::Zx81, Self::Z80]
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
            _ => None,
        }
    }

    fn is_evident(self, bytes: &[u8]) -> bool {
        match self {
            Self::Tap => tap::is_evident(bytes),
            Self::Tzx => tzx::is_evident(bytes),
            Self::Sna => sna::is_evident(bytes),
            Self::Z80 => z80::is_evident(bytes),
            Self::Zx81 => zx81::is_evident(bytes),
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
        })
    }
}
