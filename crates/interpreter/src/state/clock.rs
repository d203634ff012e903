//! The machine's own time.

use crate::{CLOCK_HZ, Stop, Wait};

/// However big a budget is, waiting takes no more of it than this at a time.
const LONGEST_IDLE: u64 = CLOCK_HZ;

/// How fast a machine runs, in T-states.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) second: u64,
    /// The time between two interrupts.
    pub(crate) frame: u64,
}

impl Rate {
    pub(crate) const SPECTRUM_48K: Self = Self { second: CLOCK_HZ, frame: 69_888 };
}

#[derive(Clone)]
pub(crate) struct Clock {
    pub(crate) rate: Rate,
    now: u64,
    /// How many times longer work takes, because the processor also draws the picture.
    slowdown: u64,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self { rate: Rate::SPECTRUM_48K, now: 0, slowdown: 1 }
    }

    /// T-states since power-on.
    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    /// Goes on to the end of a wait, or back over something that is to take no time.
    pub(crate) fn set(&mut self, time: u64) {
        self.now = time;
    }

    #[inline]
    pub(crate) fn pass(&mut self, tstates: u64) {
        self.now += tstates;
    }

    /// Passes the time for what takes `tstates` at full speed.
    #[inline]
    pub(crate) fn work(&mut self, tstates: u64) {
        self.now += tstates * self.slowdown;
    }

    /// What the time would be after [`work`](Self::work).
    pub(crate) fn after_work(&self, tstates: u64) -> u64 {
        let mut later = self.clone();
        later.work(tstates);
        later.now
    }

    /// How much work can be done in `time`.
    pub(crate) fn work_in(&self, time: u64) -> u64 {
        if self.slowdown > 1 { time / self.slowdown } else { time }
    }

    pub(crate) fn set_slowdown(&mut self, factor: u64) {
        self.slowdown = factor;
    }

    /// Lets the rest of the budget go by.
    pub(crate) fn idle(&mut self, wait: Wait, deadline: u64) -> Stop {
        self.now = deadline.clamp(self.now, self.now + LONGEST_IDLE);
        Stop::Idle(wait)
    }
}
