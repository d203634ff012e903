//! What the ROM makes of any five bytes that begin with 0, well-formed or not.
//!
//! BASIC reaches an ill-formed number by `POKE`, from a tape, or through the ROM's own fault:
//! -65535-1 gives `00 FF 00 00 00`, whose magnitude reads back as 0. `PRINT -65535-1` gives -1E-38.

use crate::Number;
use crate::float::Float;

/// A sign byte, which should be 0 or 255, and a magnitude.
#[derive(Clone, Copy)]
pub(crate) struct IntegerForm {
    pub(crate) sign: u8,
    pub(crate) magnitude: u16,
}

impl IntegerForm {
    #[cold]
    pub(crate) const fn of(number: Number) -> Self {
        let [_, sign, low, high, _] = number.to_bytes();
        Self { sign, magnitude: u16::from_le_bytes(complement(sign, [low, high])) }
    }

    pub(crate) const fn to_number(self) -> Number {
        let [low, high] = complement(self.sign, self.magnitude.to_le_bytes());
        Number::from_bytes([0, self.sign, low, high, 0])
    }

    pub(crate) const fn to_float(self) -> Float {
        let float = Float::from_integer(self.magnitude as i64);
        if self.sign & 1 == 0 { float } else { float.negated() }
    }
}

/// Negates the word if `sign` is 255, keeps it if `sign` is 0, and scrambles it otherwise.
const fn complement(sign: u8, [low, high]: [u8; 2]) -> [u8; 2] {
    let (low, borrow) = (low ^ sign).overflowing_sub(sign);
    [low, high.wrapping_add(sign).wrapping_add(borrow as u8) ^ sign]
}

/// The sum, if the ROM takes it to fit in the integer form.
pub(crate) fn sum(left: Number, right: Number) -> Option<Number> {
    let as_24_bits = |[_, sign, low, high, _]: [u8; 5]| u32::from_le_bytes([low, high, sign, 0]);
    let (left, right) = (left.to_bytes(), right.to_bytes());
    let [low, high, sign, _] = (as_24_bits(left) + as_24_bits(right)).to_le_bytes();
    matches!(sign, 0 | 0xFF).then(|| Number::from_bytes([0, sign, low, high, left[4]]))
}

/// The product, if it fits in the integer form.
pub(crate) fn product(left: Number, right: Number) -> Option<Number> {
    let (left, right) = (IntegerForm::of(left), IntegerForm::of(right));
    let magnitude = left.magnitude.checked_mul(right.magnitude)?;
    let sign = if magnitude == 0 { 0 } else { left.sign ^ right.sign };
    Some(IntegerForm { sign, magnitude }.to_number())
}
