//! Goes from op to op with no loop: each has a handler, which ends by calling that of the next.
//!
//! An optimised build makes those calls jumps. Each handler then has the processor's registers to
//! itself, and its own branch to be predicted, which one large `match` gives to none of its arms.

use std::hint::cold_path;

use super::fusions::LONGEST_FUSION;
use super::ops::{Flow, Turn};
use super::shortcuts::{Kind, Shortcut};
use super::thread::{Step, choose_handlers};
use super::{Exit, Runner};
use crate::code::Op;

/// The most ops that are run before the handlers return. It bounds the stack in a build where the
/// calls stay calls.
pub(super) const STRETCH: usize =
    if cfg!(any(debug_assertions, target_family = "wasm")) { 16 } else { 1024 };

/// Runs the first of some steps, and goes on for one fewer than there are, even after a jump.
pub(super) type Handler = for<'a> fn(&mut Runner<'a>, &'a [Step]);

impl Runner<'_> {
    /// Runs a stretch of ops from the one at `at`, and gives the place of the one that it came to.
    #[inline(always)]
    pub(super) fn run_stretch(&mut self, at: usize) -> usize {
        go_on(self, &self.steps[at..at + STRETCH]);
        self.rest[0].place.into()
    }

    /// The same for one op, by no shortcut.
    pub(super) fn run_step(&mut self, at: usize) -> usize {
        in_full(self, &self.steps[at..at + 2]);
        self.rest[0].place.into()
    }
}

/// Shortcuts to be taken in turn: `()` for none, and `(First, Rest)` for more.
pub(super) trait Series {
    const LENGTH: usize;

    /// Takes them, and goes on to the next handler.
    fn take<'a>(runner: &mut Runner<'a>, steps: &'a [Step]);

    /// Takes them from the op at `at`, and gives the place of the last that was tried and what came
    /// of it.
    fn pass(runner: &mut Runner, ops: &[Op], at: usize) -> (usize, Option<Flow>);
}

impl Series for () {
    const LENGTH: usize = 0;

    #[inline(always)]
    fn take<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
        go_on(runner, steps);
    }

    #[inline(always)]
    fn pass(_: &mut Runner, _: &[Op], at: usize) -> (usize, Option<Flow>) {
        (at - 1, Some(Ok(())))
    }
}

impl<First: Shortcut, Rest: Series> Series for (First, Rest) {
    const LENGTH: usize = 1 + Rest::LENGTH;

    #[inline(always)]
    fn take<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
        match First::take(runner, &steps[0].op) {
            Some(flow) => follow::<Rest>(runner, steps, flow),
            None => {
                cold_path();
                First::OTHERWISE(runner, steps);
            }
        }
    }

    #[inline(always)]
    fn pass(runner: &mut Runner, ops: &[Op], at: usize) -> (usize, Option<Flow>) {
        match First::take(runner, &ops[at]) {
            Some(Ok(())) => Rest::pass(runner, ops, at + 1),
            outcome => (at, outcome),
        }
    }
}

/// The handler that takes a series of shortcuts.
#[inline(never)]
pub(super) fn series<'a, S: Series>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    if steps.len() <= S::LENGTH {
        cold_path();
        return stop(runner, steps, None);
    }
    S::take(runner, steps);
}

/// The handler for two operators, where the result of the first is the left operand of the second.
/// Told that, the optimiser hands it on without waiting for it to go through memory.
#[inline(never)]
pub(super) fn chain<'a, A: Shortcut, B: Shortcut>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    let [first, second, _, ..] = steps else { return stop(runner, steps, None) };
    // With a copy, the optimiser can see that no op changes where the registers are.
    let (first, mut copy) = (first.op, runner.reborrow());
    if A::take(&mut copy, &first).is_none() {
        cold_path();
        return A::OTHERWISE(runner, steps);
    }
    let mut second = second.op;
    if let (Some(result), Some(left)) = (first.result(), second.left_mut()) {
        *left = result;
    }
    let outcome = B::take(&mut copy, &second);
    runner.tally = copy.tally;
    match outcome {
        Some(flow) => follow::<()>(runner, &steps[1..], flow),
        None => {
            cold_path();
            B::OTHERWISE(runner, &steps[1..]);
        }
    }
}

/// The handler for a series that is the whole of a loop. It goes round with copies of the ops and
/// of the runner, which the optimiser can keep in the processor's registers.
#[inline(never)]
pub(super) fn cycle<'a, S: Series>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    if steps.len() <= S::LENGTH {
        cold_path();
        return stop(runner, steps, None);
    }
    let ops: [Op; LONGEST_FUSION] = std::array::from_fn(|at| steps[at.min(S::LENGTH - 1)].op);
    let (start, mut copy) = (steps[0].place, runner.reborrow());
    let (last, outcome) = loop {
        match S::pass(&mut copy, &ops, 0) {
            (_, Some(Err(Turn::To(to)))) if to == start => {}
            end => break end,
        }
    };
    runner.tally = copy.tally;
    match outcome {
        Some(flow) => follow::<()>(runner, &steps[last..], flow),
        None => steps[last].kind.get().handler()(runner, &steps[last..]),
    }
}

/// The handler for any op, in any case.
#[inline(never)]
pub(super) fn in_full<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    let [step, _, ..] = steps else { return stop(runner, steps, None) };
    let flow = runner.perform(&step.op);
    follow::<()>(runner, steps, flow);
}

/// The handler for an op that is the caller's.
pub(super) fn leave<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    stop(runner, steps, (steps.len() > 1).then_some(Exit::Service));
}

/// The handler for an operator whose shortcut has not done. If it has met more floats than before,
/// it is likely to again, so it changes its kind for good.
#[inline(never)]
pub(super) fn widen<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    let step = &steps[0];
    let kind = Kind::of(&step.op, runner.floats_in(&step.op));
    if kind > step.kind.get() {
        step.kind.set(kind);
        let at = usize::from(step.place);
        choose_handlers(&runner.steps[..runner.code.ops.len()], at..at + 1);
    }
    in_full(runner, steps);
}

/// Goes on from the first of `steps`, which has been run.
#[inline(always)]
fn follow<'a, Rest: Series>(runner: &mut Runner<'a>, steps: &'a [Step], flow: Flow) {
    match flow {
        Ok(()) => Rest::take(runner, &steps[1..]),
        Err(Turn::To(to)) => jump(runner, to.into(), steps.len() - 1),
        Err(Turn::Out(exit)) => stop(runner, steps, Some(exit)),
    }
}

#[inline(always)]
pub(super) fn go_on<'a>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    steps[0].handler.get()(runner, steps);
}

/// Goes on at the op `to`, with what is `left` of the stretch.
#[inline(always)]
fn jump(runner: &mut Runner, to: usize, left: usize) {
    let Some(steps) = runner.steps.get(to..to + left) else {
        // It cannot happen. A panic here would give every handler a stack frame, so it comes later.
        cold_path();
        return stop(runner, &[], None);
    };
    go_on(runner, steps);
}

/// Ends the stretch at the first of `steps`. With no `exit`, that has not been begun.
#[inline(always)]
fn stop<'a>(runner: &mut Runner<'a>, steps: &'a [Step], exit: Option<Exit>) {
    (runner.rest, runner.exit) = (steps, exit);
}
