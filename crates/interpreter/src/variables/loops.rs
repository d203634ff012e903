//! What a control variable holds besides its value.

use zxbasic_number::{Error, Number, quick};

use crate::tally::Resume;

#[derive(Clone, Copy, Default)]
#[repr(align(64))] // So that one is found with a shift, which a short loop waits for.
pub(crate) struct Loop {
    pub(crate) exists: bool,
    pub(super) limit: Number,
    pub(super) step: Number,
    pub(crate) body: Resume,
    /// The values with which the loop goes on, if the limit and the step are small integers.
    range: quick::Range,
}

impl Loop {
    #[inline(always)]
    pub(crate) fn set(&mut self, limit: Number, step: Number, body: Resume) {
        *self = Self { exists: true, limit, step, body, range: small_range(limit, step) };
    }

    /// Sets it only if it is evident that the loop is entered with `value`.
    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        value: Number,
        limit: Number,
        step: Number,
        body: &Resume,
    ) -> Option<()> {
        small_range(limit, step).contains(value).then(|| self.set(limit, step, *body))
    }

    /// The value after `value` and whether the loop goes on with it, if that is evident.
    #[inline(always)]
    pub(crate) fn quick_step(&self, value: Number) -> Option<(Number, bool)> {
        self.range.step(value, self.step)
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

#[inline(always)]
fn small_range(limit: Number, step: Number) -> quick::Range {
    match (step.as_small(), limit.as_small()) {
        (Some(0..), Some(limit)) => quick::Range::up_to(limit),
        (Some(_), Some(limit)) => quick::Range::down_to(limit),
        _ => quick::Range::default(),
    }
}
