//! A joystick, which the arrows and a fire key move.

use zxbasic_syntax::characters::{CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP};

/// A Kempston interface answers any odd port that has address line 5 low, such as 31.
pub(super) fn is_kempston(port: u16) -> bool {
    port & 0x21 == 0x01
}

/// Which of a stick's switches are closed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Switches {
    pub(crate) right: bool,
    pub(crate) left: bool,
    pub(crate) down: bool,
    pub(crate) up: bool,
    pub(crate) fire: bool,
}

impl Switches {
    /// As the TS2068's sound chip has them, but not inverted.
    pub(crate) fn as_timex(self) -> u8 {
        let Self { right, left, down, up, fire } = self;
        u8::from(fire) << 7 | bits([right, left, down, up])
    }

    pub(super) fn as_kempston(self) -> u8 {
        let Self { right, left, down, up, fire } = self;
        bits([fire, up, down, left, right])
    }
}

fn bits<const N: usize>(highest_first: [bool; N]) -> u8 {
    highest_first.into_iter().fold(0, |bits, is_on| bits << 1 | u8::from(is_on))
}

/// The arrows leave the keyboard, or a game that reads both would move twice. The fire key stays
/// on it, so that every key can still be pressed.
#[derive(Clone, Default)]
pub(super) struct Stick {
    /// `None` if no stick is plugged in.
    pub(super) fire: Option<u8>,
    /// Those of its keys that are down.
    pub(super) held: Vec<u8>,
}

impl Stick {
    pub(super) fn is_moved_by(&self, key: u8) -> bool {
        self.fire.is_some() && matches!(key, CURSOR_LEFT | CURSOR_RIGHT | CURSOR_DOWN | CURSOR_UP)
    }

    pub(super) fn is_fired_by(&self, key: u8) -> bool {
        self.fire.is_some_and(|fire| fire.eq_ignore_ascii_case(&key))
    }

    pub(super) fn switches(&self) -> Switches {
        let [right, left, down, up] =
            [CURSOR_RIGHT, CURSOR_LEFT, CURSOR_DOWN, CURSOR_UP].map(|key| self.held.contains(&key));
        Switches { right, left, down, up, fire: self.held.iter().any(|&key| self.is_fired_by(key)) }
    }
}
