//! The forty keys: `INKEY$`, LAST K, `PAUSE` and BREAK. The host names keys by Spectrum codes.

use zxbasic_syntax::{Dialect, Keyword, characters};

use super::language::NEWLINE;
use super::timing::{FRAME, KEY_SCAN};
use super::{Task, Zx81, picture};
use crate::edit_line::{DELETE, DOWN, EDIT, ENTER, LEFT, RIGHT, UP};
use crate::model::{Outcome, Performed};
use crate::state::State;
use crate::{Event, Stop};

/// Eight half-rows of five keys, each from the edge of the keyboard inwards. The first is SHIFT.
const MATRIX: &[u8; 40] = b"\0ZXCVASDFGQWERT1234509876POIUY\rLKJH .MNB";
/// What keys give with SHIFT; `` ` `` is the Spectrum's code for `£`.
const SHIFTED: (&[u8], &[u8]) =
    (b":;?/\")($=+-^`,><*\x07\x08\x09\x0A\x0B\x0C", b"ZXCVPOIULKJH .MNB158670");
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
/// `PAUSE` of this or more waits for a key.
const FOR_EVER: u16 = 0x8000;

/// The ZX81's code for a key, if it has one.
pub(super) fn code_for(key: u8) -> Option<u8> {
    match key {
        UP => Some(112),
        DOWN => Some(113),
        LEFT => Some(114),
        RIGHT => Some(115),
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

/// Where in the matrix a key is, and whether it needs SHIFT.
fn place_of(key: u8) -> Option<(usize, bool)> {
    let keyword = Keyword::from_code(Dialect::Spectrum, key);
    let with_shift = SHIFTED.0.iter().position(|&sign| sign == key).map(|index| SHIFTED.1[index]);
    let with_shift =
        with_shift.or(SHIFTED_KEYWORDS.iter().find(|&&(it, _)| Some(it) == keyword).map(|it| it.1));
    let plain = with_shift.unwrap_or(key.to_ascii_uppercase());
    Some((1 + MATRIX[1..].iter().position(|&it| it == plain)?, with_shift.is_some()))
}

fn key_down(state: &State) -> Option<u8> {
    state.keys.down(state.statements).last().copied().filter(|&key| place_of(key).is_some())
}

/// LAST K: a zero in the low byte for the key's half-row, and one in the high byte for its column.
pub(super) fn last_key(state: &State) -> u16 {
    let Some((index, is_shifted)) = key_down(state).and_then(place_of) else { return u16::MAX };
    !(1 << (index / 5) | 0x200 << (index % 5) | u16::from(is_shifted) << 8)
}

/// SPACE is BREAK, and so is `£`, which is on the same key.
pub(super) fn check_break(state: &mut State, key: u8) {
    if place_of(key).is_some_and(|(index, _)| MATRIX[index] == b' ') {
        state.break_key_is_down = true;
        state.keys.note_seen();
        // Compiled code goes from line to line without looking.
        state.code_is_stale = true;
    }
}

pub(super) fn inkey(state: &mut State) -> Result<Option<u8>, Stop> {
    if let Some(key) = state.keys.look(state.statements)? {
        picture::announce(state, Event::Showing);
        check_break(state, key);
    }
    state.spend(KEY_SCAN);
    Ok(key_down(state).and_then(code_for))
}

impl Zx81 {
    pub(super) fn pause(&mut self, state: &mut State, frames: u16, deadline: u64) -> Performed {
        picture::announce(state, Event::Showing);
        let until = (frames < FOR_EVER).then(|| state.clock + u64::from(frames) * FRAME);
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
