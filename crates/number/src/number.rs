//! How a number is packed, and its conversions.

use std::fmt;

use crate::float::Float;
use crate::integer_form::IntegerForm;

/// A five-byte number. `==` and `Hash` compare the bytes; BASIC's `=` is [`Number::equals`].
// One word: a signed value above a nine-bit tag.
//
// | tag      | value                                                              |
// |----------|--------------------------------------------------------------------|
// | 0        | a small integer                                                    |
// | 1 to 255 | the signed mantissa of a float with that exponent byte             |
// | 256      | the other four bytes of an ill-formed number whose first byte is 0 |
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(pub(crate) i64);

pub(crate) const TAG_BITS: u32 = 9;
const TAG_MASK: i64 = (1 << TAG_BITS) - 1;
const ILL_FORMED: i64 = 256;
pub(crate) const LARGEST_SMALL: i64 = 65535;

impl Number {
    /// The small integer 0. There is no floating zero.
    pub const ZERO: Self = Self::integer(0);
    /// The small integer 1.
    pub const ONE: Self = Self::integer(1);
    /// `PI`.
    pub const PI: Self = Self::from_bytes([0x82, 0x49, 0x0F, 0xDA, 0xA2]);

    pub(crate) const HALF: Self = Self::from_bytes([0x80, 0, 0, 0, 0]);
    pub(crate) const TEN: Self = Self::integer(10);

    /// The number that these bytes hold in memory. [`Number::to_bytes`] gives them back unchanged.
    #[inline]
    pub const fn from_bytes(bytes: [u8; 5]) -> Self {
        match bytes {
            [0, 0, low, high, 0] => Self::integer(u16::from_le_bytes([low, high]) as i64),
            [0, 0xFF, low, high, 0] if low | high != 0 => {
                Self::integer(u16::from_le_bytes([low, high]) as i64 - 0x1_0000)
            }
            [0, rest @ ..] => Self((u32::from_be_bytes(rest) as i64) << TAG_BITS | ILL_FORMED),
            [exponent, rest @ ..] => {
                let magnitude = (u32::from_be_bytes(rest) | 1 << 31) as i64;
                let mantissa = if rest[0] < 0x80 { magnitude } else { -magnitude };
                Self::pack(mantissa, exponent as i64)
            }
        }
    }

