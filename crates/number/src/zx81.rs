//! Where the ZX81's calculator differs from the Spectrum's.
//!
//! It has no small integers. Its operations and series give the same bits as the Spectrum's do for
//! floats, so a ZX81 number is any [`Number`] that has been through [`Number::to_float`].
//!
//! ```
//! use zxbasic_number::{Number, zx81};
//!
//! let root = Number::from(15_u8).sqr()?;
//! assert_eq!(root.to_string(), "3.8729833");
//! assert_eq!(zx81::digits(root).as_bytes(), b"3.8729834");
//! # Ok::<(), zxbasic_number::Error>(())
//! ```

use crate::digits::{Decimal, LOG10_2};
use crate::float::Float;
use crate::{Digits, Error, Number};

/// The most digits before the point that are shown without an exponent.
const LONGEST_PLAIN: i32 = 13;
const TEN_MILLION: Number = Number::from_bytes([0x98, 0x18, 0x96, 0x80, 0]);
/// 128.5: an exponent byte less this is about a number's logarithm to base 2.
const EXPONENT_MIDDLE: Number = Number::from_bytes([0x88, 0, 0x80, 0, 0]);

/// `INT`, as a float, and without the Spectrum's fault at -65536.
pub fn int(number: Number) -> Number {
    let Float { mantissa, exponent } = number.unpack();
    match Float::WHOLE_EXPONENT - exponent {
        ..=0 => number,
        places => {
            let floor = Float::from_integer(mantissa >> places.min(63));
            Number::pack(floor.mantissa, floor.exponent)
        }
    }
}

/// The magnitude of the nearest integer and the number's own sign; `None` beyond 65535.
///
/// Halves go away from zero, and `-0.3` is negative although its magnitude is 0.
pub fn rounded(number: Number) -> Option<(u16, bool)> {
    let Float { mantissa, exponent } = number.unpack();
    let places = (Float::WHOLE_EXPONENT - exponent).clamp(0, 63);
    let magnitude = ((mantissa.abs() << 1 >> places) + 1) >> 1;
    Some((magnitude.try_into().ok()?, mantissa < 0))
}

/// The nearest integer, as an address or a line number wants it: 0 to 65535.
pub fn to_u16(number: Number) -> Result<u16, Error> {
    match rounded(number) {
        Some((magnitude, false)) => Ok(magnitude),
        _ => Err(Error::IntegerOutOfRange),
    }
}

/// `number × 10^exponent`, in steps of 10^7 and then of 10, where the Spectrum squares. So `1E-7`
/// is not quite the same number on the two.
pub fn scaled(number: Number, exponent: i32) -> Result<Number, Error> {
    let places = exponent.unsigned_abs();
    let long_steps = (0..places / 7).map(|_| TEN_MILLION);
    let mut steps = long_steps.chain((0..places % 7).map(|_| Number::TEN));
    steps.try_fold(number.to_float(), |number, factor| match exponent {
        ..0 => number.divided_by(factor),
        _ => number.times(factor),
    })
}

/// What `PRINT` shows, in ASCII: at most eight significant digits, with no exponent below 1E13.
pub fn digits(number: Number) -> Digits {
    let mut text = Digits::default();
    let number = number.to_float();
    if number.is_negative() {
        text.push(b'-');
    }
    match decimal(number.abs()) {
        Ok(decimal) if !number.is_zero() => text.push_decimal(&decimal, LONGEST_PLAIN),
        _ => text.push(b'0'),
    }
    text
}

/// The ROM rounds twice: to a whole number of eight to ten digits, and then to eight.
fn decimal(number: Number) -> Result<Decimal, Error> {
    let bits = Number::from(number.exponent()).minus(EXPONENT_MIDDLE)?;
    let shift = 8 - int(bits.times(LOG10_2)?).to_f64() as i32;
    let whole = int(scaled(number, shift)?.plus(Number::HALF)?).to_f64() as u32;
    let surplus = whole.checked_ilog10().map_or(0, |log| log.saturating_sub(7));
    let unit = 10_u32.pow(surplus);
    let (mut kept, mut zeros) = ((whole + unit / 2) / unit, surplus as i32);
    while kept >= 10 && kept.is_multiple_of(10) {
        (kept, zeros) = (kept / 10, zeros + 1);
    }
    let mut decimal = Decimal::of_integer(kept);
    decimal.point += zeros - shift;
    Ok(decimal)
}
