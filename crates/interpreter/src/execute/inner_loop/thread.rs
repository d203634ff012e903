//! The code as the handlers run it: a step for each op, which holds the op and its handler.

use std::cell::Cell;
use std::ops::Range;

use super::fusions::{self, LONGEST_FUSION};
use super::handlers::{Handler, STRETCH, in_full};
use super::shortcuts::Kind;
use crate::code::Op;

#[derive(Clone)]
pub(super) struct Step {
    pub(super) op: Op,
    pub(super) place: u16,
    /// It may run the next few steps too.
    pub(super) handler: Cell<Handler>,
    pub(super) kind: Cell<Kind>,
}

impl Step {
    fn new(place: usize, op: Op) -> Self {
        let kind = Cell::new(Kind::of(&op, 0));
        Self { op, place: place as u16, handler: Cell::new(in_full), kind }
    }
}

#[derive(Default)]
pub(in crate::execute) struct Thread {
    /// After those of the code come enough others, never run, to make up any stretch.
    steps: Vec<Step>,
    /// How many are up to date.
    ready: usize,
}

impl Thread {
    #[inline(always)]
    pub(super) fn through(&mut self, ops: &[Op]) -> &[Step] {
        if self.ready < ops.len() {
            self.catch_up(ops);
        }
        &self.steps
    }

    fn catch_up(&mut self, ops: &[Op]) {
        let length = self.steps.len().max(ops.len() + STRETCH);
        self.steps.resize(length, Step::new(0, Op::ClearWorkspace));
        for (at, &op) in ops.iter().enumerate().skip(self.ready) {
            self.steps[at] = Step::new(at, op);
        }
        choose_handlers(&self.steps[..ops.len()], self.ready..ops.len());
        self.ready = ops.len();
    }

    /// Makes ready for the compiler, which adds to `ops` and may take off the last.
    pub(in crate::execute) fn unpick_end(&mut self, ops: &[Op]) {
        self.ready = self.ready.min(ops.len().saturating_sub(1));
    }

    /// Takes in the new link of the op at `at`.
    pub(in crate::execute) fn relink(&mut self, at: usize, op: Op) {
        if at < self.ready {
            self.steps[at].op = op;
        }
    }
}

/// A clone makes its steps again if it is ever run, so that a debugger's checkpoints stay small.
impl Clone for Thread {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Gives new handlers to the steps whose kinds have `changed`, and to those that might run them.
pub(super) fn choose_handlers(steps: &[Step], changed: Range<usize>) {
    for at in changed.start.saturating_sub(LONGEST_FUSION - 1)..changed.end {
        steps[at].handler.set(fusions::handler(steps, at));
    }
}
