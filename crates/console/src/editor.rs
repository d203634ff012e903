//! The line editor: the keys of a modern shell, the look of the Spectrum's lower screen.
//!
//! It edits Unicode text and knows nothing of BASIC but the words that it is given to complete.

mod completion;
mod history;
mod line;
mod look;
mod page;

use std::collections::VecDeque;

use zxbasic_syntax::characters::{FIRST_BLOCK, FIRST_UDG};

use crate::key::Key;
use crate::panes::Prompt;
use crate::pixels::reading::{COLUMNS, sign_of};
use history::History;
use line::Line;
pub use page::Page;

/// What ended a spell of editing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A line was entered.
    Line(String),
    /// Page Up: the user wants the program's line before the current one.
    Earlier,
    /// Page Down: the line after it.
    Later,
    /// Ctrl-D on an empty line.
    Leave,
}

/// A sentence above the line.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Note {
    /// Goes at the next key.
    Passing(String),
    /// Stays until the line is entered or emptied.
    Fault(String),
}

/// A line being typed, with its history.
#[derive(Debug, Default)]
pub struct Editor {
    line: Line,
    /// Where the `?` stands, until the text changes.
    fault: Option<usize>,
    note: Option<Note>,
    graphics_mode: bool,
    history: History,
    words: Vec<String>,
    graphics: Vec<u8>,
    /// What Ctrl-Y brings back.
    cut: Vec<char>,
    /// The part of a paste that has not reached the line yet.
    pasted: VecDeque<char>,
    /// Whether the paste waits for a refused line to be dealt with.
    paste_held: bool,
}

impl Editor {
    /// An editor whose Tab completes `words`, and whose Up finds `history`, given oldest first.
    pub fn new(words: Vec<String>, history: Vec<String>) -> Self {
        Self { words, history: History::new(history), ..Self::default() }
    }

    /// Gives the shapes of the UDGs, eight bytes each.
    pub fn set_graphics(&mut self, shapes: &[u8]) {
        self.graphics = shapes.to_vec();
    }

    /// Puts `text` in the line, to be edited.
    pub fn offer(&mut self, text: &str) {
        self.line = Line::of(text);
        self.paste_held = true;
    }

    /// Gives back a refused line, with a `?` before the character at `column`, counted from 0.
    pub fn refuse(&mut self, text: &str, column: usize, explanation: &str) {
        self.offer(text);
        self.fault = Some(column.min(self.line.signs().len()));
        self.note = Some(Note::Fault(explanation.into()));
    }

    /// Shows a message, such as a report, until the next key.
    pub fn tell(&mut self, message: &str) {
        self.note = Some(Note::Passing(message.into()));
    }

    /// Drops the line, its note and what is left of a paste.
    pub(crate) fn start_afresh(&mut self) {
        (self.line, self.fault, self.note) = (Line::default(), None, None);
        (self.pasted, self.paste_held) = (VecDeque::new(), false);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.line.is_empty() && !self.graphics_mode
    }

    /// The line and its note, for a face to draw in its own way.
    pub(crate) fn prompt(&self) -> Prompt {
        let note = self.note.as_ref().map(|(Note::Passing(text) | Note::Fault(text))| text.clone());
        Prompt { text: self.line.text(), cursor: self.line.cursor(), note }
    }

    pub(crate) fn long_line(&self) -> Option<Prompt> {
        (self.line.signs().len() >= COLUMNS).then(|| self.prompt())
    }

    pub(crate) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub(crate) fn in_graphics_mode(&self) -> bool {
        self.graphics_mode
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.note.take_if(|note| matches!(note, Note::Passing(_)));
        if self.paste_held && !text.contains('\n') {
            self.fault = None;
            self.line.insert(text.chars());
        } else {
            self.paste_held &= !self.pasted.is_empty();
            self.paste_later(text);
        }
    }

    pub(crate) fn paste_later(&mut self, text: &str) {
        self.pasted.extend(text.chars());
    }

