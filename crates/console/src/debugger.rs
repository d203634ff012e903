//! Stopping a run, looking at it, and going back in it. It knows nothing of how it is commanded or
//! shown.
//!
//! A run goes forwards through [`Debugger::run`], which records what comes from outside. Whatever
//! has happened once is only ever replayed, by [`Debugger::travel`], unheard and with no tape.

mod alarms;
mod history;
mod journey;
mod observers;
mod probe;
mod profile;
pub(crate) mod wording;

use std::time::Duration;

use zxbasic_interpreter::debug::{Place, Upcoming};
use zxbasic_interpreter::{CLOCK_HZ, Ending, Machine, Stop};
use zxbasic_syntax::tree::{Expr, Variable};
use zxbasic_syntax::{Line, Program};

pub use alarms::{Alarms, Breakpoint, Change};
use history::{History, Replay};
use journey::Journey;
use observers::Observers;
pub(crate) use probe::handle_of;
pub use probe::{Probe, Reading};
pub use profile::{LineCost, Profile};

/// A statement that is still under way this long after a pause is asked for is paused half done.
const LONGEST_TO_FINISH: u64 = CLOCK_HZ;

/// A way to move.
#[derive(Clone, Debug)]
pub enum Motion {
    /// On to a breakpoint, a change in something watched, or the end.
    Continue,
    /// On by so many statements.
    Into(u64),
    /// On by one statement, of which any `GO SUB` is a part.
    Over,
    /// On until the present subroutine has returned.
    Out,
    /// Back by so many statements.
    Back(u64),
    /// Back to a breakpoint, a change in something watched, or the beginning.
    Rewind,
    /// Back to the statement that last changed this.
    BackToChange(Probe),
    /// Nowhere: the run so far is replayed, for its profile.
    Survey,
}

/// Why the machine has come to rest.
#[derive(Clone, Debug)]
pub enum Cause {
    /// A pause was asked for.
    Asked,
    /// It has gone as far as it was told to.
    Step,
    /// It is at a breakpoint.
    Breakpoint,
    /// It is at a breakpoint whose condition has no value, for this reason.
    Doubt(String),
    /// The statement before, at this place, has made a change.
    Changed(Change, Place),
    /// The statement about to run will make a change.
    WillChange(Change),
    /// This has not changed in all the history, so the machine has not moved.
    Unchanged(String),
    /// The history goes back no further.
    Beginning,
    /// A replay has come to where the run ended.
    End(Ending),
    /// What a survey found.
    Surveyed(Box<Profile>),
}

/// What a step of [`Debugger::travel`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    /// There is further to go.
    Going,
    /// The machine has come to rest.
    Resting,
    /// The machine is in the present, and is to [run](Debugger::run).
    Live,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Goal {
    #[default]
    None,
    /// The statement with this index.
    Index(u64),
    /// A statement that is inside no more than so many subroutines.
    Depth(usize),
    /// The next statement, unless the clock first comes to this.
    Pause(u64),
}

/// The breakpoints, the history and the recorders of one machine.
#[derive(Default)]
pub struct Debugger {
    /// Where a run is to stop.
    pub alarms: Alarms,
    keeps_history: bool,
    history: History,
    observers: Observers,
    journey: Option<Journey>,
    goal: Goal,
    cause: Option<Cause>,
    /// Whether a command has been given that has not yet entered the program.
    is_starting: bool,
    /// How the program last ended.
    ending: Option<Ending>,
    /// The program as that run left it.
    ended_program: Vec<u8>,
    /// The statement that began last, while each is being looked at.
    latest: Place,
}

/// Setting up.
impl Debugger {
    /// Records runs from now on, so that they can be gone back in.
    pub fn keep_history(&mut self) {
        self.keeps_history = true;
    }

    pub(crate) fn keeps_history(&self) -> bool {
        self.keeps_history
    }

    /// Writes a row for each statement from now on.
    pub fn start_trace(&mut self) {
        self.observers.start_trace();
    }

    /// The rows since this was last called.
    pub fn take_trace(&mut self) -> Option<String> {
        self.observers.take_trace()
    }

    /// Counts and times each statement from now on.
    pub fn start_profile(&mut self, machine: &Machine) {
        self.observers.profile = Some(Profile::since(machine.clock()));
    }

    /// What has been counted and timed.
    pub fn profile(&self) -> Option<&Profile> {
        self.observers.profile.as_ref()
    }

    /// To be called when the machine has been started, or given a command.
    pub fn begin(&mut self) {
        self.history.drop_if_unfinished();
        (self.is_starting, self.goal, self.cause) = (true, Goal::None, None);
    }
}

