//! The forty keys: `INKEY$`, `IN`, `PAUSE` and the ROM's own prompts.

use zxbasic_syntax::characters::ENTER;

use super::print::print_at_once;
use super::sysvars::*;
use super::timing::HARDWARE;
use super::ula::Ula;
use super::{Spectrum, Task, display, streams};
use crate::keys::Key;
use crate::report::Fault;
use crate::request::{Outcome, Performed};
use crate::state::State;
use crate::{Ending, Event, Stop, Wait};

pub(super) const CAPS_LOCK_KEY: u8 = 6;
const CAPS_SHIFT: Key = Key::SHIFT;
const SYMBOL_SHIFT: Key = Key::BESIDE_SPACE;
/// What each key gives with SYMBOL SHIFT; `` ` `` is the code of `£`.
const WITH_SYMBOL_SHIFT: (&[u8], &[u8]) =
    (b"!@#$%&'()_<>;\"^-+=:`?/*,.", b"1234567890rtophjklzxcvbnm");
/// With no key down, and nothing at the EAR socket.
const IDLE_PORT: u8 = 0xBF;

/// The keys that give `code`: the shift, if any, and the key itself.
fn keys_for(code: u8) -> Option<(Option<Key>, Key)> {
    Some(match code {
        b'a'..=b'z' | b'0'..=b'9' | b' ' | ENTER => (None, Key::labelled(code)?),
        b'A'..=b'Z' => (Some(CAPS_SHIFT), Key::labelled(code)?),
        CAPS_LOCK_KEY => (Some(CAPS_SHIFT), Key::labelled(b'2')?),
        ..b' ' => (Some(CAPS_SHIFT), Key::editing(code)?),
        _ => (Some(SYMBOL_SHIFT), Key::among(WITH_SYMBOL_SHIFT, code)?),
    })
}

/// Each zero in a port's high byte selects a half-row, and each key that is down there reads as 0.
pub(super) fn read_port(down: &[u8], port: u16) -> u8 {
    if !port.is_multiple_of(2) {
        return 0xFF;
    }
    let keys = down.iter().filter_map(|&code| keys_for(code));
    IDLE_PORT & !Key::columns_on(port, keys.flat_map(|(shift, key)| shift.into_iter().chain([key])))
}

fn with_caps_lock(state: &State, key: u8) -> u8 {
    if state.ram.has(FLAGS2, CAPS_LOCK) { key.to_ascii_uppercase() } else { key }
}

pub(super) fn set_last_key(state: &mut State, key: u8) -> u8 {
    let code = with_caps_lock(state, key);
    state.ram.set(LAST_K, code);
    code
}

pub(super) fn look(state: &mut State, ula: &Ula) -> Result<(), Stop> {
    let key = state.keys.look(state.count.statements())?;
    note_scripted_key(state, ula, key);
    Ok(())
}

pub(super) fn look_at_stick(state: &mut State, ula: &Ula) -> Result<(), Stop> {
    let key = state.keys.look_at_stick(state.count.statements())?;
    note_scripted_key(state, ula, key);
    Ok(())
}

fn note_scripted_key(state: &mut State, ula: &Ula, key: Option<u8>) {
    let Some(key) = key else { return };
    display::announce(state, ula, Event::Showing);
    if state.keys.is_on_keyboard(key) {
        set_last_key(state, key);
    }
}

pub(super) fn inkey(state: &mut State, ula: &Ula) -> Result<Option<u8>, Stop> {
    look(state, ula)?;
    let key = state.keys_down().last().copied();
    state.spend(key.map_or(0, |_| HARDWARE.key_found));
    Ok(key.filter(|&key| keys_for(key).is_some()).map(|key| with_caps_lock(state, key)))
}

pub(super) fn read_port_from_basic(state: &mut State, ula: &Ula, port: u16) -> Result<u8, Stop> {
    if port.is_multiple_of(2) {
        look(state, ula)?;
    } else if state.keys.has_stick_on(port) {
        look_at_stick(state, ula)?;
    }
    let stick = state.keys.read_kempston(port, state.count.statements());
    Ok(stick.unwrap_or_else(|| read_port(state.keys_down(), port)))
}

/// Shows one of the ROM's own questions in the lower screen.
pub(super) fn prompt(state: &mut State, ula: &Ula, question: &[u8]) -> Result<(), Fault> {
    streams::select(state, streams::KEYBOARD)?;
    print_at_once(state, ula, question)
}

/// Waits for any key, and takes the question away. A script does not use up a key on it.
pub(super) fn answer_to_prompt(state: &mut State, deadline: u64) -> Result<u8, Stop> {
    let key = if state.keys.is_scripted() { Some(ENTER) } else { state.keys.next(Ending::Keys)? };
    let key = key.ok_or_else(|| state.clock.idle(Wait::Key, deadline))?;
    display::clear_lower_quietly(state);
    Ok(set_last_key(state, key))
}

impl Spectrum {
    pub(super) fn pause(&mut self, state: &mut State, frames: u16, deadline: u64) -> Performed {
        display::announce(state, &self.ula, Event::Showing);
        let until =
            (frames > 0).then(|| state.clock.now() + u64::from(frames) * state.clock.rate.frame);
        self.wait_in_pause(state, until, deadline)
    }

    pub(super) fn wait_in_pause(
        &mut self,
        state: &mut State,
        until: Option<u64>,
        deadline: u64,
    ) -> Performed {
        self.task = Some(Task::Pausing { until });
        if let Some(key) = state.pause(until, deadline)? {
            set_last_key(state, key);
        }
        self.task = None;
        state.ram.switch(FLAGS, NEW_KEY, false);
        Ok(Outcome::Done)
    }
}
