//! The keys of the user's keyboard, whatever the host is sent for them.

use zxbasic_syntax::characters::{
    CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, DELETE, ENTER,
};

use crate::pixels::reading::code_of;

/// A key that the editor or the machine has a use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named as on a keyboard")]
pub enum Key {
    Sign(char),
    /// A lower-case letter with Ctrl.
    Control(char),
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
    Function(u8),
}

impl Key {
    /// The key that typed this character of raw text.
    pub fn from_sign(sign: char) -> Self {
        match sign {
            '\r' | '\n' => Self::Enter,
            '\t' => Self::Tab,
            '\x1b' => Self::Escape,
            '\x08' | '\x7f' => Self::Backspace,
            '\0'..' ' => Self::Control(char::from(sign as u8 | 0x60)),
            _ => Self::Sign(sign),
        }
    }

    /// What the machine gets for it.
    pub(crate) fn code(self) -> Option<u8> {
        match self {
            Self::Sign(sign) => code_of(sign),
            Self::Enter => Some(ENTER),
            Self::Backspace | Self::Delete => Some(DELETE),
            Self::Left => Some(CURSOR_LEFT),
            Self::Right => Some(CURSOR_RIGHT),
            Self::Up => Some(CURSOR_UP),
            Self::Down => Some(CURSOR_DOWN),
            _ => None,
        }
    }

    /// Ctrl-P is for keyboards whose function keys are hard to reach.
    pub(crate) fn is_pause(self) -> bool {
        matches!(self, Self::Function(5) | Self::Control('p'))
    }

    pub(crate) fn is_break(self) -> bool {
        matches!(self, Self::Escape | Self::Control('c'))
    }
}
