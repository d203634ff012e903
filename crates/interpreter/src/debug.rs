//! Stopping, looking and replaying, for a debugger to build on. It may change in any release.

use crate::Machine;

impl Machine {
    /// Whether this clone can still be given the seeds that the original's `RANDOMIZE` drew.
    #[doc(hidden)]
    pub fn can_repeat(&self) -> bool {
        self.0.state.random.can_repeat()
    }
}
