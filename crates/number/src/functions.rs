//! Powers, logarithms, trigonometry and `RND`.
//!
//! Each takes the ROM's steps in the ROM's order, because every step rounds.

use crate::float::Float;
use crate::series::{self, constant};
use crate::{Division, Error, Number};

const HALF_PI: Number = constant(0x81_490FDAA2);
const TURNS_PER_RADIAN: Number = constant(0x7E_22F9836E);
const LN_2: Float = constant(0x80_317217F8).unpack();
const LOG2_E: Number = constant(0x81_38AA3B29);
const FOUR_FIFTHS: Number = constant(0x80_4CCCCCCD);
const FIVE_HALVES: Float = constant(0x82_20000000).unpack();

impl Number {
    /// `self ↑ exponent`, by logarithms, so a negative `self` is an invalid argument.
    pub fn power(self, exponent: Self) -> Result<Self, Error> {
        if !self.is_zero() {
            exponent.times(self.ln()?)?.exp()
        } else if exponent.is_negative() {
            Err(Error::NumberTooBig)
        } else {
            Ok(exponent.is_zero().into())
        }
    }

    /// `SQR`.
    pub fn sqr(self) -> Result<Self, Error> {
        if self.is_zero() { Ok(self) } else { self.power(Self::HALF) }
    }

    /// `LN`.
    pub fn ln(self) -> Result<Self, Error> {
        let Float { mantissa, exponent } = self.unpack();
        if mantissa <= 0 {
            return Err(Error::InvalidArgument);
        }
        // Split it into a power of two and a factor between 0.8 and 1.6.
        let doubled = i64::from(mantissa <= FOUR_FIFTHS.value());
        let twos = Float::from_integer(exponent - 128 - doubled);

        // The ROM takes away a half twice, which is exact, as this is.
        let excess = Float::from_integer((mantissa << doubled) - (1 << 32));
        let excess = Float { exponent: (excess.exponent - 32).max(0), ..excess };
        let z = excess.times(FIVE_HALVES).minus(Float::HALF);
        twos.times(LN_2).plus(excess.times(series::LN.at(z)?)).pack()
    }

    /// `EXP`.
    pub fn exp(self) -> Result<Self, Error> {
        let twos = self.times(LOG2_E)?;
        let whole = twos.int()?;
        let fraction = twos.minus(whole)?;
        let factor = series::EXP.at(fraction.unpack().doubled().minus(Float::ONE))?.pack()?;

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
    fn right_angles(self) -> Result<(Float, bool), Error> {
        let turns = self.times(TURNS_PER_RADIAN)?;
        let angle = turns.minus(turns.plus(Self::HALF)?.int()?)?.unpack().doubled().doubled();
        let beyond = angle.abs().minus(Float::ONE);
        if beyond.mantissa <= 0 {
            return Ok((angle, false));
        }
        let reflection = beyond.minus(Float::ONE);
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
        base.plus(tangent.times(series::ATN.at(twice_square_less_one(tangent))?).pack()?)
    }
}

fn sine_of_right_angles(angle: Float) -> Result<Number, Error> {
    angle.times(series::SIN.at(twice_square_less_one(angle))?).pack()
}

#[inline(always)]
fn twice_square_less_one(x: Float) -> Float {
    x.times(x).doubled().minus(Float::ONE)
}
