//! Runs compiled code for a budget, and keeps the statement count and the clock.

mod acts;
mod addresses;
mod aside;
mod calls;
mod data;
mod evaluate;
mod inner_loop;
mod link;
mod lookout;
mod memo;
mod overtime;
mod routines;
mod service;

use zxbasic_syntax::tree::Type;

use self::calls::Calls;
use self::inner_loop::{Exit, Runner, Stopped, Thread};
use self::lookout::Lookout;
use self::memo::Memo;
use self::overtime::Overtime;
use crate::code::{Code, Destination, Op};
use crate::compile::Compiler;
use crate::costs::Costs;
use crate::diary::{Act, Moment};
use crate::model::Model;
use crate::position::{DIRECT, Location, Position};
use crate::report::Fault;
use crate::request::Interruption;
use crate::state::State;
use crate::tally::{Link, Tally};
use crate::{Ending, Stop};

/// The longest stretch that is run between two reckonings, so that a `Tally` cannot overflow.
const LONGEST_STRETCH: u64 = 1 << 31;
/// Statements between first compiling something and tidying the code.
const FIRST_TIDY: u64 = 200;

/// Some tens of screens. Each row that scrolls off is a picture, which must not fill the memory.
const MOST_EVENTS_AFTER_BREAK: usize = 1000;

#[derive(Clone)]
pub(crate) struct Executor {
    pub(crate) state: State,
    pub(crate) model: Box<dyn Model>,
    costs: &'static Costs,
    code: Code,
    thread: Thread,
    calls: Calls,
    memo: Memo,
    next: Next,
    /// How much of the next op's mark is already on the clock and the statement count.
    paid: Tally,
    /// The statement count at which to compile again what has been compiled piecemeal.
    tidy_at: Option<u64>,
    tidy_interval: u64,
    /// Whether the `DIM` being run has removed a string that had no rows.
    string_was_plain: bool,
    /// Where the statement being run now is, if machine code has moved it or has set NXTLIN. Its
    /// code still says otherwise.
    moved_to: Option<Position>,
    break_is_pending: bool,
    overtime: Overtime,
    pub(crate) lookout: Lookout,
    /// What the host has done, if it has asked for that to be noted.
    pub(crate) diary: Option<Vec<(Moment, Act)>>,
}

#[derive(Clone)]
enum Next {
    /// A statement that has to be found first.
    Statement(Location),
    Op(usize),
    /// An op that has begun, and has stopped for the host.
    Unfinished(usize),
    /// The program's own routine for reports.
    ErrorRoutine,
    /// The jump of the `IF` at this op, which is a statement too, and so may be halted before.
    ThenGoTo(usize, Link),
    Ended(Ending),
}

type Step<T = ()> = Result<T, Interruption>;

impl Executor {
    pub(crate) fn new(mut state: State, mut model: Box<dyn Model>) -> Self {
        model.power_on(&mut state);
        Self {
            state,
            costs: model.costs(),
            model,
            code: Code::default(),
            thread: Thread::default(),
            calls: Calls::default(),
            memo: Memo::default(),
            next: Next::Ended(Ending::Reset),
            paid: Tally::ZERO,
            tidy_at: None,
            tidy_interval: FIRST_TIDY,
            string_was_plain: false,
            moved_to: None,
            break_is_pending: false,
            overtime: Overtime::default(),
            lookout: Lookout::default(),
            diary: None,
        }
    }

    /// Makes the direct command the next thing to run.
    pub(crate) fn begin_command(&mut self) {
        self.abandon();
        self.state.keys.begin_run();
        self.model.begin_command(&mut self.state);
        self.state.run.position =
            Position { location: Location::line(DIRECT), ..Position::default() };
        self.tidy_interval = FIRST_TIDY;
        self.lookout.passed = 0;
        self.overtime = Overtime::from_now(&self.state);
        self.next = Next::Statement(Location { line: DIRECT, statement: 1 });
    }

