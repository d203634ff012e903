//! The text that a person types at `INPUT`, and the keys that edit it.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{parse_expression, tokenise_keywords};

use crate::state::State;

pub(crate) const EDIT: u8 = 7;
pub(crate) const LEFT: u8 = 8;
pub(crate) const RIGHT: u8 = 9;
pub(crate) const DOWN: u8 = 10;
pub(crate) const UP: u8 = 11;
pub(crate) const DELETE: u8 = 12;
pub(crate) const ENTER: u8 = 13;

pub(crate) struct EditLine {
    /// In the machine's own codes.
    pub(crate) text: Vec<u8>,
    pub(crate) cursor: usize,
    /// Where the last ENTER found a fault.
    pub(crate) fault: Option<usize>,
}

impl EditLine {
    /// A string is typed between quotes.
    pub(crate) fn new(expected: Option<Type>, quote: u8) -> Self {
        let text = if expected == Some(Type::String) { vec![quote; 2] } else { Vec::new() };
        Self { cursor: text.len() / 2, text, fault: None }
    }

    /// Obeys `key` if it edits, and otherwise types `code` if there is one and it fits in memory.
    pub(crate) fn press(&mut self, state: &State, key: u8, code: Option<u8>) {
        match (key, code) {
            (EDIT, _) => (self.text, self.cursor) = (Vec::new(), 0),
            (LEFT, _) => self.cursor = self.cursor.saturating_sub(1),
            (RIGHT, _) => self.cursor = self.text.len().min(self.cursor + 1),
            (DELETE, _) if self.cursor > 0 => {
                self.cursor -= 1;
                self.text.remove(self.cursor);
            }
            (b' '.., Some(code)) if state.variables.room.check(self.text.len() + 2).is_ok() => {
                self.text.insert(self.cursor, code);
                self.cursor += 1;
            }
            _ => {}
        }
    }

    /// The text, if it is an expression of the type `expected` or is `STOP`. Otherwise its fault
    /// is marked.
    pub(crate) fn answer(
        &mut self,
        state: &State,
        expected: Type,
        is_stop: fn(&[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        let dialect = state.traits.dialect;
        let check = |text: Vec<u8>| match parse_expression(dialect, &text) {
            _ if is_stop(&text) => Ok(text),
            Ok(expression) if expression.ty == expected => Ok(text),
            Ok(_) => Err(text.len()),
            Err(error) => Err(error.span.start.min(text.len())),
        };
        // A person has no keyword keys, and spells them out.
        let spelt = (!state.keys.is_scripted()).then(|| tokenise_keywords(dialect, &self.text));
        let spelt = spelt.and_then(|spelt| check(spelt).ok());
        let answer = spelt.map_or_else(|| check(self.text.clone()), Ok);
        self.fault = answer.as_ref().err().copied();
        answer.ok()
    }
}
