//! Which keys are down and which are waiting, for a script or for a person.

mod matrix;

use std::collections::VecDeque;

pub(crate) use matrix::Key;

use crate::{Ending, Keyboard, Stop};

/// A scripted key stays down for the statement that put it down and this many more.
const HOLD_STATEMENTS: u64 = 20;
/// A script with no keys left ends at this many looks.
const IDLE_LOOKS: u32 = 1000;

#[derive(Default)]
pub(crate) struct Keys {
    source: Keyboard,
    /// Presses that the program has not yet taken.
    waiting: VecDeque<u8>,
    down: Vec<u8>,
    script_ended: bool,
    /// Whether the host has earlier presses than these, which a wait for a key must get first.
    are_held_back: bool,
    release_after: u64,
    idle_looks: u32,
}

impl Keys {
    pub(crate) fn new(source: Keyboard) -> Self {
        Self { source, ..Self::default() }
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.source == Keyboard::Scripted
    }

    pub(crate) fn queue(&mut self, key: u8) {
        self.waiting.push_back(key);
    }

    pub(crate) fn end_script(&mut self) {
        self.script_ended = true;
    }

    pub(crate) fn press(&mut self, key: u8) {
        self.release(key);
        self.down.push(key);
        self.queue(key);
    }

    pub(crate) fn release(&mut self, key: u8) {
        self.down.retain(|&down| down != key);
    }

    /// Takes back the last press of `key`.
    pub(crate) fn withdraw(&mut self, key: u8) {
        self.release(key);
        let press = self.waiting.iter().rposition(|&waiting| waiting == key);
        press.and_then(|press| self.waiting.remove(press));
    }

    pub(crate) fn hold_back(&mut self, are_held_back: bool) {
        self.are_held_back = are_held_back;
    }

    /// The press that cuts a timed `PAUSE` short. One from before the pause would not.
    pub(crate) fn take_press(&mut self) -> Option<u8> {
        self.waiting.pop_front()
    }

    pub(crate) fn is_unread(&self) -> bool {
        self.down.last().is_some_and(|key| self.waiting.contains(key))
    }

    /// How many presses the program has not yet taken.
    pub(crate) fn typed_ahead(&self) -> usize {
        self.waiting.len()
    }

    /// Forgets what an earlier run left, so that its keys do not answer a new one.
    pub(crate) fn begin_run(&mut self) {
        self.down.clear();
        self.idle_looks = 0;
        if !self.is_scripted() {
            self.waiting.clear();
        }
    }

    /// The keys that are down when `statements` have begun, the latest last.
    pub(crate) fn down(&self, statements: u64) -> &[u8] {
        if self.is_scripted() && statements > self.release_after { &[] } else { &self.down }
    }

    /// Takes note that the program has seen the keys that are down, so `INPUT` will not get them.
    pub(crate) fn note_seen(&mut self) {
        if !self.is_scripted() {
            self.waiting.retain(|key| !self.down.contains(key));
        }
    }

    /// `INKEY$`, `IN` or a `PEEK` looks at the keyboard. Gives a key that this put down.
    pub(crate) fn look(&mut self, statements: u64) -> Result<Option<u8>, Stop> {
        self.note_seen();
        if !self.is_scripted() || !self.down(statements).is_empty() {
            return Ok(None);
        }
        if self.idle_looks > 0 && !(self.waiting.is_empty() && self.script_ended) {
            return self.hold_next(statements);
        }
        self.idle_looks += 1;
        if self.idle_looks >= IDLE_LOOKS { Err(Stop::Ended(Ending::Keys)) } else { Ok(None) }
    }

    /// The key that ends a `PAUSE`, which a script leaves down. `None` if a person has yet to press.
    pub(crate) fn hold_next(&mut self, statements: u64) -> Result<Option<u8>, Stop> {
        let key = self.next(Ending::Keys)?;
        if self.is_scripted() {
            self.down.extend(key);
            self.release_after = statements + HOLD_STATEMENTS;
        }
        Ok(key)
    }

    /// The next key typed. `None` if a person has yet to press it.
    pub(crate) fn next(&mut self, if_none_left: Ending) -> Result<Option<u8>, Stop> {
        let key = self.waiting.pop_front_if(|_| !self.are_held_back);
        match key {
            _ if !self.is_scripted() => {}
            Some(_) => self.begin_run(),
            None if self.script_ended => return Err(Stop::Ended(if_none_left)),
            None => return Err(Stop::KeyWanted),
        }
        Ok(key)
    }
}
