//! Which keys are down and which are waiting, for a script or for a person.

mod matrix;
mod stick;

use std::collections::VecDeque;

pub(crate) use matrix::Key;
pub(crate) use stick::Switches;

use self::stick::Stick;
use crate::{Ending, Keyboard, Stop};

/// A scripted key stays down for the statement that put it down and this many more.
const HOLD_STATEMENTS: u64 = 20;
/// A script with no keys left ends at this many looks.
const IDLE_LOOKS: u32 = 1000;

#[derive(Clone, Default)]
pub(crate) struct Keys {
    source: Keyboard,
    /// Presses that the program has not yet taken.
    waiting: VecDeque<u8>,
    down: Vec<u8>,
    stick: Stick,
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
        self.put_down(key);
        self.queue(key);
    }

    fn put_down(&mut self, key: u8) {
        if self.stick.is_moved_by(key) || self.stick.is_fired_by(key) {
            self.stick.held.push(key);
        }
        if self.is_on_keyboard(key) {
            self.down.push(key);
        }
    }

    pub(crate) fn is_on_keyboard(&self, key: u8) -> bool {
        !self.stick.is_moved_by(key)
    }

    pub(crate) fn release(&mut self, key: u8) {
        self.down.retain(|&down| down != key);
        self.stick.held.retain(|&held| held != key);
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

    pub(crate) fn are_held_back(&self) -> bool {
        self.are_held_back
    }

    /// The press that cuts a timed `PAUSE` short. One from before the pause would not.
    pub(crate) fn take_press(&mut self) -> Option<u8> {
        self.waiting.pop_front()
    }

    pub(crate) fn is_unread(&self) -> bool {
        self.down.last().into_iter().chain(&self.stick.held).any(|key| self.waiting.contains(key))
    }

    /// How many presses the program has not yet taken.
    pub(crate) fn typed_ahead(&self) -> usize {
        self.waiting.len()
    }

    /// Forgets what an earlier run left, so that its keys do not answer a new one.
    pub(crate) fn begin_run(&mut self) {
        self.down.clear();
        self.stick.held.clear();
        self.idle_looks = 0;
        if !self.is_scripted() {
            self.waiting.clear();
        }
    }

    /// The keys that are down when `statements` have begun, the latest last.
    pub(crate) fn down(&self, statements: u64) -> &[u8] {
        if self.has_let_go(statements) { &[] } else { &self.down }
    }

    fn has_let_go(&self, statements: u64) -> bool {
        self.is_scripted() && statements > self.release_after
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
        self.count_look(statements)
    }

    fn count_look(&mut self, statements: u64) -> Result<Option<u8>, Stop> {
        let is_idle =
            self.has_let_go(statements) || self.down.is_empty() && self.stick.held.is_empty();
        if !self.is_scripted() || !is_idle {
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
            key.into_iter().for_each(|key| self.put_down(key));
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

/// The joystick.
impl Keys {
    pub(crate) fn attach_stick(&mut self, fire: u8) {
        self.stick.fire = Some(fire);
    }

    /// BASIC is about to read the stick, which is a [look](Self::look) if there is one.
    pub(crate) fn look_at_stick(&mut self, statements: u64) -> Result<Option<u8>, Stop> {
        if self.stick.fire.is_some() { self.count_look(statements) } else { Ok(None) }
    }

    /// How the stick stands when `statements` have begun. One that is not there is at rest.
    pub(crate) fn read_stick(&mut self, statements: u64) -> Switches {
        if !self.is_scripted() {
            self.waiting.retain(|key| !self.stick.held.contains(key));
        }
        if self.has_let_go(statements) { Switches::default() } else { self.stick.switches() }
    }

    pub(crate) fn has_stick_on(&self, port: u16) -> bool {
        self.stick.fire.is_some() && stick::is_kempston(port)
    }

    /// What `port` gives, if a stick answers there.
    pub(crate) fn read_kempston(&mut self, port: u16, statements: u64) -> Option<u8> {
        self.has_stick_on(port).then(|| self.read_stick(statements).as_kempston())
    }
}
