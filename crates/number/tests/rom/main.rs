//! Seeded comparisons with the ROM's calculator.
//!
//! The long run is `cargo test --release -p zxbasic-number -- --ignored`.

mod values;

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use zxbasic_number::{Error, LiteralError, Number};
use zxbasic_oracle::{Bytes, Calculator, Operation};

type Answer = Result<Number, Error>;
type Operator = fn(Number, Number) -> Answer;
type Function = fn(Number) -> Answer;

const OPERATORS: &[(Operation, Operator)] = &[
    (Operation::Add, Number::plus),
    (Operation::Subtract, Number::minus),
    (Operation::Multiply, Number::times),
    (Operation::Divide, Number::divided_by),
    (Operation::Power, Number::power),
    (Operation::Equal, |a, b| Ok(a.equals(b)?.into())),
    (Operation::NotEqual, |a, b| Ok((!a.equals(b)?).into())),
    (Operation::Greater, |a, b| Ok(a.exceeds(b)?.into())),
    (Operation::Less, |a, b| Ok(b.exceeds(a)?.into())),
    (Operation::LessOrEqual, |a, b| Ok((!a.exceeds(b)?).into())),
    (Operation::GreaterOrEqual, |a, b| Ok((!b.exceeds(a)?).into())),
];

const FUNCTIONS: &[(Operation, Function)] = &[
    (Operation::Sin, Number::sin),
    (Operation::Cos, Number::cos),
    (Operation::Tan, Number::tan),
    (Operation::Asn, Number::asn),
    (Operation::Acs, Number::acs),
    (Operation::Atn, Number::atn),
    (Operation::Ln, Number::ln),
    (Operation::Exp, Number::exp),
    (Operation::Sqr, Number::sqr),
    (Operation::Int, Number::int),
    (Operation::Negate, |x| Ok(x.negated())),
    (Operation::Abs, |x| Ok(x.abs())),
    (Operation::Sgn, |x| Ok(x.sgn())),
    (Operation::Truncate, |x| Ok(x.truncated())),
    (Operation::ToFloat, |x| Ok(x.to_float())),
    (Operation::Not, |x| Ok(x.is_zero().into())),
    (Operation::IsNegative, |x| Ok(x.is_negative().into())),
    (Operation::IsPositive, |x| Ok(x.is_positive().into())),
];

/// Checks `property` on `cases` values, the same ones every time.
fn check<S: Strategy>(
    name: &str,
    cases: u32,
    values: S,
    property: impl Fn(&mut Calculator, S::Value) -> Result<(), TestCaseError>,
) {
    let rng_seed = RngSeed::Fixed(1982);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let rom = RefCell::new(Calculator::default());
    let result =
        TestRunner::new(config).run(&values, |value| property(&mut rom.borrow_mut(), value));
    result.unwrap_or_else(|failure| panic!("{name}: {failure}"));
}

fn as_the_rom_gives(answer: Answer) -> Result<Bytes, char> {
    answer.map(Number::to_bytes).map_err(|error| match error {
        Error::NumberTooBig => '6',
        Error::InvalidArgument => 'A',
        Error::IntegerOutOfRange => 'B',
    })
}

/// The ROM's `>0` hands back a zero as it found it, even with junk in its fifth byte.
fn tidy_truth(operation: Operation, mut bytes: Bytes) -> Bytes {
    if matches!(operation, Operation::Greater | Operation::Less | Operation::IsPositive) {
        bytes[4] = 0;
    }
    bytes
}

fn check_operators(cases: u32) {
    for &(operation, ours) in OPERATORS {
        check(&format!("{operation:?}"), cases, values::pair(), |rom, [a, b]| {
            let expected = rom.calculate(operation, &[a.to_bytes(), b.to_bytes()]);
            let expected = expected.map(|bytes| tidy_truth(operation, bytes));
            prop_assert_eq!(as_the_rom_gives(ours(a, b)), expected);
            Ok(())
        });
    }
}

