//! Ways of saying where in a program something is.

use zxbasic_number::Number;

use crate::report::Fault;

/// The line number that the ROM gives a direct command.
pub(crate) const DIRECT: u16 = 0xFFFE;

/// A line number and a statement, as the ROM keeps them for a jump. Statement 0 means the start
/// of that line or, if there is none, of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) line: u16,
    pub(crate) statement: u8,
}

impl Location {
    pub(crate) fn line(line: u16) -> Self {
        Self { line, statement: 0 }
    }

    /// Where `GO TO line` goes.
    #[inline(always)]
    pub(crate) fn of_go_to(line: Number) -> Result<Self, Fault> {
        match line.to_u16()? {
            line @ ..0xF000 => Ok(Self::line(line)),
            _ => Err(Fault::INTEGER_OUT_OF_RANGE),
        }
    }

    pub(crate) fn is_direct(self) -> bool {
        self.line >= 0x8000
    }

    pub(crate) fn following(self) -> Self {
        Self { statement: self.statement.wrapping_add(1), ..self }
    }
}

/// A statement that is being run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) location: Location,
    /// The address of its line, or 0 for a direct command.
    pub(crate) address: u16,
    /// The address of the line that will run next.
    pub(crate) next_line: u16,
}
