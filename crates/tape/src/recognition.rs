//! Telling the formats apart by their bytes.

use crate::{Format, z80, zip, zx81};
use crate::{csw, dsk, gzip, mdr, p81, plus3dos, pzx, scl, sna, szx, tap, trd, tzx, wav};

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
