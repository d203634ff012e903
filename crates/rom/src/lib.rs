//! The ZX Spectrum's ROMs, as data: the font, `PEEK` below 16384, and what machine code calls.
//!
//! They are © 1982 and 1986 Sinclair Research Ltd. Amstrad have kindly given their permission for the
//! redistribution of their copyrighted material but retain that copyright.

#![no_std]

/// The 48K's image, unmodified.
pub static ROM: [u8; 16384] = *include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
/// The 128's first ROM, which has its editor and its own commands.
pub static EDITOR_ROM_128: [u8; 16384] = *include_bytes!(concat!(env!("OUT_DIR"), "/128-0.rom"));
/// The 128's second ROM, which is the 48K's with a few changes.
pub static BASIC_ROM_128: [u8; 16384] = *include_bytes!(concat!(env!("OUT_DIR"), "/128-1.rom"));

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    #[test]
    fn is_the_stock_image() {
        let digest = sha1_smol::Sha1::from(super::ROM).digest().to_string();
        assert_eq!(digest, "5ea7c2b824672e914525d1d5c419d71b84a426a2");
    }

    #[test]
    fn the_128s_are_the_stock_images() {
        let digest = |rom| sha1_smol::Sha1::from(rom).digest().to_string();
        assert_eq!(digest(super::EDITOR_ROM_128), "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");
        assert_eq!(digest(super::BASIC_ROM_128), "80080644289ed93d71a1103992a154cc9802b2fa");
    }
}
