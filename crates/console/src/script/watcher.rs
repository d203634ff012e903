//! Notices a screen that stays the same while the program works, so that it is told then and not at
//! the end. It goes by the machine's clock, to give the same transcript on any computer, and looks
//! ever more rarely, to cost a long run nothing.

use zxbasic_interpreter::{CLOCK_HZ, Machine, Picture};

pub(super) struct Watcher {
    since: u64,
    /// When the next glance is due, on the machine's clock.
    pub(super) due: u64,
    picture: Option<Picture>,
}

impl Watcher {
    const SHORTEST_GAP: u64 = CLOCK_HZ;
    const LONGEST_GAP: u64 = 10_000 * CLOCK_HZ;

    pub(super) fn new(clock: u64) -> Self {
        Self { since: clock, due: clock + Self::SHORTEST_GAP, picture: None }
    }

    /// A screen that was cleared and drawn again has not stayed the same.
    pub(super) fn forget(&mut self) {
        self.picture = None;
    }

    /// The screen, if it is as it was at the last glance.
    pub(super) fn glance(&mut self, machine: &Machine) -> Option<&Picture> {
        let clock = machine.clock();
        self.due = clock + ((clock - self.since) / 4).clamp(Self::SHORTEST_GAP, Self::LONGEST_GAP);
        let before = self.picture.take();
        let now = self.picture.insert(machine.picture());
        before.is_some_and(|before| before.bytes == now.bytes).then_some(now)
    }
}
