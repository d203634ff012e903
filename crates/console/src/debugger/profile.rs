//! How often each line ran, and how long a real machine would have spent there.

mod advice;
mod table;

use std::collections::BTreeMap;

use zxbasic_interpreter::Machine;
use zxbasic_interpreter::debug::Upcoming;
use zxbasic_syntax::tree::StatementKind;
use zxbasic_syntax::{Keyword, Line};

/// Counts and times. A statement's time lasts until the next begins, so a jump's search is the
/// jumper's, and `FN` and `READ` are paid for where they are used.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    lines: BTreeMap<u16, Record>,
    /// The statement that is being timed.
    latest: Option<(Upcoming, Search)>,
    /// The time up to which all has been shared out.
    clock: u64,
    /// Whether the run's beginning is missing.
    pub(super) is_partial: bool,
}

#[derive(Clone, Debug)]
struct Record {
    line: Line,
    /// How often each statement began.
    counts: Vec<u64>,
    tstates: u64,
    /// How often the ROM looked for it from the top of the program.
    searches: u64,
}

/// Whether a statement makes the ROM search for the next.
#[derive(Clone, Copy, Debug)]
enum Search {
    Always,
    IfItLoops,
    Never,
}

/// One line's part in a profile.
#[derive(Clone, Debug)]
pub struct LineCost {
    /// The line.
    pub line: Line,
    /// The statements begun in it.
    pub count: u64,
    /// How often its busiest statement began.
    pub runs: u64,
    /// The machine's time.
    pub seconds: f64,
}

impl Profile {
    pub(super) fn since(clock: u64) -> Self {
        Self { clock, ..Self::default() }
    }

    pub(super) fn note(&mut self, upcoming: Upcoming, line: Line) {
        let is_searched = match self.latest {
            Some((_, Search::Always)) => true,
            Some((next, Search::IfItLoops)) => upcoming.place <= next.place,
            _ => false,
        };
        // What a run takes to start goes to its first statement.
        self.share_out(upcoming.clock);
        let index = usize::from(upcoming.place.statement.saturating_sub(1));
        let search = match line.tree().statements.get(index).map(|it| &it.kind) {
            Some(StatementKind::Command {
                keyword: Keyword::GoTo | Keyword::GoSub | Keyword::Return,
                ..
            }) => Search::Always,
            Some(StatementKind::Next { .. }) => Search::IfItLoops,
            _ => Search::Never,
        };
        let new = || Record { line, counts: Vec::new(), tstates: 0, searches: 0 };
        let record = self.lines.entry(upcoming.place.line).or_insert_with(new);
        record.counts.resize(record.counts.len().max(index + 1), 0);
        record.counts[index] += 1;
        record.searches += u64::from(is_searched);
        self.latest = Some((upcoming, search));
    }

    pub(super) fn end_run(&mut self, clock: u64) {
        self.share_out(clock);
        (self.latest, self.clock) = (None, clock);
    }

    fn share_out(&mut self, clock: u64) {
        if let Some(record) = self.latest.and_then(|(it, _)| self.lines.get_mut(&it.place.line)) {
            record.tstates += clock.saturating_sub(self.clock);
            self.clock = clock;
        }
    }

    /// Every line that ran and every other line of the machine's program, the costliest first.
    pub fn lines(&self, machine: &Machine) -> Vec<LineCost> {
        let ran = self.lines.values().map(|record| LineCost {
            line: record.line.clone(),
            count: record.counts.iter().sum(),
            runs: record.counts.iter().copied().max().unwrap_or(0),
            seconds: seconds(machine, record.tstates),
        });
        let program = machine.listing().program;
        let idle = program.lines().iter().filter(|line| !self.lines.contains_key(&line.number()));
        let idle =
            idle.map(|line| LineCost { line: line.clone(), count: 0, runs: 0, seconds: 0.0 });
        let mut lines = Vec::from_iter(ran.chain(idle));
        lines.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        lines
    }

    fn tstates(&self) -> u64 {
        self.lines.values().map(|record| record.tstates).sum()
    }

    /// Such as `1.25 s (12%)`.
    fn share(&self, machine: &Machine, tstates: u64) -> String {
        let percent = 100.0 * tstates as f64 / self.tstates().max(1) as f64;
        format!("{:.2} s ({percent:.0}%)", seconds(machine, tstates))
    }
}

fn seconds(machine: &Machine, tstates: u64) -> f64 {
    tstates as f64 / machine.clock_hz() as f64
}
