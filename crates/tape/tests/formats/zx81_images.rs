use proptest::prelude::*;
use zxbasic_syntax::Dialect;
use zxbasic_tape::zx81;

use crate::samples::{any_listing, parts};

proptest! {
    #[test]
    fn a_program_survives_with_any_padding(
        listing in any_listing(Dialect::Zx81),
        padding in prop::collection::vec(any::<u8>(), 0..30),
    ) {
        let bytes = zx81::write(&listing).unwrap();
        let image = zx81::read(&[&bytes[..], &padding].concat()).unwrap();
        prop_assert_eq!(image.damage(), None);
        prop_assert_eq!(image.bytes(), bytes);
        prop_assert_eq!(parts(&image.listing()), parts(&listing));
    }

    #[test]
    fn an_image_cut_anywhere_says_where(
        listing in any_listing(Dialect::Zx81),
        cut in any::<prop::sample::Index>(),
    ) {
        let bytes = zx81::write(&listing).unwrap();
        let kept = cut.index(bytes.len());
        match zx81::read(&bytes[..kept]) {
            Ok(image) => {
                prop_assert_eq!(image.damage().unwrap().offset, kept);
                let salvaged = image.listing().program.to_bytes();
                prop_assert!(listing.program.to_bytes().starts_with(&salvaged));
            }
            Err(damage) => prop_assert_eq!(damage.offset, kept),
        }
    }
}
