//! From the bytes that a terminal sends to the events that they stand for.
//!
//! crossterm's reader drops the base layout of the kitty protocol, so that Ctrl-C is no key on a
//! Cyrillic keyboard, and after a sequence that it does not know it blocks until the next key.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use zxbasic_syntax::text;

const ESCAPE: u8 = 0x1B;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// No terminal sends a longer sequence, so what seems to be one is typing.
const LONGEST_SEQUENCE: usize = 512;
/// A longer paste is handed on in parts.
const LONGEST_PASTE: usize = 1 << 20;

/// Bytes that have come, and are not yet a whole event.
#[derive(Default)]
pub(super) struct Sequences {
    pending: Vec<u8>,
    is_pasting: bool,
}

impl Sequences {
    /// Whether the rest of a sequence may be on its way.
    pub(super) fn is_unfinished(&self) -> bool {
        !self.pending.is_empty() && !self.is_pasting
    }

    /// Takes more bytes. None at all say that no more are coming, so that an escape is the Esc key.
    pub(super) fn take(&mut self, bytes: &[u8]) -> Vec<Event> {
        self.pending.extend(bytes);
        let (mut events, mut rest) = (Vec::new(), &self.pending[..]);
        loop {
            let length = if self.is_pasting {
                let end = rest.windows(PASTE_END.len()).position(|it| it == PASTE_END);
                let is_over = end.is_some() || bytes.is_empty();
                let whole_lines = || rest.iter().rposition(|&it| it == b'\n' || it == b'\r');
                let length = match end {
                    Some(end) => end,
                    None if is_over => rest.len(),
                    None if rest.len() < LONGEST_PASTE => break,
                    None => whole_lines().map_or(rest.len(), |last| last + 1),
                };
                events.push(Event::Paste(text::decode(&rest[..length])));
                self.is_pasting = !is_over;
                length + end.map_or(0, |_| PASTE_END.len())
            } else if rest.starts_with(PASTE_START) {
                self.is_pasting = true;
                PASTE_START.len()
            } else {
                let is_final =
                    !rest.is_empty() && (bytes.is_empty() || rest.len() > LONGEST_SEQUENCE);
                let found = next(rest).or_else(|| is_final.then(|| cut_short(rest)));
                let Some((event, length)) = found else { break };
                events.extend(event);
                length
            };
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
        events
    }
}

/// The first event, if it is one that matters, and its length. `None` if it is not whole.
fn next(bytes: &[u8]) -> Option<(Option<Event>, usize)> {
    let plain = |code| KeyEvent::new(code, KeyModifiers::NONE);
    let bytes = &bytes[..bytes.len().min(LONGEST_SEQUENCE)];
    Some(match *bytes {
        [] | [ESCAPE] | [ESCAPE, b'O'] | [ESCAPE, b'[', b'['] => return None,
        [ESCAPE, ESCAPE, ..] => (Some(Event::Key(plain(KeyCode::Esc))), 1),
        // The Linux console's function keys.
        [ESCAPE, b'[', b'[', letter, ..] => (Some(Event::Key(plain(KeyCode::F(letter & 7)))), 4),
        [ESCAPE, b'[', ref rest @ ..] => {
            let end = rest.iter().position(|byte| !matches!(byte, b' '..=b'?'))?;
            match (str::from_utf8(&rest[..end]), rest[end]) {
                (Ok(parameters), last @ b'@'..=b'~') => {
                    (control_sequence(parameters, last), end + 3)
                }
                _ => (None, end + 2),
            }
        }
        [ESCAPE, b'O', last, ..] => (lettered_key(last).map(|code| Event::Key(plain(code))), 3),
        // A late answer to a question.
        [ESCAPE, b'_' | b'P' | b']', ..] => {
            (None, 2 + bytes.windows(2).position(|end| end == b"\x1b\\" || end[1] == 7)?)
        }
        [ESCAPE, ref rest @ ..] => {
            let (mut key, length) = typed(rest)?;
            key.modifiers |= KeyModifiers::ALT;
            (Some(Event::Key(key)), length + 1)
        }
        _ => typed(bytes).map(|(key, length)| (Some(Event::Key(key)), length))?,
    })
}

fn cut_short(bytes: &[u8]) -> (Option<Event>, usize) {
    match bytes {
        [ESCAPE] => (Some(Event::Key(KeyCode::Esc.into())), 1),
        [ESCAPE, ..] => (None, 2),
        _ => (None, 1),
    }
}

/// A character or a control code.
fn typed(bytes: &[u8]) -> Option<(KeyEvent, usize)> {
    let length = match str::from_utf8(&bytes[..bytes.len().min(4)]) {
        Err(cut) if cut.valid_up_to() == 0 => cut.error_len()?,
        _ => bytes[0].leading_ones().max(1) as usize,
    };
    let key = match text::decode(&bytes[..length]).chars().next().unwrap_or_default() {
        sign @ '\0'..' ' if !matches!(sign, '\r' | '\t') => {
            KeyEvent::new(KeyCode::Char(char::from(sign as u8 | 0x60)), KeyModifiers::CONTROL)
        }
        sign => numbered_key(sign.into()).into(),
    };
    Some((key, length))
}

/// `CSI key:shifted:base ; modifiers:kind LAST`, where any part may be left out.
fn control_sequence(parameters: &str, last: u8) -> Option<Event> {
    let number = |field: usize, part: usize| -> Option<u32> {
        parameters.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    };
    let held = number(1, 0).unwrap_or(1).saturating_sub(1);
    let code = match last {
        b'I' => return Some(Event::FocusGained),
        b'O' => return Some(Event::FocusLost),
        b'~' => tilde_key(number(0, 0)?)?,
        b'u' => {
            let (key, is_shifted) = (number(0, 0)?, held & 1 != 0);
            // A key with a letter of another alphabet counts as the one in its place on a PC.
            let base = number(0, 2).filter(|_| key > 127 && key != u32::from('£'));
            let shifted = number(0, 1).filter(|&it| is_shifted && (base.is_none() || it < 128));
            match numbered_key(shifted.or(base).unwrap_or(key)) {
                KeyCode::Char(sign) if is_shifted => KeyCode::Char(sign.to_ascii_uppercase()),
                code => code,
            }
        }
        _ => lettered_key(last)?,
    };
    let mut event = KeyEvent::from(code);
    event.modifiers.set(KeyModifiers::ALT, held & 2 != 0);
    event.modifiers.set(KeyModifiers::CONTROL, held & 4 != 0);
    event.state.set(KeyEventState::CAPS_LOCK, held & 64 != 0);
    if number(1, 1) == Some(3) {
        event.kind = KeyEventKind::Release;
    }
    Some(Event::Key(event))
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'M' => KeyCode::Enter,
        b'P'..=b'S' => KeyCode::F(letter - b'O'),
        _ => return None,
    })
}

