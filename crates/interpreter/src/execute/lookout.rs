//! Runs as far as a given statement or moment, and no further.
//!
//! The code has no op for it. The inner loop is kept clear of the place, as it is of a limit, and
//! the last of the way is gone an op at a time.

use super::{Executor, Next};
use crate::Stop;
use crate::diary::{self, Moment};
use crate::position::{Position, Upcoming};

#[derive(Clone, Default)]
pub(crate) struct Lookout {
    pub(crate) halt_from: Option<u64>,
    pub(crate) halted: Option<Upcoming>,
    pub(crate) destination: Option<Moment>,
    /// The index after that of the last halt. Statements that have no op, such as `REM`, are only
    /// counted with the next that has, so this can be ahead of the count.
    pub(super) passed: u64,
    /// The count that the inner loop must not reach.
    pub(super) brake: Option<u64>,
    pub(super) questions: u64,
}

impl Executor {
    /// Leaves any halt, and says whether there is anything to look out for.
    pub(super) fn set_out(&mut self) -> bool {
        let lookout = &mut self.lookout;
        if let Some(halted) = lookout.halted.take() {
            lookout.passed = halted.index + 1;
        }
        lookout.brake = None;
        lookout.halt_from.is_some() || lookout.destination.is_some()
    }

    pub(super) fn run_looking_out(&mut self, deadline: u64) -> Stop {
        let deadline = self.lookout.destination.map_or(deadline, |it| it.clock.min(deadline));
        loop {
            if let Some(stop) = self.look_out() {
                return stop;
            }
            // Until a line is compiled no statement can begin, however long a typed loop runs.
            let halt = self.lookout.halt_from.filter(|_| !self.code.starts.is_empty());
            let destination = self.lookout.destination.map(|moment| moment.statements);
            self.lookout.brake = halt.into_iter().chain(destination).min();
            match self.advance(deadline) {
                None => {}
                Some(Stop::Budget) if !self.state.events.has_batch() => {
                    return self.look_out().unwrap_or(Stop::Budget);
                }
                Some(stop) => return stop,
            }
        }
    }

    fn look_out(&mut self) -> Option<Stop> {
        self.lookout.halted = self.statement_to_halt_at();
        if self.lookout.halted.is_some() {
            return Some(Stop::Halted);
        }
        let has_arrived = self.lookout.destination.is_some_and(|it| self.has_reached(&it));
        (has_arrived && !self.has_ended()).then_some(Stop::Budget)
    }

    fn statement_to_halt_at(&self) -> Option<Upcoming> {
        let (count, clock) = (&self.state.count, &self.state.clock);
        let index = self.lookout.halt_from?.max(self.lookout.passed).max(count.statements());
        if count.limit().is_some_and(|limit| index >= limit) {
            return None;
        }
        match self.next {
            // The program's own interrupt routine comes first, and may send it elsewhere.
            Next::Op(_) if self.state.run.interrupt_due.is_some_and(|due| clock.now() >= due) => {
                None
            }
            Next::Op(at) => {
                let begun =
                    count.statements() + (self.code.marks[at].tally - self.paid).statements();
                let start = self.code.start_before(at, begun.checked_sub(index + 1)? as usize)?;
                let time = clock.after_work((start.tally - self.paid).tstates());
                Some(Upcoming::new(index, start.position, time))
            }
            Next::ThenGoTo(from, _) if index == count.statements() => {
                let position = self.code.marks[from].position;
                let go_to = Position { location: position.location.following(), ..position };
                (!position.location.is_direct()).then(|| Upcoming::new(index, go_to, clock.now()))
            }
            _ => None,
        }
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment {
            statements: self.state.count.statements(),
            clock: self.state.clock.now(),
            questions: self.lookout.questions,
            next: match self.next {
                Next::Op(at) => diary::Next::Begin(at),
                Next::Unfinished(at) | Next::ThenGoTo(at, _) => diary::Next::Finish(at),
                Next::Statement(_) | Next::ErrorRoutine | Next::Ended(_) => diary::Next::Nothing,
            },
        }
    }

    pub(crate) fn has_reached(&self, moment: &Moment) -> bool {
        self.has_ended() || self.moment().is_at_or_past(moment)
    }
}
