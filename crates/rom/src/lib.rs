//! The 48K ZX Spectrum's ROM, as data: the font, `PEEK` below 16384, and what machine code calls.
//!
//! The ROM is © 1982 Sinclair Research Ltd. Amstrad have kindly given their permission for the
//! redistribution of their copyrighted material but retain that copyright.

#![no_std]

/// The 16K image, unmodified.
pub static ROM: [u8; 16384] = *include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    #[test]
    fn is_the_stock_image() {
        let digest = sha1_smol::Sha1::from(super::ROM).digest().to_string();
        assert_eq!(digest, "5ea7c2b824672e914525d1d5c419d71b84a426a2");
    }
}
