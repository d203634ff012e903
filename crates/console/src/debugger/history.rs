//! A run so far: clones of the machine, and what came to it from outside between them.

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::debug::{Act, Moment, Upcoming};
use zxbasic_interpreter::{CLOCK_HZ, Machine, Stop};
use zxbasic_syntax::Program;

/// How much is replayed at a time. Machine code takes some hundredths of a second over it.
pub(super) const SLICE: u64 = 2 * CLOCK_HZ;
/// A checkpoint is due when a slice has gone by, and this much of the host's time. So a replay from
/// the last is short, and at full speed making them costs next to nothing.
const SHORTEST_GAP: Duration = Duration::from_millis(25);
/// Each takes up to about a megabyte.
const MOST_CHECKPOINTS: usize = 24;
/// A quarter of a million movements of keys, or some hundreds of tapes. Past it the oldest go.
const MOST_ACT_BYTES: usize = 16 << 20;

/// A machine somewhere in the history.
#[derive(Clone)]
pub(super) struct Scout {
    pub(super) machine: Machine,
    /// How many of the run's acts it has had.
    acts: usize,
}

struct Checkpoint {
    upcoming: Upcoming,
    scout: Scout,
}

/// What a stretch of replaying came to.
pub(super) enum Replay {
    Halted(Upcoming),
    Going,
    /// There is no more that has happened.
    Over,
}

/// As far as the run has ever been.
struct Present {
    moment: Moment,
    /// The index of the first statement that has not begun.
    index: u64,
    /// The program as the run left it, if it has ended.
    last_program: Option<Program>,
}

#[derive(Default)]
pub(super) struct History {
    /// Oldest first. They are close together near the one made last, and ever sparser away from it.
    checkpoints: Vec<Checkpoint>,
    acts: VecDeque<(Moment, Act)>,
    acts_dropped: usize,
    act_bytes: usize,
    /// `None` if nothing is being recorded.
    present: Option<Present>,
    /// If the machine is in the past, how many acts it has had.
    cursor: Option<usize>,
    /// The host's time and the machine's at the checkpoint made last.
    last_made: (Duration, u64),
    is_cut_short: bool,
}

/// The index of the statement that is about to begin or, if one is half done, of the next.
pub(super) fn next_index(machine: &Machine) -> u64 {
    machine.upcoming().map_or(machine.statements(), |upcoming| upcoming.index)
}

impl Present {
    fn of(machine: &Machine) -> Self {
        let last_program = machine.has_ended().then(|| machine.listing().program);
        Self { moment: machine.moment(), index: next_index(machine), last_program }
    }
}

/// Recording.
impl History {
    pub(super) fn from_here(machine: &mut Machine) -> Self {
        machine.take_diary();
        Self { present: Some(Present::of(machine)), ..Self::default() }
    }

    fn is_recording(&self) -> bool {
        self.cursor.is_none() && self.present.as_ref().is_some_and(|it| it.last_program.is_none())
    }

    /// Takes in what has happened to the machine.
    pub(super) fn note(&mut self, machine: &mut Machine) {
        if !self.is_recording() {
            return;
        }
        for (moment, act) in machine.take_diary() {
            self.act_bytes += act.size();
            self.acts.push_back((moment, act));
        }
        self.present = Some(Present::of(machine));
        while self.act_bytes > MOST_ACT_BYTES {
            self.drop_oldest();
        }
    }

    fn drop_oldest(&mut self) {
        self.checkpoints.drain(..self.checkpoints.len().min(1));
        let needed = self.checkpoints.first().map(|it| it.scout.acts - self.acts_dropped);
        for (_, act) in self.acts.drain(..needed.unwrap_or(self.acts.len())) {
            self.act_bytes -= act.size();
            self.acts_dropped += 1;
        }
        self.is_cut_short = true;
    }

    pub(super) fn is_due(&self, now: Duration, machine: &Machine) -> bool {
        let (time, clock) = self.last_made;
        now >= time + SHORTEST_GAP && machine.clock().abs_diff(clock) >= SLICE
    }

    /// Of the machine in the present, which has halted.
    pub(super) fn add_checkpoint(&mut self, now: Duration, machine: &Machine) {
        let acts = self.acts_dropped + self.acts.len();
        self.keep(now, Scout { machine: machine.clone(), acts });
    }

    /// So that coming back to this statement finds what has been changed while at it.
    pub(super) fn renew_checkpoint(&mut self, machine: &Machine) {
        if self.is_recording() {
            self.add_checkpoint(self.last_made.0, machine);
        }
    }

    pub(super) fn keep(&mut self, now: Duration, scout: Scout) {
        let Some(upcoming) = scout.machine.upcoming() else { return };
        self.last_made = (now, scout.machine.clock());
        let checkpoint = Checkpoint { upcoming, scout };
        match self.checkpoints.binary_search_by_key(&upcoming.index, |it| it.upcoming.index) {
            Ok(place) => self.checkpoints[place] = checkpoint,
            Err(place) => self.checkpoints.insert(place, checkpoint),
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.thin_out(upcoming.clock);
        }
    }

