//! What follows every statement of a run as it happens: the trace and the profile.

use std::collections::{HashMap, VecDeque};

use zxbasic_interpreter::Machine;
use zxbasic_interpreter::debug::{Place, Upcoming};
use zxbasic_syntax::Line;

use super::{Profile, wording};

#[derive(Default)]
pub(super) struct Observers {
    trace: Option<Trace>,
    pub(super) profile: Option<Profile>,
    /// Statements that were about to begin. BREAK may yet keep them from being counted.
    uncounted: VecDeque<(Upcoming, Line)>,
    /// The index of the next statement that is news. A replay may hand over a little before it.
    next: u64,
}

#[derive(Default)]
struct Trace {
    text: String,
    /// Each statement's row, for as long as its line stays the same.
    rows: HashMap<Place, (Line, String)>,
}

impl Observers {
    pub(super) fn start_trace(&mut self) {
        self.trace = Some(Trace::default());
    }

    pub(super) fn take_trace(&mut self) -> Option<String> {
        let text = std::mem::take(&mut self.trace.as_mut()?.text);
        (!text.is_empty()).then_some(text)
    }

    pub(super) fn are_at_work(&self) -> bool {
        self.trace.is_some() || self.profile.is_some()
    }

    /// The machine has halted before a statement.
    pub(super) fn note(&mut self, machine: &Machine) {
        let upcoming = machine.upcoming().filter(|it| it.index >= self.next);
        if let Some(upcoming) = upcoming.filter(|_| self.are_at_work()) {
            self.pass_on_counted(machine);
            self.uncounted.extend(machine.line_in_hand().map(|line| (upcoming, line)));
            self.next = upcoming.index + 1;
        }
    }

    pub(super) fn end_run(&mut self, machine: &Machine) {
        self.pass_on_counted(machine);
        self.uncounted.clear();
        self.next = 0;
        self.profile.iter_mut().for_each(|profile| profile.end_run(machine.clock()));
    }

    /// The run goes on from an earlier point.
    pub(super) fn start_again(&mut self, machine: &Machine) {
        self.end_run(machine);
        self.note(machine);
    }

    fn pass_on_counted(&mut self, machine: &Machine) {
        let is_counted =
            |(upcoming, _): &mut (Upcoming, Line)| upcoming.index < machine.statements();
        while let Some((upcoming, line)) = self.uncounted.pop_front_if(is_counted) {
            self.trace.iter_mut().for_each(|trace| trace.add(upcoming.place, &line));
            if let Some(profile) = &mut self.profile {
                profile.note(upcoming, line);
            }
        }
    }
}

impl Trace {
    fn add(&mut self, place: Place, line: &Line) {
        let row = || (line.clone(), wording::statement(place, line) + "\n");
        let known = self.rows.entry(place).or_insert_with(row);
        if known.0 != *line {
            *known = row();
        }
        self.text += &known.1;
    }
}
