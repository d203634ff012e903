//! Numbers and literals to try, crowded round the places where rounding and form change.

use proptest::prelude::*;
use proptest::sample::select;
use zxbasic_number::Number;

fn mantissa() -> impl Strategy<Value = u32> {
    prop_oneof![
        4 => any::<u32>(),
        // Few bits, or a run of ones: exact results, ties, and carries that ripple.
        2 => (any::<u32>(), 0..32).prop_map(|(bits, low)| bits >> low << low),
        1 => (any::<u32>(), 0..32).prop_map(|(bits, high)| bits | u32::MAX >> high),
        2 => (select(&[0, 1 << 31]), -3..4).prop_map(|(edge, by): (u32, _)| edge.wrapping_add_signed(by)),
        1 => (select(&[0, 1 << 31]), 0..1_u32 << 17).prop_map(|(sign, low)| sign | low),
    ]
}

fn float(exponent: u8, mantissa: u32) -> Number {
    let [a, b, c, d] = mantissa.to_be_bytes();
    Number::from_bytes([exponent, a, b, c, d])
}

fn small() -> impl Strategy<Value = Number> {
    prop_oneof![-3..=3, -300..=300, -65535..=65535, 65530..=65535, -65535..=-65530, -32770..=-32766]
        .prop_map(|value| Number::small(value).unwrap())
}

/// Any number that BASIC's own arithmetic can make.
pub(crate) fn number() -> impl Strategy<Value = Number> {
    let exponent = prop_oneof![
        3 => 1..=255_u8, 4 => 120..=136_u8, 2 => 136..=162_u8, 1 => 144..=145_u8,
        1 => 1..=34_u8, 1 => 253..=255_u8, 1 => 63..=66_u8, 1 => 191..=193_u8,
    ];
    prop_oneof![
        30 => (exponent, mantissa()).prop_map(|(exponent, mantissa)| float(exponent, mantissa)),
        10 => small(),
        3 => small().prop_map(Number::to_float),
        // Near a multiple of 45 degrees, a power of ten, or a whole power of two under `EXP`.
        2 => near((-40..40).prop_map(|n| f64::from(n) * std::f64::consts::FRAC_PI_4)),
        2 => near((-38..38).prop_map(|n| 10_f64.powi(n))),
        1 => near((-131..131).prop_map(|n| f64::from(n) * std::f64::consts::LN_2)),
        // Where `INT -65536` goes wrong inside `EXP` and `SIN`, and where `LN` changes its range.
        1 => near(select(&[-45426.4, -45425.8, -411_778.0, -411_781.0, 0.8, 1.6])),
        1 => Just(Number::from_bytes([0, 0xFF, 0, 0, 0])),
    ]
}

fn near(values: impl Strategy<Value = f64>) -> impl Strategy<Value = Number> {
    (values, -30..30)
        .prop_map(|(value, by)| Number::from_f64(value * (1.0 + f64::from(by) * 2e-10)).unwrap())
}

/// Those, and the ill-formed integers that only `POKE` or a tape can make.
pub(crate) fn pattern() -> impl Strategy<Value = Number> {
    let byte = || prop_oneof![Just(0), Just(0xFF), any::<u8>()];
    prop_oneof![
        15 => number(),
        1 => [byte(), byte(), byte(), byte()].prop_map(|[a, b, c, d]| Number::from_bytes([0, a, b, c, d])),
    ]
}

pub(crate) fn pair() -> impl Strategy<Value = [Number; 2]> {
    let neighbours = (number(), -34..=34_i8, -2..=2, any::<bool>(), any::<bool>()).prop_map(
        |(left, shift, by, far, flip)| {
            let [exponent, mantissa @ ..] = left.to_float().to_bytes();
            let exponent = exponent.saturating_add_signed(if far { shift } else { shift / 20 });
            let mantissa = u32::from_be_bytes(mantissa).wrapping_add_signed(by);
            [left, float(exponent, mantissa ^ u32::from(flip) << 31)]
        },
    );
    prop_oneof![4 => [pattern(), pattern()], 3 => neighbours, 1 => [small(), small()]]
}

pub(crate) fn literal() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => r"[0-9]{1,12}(\.[0-9]{0,12})?([eE][-+]?[0-6]?[0-9])?",
        2 => r"\.0{0,42}[0-9]{1,9}",
        1 => r"[0-9]{30,42}",
        3 => r"[0-9.][0-9 .eE+\x10\x16\x18-]{0,8}",
    ]
}
