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
        let product = self.mantissa.unsigned_abs() * other.mantissa.unsigned_abs();
        if product == 0 {
            return Self::ZERO;
        }
        let top_bit = (product >> 63) as i64;
        let magnitude = halve((product >> 30) as i64 >> top_bit);
        let exponent = self.exponent + other.exponent - 129 + top_bit;
        let sign = self.mantissa ^ other.mantissa;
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

    #[inline(always)]
    pub(crate) fn pack(self) -> Result<Number, Error> {
        if (1..=255).contains(&self.exponent) {
            return Ok(Number::pack(self.mantissa, self.exponent));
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
    halve(mantissa << 1 >> places.min(63))
}

/// Half of `value`, with a half rounded upwards.
#[inline(always)]
const fn halve(value: i64) -> i64 {
    (value + 1) >> 1
}

#[inline(always)]
const fn with_sign(magnitude: i64, sign: i64) -> i64 {
    if sign < 0 { -magnitude } else { magnitude }
}
