//! The four operations, signs and comparisons.
//!
//! Each tries its [`quick`] forms, and leaves the rest to a call.

use std::cmp::Ordering;

use crate::integer_form::{self, IntegerForm};
use crate::quick::{self, Floats};
use crate::{Division, Error, Number};

impl Number {
    /// `self + other`.
    #[inline]
    pub fn plus(self, other: Self) -> Result<Self, Error> {
        quick::small_sum(self, other)
            .or_else(|| Floats::of(self, other)?.sum())
            .map_or_else(|| self.plus_in_general(other), Ok)
    }

    /// `self - other`.
    #[inline]
    pub fn minus(self, other: Self) -> Result<Self, Error> {
        quick::small_difference(self, other)
            .or_else(|| Floats::of(self, other)?.difference())
            .map_or_else(|| self.minus_in_general(other), Ok)
    }

    /// `self * other`.
    #[inline]
    pub fn times(self, other: Self) -> Result<Self, Error> {
        quick::small_product(self, other)
            .or_else(|| quick::float_product(self, other))
            .or_else(|| quick::mixed_product(self, other))
            .map_or_else(|| self.times_in_general(other), Ok)
    }

    /// `self / other`, which is a float even when it is whole.
    #[inline(always)]
    pub fn divided_by(self, other: Self) -> Result<Self, Error> {
        Division::Short.divide(self, other)
    }

    /// `-self`.
    #[inline(always)]
    pub fn negated(self) -> Self {
        if let Some(negated) = quick::negated(self) {
            negated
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
        quick::abs(self).unwrap_or_else(|| IntegerForm::of(self).magnitude.into())
    }

    /// `SGN`.
    #[inline]
    pub fn sgn(self) -> Self {
        if self.is_zero() { self } else { Self::integer(if self.is_negative() { -1 } else { 1 }) }
    }

    /// BASIC's `=`. The ROM compares by subtracting, so this can overflow.
    #[inline]
    pub fn equals(self, other: Self) -> Result<bool, Error> {
        match self.evident_order(other) {
            Some(order) => Ok(order.is_eq()),
            None => Ok(self.minus_in_general(other)?.is_zero()),
        }
    }

    /// BASIC's `>`. `a<b` is `b.exceeds(a)`, and `a<=b` is the opposite of `a.exceeds(b)`.
    #[inline]
    pub fn exceeds(self, other: Self) -> Result<bool, Error> {
        match self.evident_order(other) {
            Some(order) => Ok(order.is_gt()),
            None => Ok(self.minus_in_general(other)?.is_positive()),
        }
    }

    #[inline(always)]
    fn evident_order(self, other: Self) -> Option<Ordering> {
        quick::small_order(self, other).or_else(|| Floats::of(self, other)?.order())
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
