//! Powers, logarithms, trigonometry and `RND`.
//!
//! Each takes the ROM's steps in the ROM's order, because every step rounds.

use crate::float::Float;
use crate::series::{self, constant};
use crate::{Error, Number};

const HALF_PI: Number = constant(0x81_490FDAA2);
const TURNS_PER_RADIAN: Number = constant(0x7E_22F9836E);
const LN_2: Number = constant(0x80_317217F8);
const LOG2_E: Number = constant(0x81_38AA3B29);
const FOUR_FIFTHS: Number = constant(0x80_4CCCCCCD);
const FIVE_HALVES: Number = constant(0x82_20000000);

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
        let factor = Self::pack(mantissa, 128 + doubled);
        let twos = Self::integer(exponent - 128 - doubled);

        let excess = factor.minus(Self::HALF)?.minus(Self::HALF)?;
        let z = excess.times(FIVE_HALVES)?.minus(Self::HALF)?;
        twos.times(LN_2)?.plus(excess.times(series::LN.at(z)?)?)
    }

    /// `EXP`.
    pub fn exp(self) -> Result<Self, Error> {
        let twos = self.times(LOG2_E)?;
        let whole = twos.int()?;
        let fraction = twos.minus(whole)?;
        let factor = series::EXP.at(fraction.doubled()?.minus(Self::ONE)?)?;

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
        self.right_angles()?.0.sine_of_right_angles()
    }

    /// `COS`.
    pub fn cos(self) -> Result<Self, Error> {
        let (angle, reflected) = self.right_angles()?;
        let complement = angle.abs().minus(Self::ONE)?;
        if reflected { complement } else { complement.negated() }.sine_of_right_angles()
    }

    /// `TAN`.
    pub fn tan(self) -> Result<Self, Error> {
        self.sin()?.divided_by(self.cos()?)
    }

    /// `ASN`.
    pub fn asn(self) -> Result<Self, Error> {
        let cosine = self.times(self)?.minus(Self::ONE)?.negated().sqr()?;
        self.divided_by(cosine.plus(Self::ONE)?)?.atn()?.doubled()
    }

    /// `ACS`.
    pub fn acs(self) -> Result<Self, Error> {
        Ok(self.asn()?.minus(HALF_PI)?.negated())
    }

    /// `ATN`.
    pub fn atn(self) -> Result<Self, Error> {
        let tangent = self.to_float();
        let (base, tangent) = if tangent.exponent() <= 128 {
            (Self::ZERO, tangent)
        } else {
            let turned = Self::ONE.negated().divided_by(tangent)?;
            (if turned.is_negative() { HALF_PI } else { HALF_PI.negated() }, turned)
        };
        base.plus(tangent.times(series::ATN.at(tangent.twice_square_less_one()?)?)?)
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
    fn right_angles(self) -> Result<(Self, bool), Error> {
        let turns = self.times(TURNS_PER_RADIAN)?;
        let angle = turns.minus(turns.plus(Self::HALF)?.int()?)?.doubled()?.doubled()?;
        let beyond = angle.abs().minus(Self::ONE)?;
        if !beyond.is_positive() {
            return Ok((angle, false));
        }
        let reflection = beyond.minus(Self::ONE)?;
        Ok((if angle.is_negative() { reflection } else { reflection.negated() }, true))
    }

    fn sine_of_right_angles(self) -> Result<Self, Error> {
        self.times(series::SIN.at(self.twice_square_less_one()?)?)
    }

    #[inline(always)]
    fn twice_square_less_one(self) -> Result<Self, Error> {
        self.times(self)?.doubled()?.minus(Self::ONE)
    }

    #[inline(always)]
    pub(crate) fn doubled(self) -> Result<Self, Error> {
        if (1..255).contains(&self.exponent()) { Ok(Self(self.0 + 1)) } else { self.plus(self) }
    }
}