/// Moving.
impl Debugger {
    /// Why the machine is at rest, if the debugger has brought it there.
    pub fn cause(&self) -> Option<&Cause> {
        self.cause.as_ref()
    }

    /// How the last run that entered the program ended, unless `NEW` has been typed since.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether an edit or a `LOAD` has come since then, so that its report is of another program.
    pub(crate) fn is_ending_outdated(&self, machine: &Machine) -> bool {
        // A call of FN leaves its arguments hidden in the line that defines it.
        let listed = |bytes| {
            String::from_iter(
                Program::from_bytes(machine.dialect(), bytes).lines().iter().map(Line::to_string),
            )
        };
        let (then, now) = (&self.ended_program[..], machine.program_bytes());
        machine.has_ended()
            && then != now
            && (then.len() != now.len() || listed(then) != listed(now))
    }

    /// Whether the machine stands at a point that the run has already gone beyond.
    pub fn is_in_the_past(&self) -> bool {
        self.history.is_in_the_past()
    }

    /// Sets out. Call [`travel`](Self::travel) next. An error is a sentence for the user.
    pub fn go(&mut self, machine: &mut Machine, motion: Motion) -> Result<(), &'static str> {
        if !self.is_starting {
            self.history.note(machine);
        }
        let next = machine.upcoming().map_or(machine.statements(), |it| it.index + 1);
        self.goal = match motion {
            Motion::Back(_) | Motion::Rewind | Motion::BackToChange(_) | Motion::Survey => {
                self.history.drop_if_overtaken(machine);
                let journey = Journey::new(motion, machine, &self.history, &self.alarms);
                self.journey = Some(journey.ok_or("There is no run to look back on")?);
                Goal::None
            }
            _ if machine.has_ended() => return Err("The run is over"),
            Motion::Continue => Goal::None,
            Motion::Into(count) => Goal::Index(next.saturating_add(count.saturating_sub(1))),
            Motion::Over => Goal::Depth(machine.depth()),
            Motion::Out => Goal::Depth(
                machine.depth().checked_sub(1).ok_or("There is no GO SUB to step out of")?,
            ),
        };
        self.alarms.take_readings(machine);
        (self.latest, self.cause) = (wording::place(machine), None);
        Ok(())
    }

    /// Comes to rest soon. A journey back is given up.
    pub fn pause(&mut self, machine: &Machine) {
        match self.journey.take() {
            Some(_) => self.cause = Some(Cause::Asked),
            None if self.is_pausing() => {}
            None => self.goal = Goal::Pause(machine.clock() + LONGEST_TO_FINISH),
        }
    }

    pub(crate) fn is_pausing(&self) -> bool {
        matches!(self.goal, Goal::Pause(_))
    }

    pub(crate) fn is_stepping(&self) -> bool {
        matches!(self.goal, Goal::Index(_) | Goal::Depth(_))
    }

    /// Whether the motion may take the machine anywhere.
    pub(crate) fn is_moving(&self) -> bool {
        self.journey.as_ref().is_none_or(|journey| !journey.is_survey())
    }

    /// Does a little of any replaying that the motion needs.
    pub fn travel(&mut self, now: Duration, machine: &mut Machine) -> Travel {
        if let Some(journey) = self.journey.take() {
            match journey.go_on(now, machine, &mut self.history) {
                Ok(cause) => self.cause = Some(cause),
                Err(rest) => self.journey = Some(*rest),
            }
        } else if self.cause.is_none() && self.history.is_in_the_past() {
            self.cause = self.replay_forwards(machine);
        }
        match self.cause {
            Some(_) => Travel::Resting,
            None if self.journey.is_some() || self.history.is_in_the_past() => Travel::Going,
            None => Travel::Live,
        }
    }

    fn replay_forwards(&mut self, machine: &mut Machine) -> Option<Cause> {
        let end = machine.clock() + history::SLICE;
        while self.history.is_in_the_past() && machine.clock() < end {
            machine.halt_from(self.next_halt());
            let cause = match self.history.replay_in_place(machine) {
                Replay::Halted(upcoming) => self.cause_to_rest(machine, upcoming),
                Replay::Over if machine.has_ended() => self.ending.clone().map(Cause::End),
                _ => self.is_overdue(machine).then_some(Cause::Asked),
            };
            if cause.is_some() {
                return cause;
            }
        }
        None
    }

    /// In place of [`Machine::run`]. It gives [`Stop::Halted`] when the machine comes to rest.
    pub fn run(&mut self, now: Duration, machine: &mut Machine, tstates: u64) -> Stop {
        let deadline = machine.clock().saturating_add(tstates);
        loop {
            let wants_checkpoint =
                self.keeps_history && (self.is_starting || self.history.is_due(now, machine));
            let wants_each = wants_checkpoint || self.observers.are_at_work();
            machine.halt_from(if wants_each { Some(0) } else { self.next_halt() });
            let stop = machine.run(deadline.saturating_sub(machine.clock()));
            if let Some(upcoming) = machine.upcoming() {
                self.arrive(now, machine, wants_checkpoint);
                self.cause = self.cause_to_rest(machine, upcoming);
            } else {
                self.come_back(machine, &stop);
            }
            match stop {
                _ if self.cause.is_some() => return Stop::Halted,
                Stop::Halted if machine.clock() < deadline => {}
                Stop::Halted => return Stop::Budget,
                stop => return stop,
            }
        }
    }

    /// A statement is about to run for the first time.
    fn arrive(&mut self, now: Duration, machine: &mut Machine, wants_checkpoint: bool) {
        if std::mem::take(&mut self.is_starting) {
            self.alarms.take_readings(machine);
            self.history =
                if self.keeps_history { History::from_here(machine) } else { History::default() };
        }
        self.history.note(machine);
        if wants_checkpoint {
            self.history.add_checkpoint(now, machine);
        }
        self.observers.note(machine);
    }

    /// The machine has stopped for its own reasons.
    fn come_back(&mut self, machine: &mut Machine, stop: &Stop) {
        match self.is_starting {
            true if self.keeps_history => drop(machine.take_diary()),
            true => {}
            false => self.history.note(machine),
        }
        match stop {
            Stop::Ended(ending) => {
                self.observers.end_run(machine);
                if !self.is_starting {
                    self.ending = Some(ending.clone());
                    machine.program_bytes().clone_into(&mut self.ended_program);
                } else if *ending == Ending::Reset {
                    self.ending = None;
                }
            }
            Stop::Idle(_) if self.is_pausing() => self.cause = Some(Cause::Asked),
            Stop::Budget if self.is_overdue(machine) => self.cause = Some(Cause::Asked),
            _ => {}
        }
    }

    fn is_overdue(&self, machine: &Machine) -> bool {
        matches!(self.goal, Goal::Pause(time) if machine.clock() >= time)
    }

    fn next_halt(&self) -> Option<u64> {
        match self.goal {
            _ if !self.alarms.is_empty() => Some(0),
            Goal::None => None,
            Goal::Index(index) => Some(index),
            Goal::Depth(_) | Goal::Pause(_) => Some(0),
        }
    }

    fn cause_to_rest(&mut self, machine: &Machine, upcoming: Upcoming) -> Option<Cause> {
        let before = std::mem::replace(&mut self.latest, upcoming.place);
        let changed = self.alarms.change(machine).map(|change| Cause::Changed(change, before));
        changed.or_else(|| self.alarms.breakpoint_at(machine, upcoming.place)).or(match self.goal {
            Goal::Index(index) if upcoming.index >= index => Some(Cause::Step),
            Goal::Depth(depth) if machine.depth() <= depth => Some(Cause::Step),
            Goal::Pause(_) => Some(Cause::Asked),
            _ => None,
        })
    }
}

/// Changing the run.
impl Debugger {
    /// `LET`. In the past, it also makes this the present. An error says why nothing was done.
    pub fn assign(
        &mut self,
        machine: &mut Machine,
        target: &Variable,
        value: &Expr,
    ) -> Result<(), String> {
        machine.assign(target, value)?;
        self.forget_future(machine);
        self.history.note(machine);
        self.history.renew_checkpoint(machine);
        Ok(())
    }

    /// Makes this the present: what happened after it will not be replayed.
    pub(crate) fn forget_future(&mut self, machine: &mut Machine) {
        if self.history.is_in_the_past() && !machine.has_ended() {
            self.history.drop_future(machine);
            machine.lift_keys();
            self.observers.start_again(machine);
        }
    }

    /// Ends a run that is at rest as BREAK would, so that BASIC's `CONTINUE` can take it up.
    pub(crate) fn break_in(&mut self, machine: &mut Machine) -> Option<Ending> {
        if machine.has_ended() {
            return None;
        }
        self.forget_future(machine);
        machine.break_in();
        let stop = machine.run(0);
        self.come_back(machine, &stop);
        (self.goal, self.cause) = (Goal::None, None);
        if let Stop::Ended(ending) = stop { Some(ending) } else { None }
    }
}
