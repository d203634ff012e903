//! Machine code that runs without being called: a program's own routines for interrupts and for
//! reports.

use super::{Executor, Next, Step};
use crate::Ending;
use crate::code::Destination;
use crate::position::Location;
use crate::report::Fault;

impl Executor {
    /// Begins or goes on with the interrupt routine, if the run is at a place where it can.
    #[cold]
    pub(super) fn take_interrupt(&mut self, deadline: u64) -> Option<Step> {
        let next_statement = match self.next {
            Next::Op(at) => Some(self.statement_begun_by(at)?),
            Next::Unfinished(_) if self.model.is_waiting() => None,
            _ => return None,
        };
        Some(self.model.run_interrupt_routine(&mut self.state, deadline).and_then(|jump| {
            let afresh = next_statement.filter(|_| self.state.code_is_stale());
            jump.or(afresh).map_or(Ok(()), |location| self.go_from_routine(location))
        }))
    }

    fn statement_begun_by(&self, at: usize) -> Option<Location> {
        let mark = self.code.marks[at];
        // A direct command's statements are not counted.
        let is_new = (mark.tally - self.paid).statements() > 0
            || mark.position.location.is_direct() && mark.position != self.state.run.position;
        (is_new && !self.calls.is_active()).then_some(mark.position.location)
    }

    /// Ends the run with a report, unless the program has a routine or a line for that. BREAK
    /// does not come here: it is the user's way out, which no program may take.
    pub(super) fn raise(&mut self, fault: Fault) {
        self.unwind();
        self.next = if self.state.count.check_limit(0).is_err() {
            return self.end(Ending::Limit);
        } else if self.model.begin_error_routine(&mut self.state, fault) {
            Next::ErrorRoutine
        } else if let Some(handler) = self.model.divert(&mut self.state, fault) {
            Next::Statement(handler)
        } else {
            return self.report(fault, false);
        };
        self.state.run.detour = None;
    }

    pub(super) fn run_error_routine(&mut self, deadline: u64) -> Step {
        let location = self.model.run_error_routine(&mut self.state, deadline)?;
        self.go_from_routine(location)
    }

    fn go_from_routine(&mut self, location: Location) -> Step {
        self.unwind();
        self.state.run.detour = None;
        self.go(Destination::Location(location))
    }

    /// Gives up the statement being run.
    fn unwind(&mut self) {
        self.model.interrupt(&mut self.state);
        self.calls.unwind(&mut self.state.variables);
        self.state.variables.room.workspace = 0;
    }
}
