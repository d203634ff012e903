//! The four operations, signs and comparisons.
//!
//! These are inlined into the executor's loop, so each handles well-formed operands in a few
//! instructions and leaves the rest to a cold function.

use crate::float::Float;
use crate::integer_form::{self, IntegerForm};
use crate::{Division, Error, Number};

impl Number {
    /// `self + other`.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        if self.both_small(other) {
            if let Some(sum) = Self(self.0 + other.0).if_in_small_range() {
                return Ok(sum);
            }
        } else if let Some((left, right)) = self.unpack_with(other) {
            return left.plus(right).pack();
        }
        self.plus_in_general(other)
    }

    /// `self - other`.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Result<Self, Error> {
        if self.both_small(other) {
            if let Some(difference) = Self(self.0 - other.0).if_in_small_range() {
                return Ok(difference);
            }
        } else if let Some((left, right)) = self.unpack_with(other) {
            return left.minus(right).pack();
        }
        self.minus_in_general(other)
    }

    /// `self * other`.
    #[inline(always)]
    pub fn times(self, other: Self) -> Result<Self, Error> {
        if self.both_small(other)
            && let Some(product) = Self(self.0 * other.value()).if_in_small_range()
        {
            return Ok(product);
        }
        match self.unpack_with(other) {
            Some((left, right)) => left.times(right).pack(),
            None => self.times_in_general(other),
        }
    }

    /// `self / other`, which is a float even when it is whole.
    #[inline(always)]
    pub fn divided_by(self, other: Self) -> Result<Self, Error> {
        Division::Short.divide(self, other)
    }

    /// `-self`.
    #[inline(always)]
    pub fn negated(self) -> Self {
        if self.is_small() || self.is_float() {
            Self::pack(-self.value(), self.exponent().into())
        } else if self.is_zero() {
            self
        } else {
            let IntegerForm { sign, magnitude } = IntegerForm::of(self);
            IntegerForm { sign: !sign, magnitude }.to_number()
        }
    }

    /// `ABS`.
    #[inline(always)]
    pub fn abs(self) -> Self {
        if self.is_small() || self.is_float() {
            Self::pack(self.value().abs(), self.exponent().into())
        } else {
            IntegerForm::of(self).magnitude.into()
        }
    }

    /// `SGN`.
    #[inline]
    pub fn sgn(self) -> Self {
        if self.is_zero() { self } else { Self::integer(if self.is_negative() { -1 } else { 1 }) }
    }

    /// BASIC's `=`. The ROM compares by subtracting, so this can overflow.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Result<bool, Error> {
        if self.both_small(other) {
            return Ok(self == other);
        }
        match self.evident_difference(other) {
            Some(difference) => Ok(difference == 0),
            None => Ok(self.minus_in_general(other)?.is_zero()),
        }
    }

    /// BASIC's `>`. `a<b` is `b.exceeds(a)`, and `a<=b` is the opposite of `a.exceeds(b)`.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Result<bool, Error> {
        if self.both_small(other) {
            return Ok(self.0 > other.0);
        }
        match self.evident_difference(other) {
            Some(difference) => Ok(difference > 0),
            None => Ok(self.minus_in_general(other)?.is_positive()),
        }
    }

    /// Something with the sign of `self - other`, when that can neither overflow nor underflow.
    #[inline(always)]
    fn evident_difference(self, other: Self) -> Option<i64> {
        let (left, right) = self.unpack_with(other)?;
        let (difference, exponent) = left.aligned_sum(right.negated());
        (32..255).contains(&exponent).then_some(difference)
    }

    #[inline(always)]
    fn unpack_with(self, other: Self) -> Option<(Float, Float)> {
        Some((self.unpack_well_formed()?, other.unpack_well_formed()?))
    }

    #[cold]
    #[inline(never)]
    fn plus_in_general(self, other: Self) -> Result<Self, Error> {
        if !self.is_float()
            && !other.is_float()
            && let Some(sum) = integer_form::sum(self, other)
        {
            return Ok(sum);
        }
        self.unpack().plus(other.unpack()).pack()
    }

    #[cold]
    #[inline(never)]
    fn minus_in_general(self, other: Self) -> Result<Self, Error> {
        self.plus_in_general(other.negated())
    }

    #[cold]
    #[inline(never)]
    fn times_in_general(self, other: Self) -> Result<Self, Error> {
        if !self.is_float()
            && !other.is_float()
            && let Some(product) = integer_form::product(self, other)
        {
            return Ok(product);
        }
        self.unpack().times(other.unpack()).pack()
    }
}
