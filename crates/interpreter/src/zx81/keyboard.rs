//! The forty keys: `INKEY$`, LAST K, `PAUSE` and BREAK. The host names keys by Spectrum codes.

use zxbasic_syntax::characters::{
    CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, DELETE, EDIT, ENTER,
};
use zxbasic_syntax::{Dialect, Keyword, characters};

use super::language::{NEWLINE, QUOTE_IMAGE};
use super::sysvars::*;
use super::timing::{FRAME, HARDWARE};
use super::{Task, Zx81, picture};
use crate::keys::Key;
use crate::request::{Outcome, Performed};
use crate::state::State;
use crate::{Event, Stop};

/// What keys give with SHIFT; `` ` `` is the Spectrum's code for `£`.
const SHIFTED: (&[u8], &[u8]) = (b":;?/\")($=+-^`><*", b"ZXCVPOIULKJH MNB");
const SHIFTED_KEYWORDS: [(Keyword, u8); 14] = [
    (Keyword::Stop, b'A'),
    (Keyword::Lprint, b'S'),
    (Keyword::Slow, b'D'),
    (Keyword::Fast, b'F'),
    (Keyword::Llist, b'G'),
    (Keyword::Or, b'W'),
    (Keyword::Step, b'E'),
    (Keyword::LessOrEqual, b'R'),
    (Keyword::NotEqual, b'T'),
    (Keyword::GreaterOrEqual, b'Y'),
    (Keyword::And, b'2'),
    (Keyword::Then, b'3'),
    (Keyword::To, b'4'),
    (Keyword::Power, b'H'),
];
const GRAPHICS: u8 = 116;
const FUNCTION: u8 = 121;
/// `PAUSE` of this or more waits for a key.
const FOR_EVER: u16 = 0x8000;

/// The ZX81's code for a key, if it has one.
pub(super) fn code_for(key: u8) -> Option<u8> {
    match key {
        CURSOR_UP => Some(112),
        CURSOR_DOWN => Some(113),
        CURSOR_LEFT => Some(114),
        CURSOR_RIGHT => Some(115),
        EDIT => Some(117),
        ENTER => Some(NEWLINE),
        DELETE => Some(119),
        b'^' => Keyword::Power.code(Dialect::Zx81),
        _ => match Keyword::from_code(Dialect::Spectrum, key) {
            Some(keyword) => keyword.code(Dialect::Zx81),
            None => {
                characters::from_char(Dialect::Zx81, characters::to_char(Dialect::Spectrum, key)?)
            }
        },
    }
}

/// The key that gives a Spectrum's code, and whether it needs SHIFT.
fn keys_for(code: u8) -> Option<(Key, bool)> {
    if let b'.' | b',' = code {
        return Some((Key::BESIDE_SPACE, code == b','));
    }
    let keyword = Keyword::from_code(Dialect::Spectrum, code);
    let for_keyword = SHIFTED_KEYWORDS.iter().find(|&&(it, _)| Some(it) == keyword);
    let shifted = Key::among(SHIFTED, code)
        .or(Key::editing(code))
        .or(for_keyword.and_then(|&(_, label)| Key::labelled(label)));
    Some((shifted.or(Key::labelled(code))?, shifted.is_some()))
}

fn key_down(state: &State) -> Option<u8> {
    state.keys_down().last().copied().filter(|&key| keys_for(key).is_some())
}

/// Every key, plain or with SHIFT, and its code.
pub(super) fn codes() -> impl Iterator<Item = ((Key, bool), u8)> {
    let named = (0..=u8::MAX).filter_map(|key| keys_for(key).zip(code_for(key)));
    let unnamed = [(b'9', GRAPHICS), (ENTER, FUNCTION), (b'Q', QUOTE_IMAGE)].into_iter();
    named.chain(unnamed.filter_map(|(label, code)| Some(((Key::labelled(label)?, true), code))))
}

fn pressed(state: &State) -> impl Iterator<Item = (Key, bool)> {
    state.keys_down().iter().filter_map(|&key| keys_for(key))
}

/// As LAST K has it: a zero in the low byte for each key's half-row, and one in the high byte for
/// its column. Bit 8 is SHIFT.
pub(super) fn matrix(state: &State) -> u16 {
    !pressed(state).fold(0, |bits, (key, is_shifted)| {
        bits | 1 << key.half_row() | 0x200 << key.column() | u16::from(is_shifted) << 8
    })
}

/// The key in such a word, if there is just one, and whether SHIFT is down.
pub(super) fn decode(matrix: u16) -> Option<(Key, bool)> {
    let (half_rows, columns) = (!matrix as u8, !matrix >> 9);
    let key = Key::at(half_rows.trailing_zeros() as usize, columns.trailing_zeros() as usize)?;
    (half_rows.is_power_of_two() && columns.is_power_of_two()).then_some((key, matrix & 0x100 == 0))
}

/// Machine code reads the whole keyboard.
pub(super) fn scan(state: &mut State) -> u16 {
    state.keys.note_seen();
    matrix(state)
}

pub(super) fn read_port(state: &mut State, port: u16) -> u8 {
    state.keys.note_seen();
    let keys = pressed(state)
        .flat_map(|(key, is_shifted)| is_shifted.then_some(Key::SHIFT).into_iter().chain([key]));
    !Key::columns_on(port, keys)
}

/// What the ROM does between two pictures. A key is new in its second frame, if none has been down
/// for a few frames before it.
pub(super) fn scan_in_frame(state: &mut State) {
    let (keys, before, waiting) = (scan(state), state.ram.word(LAST_K), state.ram[DEBOUNCE]);
    let was_down = before < 0xFE00;
    state.ram.set_word(LAST_K, keys);
    state.ram.switch(CDFLAG, NEW_KEY, was_down && keys == before && waiting == 0);
    state.ram.set(DEBOUNCE, if was_down { 0x0F } else { (waiting & 0x1F) >> 1 });
}

/// Takes note that a key has been dealt with.
pub(super) fn debounce(state: &mut State) {
    state.ram.switch(CDFLAG, NEW_KEY, false);
    state.ram.set(DEBOUNCE, 0xFF);
}

/// SPACE is BREAK, and so is `£`, which is on the same key.
pub(super) fn check_break(state: &mut State, key: u8) {
    if let Some((Key::SPACE, _)) = keys_for(key) {
        state.hold_break_key();
    }
}

pub(super) fn check_break_is_held(state: &mut State) {
    if pressed(state).any(|(key, _)| key == Key::SPACE) {
        state.hold_break_key();
    }
}

pub(super) fn inkey(state: &mut State) -> Result<Option<u8>, Stop> {
    if let Some(key) = state.keys.look(state.count.statements())? {
        picture::announce(state, Event::Showing);
        check_break(state, key);
    }
    state.spend(HARDWARE.key_scan);
    Ok(key_down(state).and_then(code_for))
}

/// Gives the time at which the pause ends, unless only a key ends it.
pub(super) fn begin_pause(state: &mut State, frames: u16) -> Option<u64> {
    picture::announce(state, Event::Showing);
    (frames < FOR_EVER).then(|| state.clock.now() + u64::from(frames) * FRAME)
}

impl Zx81 {
    pub(super) fn pause(&mut self, state: &mut State, frames: u16, deadline: u64) -> Performed {
        let until = begin_pause(state, frames);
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
            check_break(state, key);
        }
        self.task = None;
        // The ROM counts the pause in FRAMES.
        self.frames.set(state, u16::MAX);
        Ok(Outcome::Done)
    }
}
