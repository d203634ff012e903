//! The Chebyshev series behind `SIN`, `ATN`, `LN` and `EXP`.
//!
//! The ROM sums them in floats, and rounds three times for each term. Here they are summed in fixed
//! point, with the same roundings, which saves normalising after each.

mod term;

use std::hint::cold_path;

use self::term::{SPARE_BITS, Term};
use crate::float::{Float, shifted};
use crate::{Error, Number};

/// The argument of a series is in fixed point, and this is its 1.
pub(crate) const ONE: i64 = 1 << 32;

/// Nearer to 0, the last place of a product would be beyond the spare bits.
const NEAREST_ZERO: i64 = ONE >> 13;

/// How many bands the arguments from 0 to 1 are divided into, and likewise those from 0 to -1.
const BANDS: usize = 128;
const BAND: i64 = ONE / BANDS as i64;

/// A constant, from its five bytes written as one hexadecimal number.
pub(crate) const fn constant(bytes: u64) -> Number {
    let [_, _, _, bytes @ ..] = bytes.to_be_bytes();
    Number::from_bytes(bytes)
}

pub(crate) struct Series<const TERMS: usize> {
    /// Highest order first.
    coefficients: [Float; TERMS],
    /// By the argument's sign and band, the lowest that the top bit of each term's product can be.
    /// It is nearly always just that, so the next term need not wait while it is looked for.
    top_bits: [[[u8; TERMS]; BANDS + 1]; 2],
}

pub(crate) static SIN: Series<6> = Series::new([
    0x64_E6000000,
    0x6C_1F0B0000,
    0x73_8F38EE00,
    0x79_1563BB23,
    0x7E_920DCDED,
    0x81_235D1BEA,
]);

