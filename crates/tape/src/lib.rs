//! ZX Spectrum tapes and snapshots, as bytes in and bytes out.
