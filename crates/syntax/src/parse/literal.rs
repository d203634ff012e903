//! Numeric literals: where their digits end, and the value that the ROM hides after them.

use zxbasic_number::{Division, Number, zx81};

use super::cursor::Cursor;
use crate::{ByDialect, Dialect, Keyword, SyntaxErrorKind};

/// How a ROM works out a decimal literal, unless it is too big.
type DecimalValue = fn(&[u8]) -> Option<Number>;

const DECIMAL_VALUES: ByDialect<DecimalValue> =
    ByDialect { ts2068: ts2068_value, ..ByDialect::of_bases(spectrum_value, zx81_value) };

/// A literal as the editor reads it, without the spaces and colour codes in it.
pub(super) struct Digits {
    text: Vec<u8>,
    is_binary: bool,
    is_complete: bool,
}

impl Digits {
    pub(super) fn new() -> Self {
        Self { text: Vec::new(), is_binary: false, is_complete: false }
    }

    /// Reads the literal at the cursor, and leaves that where the hidden bytes belong.
    pub(super) fn read(&mut self, cursor: &mut Cursor) {
        self.text.clear();
        self.is_binary = cursor.keyword() == Some(Keyword::Bin);
        if self.is_binary {
            cursor.advance();
            while self.take(cursor, b"01") {}
            self.is_complete = true;
        } else {
            self.is_complete =
                self.read_decimal(cursor) || cursor.dialect.description().allows_missing_digits;
        }
        cursor.skip_blanks();
    }

    fn read_decimal(&mut self, cursor: &mut Cursor) -> bool {
        let mut has_digits = self.whole_number(cursor);
        if self.take(cursor, b".") {
            while self.take(cursor, b"0123456789") {
                has_digits = true;
            }
        }
        if (has_digits || cursor.dialect.description().allows_missing_digits)
            && self.take(cursor, b"e")
        {
            self.take(cursor, b"+-");
            return self.whole_number(cursor);
        }
        has_digits
    }

    /// On the Spectrum a space ends a whole number, though not a fraction: `PRINT 1.2 5` is 1.25,
    /// and `PRINT 1 2.5` is refused.
    fn whole_number(&mut self, cursor: &mut Cursor) -> bool {
        let before = self.text.len();
        while let digit @ b'0'..=b'9' = cursor.ascii() {
            self.text.push(digit);
            cursor.at += 1;
            if cursor.dialect.description().allows_spaces_in_whole_numbers {
                cursor.skip_blanks();
            }
        }
        self.text.len() > before
    }

    fn take(&mut self, cursor: &mut Cursor, any_of: &[u8]) -> bool {
        let found = any_of.contains(&cursor.ascii());
        if found {
            self.text.push(cursor.ascii());
            cursor.advance();
        }
        found
    }

    /// The value that the editor would hide after the digits.
    pub(super) fn value(&self, dialect: Dialect) -> Result<Number, SyntaxErrorKind> {
        if !self.is_complete {
            return Err(SyntaxErrorKind::BadNumber);
        }
        let value = if self.is_binary {
            Number::parse_binary(&self.text).ok().map(|(value, _)| value)
        } else {
            DECIMAL_VALUES[dialect](&self.text)
        };
        value.ok_or(SyntaxErrorKind::NumberTooBig)
    }
}

fn spectrum_value(text: &[u8]) -> Option<Number> {
    Number::parse(text).ok().map(|(value, _)| value)
}

fn ts2068_value(text: &[u8]) -> Option<Number> {
    Division::Rounded.parse(text).ok().map(|(value, _)| value)
}

fn zx81_value(text: &[u8]) -> Option<Number> {
    let mut halves = text.split(|&character| character == b'e');
    let (mantissa, exponent) = (halves.next()?, halves.next().unwrap_or_default());
    let value = if mantissa == b"." { Number::ZERO } else { Number::parse(mantissa).ok()?.0 };
    let digits = exponent.iter().filter(|digit| digit.is_ascii_digit());
    let places =
        digits.fold(0_u8, |places, digit| places.saturating_mul(10).saturating_add(digit - b'0'));
    let sign = if exponent.starts_with(b"-") { -1 } else { 1 };
    zx81::scaled(value, sign * i32::from(places)).ok()
}
