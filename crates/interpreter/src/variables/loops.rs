//! What a control variable holds besides its value.

use zxbasic_number::{Error, Number};

use crate::tally::Resume;

const LARGEST_SMALL: i32 = 65535;

#[derive(Clone, Copy, Default)]
pub(crate) struct Loop {
    pub(crate) exists: bool,
    pub(super) limit: Number,
    pub(super) step: Number,
    pub(crate) body: Resume,
    /// If the limit and the step are small integers: the step, and the `count` values from
    /// `lowest` up with which the loop goes on. Otherwise `count` is 0.
    small_step: i32,
    lowest: i32,
    count: u32,
}

impl Loop {
    #[inline(always)]
    pub(crate) fn set(&mut self, limit: Number, step: Number, body: Resume) {
        let (small_step, lowest, highest) = match (step.as_small(), limit.as_small()) {
            (Some(step @ 0..), Some(limit)) => (step, -LARGEST_SMALL, limit),
            (Some(step), Some(limit)) => (step, limit, LARGEST_SMALL),
            _ => (0, 1, 0),
        };
        let count = (highest - lowest + 1) as u32;
        *self = Self { exists: true, limit, step, body, small_step, lowest, count };
    }

    /// The value after `value`, if it is evident that the loop goes on with it.
    #[inline(always)]
    pub(crate) fn quick_step(&self, value: Number) -> Option<Number> {
        let next = value.as_small()? + self.small_step;
        if ((next - self.lowest) as u32) < self.count { Number::small(next) } else { None }
    }

    pub(crate) fn limit(&self) -> Number {
        self.limit
    }

    #[inline(always)]
    pub(crate) fn step(&self) -> Number {
        self.step
    }

    #[inline(always)]
    pub(crate) fn is_finished(&self, value: Number) -> Result<bool, Error> {
        if self.step.is_negative() { self.limit.exceeds(value) } else { value.exceeds(self.limit) }
    }
}
