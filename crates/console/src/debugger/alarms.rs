//! What stops a run: breakpoints and watches.

use zxbasic_interpreter::debug::Place;
use zxbasic_interpreter::{Machine, Value};

use super::{Cause, Probe, Reading};

/// A statement to stop before.
#[derive(Clone, Debug)]
pub struct Breakpoint {
    /// Which.
    pub place: Place,
    /// A number that must not be zero.
    pub condition: Option<Probe>,
}

/// A change in something that is watched.
#[derive(Clone, Debug)]
pub struct Change {
    /// What is watched, as it was typed.
    pub name: String,
    /// What it was.
    pub from: Reading,
    /// What it became.
    pub to: Reading,
}

/// The breakpoints and the watches.
#[derive(Clone, Debug, Default)]
pub struct Alarms {
    /// In the order of their places.
    breakpoints: Vec<Breakpoint>,
    /// Each with what it read last.
    watches: Vec<(Probe, Reading)>,
}

impl Alarms {
    /// Whether there is nothing to stop for.
    pub fn is_empty(&self) -> bool {
        self.breakpoints.is_empty() && self.watches.is_empty()
    }

    /// The breakpoints, in the order of their places.
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// Adds a breakpoint, in place of any at its place.
    pub fn set_breakpoint(&mut self, breakpoint: Breakpoint) {
        match self.find(breakpoint.place) {
            Ok(index) => self.breakpoints[index] = breakpoint,
            Err(index) => self.breakpoints.insert(index, breakpoint),
        }
    }

    /// Takes away the breakpoints at the places chosen.
    pub fn take_breakpoints(&mut self, is_chosen: impl Fn(Place) -> bool) -> Vec<Breakpoint> {
        self.breakpoints.extract_if(.., |it| is_chosen(it.place)).collect()
    }

    /// What is being watched.
    pub(crate) fn watches(&self) -> impl Iterator<Item = &Probe> {
        self.watches.iter().map(|(probe, _)| probe)
    }

    /// Stops a run when this changes.
    pub fn watch(&mut self, probe: Probe) {
        self.unwatch(|other| other.is_named_as(&probe));
        self.watches.push((probe, Err(String::new())));
    }

    /// Stops watching what is chosen, and says how many that was.
    pub fn unwatch(&mut self, is_chosen: impl Fn(&Probe) -> bool) -> usize {
        self.watches.extract_if(.., |(probe, _)| is_chosen(probe)).count()
    }

    fn find(&self, place: Place) -> Result<usize, usize> {
        self.breakpoints.binary_search_by_key(&place, |it| it.place)
    }

    /// Changes count from here.
    pub(super) fn take_readings(&mut self, machine: &Machine) {
        self.change(machine);
    }

    /// The first of the changes since the last reading. One lack of a value is as good as another.
    pub(super) fn change(&mut self, machine: &Machine) -> Option<Change> {
        let mut first = None;
        for (probe, reading) in &mut self.watches {
            let from = std::mem::replace(reading, probe.read(machine));
            if first.is_none() && from.as_ref().ok() != reading.as_ref().ok() {
                first = Some(Change { name: probe.to_string(), from, to: reading.clone() });
            }
        }
        first
    }

    pub(super) fn breakpoint_at(&mut self, machine: &Machine, place: Place) -> Option<Cause> {
        let index = self.find(place).ok()?;
        match self.breakpoints[index].condition.as_mut().map(|it| it.read(machine)) {
            Some(Ok(Value::Number(number))) if number.is_zero() => None,
            Some(Err(why)) => Some(Cause::Doubt(why)),
            _ => Some(Cause::Breakpoint),
        }
    }
}
