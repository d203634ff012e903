//! A number as `PRINT` and `STR$` show it.

use std::fmt;

use crate::integer_form::IntegerForm;
use crate::series::constant;
use crate::{Division, Error, Number};

const SIGNIFICANT_DIGITS: usize = 8;
pub(crate) const LOG10_2: Number = constant(0x7F_1A209A85);

/// The characters of a number, from [`Number::digits`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Digits {
    bytes: [u8; 16],
    length: u8,
    stray: Option<Number>,
}

impl Digits {
    /// The characters.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    /// The zero that the ROM leaves on its calculator stack after printing a number between -1 and
    /// 1, other than 0. It takes the place of a waiting operand: `PRINT "a"+STR$ .5` gives `0.5`.
    #[inline]
    pub fn stray(&self) -> Option<Number> {
        self.stray
    }

    pub(crate) fn push(&mut self, character: u8) {
        self.bytes[usize::from(self.length)] = character;
        self.length += 1;
    }

    fn push_digit(&mut self, digit: u8) {
        self.push(digit.wrapping_add(b'0'));
    }

    fn push_integer(&mut self, mut value: u32) {
        let start = usize::from(self.length);
        self.length += value.checked_ilog10().map_or(0, |log| log as u8 + 1);
        for character in self.bytes[start..self.length.into()].iter_mut().rev() {
            *character = b'0' + (value % 10) as u8;
            value /= 10;
        }
    }

    pub(crate) fn push_decimal(&mut self, decimal: &Decimal, longest_plain: i32) {
        match decimal.point {
            // The ROM prints 0.5, but .05.
            0 => {
                self.push(b'0');
                self.push_fixed(decimal.digits(), 0);
            }
            point @ -4.. if point <= longest_plain => self.push_fixed(decimal.digits(), point),
            point => {
                self.push_fixed(decimal.digits(), 1);
                self.push(b'E');
                self.push(if point > 0 { b'+' } else { b'-' });
                self.push_integer((point - 1).unsigned_abs());
            }
        }
    }

    fn push_fixed(&mut self, digits: &[u8], point: i32) {
        let mut digits = digits.iter().copied();
        (0..point).for_each(|_| self.push_digit(digits.next().unwrap_or(0)));
        if digits.len() > 0 {
            self.push(b'.');
            (point..0).for_each(|_| self.push(b'0'));
            digits.for_each(|digit| self.push_digit(digit));
        }
    }
}

impl Number {
    /// The characters that `PRINT` shows: at most eight significant digits.
    pub fn digits(self) -> Digits {
        Division::Short.digits(self)
    }
}

impl Division {
    /// As [`Number::digits`].
    pub fn digits(self, number: Number) -> Digits {
        let mut text = Digits::default();
        let mut magnitude = number;
        if number.is_negative() {
            text.push(b'-');
            magnitude = number.abs();
        }
        if number.is_zero() {
            text.push(b'0');
        } else if let Some(value @ 1..) = magnitude.as_small() {
            text.push_integer(value.unsigned_abs());
        } else {
            // Only a number with a corrupt sign byte can overflow here.
            let (decimal, stray) = Decimal::of(magnitude, self).unwrap_or_default();
            text.push_decimal(&decimal, SIGNIFICANT_DIGITS as i32);
            text.stray = stray;
        }
        text
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.digits().as_bytes()))
    }
}

/// Significant digits, and how many places after their start the point is.
#[derive(Default)]
pub(crate) struct Decimal {
    buffer: [u8; SIGNIFICANT_DIGITS + 1],
    count: usize,
    pub(crate) point: i32,
}

impl Decimal {
    fn digits(&self) -> &[u8] {
        &self.buffer[..self.count]
    }

    /// `value` must have at most nine digits.
    pub(crate) fn of_integer(mut value: u32) -> Self {
        let count = value.checked_ilog10().map_or(0, |log| log as usize + 1);
        let mut decimal = Self { count, point: count as i32, ..Self::default() };
        for digit in decimal.buffer[..count].iter_mut().rev() {
            *digit = (value % 10) as u8;
            value /= 10;
        }
        decimal
    }

    /// The digits of a positive number, and the value that the ROM forgets on its stack.
    fn of(number: Number, division: Division) -> Result<(Self, Option<Number>), Error> {
        let (whole, fraction) = split(number)?;
        let integer = match whole.exponent().saturating_sub(128) {
            0 => IntegerForm::of(whole).magnitude.into(),
            bits @ 1..28 => (whole.value() >> (32 - bits)) as u32,
            bits => {
                let surplus = decimal_places(bits as i8)? - 7;
                let (mut decimal, stray) = Self::of(division.scaled(whole, -surplus)?, division)?;
                decimal.point += i32::from(surplus);
                return Ok((decimal, stray));
            }
        };
        if integer != 0 {
            return Ok((Self::of_integer(integer).with_fraction(fraction), None));
        }
        let zeros = decimal_places(fraction.exponent().wrapping_sub(126) as i8)?;
        let (first, fraction) = split(division.scaled(fraction, zeros)?)?;
        let mut decimal = Self { point: -i32::from(zeros), ..Self::default() };
        if let first @ 1.. = first.to_u8()? {
            (decimal.buffer[0], decimal.count) = (first, 1);
            decimal.point += 1;
        }
        Ok((decimal.with_fraction(fraction), Some(whole)))
    }

    /// Fills up the significant digits from `fraction`, rounds, and drops trailing zeros.
    fn with_fraction(mut self, fraction: Number) -> Self {
        let mut bits = match fraction.exponent() {
            exponent @ 96..=128 => ((fraction.value().abs() << 1 >> (128 - exponent)) + 1) >> 1,
            _ => 0,
        };
        while self.count < SIGNIFICANT_DIGITS {
            bits *= 10;
            self.buffer[self.count] = (bits >> 32) as u8;
            self.count += 1;
            bits &= 0xFFFF_FFFF;
        }
        let mut carry = match self.digits().get(SIGNIFICANT_DIGITS) {
            Some(&ninth) => ninth >= 5,
            None => bits >> 31 == 1,
        };
        for last in (0..SIGNIFICANT_DIGITS).rev() {
            let digit = self.buffer[last].wrapping_add(carry.into());
            if (1..10).contains(&digit) {
                (self.buffer[last], self.count) = (digit, last + 1);
                return self;
            }
            carry = digit != 0;
        }
        Self { point: self.point + 1, ..Self::of_integer(1) }
    }
}

fn split(number: Number) -> Result<(Number, Number), Error> {
    let whole = number.int()?;
    Ok((whole, number.minus(whole)?))
}

/// About how many decimal places make up so many binary places, without the sign.
fn decimal_places(bits: i8) -> Result<i8, Error> {
    Ok(Number::integer(bits.into()).times(LOG10_2)?.int()?.value().abs() as i8)
}
