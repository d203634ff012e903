//! The line that a person types at `INPUT`, and the keys that edit it. A model only shows it.

use zxbasic_syntax::characters::{CURSOR_LEFT, CURSOR_RIGHT, DELETE, EDIT, ENTER};
use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{parse_expression, tokenise_keywords};

use crate::report::Fault;
use crate::request::{Performed, Request};
use crate::state::State;
use crate::{Ending, Stop, Wait};

#[derive(Clone)]
pub(crate) struct EditLine {
    /// The type of expression wanted, or `None` for `LINE`.
    expected: Option<Type>,
    /// Whether some text begins with `STOP`.
    is_stop: fn(&[u8]) -> bool,
    /// In the machine's own codes.
    text: Vec<u8>,
    cursor: usize,
    /// Where the last ENTER found a fault.
    fault: Option<usize>,
    /// Whether the screen shows the text as it is.
    is_shown: bool,
}

/// One of the things that the screen shows of the line.
#[derive(Clone)]
pub(crate) enum Symbol {
    Code(u8),
    Cursor,
    FaultMarker,
}

impl EditLine {
    /// Empties the workspace, where the line is typed. A string is typed between quotes.
    pub(crate) fn begin(
        state: &mut State,
        expected: Option<Type>,
        quote: u8,
        is_stop: fn(&[u8]) -> bool,
    ) -> Self {
        state.variables.room.workspace = 0;
        let text = if expected == Some(Type::String) { vec![quote; 2] } else { Vec::new() };
        Self { expected, is_stop, cursor: text.len() / 2, text, fault: None, is_shown: false }
    }

    /// Whether any text will do, as for `INPUT LINE`.
    pub(crate) fn takes_any_text(&self) -> bool {
        self.expected.is_none()
    }

    /// Whether the line must be shown afresh. It says so once for each key.
    pub(crate) fn needs_showing(&mut self) -> bool {
        !std::mem::replace(&mut self.is_shown, true)
    }

    pub(crate) fn symbols(&self, with_cursor: bool) -> impl Iterator<Item = Symbol> {
        (0..=self.text.len()).flat_map(move |at| {
            let marker = (self.fault == Some(at)).then_some(Symbol::FaultMarker);
            let cursor = (with_cursor && self.cursor == at).then_some(Symbol::Cursor);
            [marker, cursor, self.text.get(at).copied().map(Symbol::Code)].into_iter().flatten()
        })
    }

    /// Takes the next key, or stops until there is one.
    pub(crate) fn next_key(&mut self, state: &mut State, deadline: u64) -> Result<u8, Stop> {
        let key = state.keys.next(Ending::Input)?;
        let key = key.ok_or_else(|| state.clock.idle(Wait::Input, deadline))?;
        (self.is_shown, self.fault) = (false, None);
        Ok(key)
    }

    /// Obeys `key` if it edits, and otherwise types `code` if there is one and it fits in memory.
    /// Gives the answer once ENTER finds it acceptable.
    pub(crate) fn press(&mut self, state: &State, key: u8, code: Option<u8>) -> Option<Vec<u8>> {
        match (key, code) {
            (ENTER, _) => return self.answer(state),
            (EDIT, _) => (self.text, self.cursor) = (Vec::new(), 0),
            (CURSOR_LEFT, _) => self.cursor = self.cursor.saturating_sub(1),
            (CURSOR_RIGHT, _) => self.cursor = self.text.len().min(self.cursor + 1),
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
        None
    }

    /// The text, if it is what is expected or is `STOP`. Otherwise its fault is marked.
    fn answer(&mut self, state: &State) -> Option<Vec<u8>> {
        let Some(expected) = self.expected else { return Some(self.text.clone()) };
        let dialect = state.quirks.dialect;
        let check = |text: Vec<u8>| match parse_expression(dialect, &text) {
            _ if (self.is_stop)(&text) => Ok(text),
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

    /// Gives `answer` to the program, unless it stops it.
    pub(crate) fn finish(self, state: &mut State, request: &Request, answer: &[u8]) -> Performed {
        if !self.takes_any_text() && (self.is_stop)(answer) {
            return Err(Fault::STOP_IN_INPUT.into());
        }
        request.give_string(state, answer)
    }
}