    /// Gives up any run that is under way, as the host is about to change what it depends on.
    pub(crate) fn abandon(&mut self) {
        self.model.interrupt(&mut self.state);
        self.end(Ending::Reset);
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.next, Next::Ended(_))
    }

    pub(crate) fn run(&mut self, tstates: u64) -> Stop {
        let deadline = self.state.clock.now().saturating_add(tstates);
        if std::mem::take(&mut self.break_is_pending) {
            self.take_break();
        }
        if self.set_out() {
            return self.run_looking_out(deadline);
        }
        loop {
            if let Some(stop) = self.advance(deadline) {
                return stop;
            }
        }
    }

    /// Takes the next step, and says if the host must then be called.
    #[inline(always)]
    fn advance(&mut self, deadline: u64) -> Option<Stop> {
        let interrupt_due = self.state.run.interrupt_due.unwrap_or(u64::MAX);
        let is_due = self.state.clock.now() >= interrupt_due;
        let interrupt = if is_due { self.take_interrupt(deadline) } else { None };
        let step = match self.next {
            _ if let Some(step) = interrupt => step,
            Next::Statement(location) => self.go(Destination::Location(location)),
            Next::Op(at) => self.run_from(at, deadline.min(interrupt_due)),
            Next::ErrorRoutine => self.run_error_routine(deadline),
            Next::Unfinished(at) => self.serve(at, deadline),
            Next::ThenGoTo(from, link) => self.take_jump(from, link, None),
            Next::Ended(ref ending) => return Some(Stop::Ended(ending.clone())),
        };
        match step {
            Ok(()) if self.end_if_overtime() => {}
            Ok(()) if self.state.clock.now() < deadline && !self.state.events.has_batch() => {}
            Ok(()) => return Some(Stop::Budget),
            Err(Interruption::Fault(fault)) => self.raise(fault),
            Err(Interruption::Stop(stop)) => match *stop {
                Stop::Ended(ending) => self.end(ending),
                Stop::Budget if self.end_if_overtime() => {}
                Stop::Budget => return Some(Stop::Budget),
                stop => {
                    self.overtime = Overtime::from_now(&self.state);
                    self.lookout.questions += u64::from(!matches!(stop, Stop::Idle(_)));
                    return Some(stop);
                }
            },
        }
        None
    }

    fn end_if_overtime(&mut self) -> bool {
        let is_up = self.state.count.limit().is_some() && self.overtime.is_up(&self.state);
        if is_up {
            self.abandon();
            self.end(Ending::Limit);
        }
        is_up
    }

    /// Runs the inner loop as far as is safe, and deals with whatever stops it.
    fn run_from(&mut self, at: usize, deadline: u64) -> Step {
        let budget = self.safe_budget(deadline);
        if budget.is_none() {
            let owed = self.code.marks[at].tally - self.paid;
            self.state.count.check_limit(owed.statements())?;
        }
        // With no safe budget it sees one op only, and cannot afford any jump.
        let start = budget.map_or(Tally::time(1 << 36), |time| -Tally::time(time) - self.paid);
        let stop = if let Op::Service(_) = self.op(at) {
            Stopped { at, tally: start, exit: Exit::Service }
        } else {
            let Self { code, thread, state, calls, memo, costs, .. } = self;
            let mut runner = Runner::new(code, thread, state, calls, memo, costs, start);
            if budget.is_some() { runner.run_from(at) } else { runner.run_one(at) }
        };
        let last = stop.at;
        let mark = self.code.marks[last];
        self.charge(stop.tally - start + mark.tally - self.paid);
        self.paid = mark.tally;
        self.state.run.position = self.position_at(&stop);
        match stop.exit {
            Exit::Stepped { next } => self.next = Next::Op(next),
            Exit::Fault(fault) => return Err(fault.into()),
            Exit::Service => return self.serve(last, deadline),
            Exit::Jump { link, .. }
                if self.lookout.brake.is_some()
                    && matches!(mark.destination, Some(Destination::ThenGoTo(_))) =>
            {
                self.next = Next::ThenGoTo(last, link);
            }
            Exit::Jump { link, location } => return self.take_jump(last, link, location),
        }
        Ok(())
    }

    /// The code of an `FN`, a `VAL` or a `DATA` item is part of whichever statement has called it.
    #[inline(always)]
    fn position_at(&self, stop: &Stopped) -> Position {
        let back = match stop.exit {
            _ if self.calls.is_active() => self.calls.way_out(&self.code.sites),
            Exit::Jump { link, .. } if matches!(self.op(stop.at), Op::Yield { .. }) => Some(link),
            _ => None,
        };
        self.code.marks[back.map_or(stop.at, |back| usize::from(back.to) - 1)].position
    }

    /// The time for which the inner loop may run unwatched, if any. It looks at its budget only
    /// when it jumps, so it can overshoot by the longest run between jumps.
    fn safe_budget(&self, deadline: u64) -> Option<u64> {
        if self.state.code_is_stale() {
            return None;
        }
        let (run_statements, run_tstates) = self.code.longest_run;
        let time = deadline.saturating_sub(self.state.clock.now()).min(LONGEST_STRETCH);
        let mut budget = self.state.clock.work_in(time);
        for count in
            [self.state.count.limit(), self.tidy_at, self.lookout.brake].into_iter().flatten()
        {
            let statements =
                count.saturating_sub(self.state.count.statements() + 2 * run_statements + 2);
            budget = budget.min(statements.saturating_mul(self.costs.statement.into()));
        }
        budget.checked_sub(run_tstates).filter(|&budget| budget > 0)
    }

    fn charge(&mut self, tally: Tally) {
        self.state.clock.work(tally.tstates());
        self.state.count.add(tally.statements());
    }

    /// Goes on at the op that `link` leads to, from an op whose mark is not in its fare.
    fn arrive(&mut self, link: Link) {
        self.paid = -link.fare;
        self.next = Next::Op(link.to.into());
    }

    /// Stops with report L as the ROM does, between two statements, so that `CONTINUE` is exact.
    fn take_break(&mut self) {
        // BREAK comes where it would have if nothing were being looked out for.
        self.lookout.brake = None;
        if matches!(self.next, Next::ThenGoTo(..)) {
            self.advance(0);
        }
        if let Err(Interruption::Fault(fault)) = self.finish_printing(Ok(())) {
            return self.report(fault, false);
        }
        if let Some(fault) = self.model.interrupt(&mut self.state) {
            return self.report(fault, true);
        }
        while let Next::Op(at) = self.next {
            let mark = self.code.marks[at];
            let has_begun = self.calls.is_active() || (mark.tally - self.paid).statements() == 0;
            if !has_begun {
                self.state.run.detour = Some(mark.position.location);
                return self.report(Fault::BREAK_INTO_PROGRAM, true);
            }
            // A statement that will not end soon, or that is not counted, is run again instead.
            if self.calls.is_active() || mark.position.location.is_direct() {
                break;
            }
            let step = self.run_from(at, 0);
            match self.finish_printing(step) {
                Ok(()) => {}
                Err(Interruption::Fault(fault)) => return self.report(fault, false),
                Err(Interruption::Stop(_)) => break,
            }
        }
        if !self.has_ended() {
            let fault = self.model.interrupt(&mut self.state).unwrap_or(Fault::BREAK_INTO_PROGRAM);
            self.state.run.detour = Some(self.state.run.position.location);
            self.report(fault, true);
        }
    }

    /// The ROM does not look for BREAK while it prints, so printing that has stopped only for its
    /// budget goes on. Gives what came of that, or else of `step`.
    fn finish_printing(&mut self, mut step: Step) -> Step {
        while let Next::Unfinished(at) = self.next
            && !matches!(step, Err(Interruption::Fault(_)))
            && self.model.is_printing()
            && self.state.events.count() < MOST_EVENTS_AFTER_BREAK
        {
            step = self.serve(at, 0);
        }
        step
    }

    fn report(&mut self, fault: Fault, by_break: bool) {
        if self.state.count.check_limit(0).is_err() {
            return self.end(Ending::Limit);
        }
        self.calls.unwind(&mut self.state.variables);
        let mut report = self.model.report(&mut self.state, fault);
        report.by_break |= by_break;
        self.end(Ending::Report(report));
    }

    fn end(&mut self, ending: Ending) {
        self.calls.unwind(&mut self.state.variables);
        self.state.run.detour = None;
        self.state.variables.room.workspace = 0;
        self.state.invalidate_code();
        self.break_is_pending = false;
        self.lookout.halted = None;
        self.state.run.break_key_is_down = false;
        self.next = Next::Ended(ending);
    }

    fn compiler(&mut self) -> Compiler<'_> {
        self.thread.unpick_end(&self.code.ops);
        Compiler::new(&mut self.code, &mut self.state, self.costs)
    }

    /// The type of value that the call at `site` is to give.
    fn type_at(&self, site: u16) -> Type {
        self.code.sites[usize::from(site)].result.ty
    }

    fn op(&self, at: usize) -> Op {
        self.code.ops[at]
    }
}
