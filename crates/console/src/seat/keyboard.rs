//! Turns what a host reports into keys that go down and come up.
//!
//! Presses reach the machine one by one, and each stays down until the program has seen it. After
//! that it follows the finger, if the host reports releases, and otherwise a timer.
//!
//! A press that the program is too busy to see goes stale: it is no longer down for `INKEY$` and
//! `IN`, but is kept, in its turn, for the next `INPUT` or `PAUSE 0`.

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::{CLOCK_HZ, Machine};

use crate::key::Key;

/// How long a press is taken to last when no release will be reported.
const HOLD: Duration = Duration::from_millis(100);
/// What a program needs is counted on its own clock, so that a slow or busy host changes nothing.
/// This is time to look again, as in `IF INKEY$<>"" THEN LET k$=INKEY$`, and to see the keyboard
/// empty between two presses.
const SECOND_LOOK: u64 = CLOCK_HZ * 30 / 1000;
/// However late a timed press is seen, it stays for this long after the frame in which it was.
const HOLD_ONCE_SEEN: u64 = CLOCK_HZ * 70 / 1000;
/// Auto-repeat starts no sooner than this after the press.
const REPEAT_DELAY: Duration = Duration::from_millis(150);
/// Presses that are closer together than this were pasted.
const FASTEST_REPEAT: Duration = Duration::from_millis(5);

/// A press goes stale when this much has passed on both clocks, and no key has been read meanwhile.
const SHELF_LIFE: (Duration, u64) = (Duration::from_millis(400), CLOCK_HZ * 400 / 1000);

/// The machine's side of the keyboard.
pub(super) trait Socket {
    fn down(&mut self, code: u8);
    fn up(&mut self, code: u8);
    fn withdraw(&mut self, code: u8);
    fn hold_back(&mut self, hold: bool);
    fn is_unread(&self) -> bool;
    fn tstates(&self) -> u64;
}

impl Socket for Machine {
    fn down(&mut self, code: u8) {
        self.key_down(code);
    }

    fn up(&mut self, code: u8) {
        self.key_up(code);
    }

    fn withdraw(&mut self, code: u8) {
        self.withdraw_key(code);
    }

    fn hold_back(&mut self, hold: bool) {
        self.hold_keys_back(hold);
    }

    fn is_unread(&self) -> bool {
        self.key_unread()
    }

