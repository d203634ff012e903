//! The loop that runs ops. Anything slow is left to its caller.
//!
//! `ops` says what each op does. `shortcuts` does the common cases of the common ops more quickly.
//! `thread` holds a handler for each op, which `fusions` chooses from `handlers` and `in_place`.

mod fusions;
mod handlers;
mod in_place;
mod ops;
mod shortcuts;
mod thread;

pub(super) use self::thread::Thread;

use self::thread::Step;
use super::calls::Calls;
use super::memo::Memo;
use crate::code::Code;
use crate::costs::Costs;
use crate::position::Location;
use crate::ram::Ram;
use crate::report::Fault;
use crate::state::{Intercepts, Random, Run, State};
use crate::tally::{Link, Tally};
use crate::variables::{Array, Loop, Numbers, PerLetter, Room, Strings, Variables};

pub(super) struct Stopped {
    /// The last op that was begun.
    pub(super) at: usize,
    pub(super) tally: Tally,
    pub(super) exit: Exit,
}

pub(super) enum Exit {
    /// The op is done, and was the only one to be run.
    Stepped {
        next: usize,
    },
    /// The op is not done: it is for the caller to do.
    Service,
    Fault(Fault),
    /// The op is done but for its jump, which is not linked or would overspend.
    Jump {
        link: Link,
        location: Option<Location>,
    },
}

/// All that an op can reach.
pub(super) struct Runner<'a> {
    /// Fares are added to it for as long as it stays negative.
    tally: Tally,
    /// Set by the op that ends the run.
    exit: Option<Exit>,
    steps: &'a [Step],
    /// What was left of the last stretch.
    rest: &'a [Step],
    code: &'a Code,
    costs: &'a Costs,
    /// The costs that are most often added, ready to add.
    float_add: Tally,
    float_multiply: Tally,
    calls: &'a mut Calls,
    memo: &'a mut Memo,
    numbers: &'a mut Numbers,
    strings: &'a mut Strings,
    arrays: &'a mut PerLetter<Array>,
    loops: &'a mut PerLetter<Loop>,
    room: &'a mut Room,
    ram: &'a mut Ram,
    intercepts: &'a Intercepts,
    run: &'a mut Run,
    random: &'a mut Random,
}

impl<'a> Runner<'a> {
    #[inline(always)]
    pub(super) fn new(
        code: &'a Code,
        thread: &'a mut Thread,
        state: &'a mut State,
        calls: &'a mut Calls,
        memo: &'a mut Memo,
        costs: &'a Costs,
        tally: Tally,
    ) -> Self {
        let State { ram, intercepts, variables, run, random, .. } = state;
        let Variables { numbers, strings, arrays, loops, room, .. } = variables;
        Self {
            tally,
            exit: None,
            steps: thread.through(&code.ops),
            rest: &[],
            code,
            costs,
            float_add: Tally::time(costs.float_add.into()),
            float_multiply: Tally::time(costs.float_multiply.into()),
            calls,
            memo,
            numbers,
            strings,
            arrays,
            loops,
            room,
            ram,
            intercepts,
            run,
            random,
        }
    }

    /// One that reaches the same things, with a tally of its own.
    #[inline(always)]
    fn reborrow(&mut self) -> Runner<'_> {
        Runner {
            exit: None,
            calls: self.calls,
            memo: self.memo,
            numbers: self.numbers,
            strings: self.strings,
            arrays: self.arrays,
            loops: self.loops,
            room: self.room,
            ram: self.ram,
            run: self.run,
            random: self.random,
            ..*self
        }
    }

    /// Runs ops from the one at `at`, until one needs the caller.
    #[inline(always)]
    pub(super) fn run_from(&mut self, mut at: usize) -> Stopped {
        loop {
            at = self.run_stretch(at);
            if let Some(exit) = self.exit.take() {
                return Stopped { at, tally: self.tally, exit };
            }
        }
    }

    /// Runs only the op at `at`, by no shortcut.
    pub(super) fn run_one(&mut self, at: usize) -> Stopped {
        let next = self.run_step(at);
        Stopped { at, tally: self.tally, exit: self.exit.take().unwrap_or(Exit::Stepped { next }) }
    }
}
