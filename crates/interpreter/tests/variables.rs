//! Whatever a `POKE` or a tape puts in the variables area comes out as it went in.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_syntax::{Listing, Program};

/// Any first byte, then a length and a count of bounds that are small enough to make sense at times.
fn piece() -> impl Strategy<Value = Vec<u8>> {
    (any::<u8>(), 0..3_u8, vec(any::<u8>(), 0..20)).prop_map(|(first, bounds, body)| {
        [&[first, body.len() as u8 + 1, 0, bounds], &body[..]].concat()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_read_back_and_lay_out_unchanged(
        dialect in select(Dialect::ALL),
        pieces in vec(piece(), 0..8),
    ) {
        let mut listing = Listing::from(Program::new(dialect));
        listing.variables = pieces.concat();
        let mut machine = Machine::new(dialect, Keyboard::Scripted);
        machine.load(&listing).unwrap();
        prop_assert_eq!(machine.listing().variables, listing.variables);
    }
}
