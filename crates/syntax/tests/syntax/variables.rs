//! The variables area reads back and lays out unchanged.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::variables::{self, Kind, NUMBER_SIZE};

#[test]
fn each_kind_is_read_up_to_damage() {
    let one = [0, 0, 1, 0, 0];
    let area = [
        &[0xA1, b'b', b'2' | 0x80][..],
        &one,
        &[0xE9],
        &one.repeat(3),
        &[10, 0, 2],
        b"\x53\x02\x00hi",
        b"\xC3\x05\x00\x01\x02\x00ab",
        b"\x82\x01\x00\x00",
        b"\x53\xFF\x00cut",
    ]
    .concat();
    let found: Vec<_> = variables::split(Dialect::Spectrum, &area)
        .map(|(_, variable)| variable.map(|it| (it.kind, it.name, it.bounds)))
        .collect();
    let named = |kind, name: &str, bounds: &[u16]| Some((kind, name.into(), bounds.to_vec()));
    assert_eq!(
        found,
        [
            named(Kind::Number, "ab2", &[]),
            named(Kind::Loop, "i", &[]),
            named(Kind::String, "s", &[]),
            named(Kind::CharacterArray, "c", &[2]),
            None,
            None
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 3000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_lay_out_unchanged(
        // Small bytes make lengths and counts of dimensions that fit.
        area in prop::collection::vec(prop_oneof![Just(0), 0_u8..9, 64_u8..], 0..60),
        dialect in prop::sample::select(Dialect::ALL),
    ) {
        let mut again = Vec::new();
        for (bytes, variable) in variables::split(dialect, &area) {
            let Some(variable) = variable else {
                again.extend(bytes);
                continue;
            };
            prop_assert_eq!(variable.header().size() + variable.body.len(), bytes.len());
            again.extend(variable.to_bytes(dialect).unwrap());
            if let Some(control) = variable.control() {
                again.truncate(again.len() - variable.body.len() + NUMBER_SIZE);
                control.write(dialect, &mut again);
            }
        }
        prop_assert_eq!(again, area);
    }
}