    fn tstates(&self) -> u64 {
        self.clock()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finger {
    Down,
    Up,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    key: Key,
    finger: Finger,
    /// When it last went down or repeated.
    pressed: Duration,
    /// The machine's clock once the program had seen it.
    read: Option<u64>,
    /// When it came, on both clocks. One that was pasted or typed ahead on purpose never goes stale.
    came: Option<(Duration, u64)>,
}

impl Stroke {
    fn typed(key: Key, at: Duration) -> Self {
        Self { key, finger: Finger::Unknown, pressed: at, read: None, came: None }
    }
}

#[derive(Clone, Copy, Debug)]
struct LastPress {
    key: Key,
    at: Duration,
    /// Whether it came when auto-repeat could have sent it.
    may_repeat: bool,
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    pub(super) reports_releases: bool,
    /// Whether the machine is doing nothing but wait for a key, so that every press is typing.
    pub(super) asking: bool,
    waiting: VecDeque<Stroke>,
    down: Vec<Stroke>,
    last_press: Option<LastPress>,
    last_lifted: Option<u64>,
    stale: VecDeque<Key>,
    /// Whether the next stroke to be read is a stale one that a wait for a key has been given.
    is_offering: bool,
    last_read: Duration,
    /// The machine's clock when its keys were last moved.
    clock: u64,
}

impl Keyboard {
    pub(super) fn press(&mut self, key: Key, at: Duration) {
        let tracked = self.reports_releases;
        if self.repeats(key, at, tracked) && !self.asking {
            let strokes = self.down.iter_mut().chain(&mut self.waiting);
            if let Some(stroke) = strokes.rev().find(|stroke| stroke.key == key) {
                (stroke.pressed, stroke.came) = (at, Some((at, self.clock)));
                return;
            }
        }
        self.mark_released(|held| held == key);
        let finger = if tracked { Finger::Down } else { Finger::Unknown };
        self.waiting.push_back(Stroke {
            finger,
            came: Some((at, self.clock)),
            ..Stroke::typed(key, at)
        });
    }

    /// Adds a key that nobody is holding: one that was pasted, or typed before the run.
    pub(super) fn type_ahead(&mut self, key: Key, at: Duration) {
        self.waiting.push_back(Stroke::typed(key, at));
    }

    /// Whether this press, made after a run, is the auto-repeat of a key held since before its end.
    pub(super) fn is_still_held(&mut self, key: Key, at: Duration) -> bool {
        self.repeats(key, at, false)
    }

    /// Whether this press only says that the key is still held. Notes it for next time.
    fn repeats(&mut self, key: Key, at: Duration, tracked: bool) -> bool {
        let last = self.last_press.filter(|last| last.key == key);
        let gap = last.map(|last| at.saturating_sub(last.at));
        let quick = gap.is_some_and(|gap| gap < HOLD);
        let repeating = quick && last.is_some_and(|last| last.may_repeat);
        let may_repeat = repeating || gap.is_some_and(|gap| gap >= REPEAT_DELAY);
        self.last_press = Some(LastPress { key, at, may_repeat });
        if tracked {
            return self.strokes().any(|stroke| stroke.key == key && stroke.finger == Finger::Down);
        }
        let being_read =
            self.waiting.is_empty() && self.down.last().is_some_and(|stroke| stroke.read.is_some());
        // A pasted "100" is three presses, however long ago the last 0 was typed.
        gap.is_some_and(|gap| gap >= FASTEST_REPEAT) && (repeating || quick && being_read)
    }

    pub(super) fn release(&mut self, key: Key) {
        self.last_press.take_if(|last| last.key == key);
        if self.strokes().any(|stroke| stroke.key == key && stroke.finger == Finger::Down) {
            self.mark_released(|held| held == key);
        } else if matches!(key, Key::Sign(_)) {
            // Shift has changed since the press, and with it the character.
            self.mark_released(|held| matches!(held, Key::Sign(_)));
        }
    }

    pub(super) fn mark_released(&mut self, is_released: impl Fn(Key) -> bool) {
        for stroke in self.down.iter_mut().chain(&mut self.waiting) {
            if stroke.finger == Finger::Down && is_released(stroke.key) {
                stroke.finger = Finger::Up;
            }
        }
    }

    /// Whether the machine is waiting for a key that is already here.
    pub(super) fn has_answer(&self) -> bool {
        self.asking && (self.has_next() || !self.stale.is_empty())
    }

    /// Whether the machine has gone back to before its keys were last moved.
    pub(super) fn is_ahead_of(&self, machine: &impl Socket) -> bool {
        self.clock > machine.tstates()
    }

    /// Moves the machine's keys. Call it between runs.
    pub(super) fn feed(&mut self, machine: &mut impl Socket, now: Duration) {
        self.clock = machine.tstates();
        if self.note_reading(machine) {
            self.last_read = now;
        }
        match self.asking {
            true => self.offer_stale(machine, now),
            false => self.set_aside_stale(machine, now),
        }
        machine.hold_back(!self.stale.is_empty() && !self.is_offering);
        let (asking, has_next, clock) = (self.asking, self.has_next(), machine.tstates());
        let is_over = |stroke: &mut Stroke| {
            let Some(read) = stroke.read else { return false };

            match stroke.finger {
                Finger::Down => false,
                Finger::Up => asking || clock >= read + SECOND_LOOK,
                Finger::Unknown => {
                    asking
                        || clock >= read + HOLD_ONCE_SEEN
                            && (has_next || now >= stroke.pressed + HOLD)
                }
            }
        };
        for stroke in self.down.extract_if(.., is_over) {
            stroke.key.code().into_iter().for_each(|code| machine.up(code));
            self.last_lifted = Some(clock);
        }

        let held_by_hand = |stroke: &Stroke| stroke.finger == Finger::Down && stroke.read.is_some();
        let rested = asking || self.last_lifted.is_none_or(|lifted| clock >= lifted + SECOND_LOOK);
        if has_next && rested && self.down.iter().all(held_by_hand) {
            while let Some(stroke) = self.waiting.pop_front() {
                if let Some(code) = stroke.key.code() {
                    machine.down(code);
                    self.down.push(Stroke { pressed: now, ..stroke });
                    break;
                }
            }
        }
    }

    /// Lifts every key at the end of a run. Returns those that the program never saw.
    pub(super) fn finish(&mut self, machine: &mut impl Socket) -> Vec<Key> {
        self.note_reading(machine);
        self.down.iter().filter_map(|stroke| stroke.key.code()).for_each(|code| machine.up(code));
        (self.asking, self.last_lifted) = (false, None);
        let strokes = self.down.drain(..).chain(self.waiting.drain(..));
        let unread = strokes.filter(|stroke| stroke.read.is_none()).map(|stroke| stroke.key);
        machine.hold_back(false);
        self.is_offering = false;
        self.stale.drain(..).chain(unread).collect()
    }

    /// Says whether the program has just read a key.
    fn note_reading(&mut self, machine: &impl Socket) -> bool {
        let is_new = |stroke: &&mut Stroke| stroke.read.is_none() && !machine.is_unread();
        let Some(stroke) = self.down.last_mut().filter(is_new) else { return false };
        stroke.read = Some(machine.tstates());
        // A program that has gone on to a later key has no use for the earlier ones.
        if !std::mem::take(&mut self.is_offering) {
            self.stale.clear();
        }
        true
    }

    fn set_aside_stale(&mut self, machine: &mut impl Socket, now: Duration) {
        let (last_read, clock) = (self.last_read, self.clock);
        let is_stale = |stroke: &mut Stroke| {
            let is_old = |(time, then): (Duration, u64)| {
                now >= time.max(last_read) + SHELF_LIFE.0 && clock >= then + SHELF_LIFE.1
            };
            stroke.read.is_none()
                && stroke.finger != Finger::Down
                && stroke.came.is_some_and(is_old)
        };
        if let Some(stroke) = self.down.pop_if(is_stale) {
            stroke.key.code().into_iter().for_each(|code| machine.withdraw(code));
            self.stale.push_back(stroke.key);
        }
        if self.down.last().is_none_or(|stroke| stroke.read.is_some()) {
            while let Some(stroke) = self.waiting.pop_front_if(is_stale) {
                self.stale.extend(stroke.key.code().map(|_| stroke.key));
            }
        }
    }

    /// Puts the oldest stale key before any that came after it.
    fn offer_stale(&mut self, machine: &mut impl Socket, now: Duration) {
        let Some(key) = self.stale.pop_front_if(|_| !self.is_offering) else { return };
        if let Some(later) = self.down.pop_if(|stroke| stroke.read.is_none()) {
            later.key.code().into_iter().for_each(|code| machine.withdraw(code));
            self.waiting.push_front(later);
        }
        self.waiting.push_front(Stroke::typed(key, now));
        self.is_offering = true;
    }

    fn has_next(&self) -> bool {
        self.waiting.iter().any(|stroke| stroke.key.code().is_some())
    }

    fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.down.iter().chain(&self.waiting)
    }
}

#[cfg(test)]
mod tests;
