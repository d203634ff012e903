//! The Chebyshev series behind `SIN`, `ATN`, `LN` and `EXP`.

use crate::float::Float;
use crate::{Error, Number};

/// A constant, from its five bytes written as one hexadecimal number.
pub(crate) const fn constant(bytes: u64) -> Number {
    let [_, _, _, bytes @ ..] = bytes.to_be_bytes();
    Number::from_bytes(bytes)
}

/// The coefficients, highest order first.
pub(crate) struct Series<const TERMS: usize>([Float; TERMS]);

pub(crate) const SIN: Series<6> = Series::new([
    0x64_E6000000,
    0x6C_1F0B0000,
    0x73_8F38EE00,
    0x79_1563BB23,
    0x7E_920DCDED,
    0x81_235D1BEA,
]);

pub(crate) const ATN: Series<12> = Series::new([
    0x60_B2000000,
    0x63_0E000000,
    0x65_E48D0000,
    0x68_39BC0000,
    0x6B_98FD0000,
    0x6E_00367500,
    0x70_DBE8B400,
    0x73_42C40000,
    0x76_B50936BE,
    0x79_36731B5D,
    0x7C_D8DE63BE,
    0x80_61A1B30C,
]);

pub(crate) const LN: Series<12> = Series::new([
    0x61_AC000000,
    0x64_09000000,
    0x66_DAA50000,
    0x69_30C50000,
    0x6C_90AA0000,
    0x6E_706F6100,
    0x71_CBDA9600,
    0x74_319FB400,
    0x77_A0FE5CFC,
    0x7A_1B43CA36,
    0x7D_A79C7E5E,
    0x80_6E238093,
]);

pub(crate) const EXP: Series<8> = Series::new([
    0x63_36000000,
    0x68_65660000,
    0x6D_78654000,
    0x72_6032C900,
    0x77_21F7AF24,
    0x7B_2FB0B014,
    0x7E_7EBB9458,
    0x81_3A7EF8CF,
]);

impl<const TERMS: usize> Series<TERMS> {
    const fn new(bytes: [u64; TERMS]) -> Self {
        let mut coefficients = [Float::ZERO; TERMS];
        let mut index = 0;
        while index < TERMS {
            coefficients[index] = constant(bytes[index]).unpack();
            index += 1;
        }
        Self(coefficients)
    }

    /// Clenshaw's recurrence, rounding at each step as the ROM does.
    pub(crate) fn at(&self, z: Number) -> Result<Number, Error> {
        let twice_z = z.plus(z)?;
        let [mut sum, mut previous, mut before_that] = [Number::ZERO; 3];
        for coefficient in self.0 {
            let next = sum.times(twice_z)?.minus(previous)?.plus(coefficient.pack()?)?;
            (sum, previous, before_that) = (next, sum, previous);
        }
        sum.minus(before_that)
    }
}
