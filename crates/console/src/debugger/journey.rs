//! Ways back through the history. A scout makes the journey, a slice at a time, and takes the
//! machine's place only on arrival, so that giving up loses nothing.

use std::ops::Range;
use std::time::Duration;

use zxbasic_interpreter::Machine;
use zxbasic_interpreter::debug::Upcoming;

use super::history::{History, Replay, SLICE, Scout, next_index};
use super::{Alarms, Cause, Motion, Profile};

pub(super) struct Journey {
    scout: Scout,
    /// Whether the scout has yet to leave its checkpoint.
    is_setting_out: bool,
    errand: Errand,
}

enum Errand {
    /// To stop before the statement with this index.
    Seek(u64, Cause),
    Search(Box<Search>),
    /// To profile the statements before this index.
    Survey(u64, Box<Profile>),
}

/// Looks through the history for the last thing that would have stopped a run, from one checkpoint
/// to the next, the latest stretch first.
struct Search {
    alarms: Alarms,
    stretch: Range<u64>,
    found: Option<(u64, Cause)>,
    /// What to say, without moving, if there is none. Otherwise it ends at the beginning.
    in_vain: Option<Cause>,
}

/// The cause for which the machine is now at rest, or else what is left of the journey.
type Progress = Result<Cause, Box<Journey>>;

impl Journey {
    /// `None` if there is no history, or the motion needs none.
    pub(super) fn new(
        motion: Motion,
        machine: &Machine,
        history: &History,
        alarms: &Alarms,
    ) -> Option<Self> {
        let (earliest, here) = (history.earliest()?, next_index(machine));
        let search = |alarms, in_vain| {
            Self::search(history, Search { alarms, stretch: here..here, found: None, in_vain })
        };
        match motion {
            Motion::Back(count) => match here.checked_sub(count) {
                Some(index) if index >= earliest.index => Self::seek(history, index, Cause::Step),
                _ => Self::seek(history, earliest.index, Cause::Beginning),
            },
            Motion::Rewind if alarms.is_empty() => {
                Self::seek(history, earliest.index, Cause::Beginning)
            }
            Motion::Rewind => search(alarms.clone(), None),
            Motion::BackToChange(probe) => {
                let (mut alarms, in_vain) =
                    (Alarms::default(), Cause::Unchanged(probe.to_string()));
                alarms.watch(probe);
                search(alarms, Some(in_vain))
            }
            Motion::Survey => {
                let mut profile = Profile::since(earliest.clock);
                profile.is_partial = history.is_cut_short();
                Self::from(history, earliest.index, Errand::Survey(here, profile.into()))
            }
            _ => None,
        }
    }

    fn from(history: &History, index: u64, errand: Errand) -> Option<Self> {
        Some(Self { scout: history.before(index)?.clone(), is_setting_out: true, errand })
    }

    fn seek(history: &History, index: u64, cause: Cause) -> Option<Self> {
        Self::from(history, index, Errand::Seek(index, cause))
    }

    /// Of the stretch before the one that `search` has had, which is empty if there is none.
    fn search(history: &History, mut search: Search) -> Option<Self> {
        let end = search.stretch.start;
        let last = end.saturating_sub(1).max(history.earliest()?.index);
        let machine = &history.before(last)?.machine;
        search.stretch = next_index(machine)..end;
        search.alarms.take_readings(machine);
        Self::from(history, last, Errand::Search(search.into()))
    }

    pub(super) fn is_survey(&self) -> bool {
        matches!(self.errand, Errand::Survey(..))
    }

    pub(super) fn go_on(
        mut self,
        now: Duration,
        machine: &mut Machine,
        history: &mut History,
    ) -> Progress {
        let end = self.scout.machine.clock() + SLICE;
        let mut halted = None;
        if std::mem::take(&mut self.is_setting_out) {
            history.count_from(now, &self.scout);
            halted = self.scout.machine.upcoming();
        }
        loop {
            if halted.is_some_and(|upcoming| self.visit(upcoming, history)) {
                return self.arrive(machine, history);
            }
            if self.scout.machine.clock() >= end {
                return Err(self.into());
            }
            // A long way is marked as it is gone, so that the next step back is a short one.
            let (halt_from, wants_checkpoint) = match self.errand {
                Errand::Seek(..) if history.is_due(now, &self.scout.machine) => (0, true),
                Errand::Seek(index, _) => (index, false),
                _ => (0, false),
            };
            self.scout.machine.halt_from(Some(halt_from));
            halted = match history.replay(&mut self.scout) {
                Replay::Halted(upcoming) => Some(upcoming),
                Replay::Going => None,
                Replay::Over => return self.arrive(machine, history),
            };
            if wants_checkpoint && halted.is_some() {
                history.keep(now, self.scout.clone());
            }
        }
    }

    /// Says whether the scout has gone far enough.
    fn visit(&mut self, upcoming: Upcoming, history: &History) -> bool {
        let (machine, index) = (&self.scout.machine, upcoming.index);
        match &mut self.errand {
            Errand::Seek(goal, _) => index >= *goal,
            Errand::Search(search) => {
                if index >= search.stretch.end {
                    return true;
                }
                search.note_change(machine, index);
                let cause = search.alarms.breakpoint_at(machine, upcoming.place);
                search.found = cause.map(|cause| (index, cause)).or(search.found.take());
                // What the user changed here is no statement's doing.
                if history.repeat_typing(&mut self.scout) {
                    search.alarms.take_readings(&self.scout.machine);
                }
                false
            }
            Errand::Survey(end, profile) => {
                if let Some(line) = machine.line_in_hand().filter(|_| index < *end) {
                    profile.note(upcoming, line);
                }
                index + 1 >= *end
            }
        }
    }

    fn arrive(self, machine: &mut Machine, history: &mut History) -> Progress {
        match self.errand {
            Errand::Seek(_, cause) => {
                history.go_back(machine, self.scout);
                Ok(cause)
            }
            Errand::Search(search) => search.conclude(&self.scout.machine, history),
            Errand::Survey(_, mut profile) => {
                let ended = history.end_clock().filter(|_| machine.has_ended());
                let clock = machine.upcoming().map(|upcoming| upcoming.clock).or(ended);
                profile.end_run(clock.unwrap_or(machine.clock()));
                Ok(Cause::Surveyed(profile))
            }
        }
    }
}

impl Search {
    /// `machine` is as the statement before `index` left it.
    fn note_change(&mut self, machine: &Machine, index: u64) {
        if let Some(change) = self.alarms.change(machine).filter(|_| index > self.stretch.start) {
            self.found = Some((index - 1, Cause::WillChange(change)));
        }
    }

    /// `machine` is as the stretch's last statement left it.
    fn conclude(mut self, machine: &Machine, history: &History) -> Progress {
        let Range { start, end } = self.stretch;
        self.note_change(machine, end);
        let is_first = history.earliest().is_none_or(|earliest| earliest.index >= start);
        let rest = match (self.found.take(), self.in_vain.clone()) {
            (Some((index, cause)), _) => Journey::seek(history, index, cause),
            _ if !is_first => Journey::search(history, self),
            (None, Some(cause)) => return Ok(cause),
            (None, None) => Journey::seek(history, start, Cause::Beginning),
        };
        rest.map_or(Ok(Cause::Beginning), |rest| Err(rest.into()))
    }
}