fn tilde_key(number: u32) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        11..=15 => KeyCode::F(number as u8 - 10),
        17..=21 => KeyCode::F(number as u8 - 11),
        23 | 24 => KeyCode::F(number as u8 - 12),
        _ => return None,
    })
}

/// A key by its character, or by the kitty protocol's number for it.
fn numbered_key(number: u32) -> KeyCode {
    use KeyCode::{
        Char, Delete, Down, End, Enter, Home, Insert, Left, PageDown, PageUp, Right, Up,
    };
    const KEYPAD_SIGNS: &[u8; 18] = b"0123456789./*-+\r=,";
    const KEYPAD_MOVES: [KeyCode; 10] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    match number {
        9 => KeyCode::Tab,
        13 => Enter,
        27 => KeyCode::Esc,
        127 => KeyCode::Backspace,
        57399..57417 => numbered_key(KEYPAD_SIGNS[number as usize - 57399].into()),
        57417..57427 => KEYPAD_MOVES[number as usize - 57417],
        0xE000..=0xF8FF => KeyCode::Null,
        _ => char::from_u32(number).map_or(KeyCode::Null, Char),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use zxbasic_console::{Input, Key};

    use super::super::{Arrival, arrival_of};
    use super::*;

    /// What comes of `bytes`, which is the same whether they come at once or one by one.
    fn inputs(bytes: &[u8]) -> Vec<Input> {
        let [whole, singly] = [bytes.len(), 1].map(|size| {
            let mut sequences = Sequences::default();
            let parts = bytes.chunks(size).chain([&[][..]]);
            parts.flat_map(|part| sequences.take(part)).collect::<Vec<_>>()
        });
        assert_eq!(whole, singly);
        let inputs =
            whole.into_iter().filter_map(|event| match arrival_of(event, Duration::ZERO)? {
                Arrival::Input(input) => Some(input),
                _ => None,
            });
        inputs.collect()
    }

    #[test]
    fn each_way_of_sending_a_key_gives_that_key() {
        for (bytes, key) in [
            (&b"\x1b"[..], Key::Escape),
            ("£".as_bytes(), Key::Sign('£')),
            (b"\xA3", Key::Sign('£')),
            (b"\n", Key::Enter),
            (b"\x03", Key::Control('c')),
            (b"\x1bb", Key::WordLeft),
            (b"\x1bOA", Key::Up),
            (b"\x1b[1;5C", Key::WordRight),
            (b"\x1b[3~", Key::Delete),
            (b"\x1b[27u", Key::Escape),
            (b"\x1b[97;2u", Key::Sign('A')),
            (b"\x1b[97;65u", Key::Sign('A')),
            (b"\x1b[51:163;2u", Key::Sign('£')),
            (b"\x1b[57400;129u", Key::Sign('1')),
            (b"\x1b[57414u", Key::Enter),
            (b"\x1b[1089::99;5u", Key::Control('c')),
            (b"\x1b[968:936:99;2u", Key::Sign('C')),
            (b"\x1b[233:50:50;2u", Key::Sign('2')),
        ] {
            assert_eq!(inputs(bytes), [Input::Press(key, Duration::ZERO)], "{bytes:?}");
        }
        assert_eq!(inputs(b"\x1b[97;1:3u"), [Input::Release(Key::Sign('a'))]);
    }

    #[test]
    fn what_is_no_key_is_passed_over() {
        let bytes = b"\x1b[E\x1b_Gi=31;OK\x1b\\\x1b[?62;4c\x1b[?15u\x1b[57441;2u\x1b]11;x\x07\x1b[9\x1b[99~k";
        assert_eq!(inputs(bytes), [Input::Press(Key::Sign('k'), Duration::ZERO)]);
    }

    #[test]
    fn a_paste_is_text_whatever_is_in_it() {
        let pasted = Input::Paste("£\n\x1b[A".into());
        assert_eq!(inputs("\x1b[200~£\r\x1b[A\x1b[201~".as_bytes()), [pasted]);
    }

    #[test]
    fn any_three_bytes_are_used_up() {
        let bytes = [0, 7, ESCAPE, b'[', b'O', b'_', b';', b'u', 0x80, 0xC2, 0xE2, 0xF0, 0xFF];
        for (&a, &b) in bytes.iter().flat_map(|a| bytes.iter().map(move |b| (a, b))) {
            for c in bytes {
                let mut sequences = Sequences::default();
                sequences.take(&[a, b, c]);
                sequences.take(&[]);
                assert!(sequences.pending.is_empty(), "{:?}", [a, b, c]);
            }
        }
    }
}
