//! A Spectrum's screen, as a file.

/// Where the screen is in a Spectrum's memory, and how long.
pub(crate) const SCREEN: (u16, usize) = (16384, 6912);
