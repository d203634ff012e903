//! The forty keys: `INKEY$`, `IN`, `PAUSE` and the ROM's own prompts.

use super::print::{ENTER, print_at_once};
use super::sysvars::*;
use super::timing::{FRAME, HARDWARE};
use super::{Spectrum, Task, display, streams};
use crate::model::{Outcome, Performed};
use crate::report::Fault;
use crate::state::State;
use crate::{Ending, Event, Stop, Wait};

/// Eight half-rows of five keys, each from the edge of the keyboard inwards.
const MATRIX: &[u8; 40] = b"\x01zxcvasdfgqwert1234509876poiuy\rlkjh \x02mnb";
const CAPS_SHIFT: u8 = 1;
const SYMBOL_SHIFT: u8 = 2;
/// What each key gives with SYMBOL SHIFT; `` ` `` is the code of `£`.
const WITH_SYMBOL_SHIFT: (&[u8], &[u8]) =
    (b"!@#$%&'()_<>;\"^-+=:`?/*,.", b"1234567890rtophjklzxcvbnm");
/// CAPS LOCK, EDIT, the cursor keys and DELETE.
const WITH_CAPS_SHIFT: (&[u8], &[u8]) = (&[6, 7, 8, 9, 10, 11, 12], b"2158670");
/// With no key down, and nothing at the EAR socket.
const IDLE_PORT: u8 = 0xBF;

/// The keys that give `code`: the shift, if any, and the key itself.
fn keys_for(code: u8) -> Option<(Option<u8>, u8)> {
    let shifted =
        |(codes, keys): (&[u8], &[u8])| Some(keys[codes.iter().position(|&it| it == code)?]);
    match code {
        b'a'..=b'z' | b'0'..=b'9' | b' ' | ENTER => Some((None, code)),
        b'A'..=b'Z' => Some((Some(CAPS_SHIFT), code.to_ascii_lowercase())),
        ..b' ' => Some((Some(CAPS_SHIFT), shifted(WITH_CAPS_SHIFT)?)),
        _ => Some((Some(SYMBOL_SHIFT), shifted(WITH_SYMBOL_SHIFT)?)),
    }
}

/// Each zero in a port's high byte selects a half-row, and each key that is down there reads as 0.
pub(super) fn read_port(down: &[u8], port: u16) -> u8 {
    if !port.is_multiple_of(2) {
        return 0xFF;
    }
    let keys = down.iter().filter_map(|&code| keys_for(code));
    keys.flat_map(|(shift, key)| shift.into_iter().chain([key]))
        .filter_map(|key| MATRIX.iter().position(|&it| it == key))
        .filter(|index| port >> (8 + index / 5) & 1 == 0)
        .fold(IDLE_PORT, |value, index| value & !(1 << (index % 5)))
}

fn with_caps_lock(state: &State, key: u8) -> u8 {
    if state.ram.has(FLAGS2, CAPS_LOCK) { key.to_ascii_uppercase() } else { key }
}

pub(super) fn set_last_key(state: &mut State, key: u8) -> u8 {
    let code = with_caps_lock(state, key);
    state.ram.set(LAST_K, code);
    code
}

pub(super) fn look(state: &mut State) -> Result<(), Stop> {
    if let Some(key) = state.keys.look(state.statements)? {
        display::announce(state, Event::Showing);
        set_last_key(state, key);
    }
    Ok(())
}

pub(super) fn inkey(state: &mut State) -> Result<Option<u8>, Stop> {
    look(state)?;
    state.spend(HARDWARE.key_scan);
    let key = state.keys.down(state.statements).last().copied();
    Ok(key.filter(|&key| keys_for(key).is_some()).map(|key| with_caps_lock(state, key)))
}

pub(super) fn read_port_from_basic(state: &mut State, port: u16) -> Result<u8, Stop> {
    if port.is_multiple_of(2) {
        look(state)?;
    }
    Ok(read_port(state.keys.down(state.statements), port))
}

/// Shows one of the ROM's own questions in the lower screen.
pub(super) fn prompt(state: &mut State, question: &[u8]) -> Result<(), Fault> {
    streams::select(state, streams::KEYBOARD)?;
    print_at_once(state, question)
}

/// Waits for any key, and takes the question away. A script does not use up a key on it.
pub(super) fn answer_to_prompt(state: &mut State, deadline: u64) -> Result<u8, Stop> {
    let key = if state.keys.is_scripted() { Some(ENTER) } else { state.keys.next(Ending::Keys)? };
    let key = key.ok_or_else(|| state.idle(Wait::Key, deadline))?;
    display::clear_lower_quietly(state);
    Ok(set_last_key(state, key))
}

impl Spectrum {
    pub(super) fn pause(&mut self, state: &mut State, frames: u16, deadline: u64) -> Performed {
        display::announce(state, Event::Showing);
        let until = (frames > 0).then(|| state.clock + u64::from(frames) * FRAME);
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
