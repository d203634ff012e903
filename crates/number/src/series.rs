//! The Chebyshev series behind `SIN`, `ATN`, `LN` and `EXP`.

use std::hint::cold_path;

use crate::float::{Float, shifted};
use crate::{Error, Number};

/// A mantissa: rounding can take the argument of a series a little past 1.
const JUST_OVER_ONE: i64 = (1 << 31) + 256;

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
    #[inline(always)]
    pub(crate) fn at(&self, z: Float) -> Result<Float, Error> {
        if (z.exponent, z.mantissa.abs()) > (129, JUST_OVER_ONE) {
            return Ok(self.far_from_zero(z.pack()?)?.unpack());
        }
        let twice_z = z.doubled();
        // The last three partial sums, the latest first.
        let mut sums = [self.0[0], Float::ZERO, Float::ZERO];
        // Unrolled, so that each coefficient's sign and exponent are constants.
        macro_rules! terms {
            ($($index:literal)*) => {$(
                if let Some(&coefficient) = self.0.get($index) {
                    sums = [step(sums[0].times(twice_z), sums[1], coefficient), sums[0], sums[1]];
                }
            )*};
        }
        const { assert!(TERMS <= 12) };
        terms!(1 2 3 4 5 6 7 8 9 10 11);
        Ok(sums[0].minus(sums[2]))
    }

    /// The same steps with every check. Only the fault in `INT -65536` leads here.
    #[cold]
    fn far_from_zero(&self, z: Number) -> Result<Number, Error> {
        let twice_z = z.plus(z)?;
        let [mut sum, mut previous, mut before_that] = [Number::ZERO; 3];
        for coefficient in self.0 {
            let next = sum.times(twice_z)?.minus(previous)?.plus(coefficient.pack()?)?;
            (sum, previous, before_that) = (next, sum, previous);
        }
        sum.minus(before_that)
    }
}

/// `product - previous + coefficient`, rounded as two additions are.
///
/// Each coefficient is over five times the one before, so from -1 to 1 it outweighs the rest. The
/// difference then needs no normalising, and the result needs at most a shift of one place.
#[inline(always)]
fn step(product: Float, previous: Float, coefficient: Float) -> Float {
    // Branches, unlike conditional moves, let the processor start on the next term.
    let (mut difference, exponent) = if product.exponent >= previous.exponent {
        let aligned = shifted(-previous.mantissa, product.exponent - previous.exponent);
        (product.mantissa + aligned, product.exponent)
    } else {
        cold_path();
        product.aligned_sum(previous.negated())
    };
    if difference.unsigned_abs() >> 32 != 0 {
        cold_path();
        difference = shifted(difference, 1) << 1;
    }

    // As `shifted`, arranged so that less of the work waits for the difference.
    let places = (coefficient.exponent - exponent).min(62);
    let sum = coefficient.mantissa + ((difference + (1 << places >> 1)) >> places);
    let sign = coefficient.mantissa.signum();
    let (magnitude, change) = match sum * sign {
        magnitude @ ..0x8000_0000 => (magnitude << 1, -1),
        magnitude @ ..0x1_0000_0000 => (magnitude, 0),
        _ => (shifted(sum, 1) * sign, 1),
    };
    debug_assert_eq!(magnitude >> 31, 1);
    Float { mantissa: i64::from(magnitude as u32) * sign, exponent: coefficient.exponent + change }
}