    /// The five bytes, as they are in memory.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 5] {
        let value = self.value();
        let [a, b, c, d] = match self.0 & TAG_MASK {
            0 => [(value >> 16) as u8, value as u8, (value >> 8) as u8, 0],
            ILL_FORMED => (value as u32).to_be_bytes(),
            _ if value < 0 => (-value as u32).to_be_bytes(),
            _ => (value as u32 & !(1 << 31)).to_be_bytes(),
        };
        [self.exponent(), a, b, c, d]
    }

    /// The small integer `value`, if it is within -65535 to 65535.
    #[inline(always)]
    pub const fn small(value: i32) -> Option<Self> {
        Self::integer(value as i64).if_in_small_range()
    }

    /// The value of a well-formed small integer. A float gives `None`, even if it is whole.
    #[inline(always)]
    pub const fn as_small(self) -> Option<i32> {
        if self.is_small() { Some(self.value() as i32) } else { None }
    }

    /// The same value as a float, which is how the ROM treats a small integer that meets a float.
    #[inline]
    pub fn to_float(self) -> Self {
        self.unpack().packed()
    }

    /// The exact value. The ill-formed -65536 gives 0, as it does when it meets a float.
    pub fn to_f64(self) -> f64 {
        let Float { mantissa, exponent } = self.unpack();
        mantissa as f64 * 2_f64.powi((exponent - Float::WHOLE_EXPONENT) as i32)
    }

    /// The nearest number, a small integer if it can be one; `None` if too big or not a number.
    pub fn from_f64(value: f64) -> Option<Self> {
        if value.fract() == 0.0 && value.abs() <= LARGEST_SMALL as f64 {
            return Some(Self::integer(value as i64));
        }
        let bits = value.abs().to_bits();
        let rounded = bits + (1 << 20);
        let magnitude = (rounded >> 21) as u32 | 1 << 31;
        let mantissa = if value < 0.0 { -i64::from(magnitude) } else { magnitude.into() };
        let exponent = (rounded >> 52) as i64 - 1022 + 128;
        Float { mantissa, exponent }.pack().ok()
    }

    /// Whether `IF` and `NOT` take it as false.
    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        // The ROM does not look at the fifth byte.
        const FIFTH_BYTE: i64 = 0xFF << TAG_BITS;
        self.0 == 0 || self.0 & !FIFTH_BYTE == ILL_FORMED
    }

    /// Whether the sign bit is set.
    #[inline(always)]
    pub const fn is_negative(self) -> bool {
        if self.is_well_formed() { self.0 < 0 } else { (self.value() as i32) < 0 }
    }

    /// Whether it is neither zero nor negative.
    #[inline(always)]
    pub const fn is_positive(self) -> bool {
        if self.is_well_formed() { self.0 > 0 } else { self.value() as i32 > 0xFF }
    }

    #[inline(always)]
    pub(crate) const fn integer(value: i64) -> Self {
        Self(value << TAG_BITS)
    }

    #[inline(always)]
    pub(crate) const fn pack(mantissa: i64, exponent: i64) -> Self {
        Self(mantissa << TAG_BITS | exponent)
    }

    /// Checks the outcome of integer arithmetic on packed words.
    #[inline(always)]
    pub(crate) const fn if_in_small_range(self) -> Option<Self> {
        const LIMIT: i64 = LARGEST_SMALL << TAG_BITS;
        if (self.0 + LIMIT) as u64 <= 2 * LIMIT as u64 { Some(self) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn value(self) -> i64 {
        self.0 >> TAG_BITS
    }

    #[inline(always)]
    pub(crate) const fn exponent(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(crate) const fn is_small(self) -> bool {
        self.0 & TAG_MASK == 0
    }

    #[inline(always)]
    pub(crate) const fn is_float(self) -> bool {
        self.exponent() != 0
    }

    #[inline(always)]
    pub(crate) const fn is_well_formed(self) -> bool {
        self.0 & ILL_FORMED == 0
    }

    #[inline(always)]
    pub(crate) const fn both_small(self, other: Self) -> bool {
        Self(self.0 | other.0).is_small()
    }

    /// As a float, when it is known to be one, or to be zero.
    #[inline(always)]
    pub(crate) const fn fields(self) -> Float {
        Float { mantissa: self.value(), exponent: self.exponent() as i64 }
    }

    /// As a float, unless it is ill-formed.
    #[inline(always)]
    pub(crate) const fn unpack_well_formed(self) -> Option<Float> {
        if self.is_float() {
            Some(self.fields())
        } else if self.is_small() {
            Some(Float::from_integer(self.value()))
        } else {
            None
        }
    }

    #[inline(always)]
    pub(crate) const fn unpack(self) -> Float {
        match self.unpack_well_formed() {
            Some(float) => float,
            None => IntegerForm::of(self).to_float(),
        }
    }

    /// The same bytes but for the first.
    #[inline]
    pub(crate) fn with_exponent(self, exponent: u8) -> Self {
        if self.is_float() && exponent != 0 {
            return Self::pack(self.value(), exponent.into());
        }
        let [_, a, b, c, d] = self.to_bytes();
        Self::from_bytes([exponent, a, b, c, d])
    }
}

impl From<u8> for Number {
    #[inline(always)]
    fn from(value: u8) -> Self {
        Self::integer(value.into())
    }
}

impl From<u16> for Number {
    #[inline(always)]
    fn from(value: u16) -> Self {
        Self::integer(value.into())
    }
}

impl From<bool> for Number {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self::integer(value.into())
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} {:02X?}", self.to_bytes())
    }
}
