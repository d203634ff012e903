//! What a value is likely to be, going by the variables as they are now.

use zxbasic_number::Number;
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::Operator;

const LARGEST_SMALL: f64 = 65535.0;
/// Of a number that `STR$` has written.
const USUAL_DIGITS: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// For a string, its length.
    pub(super) value: f64,
    pub(super) is_float: bool,
}

impl Guess {
    pub(super) const ONE: Self = Self::whole(1.0);
    const FRACTION: Self = Self::float(0.5);

    pub(super) const fn whole(value: f64) -> Self {
        Self { value, is_float: value.abs() > LARGEST_SMALL }
    }

    const fn float(value: f64) -> Self {
        Self { value, is_float: true }
    }

    pub(super) fn of_length(length: usize) -> Self {
        Self::whole(length as f64)
    }

    pub(super) fn length(self) -> usize {
        usize::from(self.value as u16)
    }

    /// What `VAL` makes of a text, if that is a lone number.
    pub(super) fn of_digits(text: &[u8]) -> Option<Self> {
        let value = str::from_utf8(text).ok()?.parse().ok()?;
        Some(if text.contains(&b'.') { Self::float(value) } else { Self::whole(value) })
    }

    pub(super) fn negated(self) -> Self {
        Self { value: -self.value, ..self }
    }

    pub(super) fn operator(self, operator: Operator, other: Self) -> Self {
        let either = |value| match self.is_float || other.is_float {
            true => Self::float(value),
            false => Self::whole(value),
        };
        match operator {
            Operator::Add => either(self.value + other.value),
            Operator::Subtract => either(self.value - other.value),
            Operator::Multiply => either(self.value * other.value),
            Operator::Divide => Self::float(self.value / other.value),
            Operator::Power => Self::float(self.value.abs()),
            Operator::And | Operator::Or => self,
            _ => Self::ONE,
        }
    }

    pub(super) fn function(self, keyword: Keyword) -> Self {
        use Keyword::*;
        match keyword {
            Int => Self::whole(self.value.floor()),
            Abs => Self { value: self.value.abs(), ..self },
            Len => self,
            Str => Self::whole(USUAL_DIGITS),
            Rnd | Pi | Sin | Cos | Tan | Asn | Acs | Atn | Ln | Exp | Sqr => Self::FRACTION,
            _ => Self::ONE,
        }
    }
}

impl From<Number> for Guess {
    fn from(number: Number) -> Self {
        number.as_small().map_or_else(|| Self::float(number.to_f64()), |it| Self::whole(it.into()))
    }
}
