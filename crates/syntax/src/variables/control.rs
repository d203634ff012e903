//! What `FOR` adds to a simple variable.

use zxbasic_number::Number;

use super::NUMBER_SIZE;
use super::form::FORMS;
use crate::Dialect;

/// What follows the value of a loop's variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// The number after `TO`.
    pub limit: Number,
    /// The number after `STEP`.
    pub step: Number,
    /// The line that `NEXT` goes back to.
    pub line: u16,
    /// The statement in that line, or 0 where the machine keeps none.
    pub statement: u8,
}

impl Control {
    /// Whether the machine stores [`statement`](Self::statement).
    pub(crate) const fn keeps_statement(dialect: Dialect) -> bool {
        FORMS.get(dialect).loops_keep_statement
    }

    /// The bytes that it takes.
    pub const fn size(dialect: Dialect) -> usize {
        2 * NUMBER_SIZE + 2 + Self::keeps_statement(dialect) as usize
    }

    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let (&[limit, step], &[low, high, ref statement @ ..]) = bytes.as_chunks() else {
            return None;
        };
        Some(Self {
            limit: Number::from_bytes(limit),
            step: Number::from_bytes(step),
            line: u16::from_le_bytes([low, high]),
            statement: statement.first().copied().unwrap_or(0),
        })
    }

    /// Appends its stored form.
    pub fn write(&self, dialect: Dialect, out: &mut Vec<u8>) {
        out.extend(self.limit.to_bytes());
        out.extend(self.step.to_bytes());
        out.extend(self.line.to_le_bytes());
        out.extend(Self::keeps_statement(dialect).then_some(self.statement));
    }
}
