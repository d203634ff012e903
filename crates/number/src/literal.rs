//! Reading a literal's digits, with the ROM's rounding at each one.

use crate::{Division, Error, Number};

/// Why some bytes do not begin with a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum LiteralError {
    /// Report C: there is no digit at the start, after a leading point, or after `E`.
    #[error("a digit is missing")]
    Malformed,
    /// Report 6. An exponent of 64 or more is too big even when it is negative.
    #[error("the number is too big")]
    TooBig,
}

impl From<Error> for LiteralError {
    fn from(_: Error) -> Self {
        Self::TooBig
    }
}

impl Number {
    /// Reads the decimal literal that `bytes` begin with, and says how long it is.
    ///
    /// Spaces and colour codes may follow the point, a digit after the point, the `E` or its sign:
    /// `1. 2 5 E + 3` is 1250. They end the whole part and the exponent: `1 2`, `1 .5` and `1 E3`
    /// are each 1 with more to come. The length leaves out any at the end.
    pub fn parse(bytes: &[u8]) -> Result<(Self, usize), LiteralError> {
        Division::Short.parse(bytes)
    }

    /// Reads the digits that follow `BIN`, and says how long they are. Spaces and colour codes may
    /// come anywhere, and no digits at all make 0.
    pub fn parse_binary(bytes: &[u8]) -> Result<(Self, usize), LiteralError> {
        let mut reader = Reader { bytes, next: 0, end: 0 };
        let mut value = 0_u16;
        reader.skip_spaces();
        while let Some(digit) = reader.take(b"01") {
            value = value.checked_mul(2).ok_or(LiteralError::TooBig)? | u16::from(digit - b'0');
        }
        Ok((value.into(), reader.end))
    }
}

impl Division {
    /// As [`Number::parse`].
    pub fn parse(self, bytes: &[u8]) -> Result<(Number, usize), LiteralError> {
        let mut reader = Reader { bytes, next: 0, end: 0 };
        let mut value = reader.whole_number()?;
        let mut has_digits = reader.end > 0;
        if reader.take(b".").is_some() {
            let mut place = Number::ONE;
            while let Some(digit) = reader.digit() {
                reader.skip_spaces();
                place = self.divide(place, Number::TEN)?;
                value = value.plus(digit.times(place)?)?;
                has_digits = true;
            }
        }
        if !has_digits {
            return Err(LiteralError::Malformed);
        }
        if reader.take(b"Ee").is_some() {
            value = self.scaled(value, reader.exponent()?)?;
        }
        Ok((value, reader.end))
    }

    /// `x × 10^exponent`, by repeated squaring.
    pub(crate) fn scaled(self, mut x: Number, exponent: i8) -> Result<Number, Error> {
        let (mut bits, mut power) = (exponent.unsigned_abs(), Number::TEN);
        loop {
            if bits & 1 == 1 {
                x = if exponent < 0 { self.divide(x, power) } else { x.times(power) }?;
            }
            bits >>= 1;
            if bits == 0 {
                return Ok(x);
            }
            power = power.times(power)?;
        }
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    next: usize,
    /// Just after the last byte that was part of the literal.
    end: usize,
}

impl Reader<'_> {
    fn advance_if(&mut self, wanted: impl Fn(&u8) -> bool) -> Option<u8> {
        let byte = self.bytes.get(self.next).copied().filter(wanted)?;
        self.next += 1;
        self.end = self.next;
        Some(byte)
    }

    /// Takes one of `choices` and the spaces after it.
    fn take(&mut self, choices: &[u8]) -> Option<u8> {
        let byte = self.advance_if(|byte| choices.contains(byte))?;
        self.skip_spaces();
        Some(byte)
    }

    fn digit(&mut self) -> Option<Number> {
        self.advance_if(u8::is_ascii_digit).map(|digit| (digit - b'0').into())
    }

    fn skip_spaces(&mut self) {
        loop {
            self.next += match self.bytes.get(self.next) {
                Some(0x10..=0x15) => 2, // INK to OVER, and the parameter
                Some(0x16..=0x17) => 3, // AT and TAB, and two
                Some(0x18..=b' ') => 1,
                _ => return,
            };
        }
    }

    fn whole_number(&mut self) -> Result<Number, Error> {
        let mut value = Number::ZERO;
        while let Some(digit) = self.digit() {
            value = digit.plus(value.times(Number::TEN)?)?;
        }
        Ok(value)
    }

    fn exponent(&mut self) -> Result<i8, LiteralError> {
        let negative = self.take(b"+-") == Some(b'-');
        let start = self.end;
        let magnitude = self.whole_number()?.to_u8()?;
        if self.end == start {
            return Err(LiteralError::Malformed);
        }
        let magnitude = i8::try_from(magnitude).map_err(|_| LiteralError::TooBig)?;
        Ok(if negative { -magnitude } else { magnitude })
    }
}
