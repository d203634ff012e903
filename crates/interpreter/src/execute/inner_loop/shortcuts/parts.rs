//! What shortcuts are made of. A part that gives `None` has done nothing.

use zxbasic_number::Number;

use crate::code::{Choice, Op};
use crate::execute::inner_loop::Runner;
use crate::execute::inner_loop::ops::{Flow, Turn, after_paying};
use crate::tally::Link;
use crate::variables::{Letter, Register};

impl Runner<'_> {
    /// How many of an operator's operands are not small integers.
    #[inline(always)]
    pub(in super::super) fn floats_in(&self, op: &Op) -> usize {
        let (Op::Add(_, a, b)
        | Op::Subtract(_, a, b)
        | Op::Multiply(_, a, b)
        | Op::Equal(a, b, _)
        | Op::Greater(a, b, _)
        | Op::IfEqual(_, a, b, _)
        | Op::IfGreater(_, a, b, _)) = *op
        else {
            return 0;
        };
        [a, b].into_iter().filter(|&operand| self.numbers[operand].as_small().is_none()).count()
    }

    #[inline(always)]
    pub(super) fn apply<T>(
        &self,
        operator: impl FnOnce(Number, Number) -> T,
        a: Register,
        b: Register,
    ) -> T {
        operator(self.numbers[a], self.numbers[b])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, to: Register, value: Number) -> Option<Flow> {
        self.numbers[to] = value;
        Some(Ok(()))
    }

    #[inline(always)]
    pub(super) fn set_count(&mut self, to: Register, count: usize) -> Option<Flow> {
        self.set(to, Number::from(count as u16))
    }

    #[inline(always)]
    pub(super) fn set_sum(&mut self, to: Register, float: Number) -> Option<Flow> {
        self.tally += self.float_add;
        self.set(to, float)
    }

    #[inline(always)]
    pub(super) fn set_product(&mut self, to: Register, float: Number) -> Option<Flow> {
        self.tally += self.float_multiply;
        self.set(to, float)
    }

    #[inline(always)]
    pub(super) fn pick(&mut self, truth: bool, choice: &Choice) -> Option<Flow> {
        self.choose(truth, choice);
        Some(Ok(()))
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, to: Register, array: Letter, offset: usize) -> Option<Flow> {
        let value = *self.arrays[array].at(offset).ok()?;
        self.set(to, value)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, array: Letter, offset: usize, from: Register) -> Option<Flow> {
        *self.arrays[array].at(offset).ok()? = self.numbers[from];
        Some(Ok(()))
    }

    #[inline(always)]
    pub(super) fn evidently_same(&self, a: Register, b: Register) -> Option<bool> {
        match (self.strings.get(a)?, self.strings.get(b)?) {
            ([a], [b]) => Some(a == b),
            (a, b) if a.len() != b.len() => Some(false),
            (a, _) => a.is_empty().then_some(true),
        }
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, link: Link) -> Option<Flow> {
        self.tally = after_paying(self.tally, link)?;
        Some(Err(Turn::To(link.to)))
    }

    #[inline(always)]
    pub(super) fn pay_if(&mut self, condition: bool, link: &Link) -> Option<Flow> {
        if condition { self.pay(*link) } else { Some(Ok(())) }
    }
}
