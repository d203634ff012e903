//! Stopping, looking and replaying, for a debugger to build on. It may change in any release.
//!
//! None of it changes what a run does: a machine that halts before every statement compiles the
//! same code, and keeps the same time, as one that never halts.

mod looking;

use crate::{Machine, Stop};

pub use crate::diary::{Act, Moment};
pub use crate::position::{Place, Upcoming};
pub use looking::{OpenLoop, Tolls};

/// Stopping.
#[doc(hidden)]
impl Machine {
    /// Makes [`run`](Self::run) give [`Stop::Halted`] before each statement that has this
    /// [`index`](Upcoming::index) or a higher one.
    pub fn halt_from(&mut self, index: Option<u64>) {
        self.0.lookout.halt_from = index;
    }

    /// The statement before which the machine has halted, if it has.
    pub fn upcoming(&self) -> Option<Upcoming> {
        self.0.lookout.halted
    }

    /// Whether the run is over.
    pub fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}

/// Replaying.
#[doc(hidden)]
impl Machine {
    /// What the host has done to the machine since this was last called. Until the first call
    /// nothing is noted.
    pub fn take_diary(&mut self) -> Vec<(Moment, Act)> {
        self.0.diary.replace(Vec::new()).unwrap_or_default()
    }

    /// Exactly where the run is.
    pub fn moment(&self) -> Moment {
        self.0.moment()
    }

    /// Whether the run has come to `moment`, or is over.
    pub fn has_reached(&self, moment: &Moment) -> bool {
        self.0.has_reached(moment)
    }

    /// Like [`run`](Self::run), for a clone that is to go no further than its original had.
    pub fn run_towards(&mut self, moment: Moment, tstates: u64) -> Stop {
        self.0.lookout.destination = Some(moment);
        let stop = self.run(tstates);
        self.0.lookout.destination = None;
        stop
    }

    /// Does to a clone what the host did to its original.
    pub fn repeat(&mut self, act: &Act) {
        self.0.undergo(act);
    }

    /// Whether this clone can still be given the seeds that the original's `RANDOMIZE` drew.
    pub fn can_repeat(&self) -> bool {
        self.0.state.random.can_repeat()
    }

    /// Lets go of a person's keys, which in a clone may have been down for long.
    pub fn lift_keys(&mut self) {
        self.0.act(crate::diary::Deed::LiftKeys);
    }
}
