//! Floating-point arithmetic on unpacked values, with the ROM's rounding.

use crate::{Division, Error, Number};

/// The value `mantissa × 2^(exponent - 160)`.
///
/// The mantissa's magnitude has exactly 32 bits, or both fields are 0. The exponent of a result may
/// be out of range until [`Float::pack`] deals with it.
#[derive(Clone, Copy)]
pub(crate) struct Float {
    pub(crate) mantissa: i64,
    pub(crate) exponent: i64,
}

impl Float {
    pub(crate) const ZERO: Self = Self { mantissa: 0, exponent: 0 };
    pub(crate) const HALF: Self = Self { mantissa: 1 << 31, exponent: 128 };
    pub(crate) const ONE: Self = Self::HALF.doubled();
    /// The exponent at which the mantissa is the value.
    pub(crate) const WHOLE_EXPONENT: i64 = 160;

    /// `value` must have at most 32 bits.
    #[inline(always)]
    pub(crate) const fn from_integer(value: i64) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let shift = 31 - value.unsigned_abs().ilog2();
        Self { mantissa: value << shift, exponent: Self::WHOLE_EXPONENT - shift as i64 }
    }

    #[inline(always)]
    pub(crate) const fn negated(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }

    #[inline(always)]
    pub(crate) const fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// The same as adding it to itself.
    #[inline(always)]
    pub(crate) const fn doubled(self) -> Self {
        Self { exponent: self.exponent + (self.mantissa != 0) as i64, ..self }
    }

    /// The sum at the larger exponent, not normalised.
    ///
    /// The smaller operand is rounded, halves upwards, before it is added. So subtraction is not
    /// antisymmetric: `PRINT 1/2=.5, .5=1/2` gives 0 and 1.
    #[inline(always)]
    pub(crate) fn aligned_sum(self, other: Self) -> (i64, i64) {
        let (larger, smaller) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let aligned = shifted(smaller.mantissa, larger.exponent - smaller.exponent);
        (larger.mantissa + aligned, larger.exponent)
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        let (sum, exponent) = self.aligned_sum(other);
        Self::of_sum(sum, exponent)
    }

    /// Normalises a sum of at most 33 bits.
    #[inline(always)]
    pub(crate) fn of_sum(sum: i64, exponent: i64) -> Self {
        if sum == 0 {
            return Self::ZERO;
        }
        // Widen to 33 bits and round: only a sum that carried has a bit to lose.
        let shift = 32 - sum.unsigned_abs().ilog2();
        Self { mantissa: halve(sum << shift), exponent: exponent + 1 - i64::from(shift) }
    }

    #[inline(always)]
    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        if self.mantissa == 0 || other.mantissa == 0 {
            Self::ZERO
        } else {
            self.times_nonzero(other)
        }
    }

    /// The same, when neither is zero.
    #[inline(always)]
    pub(crate) fn times_nonzero(self, other: Self) -> Self {
        let sign = self.mantissa ^ other.mantissa;
        // The magnitude takes all 64 bits.
        let product = with_sign(self.mantissa.wrapping_mul(other.mantissa), sign) as u64;
        let top_bit = (product >> 63) as i64;
        let exponent = self.exponent + other.exponent - 129 + top_bit;
        Self::of_product((product >> 30) as i64 >> top_bit, exponent, sign)
    }

    /// The same for a small integer, which need not be made a float first.
    #[inline(always)]
    pub(crate) fn times_integer(self, factor: i64) -> Self {
        let product = self.mantissa * factor;
        let magnitude = product.unsigned_abs();
        let Some(top) = magnitude.checked_ilog2() else { return Self::ZERO };
        let bits = magnitude << (63 - top) >> 31;
        Self::of_product(bits as i64, self.exponent + i64::from(top) - 31, product)
    }

    /// Rounds the first 33 `bits` of a product's magnitude.
    #[inline(always)]
    fn of_product(bits: i64, exponent: i64, sign: i64) -> Self {
        let magnitude = halve(bits);
        if magnitude >> 32 != 0 {
            std::hint::cold_path();
            // The ROM tests for underflow before it rounds.
            let exponent = if exponent < 0 { exponent } else { exponent + 1 };
            return Self { mantissa: with_sign(1 << 31, sign), exponent };
        }
        Self { mantissa: with_sign(magnitude, sign), exponent }
    }

    /// `None` for division by zero.
    ///
    /// With one bit too few, a quotient is rounded only when the dividend's mantissa is the larger.
    #[inline(always)]
    pub(crate) fn divided_by(self, other: Self, division: Division) -> Option<Self> {
        let dividend = self.mantissa.unsigned_abs() << 32;
        let divisor = other.mantissa.unsigned_abs();
        // Programs most often divide by a power of two, and the processor is slow to divide.
        if other.mantissa == 1 << 31 && dividend != 0 {
            return Some(Self { exponent: self.exponent - other.exponent + 129, ..self });
        }
        let mut quotient = dividend.checked_div(divisor)? as i64;
        if quotient == 0 {
            return Some(Self::ZERO);
        }
        let top_bit = quotient >> 32;
        if division == Division::Rounded && top_bit == 0 {
            quotient += i64::from(dividend % divisor * 2 >= divisor);
        }
        Some(Self {
            mantissa: with_sign((quotient + top_bit) >> top_bit, self.mantissa ^ other.mantissa),
            exponent: self.exponent - other.exponent + 128 + top_bit,
        })
    }

    /// The exponent must be in range, unless it is zero.
    #[inline(always)]
    pub(crate) const fn packed(self) -> Number {
        Number::pack(self.mantissa, self.exponent)
    }

    /// `None` for zero too.
    #[inline(always)]
    pub(crate) fn if_in_range(self) -> Option<Number> {
        (1..=255).contains(&self.exponent).then(|| self.packed())
    }

    #[inline(always)]
    pub(crate) fn pack(self) -> Result<Number, Error> {
        if let Some(number) = self.if_in_range() {
            return Ok(number);
        }
        std::hint::cold_path();
        match self.exponent {
            1.. => Err(Error::NumberTooBig),
            // What falls just short of the smallest number becomes it.
            0 if self.mantissa != 0 => Ok(Number::pack(with_sign(1 << 31, self.mantissa), 1)),
            _ => Ok(Number::ZERO),
        }
    }
}

/// `mantissa` shifted right by any number of places, with a half rounded upwards.
#[inline(always)]
pub(crate) fn shifted(mantissa: i64, places: i64) -> i64 {
    if places > 62 {
        std::hint::cold_path();
        return 0;
    }
    halve(mantissa << 1 >> places)
}

/// Half of `value`, with a half rounded upwards.
#[inline(always)]
const fn halve(value: i64) -> i64 {
    (value + 1) >> 1
}

/// Negates `value` if `sign` is negative. There is no branch, as signs are hard to predict.
#[inline(always)]
const fn with_sign(value: i64, sign: i64) -> i64 {
    let mask = sign >> 63;
    (value ^ mask).wrapping_sub(mask)
}
