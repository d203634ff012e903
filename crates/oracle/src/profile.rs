//! Shares out the time of a run among its statements.

use std::collections::BTreeMap;

/// T-states by line and place in the line. Each statement has the time until the next begins.
pub type Profile = BTreeMap<(u16, u8), u64>;

#[derive(Default)]
pub(crate) struct Profiler {
    pub(crate) profile: Profile,
    /// The statement that is being run, and when it began.
    latest: Option<((u16, u8), u64)>,
}

impl Profiler {
    pub(crate) fn begin(&mut self, statement: (u16, u8), now: u64) {
        if let Some((last, began)) = self.latest.replace((statement, now)) {
            *self.profile.entry(last).or_default() += now - began;
        }
    }
}
