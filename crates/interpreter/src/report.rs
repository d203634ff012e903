//! The reports that end a run.

use std::fmt;

const MESSAGES: [&str; 28] = [
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
];

/// A report's number, before it has a line. Machine code can raise any of the 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault(pub(crate) u8);

impl Fault {
    pub(crate) const OK: Self = Self(0);
    pub(crate) const NEXT_WITHOUT_FOR: Self = Self(1);
    pub(crate) const VARIABLE_NOT_FOUND: Self = Self(2);
    pub(crate) const SUBSCRIPT_WRONG: Self = Self(3);
    pub(crate) const OUT_OF_MEMORY: Self = Self(4);
    pub(crate) const OUT_OF_SCREEN: Self = Self(5);
    pub(crate) const NUMBER_TOO_BIG: Self = Self(6);
    pub(crate) const RETURN_WITHOUT_GOSUB: Self = Self(7);
    pub(crate) const END_OF_FILE: Self = Self(8);
    pub(crate) const STOP: Self = Self(9);
    pub(crate) const INVALID_ARGUMENT: Self = Self(10);
    pub(crate) const INTEGER_OUT_OF_RANGE: Self = Self(11);
    pub(crate) const NONSENSE: Self = Self(12);
    pub(crate) const BREAK_CONT_REPEATS: Self = Self(13);
    pub(crate) const OUT_OF_DATA: Self = Self(14);
    pub(crate) const INVALID_FILE_NAME: Self = Self(15);
    pub(crate) const STOP_IN_INPUT: Self = Self(17);
    pub(crate) const FOR_WITHOUT_NEXT: Self = Self(18);
    pub(crate) const INVALID_DEVICE: Self = Self(19);
    pub(crate) const INVALID_COLOUR: Self = Self(20);
    pub(crate) const BREAK_INTO_PROGRAM: Self = Self(21);
    pub(crate) const RAMTOP_NO_GOOD: Self = Self(22);
    pub(crate) const STATEMENT_LOST: Self = Self(23);
    pub(crate) const INVALID_STREAM: Self = Self(24);
    pub(crate) const FN_WITHOUT_DEF: Self = Self(25);
    pub(crate) const PARAMETER_ERROR: Self = Self(26);
    pub(crate) const TAPE_LOADING_ERROR: Self = Self(27);

    /// Its words, such as `Variable not found`.
    pub(crate) fn message(self) -> String {
        MESSAGES.get(usize::from(self.0)).map_or(format!("report {}", self.0), |&it| it.into())
    }
}

impl From<zxbasic_number::Error> for Fault {
    #[cold]
    fn from(error: zxbasic_number::Error) -> Self {
        match error {
            zxbasic_number::Error::NumberTooBig => Self::NUMBER_TOO_BIG,
            zxbasic_number::Error::InvalidArgument => Self::INVALID_ARGUMENT,
            zxbasic_number::Error::IntegerOutOfRange => Self::INTEGER_OUT_OF_RANGE,
        }
    }
}

/// Why and where a run ended. It displays as the machine shows it: `9 STOP statement, 20:1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Whether it shows as only a code and a line: `9/20`.
    pub(crate) is_terse: bool,
    pub(crate) fault: Fault,
    /// The code and the message, where a machine has its own.
    pub(crate) wording: Option<(char, &'static str)>,
    pub(crate) line: u16,
    pub(crate) statement: u8,
    pub(crate) by_break: bool,
}

impl Report {
    /// `0` to `9`, `A` to `R`, or the 128's `a` to `o`; `?` for a report that machine code made up.
    pub fn code(&self) -> char {
        self.wording().map_or('?', |(code, _)| code)
    }

    fn wording(&self) -> Option<(char, &'static str)> {
        self.wording.or_else(|| {
            let code = char::from_digit(self.fault.0.into(), MESSAGES.len() as u32)?;
            Some((code.to_ascii_uppercase(), MESSAGES[usize::from(self.fault.0)]))
        })
    }

    /// The line, or 0 for a direct command.
    pub fn line(&self) -> u16 {
        self.line
    }

    /// The statement of that line, from 1.
    pub fn statement(&self) -> u8 {
        self.statement
    }

    /// Whether [`Machine::break_in`](crate::Machine::break_in) or a ZX81's SPACE key caused it.
    pub fn is_break(&self) -> bool {
        self.by_break
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, statement, .. } = self;
        match (self.is_terse, self.wording()) {
            (true, _) => write!(f, "{}/{line}", self.code()),
            (_, Some((code, message))) => write!(f, "{code} {message}, {line}:{statement}"),
            (_, None) => write!(f, "report {}, {line}:{statement}", self.fault.0),
        }
    }
}
