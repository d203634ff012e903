//! Powers, logarithms, trigonometry and `RND`.
//!
//! Each takes the ROM's steps in the ROM's order, because every step rounds.

use crate::float::{Float, shifted};
use crate::series::{self, constant};
use crate::{Division, Error, Number};

const HALF_PI: Number = constant(0x81_490FDAA2);
const TURNS_PER_RADIAN: Float = constant(0x7E_22F9836E).unpack();
const LN_2: Float = constant(0x80_317217F8).unpack();
const LOG2_E: Float = constant(0x81_38AA3B29).unpack();
const FOUR_FIFTHS: Number = constant(0x80_4CCCCCCD);

impl Number {
    /// `self ↑ exponent`, by logarithms, so a negative `self` is an invalid argument.
    pub fn power(self, exponent: Self) -> Result<Self, Error> {
        self.power_by(exponent, Self::ln)
    }

    /// The same, for a caller that may know the logarithm.
    #[doc(hidden)]
    #[inline]
    pub fn power_by(
        self,
        exponent: Self,
        ln: impl FnOnce(Self) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        if !self.is_zero() {
            exponent.times(ln(self)?)?.exp()
        } else if exponent.is_negative() {
            Err(Error::NumberTooBig)
        } else {
            Ok(exponent.is_zero().into())
        }
    }

    /// `SQR`.
    pub fn sqr(self) -> Result<Self, Error> {
        self.sqr_by(Self::ln)
    }

    /// The same, for a caller that may know the logarithm.
    #[doc(hidden)]
    #[inline]
    pub fn sqr_by(self, ln: impl FnOnce(Self) -> Result<Self, Error>) -> Result<Self, Error> {
        if self.is_zero() { Ok(self) } else { self.power_by(Self::HALF, ln) }
    }

    /// `LN`.
    pub fn ln(self) -> Result<Self, Error> {
        let Float { mantissa, exponent } = self.unpack();
        if mantissa <= 0 {
            return Err(Error::InvalidArgument);
        }
        // Split it into a power of two and a factor between 0.8 and 1.6.
        let doubled = i64::from(mantissa <= FOUR_FIFTHS.value());
        let twos = exponent - 128 - doubled;

        // The ROM takes away a half twice, which is exact, as this is.
        let excess = (mantissa << doubled) - series::ONE;
        // Two and a half times that, rounded to a half's last place or, if higher, to its own.
        let lost_bits = i64::from(5 * excess >= 2 * series::ONE);
        let z = (shifted(5 * excess, lost_bits + 1) << lost_bits) - series::ONE / 2;
        let rest = Float::of_sum(excess, 128).times(series::LN.at(z)?);
        LN_2.times_integer(twos).plus(rest).pack()
    }

    /// `EXP`.
    pub fn exp(self) -> Result<Self, Error> {
        let twos = self.unpack().times(LOG2_E).pack()?;
        let whole = twos.int()?;
        let (mantissa, exponent) = twos.unpack().aligned_sum(whole.unpack().negated());
        let factor = series::EXP.at_twice_less_one(Float { mantissa, exponent })?;
        let scaled = |twos| Float { exponent: factor.exponent + i64::from(twos), ..factor };
        if let Some(power) = whole.as_small().and_then(|twos| scaled(twos).if_in_range()) {
            return Ok(power);
        }

        // At the ends of the range, the ROM's own steps decide.
        let factor = factor.pack()?;
        let shift = whole.rounded().and_then(|(magnitude, _)| u8::try_from(magnitude).ok());
        if whole.is_negative() {
            Ok(match shift.and_then(|shift| factor.exponent().checked_sub(shift)) {
                Some(exponent @ 1..) => factor.with_exponent(exponent),
                _ => Self::ZERO,
            })
        } else {
            let exponent = shift.and_then(|shift| factor.exponent().checked_add(shift));
            Ok(factor.with_exponent(exponent.ok_or(Error::NumberTooBig)?))
        }
    }

    /// `SIN`.
    pub fn sin(self) -> Result<Self, Error> {
        sine_of_right_angles(self.right_angles()?.0)
    }

    /// `COS`.
    pub fn cos(self) -> Result<Self, Error> {
        let (angle, reflected) = self.right_angles()?;
        let complement = angle.abs().minus(Float::ONE);
        sine_of_right_angles(if reflected { complement } else { complement.negated() })
    }

    /// `TAN`.
    pub fn tan(self) -> Result<Self, Error> {
        Division::Short.tan(self)
    }

    /// `ASN`.
    pub fn asn(self) -> Result<Self, Error> {
        Division::Short.asn(self)
    }

    /// `ACS`.
    pub fn acs(self) -> Result<Self, Error> {
        Division::Short.acs(self)
    }

    /// `ATN`.
    pub fn atn(self) -> Result<Self, Error> {
        Division::Short.atn(self)
    }

    /// `RND`: the seed that follows `seed`, and the number that it gives.
    #[inline]
    pub fn random(seed: u16) -> (u16, Self) {
        let seed = ((u32::from(seed) + 1) * 75 % 65537 - 1) as u16;
        let Float { mantissa, exponent } = Float::from_integer(seed.into());
        (seed, if seed == 0 { Self::ZERO } else { Self::pack(mantissa, exponent - 16) })
    }

    /// The angle with the same sine as `self` radians, in right angles from -1 to 1, and whether it
    /// had to be reflected from the left half of the circle.
    #[inline(always)]
    fn right_angles(self) -> Result<(Float, bool), Error> {
        let turns = self.unpack().times(TURNS_PER_RADIAN).pack()?.unpack();
        let whole = turns.plus(Float::HALF).pack()?.int()?;
        let angle = turns.minus(whole.unpack()).doubled().doubled();
        if (angle.exponent, angle.mantissa.abs()) <= (Float::ONE.exponent, Float::ONE.mantissa) {
            return Ok((angle, false));
        }
        // The ROM takes away 1 twice, which is exact, as this is.
        let two = 2 << (Float::WHOLE_EXPONENT - angle.exponent);
        let reflection = Float::of_sum(angle.mantissa.abs() - two, angle.exponent);
        Ok((if angle.mantissa < 0 { reflection } else { reflection.negated() }, true))
    }
}

impl Division {
    /// `TAN`.
    pub fn tan(self, x: Number) -> Result<Number, Error> {
        self.divide(x.sin()?, x.cos()?)
    }

    /// `ASN`.
    pub fn asn(self, x: Number) -> Result<Number, Error> {
        let cosine = x.times(x)?.minus(Number::ONE)?.negated().sqr()?;
        let half = self.atn(self.divide(x, cosine.plus(Number::ONE)?)?)?;
        half.plus(half)
    }

    /// `ACS`.
    pub fn acs(self, x: Number) -> Result<Number, Error> {
        Ok(self.asn(x)?.minus(HALF_PI)?.negated())
    }

    /// `ATN`.
    pub fn atn(self, x: Number) -> Result<Number, Error> {
        let tangent = x.to_float();
        let (base, tangent) = if tangent.exponent() <= 128 {
            (Number::ZERO, tangent)
        } else {
            let turned = self.divide(Number::ONE.negated(), tangent)?;
            (if turned.is_negative() { HALF_PI } else { HALF_PI.negated() }, turned)
        };
        let tangent = tangent.unpack();
        base.plus(tangent.times(series::ATN.at_twice_less_one(tangent.times(tangent))?).pack()?)
    }
}

fn sine_of_right_angles(angle: Float) -> Result<Number, Error> {
    angle.times(series::SIN.at_twice_less_one(angle.times(angle))?).pack()
}