    /// Drops the checkpoint that leaves the least gap for its distance from `focus`.
    fn thin_out(&mut self, focus: u64) {
        let clock = |place: usize| self.checkpoints[place].upcoming.clock;
        let loss = |place: usize| {
            let gap = clock(place + 1).saturating_sub(clock(place - 1));
            gap as f64 / (clock(place).abs_diff(focus) + 1) as f64
        };
        let least = (1..self.checkpoints.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        least.map(|place| self.checkpoints.remove(place));
    }

    /// Starts the wait for the next checkpoint afresh, as for a scout that sets out from one.
    pub(super) fn count_from(&mut self, now: Duration, scout: &Scout) {
        self.last_made = (now, scout.machine.clock());
    }
}

/// Forgetting.
impl History {
    /// A run that was given up, as by an edit, has no end that a replay could come to.
    pub(super) fn drop_if_unfinished(&mut self) {
        if self.cursor.is_some() || self.is_recording() {
            *self = Self::default();
        }
    }

    /// Going back must never undo an edit, or a `LOAD`, that came after the run.
    pub(super) fn drop_if_overtaken(&mut self, machine: &Machine) {
        let last_program = self.present.as_ref().and_then(|it| it.last_program.as_ref());
        if machine.has_ended()
            && (self.cursor.is_some() || last_program != Some(&machine.listing().program))
        {
            *self = Self::default();
        }
        while self.checkpoints.first().is_some_and(|it| !it.scout.machine.can_repeat()) {
            self.drop_oldest();
        }
    }

    /// Makes the machine's point in the past the present.
    pub(super) fn drop_future(&mut self, machine: &Machine) {
        let Some(had) = self.cursor.take() else { return };
        let later = self.acts.drain(had.saturating_sub(self.acts_dropped)..);
        self.act_bytes -= later.map(|(_, act)| act.size()).sum::<usize>();
        let present = Present::of(machine);
        self.checkpoints.retain(|it| it.upcoming.index <= present.index && it.scout.acts <= had);
        if machine.upcoming().is_none() {
            self.checkpoints.retain(|it| it.upcoming.index < present.index);
        }
        self.present = Some(present);
    }
}

/// Replaying.
impl History {
    pub(super) fn is_in_the_past(&self) -> bool {
        self.cursor.is_some()
    }

    /// Whether the run's beginning has been dropped.
    pub(super) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub(super) fn earliest(&self) -> Option<Upcoming> {
        self.checkpoints.first().map(|it| it.upcoming)
    }

    /// The machine's clock when the run ended, if it has.
    pub(super) fn end_clock(&self) -> Option<u64> {
        self.present.as_ref().filter(|it| it.last_program.is_some()).map(|it| it.moment.clock())
    }

    /// The latest checkpoint that is not after the statement with this index.
    pub(super) fn before(&self, index: u64) -> Option<&Scout> {
        self.checkpoints.iter().rfind(|it| it.upcoming.index <= index).map(|it| &it.scout)
    }

    pub(super) fn replay(&self, scout: &mut Scout) -> Replay {
        self.replay_from(&mut scout.machine, &mut scout.acts)
    }

    /// Gives a scout what came from outside while it stood where it is, and says whether that
    /// changed a variable, as a typed `LET` does.
    pub(super) fn repeat_typing(&self, Scout { machine, acts }: &mut Scout) -> bool {
        if self.due(machine, *acts).is_none() {
            return false;
        }
        let before = machine.variables();
        self.repeat_due(machine, acts);
        machine.variables() != before
    }

    fn due(&self, machine: &Machine, had: usize) -> Option<&Act> {
        let (moment, act) = self.acts.get(had - self.acts_dropped)?;
        machine.has_reached(moment).then_some(act)
    }

    fn repeat_due(&self, machine: &mut Machine, had: &mut usize) {
        while let Some(act) = self.due(machine, *had) {
            machine.repeat(act);
            *had += 1;
        }
    }

    /// Puts a scout in the machine's place.
    pub(super) fn go_back(&mut self, machine: &mut Machine, scout: Scout) {
        (*machine, self.cursor) = (scout.machine, Some(scout.acts));
    }

    /// Replays on the machine itself, which in the end is in the present again.
    pub(super) fn replay_in_place(&mut self, machine: &mut Machine) -> Replay {
        let (Some(mut had), Some(present)) = (self.cursor, &self.present) else {
            return Replay::Over;
        };
        let replay = self.replay_from(machine, &mut had);
        let has_caught_up = match replay {
            Replay::Halted(upcoming) => upcoming.index >= present.index,
            Replay::Going => false,
            Replay::Over => true,
        };
        if has_caught_up {
            self.acts.range(had - self.acts_dropped..).for_each(|(_, act)| machine.repeat(act));
        }
        self.cursor = (!has_caught_up).then_some(had);
        replay
    }

    fn replay_from(&self, machine: &mut Machine, had: &mut usize) -> Replay {
        let Some(present) = &self.present else { return Replay::Over };
        let next = |had: usize| self.acts.get(had - self.acts_dropped);
        self.repeat_due(machine, had);
        let destination = next(*had).map_or(present.moment, |&(moment, _)| moment);
        let stop = machine.run_towards(destination, SLICE);
        machine.take_events();
        match machine.upcoming() {
            Some(upcoming) => Replay::Halted(upcoming),
            None if matches!(stop, Stop::Ended(_)) => Replay::Over,
            None if next(*had).is_none() && machine.has_reached(&destination) => Replay::Over,
            None => Replay::Going,
        }
    }
}