pub(crate) static ATN: Series<12> = Series::new([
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

pub(crate) static LN: Series<12> = Series::new([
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

pub(crate) static EXP: Series<8> = Series::new([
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
        let (mut top_bits, mut band) = ([[[0; TERMS]; BANDS + 1]; 2], 1);
        while band <= BANDS {
            // Each product grows as the argument leaves 0, so is least at the band's inner end.
            let z = band as i64 * BAND;
            top_bits[0][band] = lowest_top_bits(&coefficients, z);
            top_bits[1][band] = lowest_top_bits(&coefficients, -z);
            band += 1;
        }
        Self { coefficients, top_bits }
    }

    /// Its value at `2x - 1`. The mantissa of `x` need not be normalised.
    #[inline(always)]
    pub(crate) fn at_twice_less_one(&self, x: Float) -> Result<Float, Error> {
        let fixed = match x.exponent - 128 {
            places @ ..0 => Some(shifted(x.mantissa, -places)),
            places @ 0..16 => Some(x.mantissa << places),
            _ => None,
        };
        match fixed {
            Some(x @ 0..=ONE) => self.at(2 * x - ONE),
            _ => self.in_floats(Float::of_sum(x.mantissa, x.exponent).doubled().minus(Float::ONE)),
        }
    }

    /// Its value at `z`, which has at most 32 bits and is from -1 to 1, or a rounding past.
    #[inline(always)]
    pub(crate) fn at(&self, z: i64) -> Result<Float, Error> {
        match z {
            NEAREST_ZERO.. => Ok(self.in_fixed_point(z, 1)),
            _ if z <= -NEAREST_ZERO => Ok(self.in_fixed_point(-z, -1)),
            _ => self.in_floats(Float::of_sum(z, 128)),
        }
    }

    /// Clenshaw's recurrence, at `size` times `sign`.
    #[inline(always)]
    fn in_fixed_point(&self, size: i64, sign: i64) -> Float {
        let top_bits = &self.top_bits[usize::from(sign < 0)][(size as u64 / BAND as u64) as usize];
        // With 62 bits after the point.
        let twice_z = (size as u64) << 31;
        // The last three partial sums, the latest first, in the scale of the latest. Each has the
        // sign of its coefficient.
        let mut sums = [self.coefficients[0].mantissa << SPARE_BITS, 0, 0];
        let sign_of = |index: usize| self.coefficients[index].mantissa.signum();
        // Unrolled, so that each coefficient's sign and exponent are constants.
        macro_rules! terms {
            ($($index:literal)*) => {$(
                if let Some(&[before, coefficient]) = self.coefficients.get($index - 1..=$index) {
                    let growth = coefficient.exponent - before.exponent;
                    let last_size = (sums[0] * sign_of($index - 1)) as u64;
                    let term = Term {
                        product_size: high_half(last_size, twice_z >> (growth - 2)),
                        product_sign: sign * sign_of($index - 1),
                        previous: sums[1] >> growth,
                        previous_sign: sign_of(usize::saturating_sub($index, 2)),
                        coefficient: coefficient.mantissa,
                    };
                    sums = [term.sum(top_bits[$index]), sums[0] >> growth, term.previous];
                }
            )*};
        }
        const { assert!(TERMS <= 12) };
        terms!(1 2 3 4 5 6 7 8 9 10 11);

        let [sum, _, third] = sums;
        let exponent = self.coefficients[TERMS - 1].exponent;
        // The last sum and the result are positive, and mostly have this exponent.
        let mantissa = shifted(sum - third, SPARE_BITS);
        if sum >> (31 + SPARE_BITS) == 1 && mantissa >> 31 == 1 {
            return Float { mantissa, exponent };
        }
        cold_path();
        let places = i64::from(sum.ilog2()) - 31;
        Float::of_sum(shifted(sum - third, places), exponent + places - SPARE_BITS)
    }

    /// The ROM's own steps. They are for a `z` that is almost 0, and for one beyond 1.
    #[inline(always)]
    fn in_floats(&self, z: Float) -> Result<Float, Error> {
        Ok(sum_in_floats(&self.coefficients, z.pack()?)?.unpack())
    }
}

#[cold]
fn sum_in_floats(coefficients: &[Float], z: Number) -> Result<Number, Error> {
    let twice_z = z.plus(z)?;
    let [mut sum, mut previous, mut before_that] = [Number::ZERO; 3];
    for coefficient in coefficients {
        let next = sum.times(twice_z)?.minus(previous)?.plus(coefficient.pack()?)?;
        (sum, previous, before_that) = (next, sum, previous);
    }
    sum.minus(before_that)
}

/// Follows the recurrence at `z` without rounding, and allows for more than rounding could lose.
const fn lowest_top_bits<const TERMS: usize>(coefficients: &[Float; TERMS], z: i64) -> [u8; TERMS] {
    let mut top_bits = [0; TERMS];
    let (mut sum, mut previous, mut index) = (coefficients[0].mantissa << SPARE_BITS, 0, 1);
    while index < TERMS {
        let growth = coefficients[index].exponent - coefficients[index - 1].exponent;
        let product = ((sum as i128 * z as i128) >> (31 + growth)) as i64;
        top_bits[index] = (product.abs() - (product.abs() >> 20)).ilog2() as u8;
        let coefficient = coefficients[index].mantissa << SPARE_BITS;
        (sum, previous) = (product - (previous >> growth) + coefficient, sum >> growth);
        index += 1;
    }
    top_bits
}

#[inline(always)]
fn high_half(a: u64, b: u64) -> i64 {
    ((u128::from(a) * u128::from(b)) >> 64) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const TERMS: usize>(series: &Series<TERMS>) {
        // Both ends of every band, and points within it.
        let steps = (0..=ONE).step_by(BAND as usize / 16);
        let sizes = steps.flat_map(|step| [step, step - 2, step - step / 12_345 * 2]);
        for z in sizes.chain([NEAREST_ZERO, ONE + 2]).flat_map(|size| [size, -size]) {
            let expected = series.in_floats(Float::of_sum(z, 128)).and_then(Float::pack);
            assert_eq!(series.at(z).and_then(Float::pack), expected, "{TERMS} terms at {z}");
        }
    }

    #[test]
    fn fixed_point_gives_what_floats_do() {
        check(&SIN);
        check(&ATN);
        check(&LN);
        check(&EXP);
    }
}
