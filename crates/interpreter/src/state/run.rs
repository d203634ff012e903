//! Where a run is, where it goes next, and how far it has come.

use zxbasic_syntax::Line;

use crate::position::{Location, Position};
use crate::tally::Resume;
use crate::{Ending, Stop};

/// Bytes of the machine's stack that each `GO SUB` takes.
pub(crate) const RETURN_BYTES: i32 = 3;

/// Open to the executor and the model alike, since a `POKE` of a system variable can set it.
#[derive(Clone, Default)]
pub(crate) struct Run {
    /// The direct command that began this run.
    pub(crate) command: Option<Line>,
    /// The statement being run. It is up to date whenever the model is called.
    pub(crate) position: Position,
    /// Where to go once this statement is done, if something other than its code has decided.
    pub(crate) detour: Option<Location>,
    /// The `GO SUB` stack.
    pub(crate) returns: Vec<Resume>,
    /// The address of the byte after the last `DATA` item read.
    pub(crate) data_pointer: u16,
    /// The parameters that hide variables outside any function, after a `POKE` of DEFADD; or 0.
    pub(crate) defadd: u16,
    /// Whether the BREAK key is down, so that no further line may begin.
    pub(crate) break_key_is_down: bool,
    /// When the program's own interrupt routine is next to run, if it has one.
    pub(crate) interrupt_due: Option<u64>,
}

/// The commands begun in numbered lines since power-on, and how many there may be.
#[derive(Clone, Default)]
pub(crate) struct Count {
    statements: u64,
    limit: Option<u64>,
}

impl Count {
    pub(crate) fn statements(&self) -> u64 {
        self.statements
    }

    pub(crate) fn add(&mut self, statements: u64) {
        self.statements += statements;
    }

    pub(crate) fn limit(&self) -> Option<u64> {
        self.limit
    }

    pub(crate) fn set_limit(&mut self, limit: Option<u64>) {
        self.limit = limit;
    }

    /// Ends the run if `more` statements would pass the limit. Those that have no op, such as
    /// `REM`, are counted with the next that has, so the count may need to be brought to the limit.
    pub(crate) fn check_limit(&mut self, more: u64) -> Result<(), Stop> {
        match self.limit {
            Some(limit) if self.statements + more > limit => {
                self.statements = limit;
                Err(Stop::Ended(Ending::Limit))
            }
            _ => Ok(()),
        }
    }
}