fn check_functions(cases: u32) {
    for &(operation, ours) in FUNCTIONS {
        check(&format!("{operation:?}"), cases, values::pattern(), |rom, x| {
            let expected = rom.calculate(operation, &[x.to_bytes()]);
            let expected = expected.map(|bytes| tidy_truth(operation, bytes));
            prop_assert_eq!(as_the_rom_gives(ours(x)), expected);
            Ok(())
        });
    }
    check("rounding", cases, values::pattern(), |rom, x| {
        let expected = rom.round(x.to_bytes());
        prop_assert_eq!(x.rounded(), expected);
        let unsigned = expected.and_then(|(magnitude, negative)| (!negative).then_some(magnitude));
        prop_assert_eq!(x.to_u16().ok(), unsigned);
        Ok(())
    });
}

fn check_printing(cases: u32) {
    check("printing", cases, values::pattern(), |rom, x| {
        let digits = x.digits();
        let expected = rom.print(x.to_bytes()).unwrap();
        prop_assert_eq!(digits.as_bytes(), expected.text);
        prop_assert_eq!(digits.stray().map(Number::to_bytes), expected.stray);
        Ok(())
    });
}

fn check_literals(cases: u32) {
    const BIN: u8 = 196;
    let decimal = values::literal().prop_map(String::into_bytes);
    let binary = "[01 ]{0,26}2?".prop_map(|digits| [&[BIN], digits.as_bytes()].concat());
    check("literals", cases, prop_oneof![9 => decimal, 1 => binary], |rom, text| {
        let (start, ours) = match text.strip_prefix(&[BIN]) {
            Some(digits) => (1, Number::parse_binary(digits)),
            None => (0, Number::parse(&text)),
        };
        match (ours, rom.literal(&text)) {
            (Ok((number, length)), Ok((bytes, read))) => {
                prop_assert_eq!(number.to_bytes(), bytes);
                // The ROM has also read any spaces and colour codes that follow.
                let end = start + length;
                prop_assert!(end == read || end < read && text[end] <= b' ');
            }
            (Err(LiteralError::Malformed), Err('C')) | (Err(LiteralError::TooBig), Err('6')) => {}
            (ours, expected) => prop_assert!(false, "{ours:?}, but the ROM gives {expected:?}"),
        }
        Ok(())
    });
}

#[test]
fn operators() {
    check_operators(600);
}

#[test]
fn functions() {
    check_functions(150);
}

#[test]
fn printing() {
    check_printing(800);
}

#[test]
fn literals() {
    check_literals(500);
}

#[test]
fn random_numbers() {
    let mut rom = Calculator::default();
    // The seed before 0 is the only one to give a small integer.
    let before_zero = (0..=u16::MAX).find(|&seed| Number::random(seed).0 == 0);
    for seed in (0..=u16::MAX).step_by(255).chain(before_zero) {
        let (next, number) = Number::random(seed);
        assert_eq!(Ok((next, number.to_bytes())), rom.random(seed));
    }
}

#[test]
fn conversions_lose_nothing() {
    let bytes = prop_oneof![any::<Bytes>(), values::pattern().prop_map(Number::to_bytes)];
    check("conversions", 2000, bytes, |_, bytes| {
        let number = Number::from_bytes(bytes);
        prop_assert_eq!(number.to_bytes(), bytes);
        prop_assert_eq!(
            Number::from_f64(number.to_f64()).map(Number::to_float),
            Some(number.to_float())
        );
        Ok(())
    });
    assert_eq!(Number::from_f64(-std::f64::consts::PI), Some(Number::PI.negated()));
    assert_eq!([f64::NAN, f64::INFINITY, 2e38].map(Number::from_f64), [None; 3]);
}

#[test]
#[ignore = "takes many minutes"]
fn long_run_of_operators() {
    check_operators(1_000_000);
}

#[test]
#[ignore = "takes many minutes"]
fn long_run_of_functions() {
    check_functions(100_000);
    check_printing(100_000);
    check_literals(100_000);
}