    /// Types the paste up to its next line break, and enters that line.
    pub(crate) fn next_pasted(&mut self) -> Option<Entry> {
        while let Some(sign) = (!self.paste_held).then(|| self.pasted.pop_front()).flatten() {
            self.fault = None;
            match sign {
                '\n' if self.line.is_empty() => {}
                '\n' => return Some(self.enter()),
                sign => self.line.insert([sign]),
            }
        }
        None
    }

    pub(crate) fn press(&mut self, key: Key) -> Option<Entry> {
        self.note.take_if(|note| matches!(note, Note::Passing(_)));
        match key {
            Key::Enter => return Some(self.enter()),
            Key::PageUp => return Some(Entry::Earlier),
            Key::PageDown => return Some(Entry::Later),
            Key::Control('d') if self.line.is_empty() => return Some(Entry::Leave),
            Key::Control('g') => self.graphics_mode ^= true,
            Key::Escape if self.graphics_mode => self.graphics_mode = false,
            Key::Escape => self.clear(),
            Key::Control('c') => {
                self.pasted.clear();
                self.clear();
            }
            Key::Tab => self.complete(),
            key => self.change_line(key),
        }
        None
    }

    fn change_line(&mut self, key: Key) {
        let line = &mut self.line;
        let before = self.fault.map(|_| line.signs().to_vec());
        let (cursor, end) = (line.cursor(), line.signs().len());
        match key {
            Key::Sign(sign) if self.graphics_mode => line.insert([graphic_for(sign)]),
            Key::Sign(sign) => line.insert([sign]),
            Key::Left | Key::Control('b') => line.move_to(cursor.saturating_sub(1)),
            Key::Right | Key::Control('f') => line.move_to(cursor + 1),
            Key::WordLeft => line.move_to(line.word_start()),
            Key::WordRight => line.move_to(line.word_end()),
            Key::Home | Key::Control('a') => line.move_to(0),
            Key::End | Key::Control('e') => line.move_to(end),
            Key::Backspace => drop(line.cut_to(cursor.saturating_sub(1))),
            Key::Delete | Key::Control('d') => drop(line.cut_to(cursor + 1)),
            Key::Control('w') => self.cut = line.cut_to(line.word_start()),
            Key::Control('u') => self.cut = line.cut_to(0),
            Key::Control('k') => self.cut = line.cut_to(end),
            Key::Control('y') => line.insert(self.cut.iter().copied()),
            Key::Up | Key::Control('p') => self.history.earlier(line),
            Key::Down | Key::Control('n') => self.history.later(line),
            Key::Control('r') => self.history.search(line),
            _ => {}
        }
        if before.is_some_and(|before| before != line.signs()) {
            self.fault = None;
        }
        if line.is_empty() {
            self.note = None;
        }
    }

    fn complete(&mut self) {
        let choices = completion::complete(&mut self.line, &self.words);
        self.fault = None;
        if !choices.is_empty() {
            self.tell(&choices.join("  "));
        }
    }

    fn enter(&mut self) -> Entry {
        let text = self.line.text();
        self.history.add(&text);
        self.clear();
        Entry::Line(text)
    }

    fn clear(&mut self) {
        (self.line, self.fault, self.note) = (Line::default(), None, None);
        (self.graphics_mode, self.paste_held) = (false, false);
        self.history.rewind();
    }
}

/// What a key types in graphics mode: as on the Spectrum, 1 to 8 are blocks, with Shift their
/// inverses, and A to U the UDGs.
fn graphic_for(sign: char) -> char {
    // Shift with the digits, on American keyboards and then on British ones.
    let shifted = ["!@#$%^&*", "!\"£$%^&*"]
        .iter()
        .find_map(|row| row.chars().position(|found| found == sign));
    match (sign.to_ascii_uppercase(), shifted) {
        ('8', _) => ' ',
        (digit @ '1'..='7', _) => sign_of(FIRST_BLOCK + (digit as u8 - b'0')),
        (letter @ 'A'..='U', _) => sign_of(FIRST_UDG + (letter as u8 - b'A')),
        (_, Some(index)) => sign_of(FIRST_BLOCK + 15 - (index as u8 + 1) % 8),
        _ => sign,
    }
}

#[cfg(test)]
mod tests;
