//! From numbers to whole numbers: `INT`, truncation and rounding.

use crate::float::Float;
use crate::integer_form::IntegerForm;
use crate::{Error, Number, quick};

/// The largest exponent of a float below 65536.
pub(crate) const SMALL_EXPONENT: u8 = 0x90;
const ILL_FORMED_MINUS_65536: Number = Number::from_bytes([0, 0xFF, 0, 0, 0]);

impl Number {
    /// `INT`: rounds down. The ROM's fault is kept: `PRINT INT -65536` gives -1.
    #[inline(always)]
    pub fn int(self) -> Result<Self, Error> {
        quick::int(self).map_or_else(|| self.int_in_general(), Ok)
    }

    #[inline(never)]
    fn int_in_general(self) -> Result<Self, Error> {
        let whole = self.truncated();
        if self.is_negative() && !self.equals(whole)? { whole.minus(Self::ONE) } else { Ok(whole) }
    }

    /// Rounds towards zero, giving a small integer if it can.
    #[inline]
    pub fn truncated(self) -> Self {
        if !self.is_float() {
            return self;
        }
        let whole = (self.value().abs() >> self.fraction_bits()) * self.value().signum();
        if self.exponent() <= SMALL_EXPONENT {
            Self::integer(whole)
        } else if whole == -65536 {
            ILL_FORMED_MINUS_65536
        } else {
            Self::pack(whole << self.fraction_bits(), self.exponent().into())
        }
    }

    /// How many bits of a float's mantissa are after the point, at most 32.
    #[inline(always)]
    pub(crate) fn fraction_bits(self) -> i64 {
        (Float::WHOLE_EXPONENT - i64::from(self.exponent())).clamp(0, 32)
    }

    /// The magnitude of the nearest integer and whether that is negative; `None` beyond 65535.
    #[inline(always)]
    pub fn rounded(self) -> Option<(u16, bool)> {
        match self.as_small() {
            Some(value) => Some((value.unsigned_abs() as u16, value < 0)),
            None => self.rounded_in_general(),
        }
    }

    #[inline(never)]
    fn rounded_in_general(self) -> Option<(u16, bool)> {
        let whole = if self.is_float() { self.plus(Self::HALF).ok()?.int().ok()? } else { self };
        match whole.as_small() {
            Some(value) => Some((value.unsigned_abs() as u16, value < 0)),
            None if whole.is_float() => None,
            None => Some((IntegerForm::of(whole).magnitude, whole.is_negative())),
        }
    }

    /// The nearest integer, as an address or a line number wants it: 0 to 65535.
    #[inline(always)]
    pub fn to_u16(self) -> Result<u16, Error> {
        if let Ok(value) = quick::unsigned(self).try_into() {
            return Ok(value);
        }
        match self.rounded_in_general() {
            Some((magnitude, false)) => Ok(magnitude),
            _ => Err(Error::IntegerOutOfRange),
        }
    }

    /// The nearest integer, as a colour or a character code wants it: 0 to 255.
    #[inline(always)]
    pub fn to_u8(self) -> Result<u8, Error> {
        u8::try_from(self.to_u16()?).map_err(|_| Error::IntegerOutOfRange)
    }
}
