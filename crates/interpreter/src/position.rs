//! Ways of saying where in a program something is.

use std::fmt;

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

    /// The line as a report names it: 0 for a direct command.
    pub(crate) fn reported_line(self) -> u16 {
        if self.is_direct() { 0 } else { self.line }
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

/// A statement as a report names it. It displays as `20:3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The line, or 0 for a direct command.
    pub line: u16,
    /// The statement of that line, from 1.
    pub statement: u8,
}

impl From<Location> for Place {
    fn from(location: Location) -> Self {
        Self { line: location.reported_line(), statement: location.statement }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.statement)
    }
}

/// A statement that is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Upcoming {
    /// How many have been counted before it.
    pub index: u64,
    /// Where it is.
    pub place: Place,
    /// The address of its line, which tells apart lines that have one number.
    pub address: u16,
    /// The machine's clock as it begins.
    pub clock: u64,
}

impl Upcoming {
    pub(crate) fn new(index: u64, position: Position, clock: u64) -> Self {
        Self { index, place: position.location.into(), address: position.address, clock }
    }
}
