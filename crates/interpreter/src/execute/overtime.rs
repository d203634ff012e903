//! Bounds the time of one statement, which `FN` calls that branch can make last for ever.

use crate::CLOCK_HZ;
use crate::state::State;

const LONGEST_STATEMENT: u64 = 3600 * CLOCK_HZ;

/// When the statement count was last seen to move, or the machine to wait for its user.
#[derive(Clone, Copy, Default)]
pub(super) struct Overtime {
    statements: u64,
    since: u64,
}

impl Overtime {
    pub(super) fn from_now(state: &State) -> Self {
        Self { statements: state.count.statements(), since: state.clock.now() }
    }

    /// Whether a run that has a limit has been too long in its present statement.
    pub(super) fn is_up(&mut self, state: &State) -> bool {
        if self.statements != state.count.statements() {
            *self = Self::from_now(state);
        }
        state.clock.now().saturating_sub(self.since) >= LONGEST_STATEMENT
    }
}
