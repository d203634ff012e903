//! The console's line editor and pages, for a caller's own REPL.

use std::fmt;

use zxbasic_console::parts;

/// A line being typed, with its history.
#[derive(Debug, Default)]
pub struct Editor(pub(super) parts::Editor);

impl Editor {
    /// An editor whose Tab completes `words`, and whose Up finds `history`, given oldest first.
    pub fn new(words: Vec<String>, history: Vec<String>) -> Self {
        Self(parts::Editor::new(words, history))
    }

    /// Gives the shapes of the UDGs, eight bytes each.
    pub fn set_graphics(&mut self, shapes: &[u8]) {
        self.0.set_graphics(shapes);
    }

    /// Puts `text` in the line, to be edited.
    pub fn offer(&mut self, text: &str) {
        self.0.offer(text);
    }

    /// Gives back a refused line, with a `?` before the character at `column`, counted from 0.
    pub fn refuse(&mut self, text: &str, column: usize, explanation: &str) {
        self.0.refuse(text, column, explanation);
    }

    /// Shows a message, such as a report, until the next key.
    pub fn tell(&mut self, message: &str) {
        self.0.tell(message);
    }
}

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

/// What the user chose at the last screen of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// Back to the shell.
    Leave,
    /// Into the REPL.
    Edit,
}

/// Paragraphs to show a screenful at a time. `Display` gives them as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page(pub(super) parts::Page);

impl Page {
    /// A page that starts with a title bar.
    pub fn titled(title: &str) -> Self {
        Self(parts::Page::titled(title))
    }

    /// Adds prose. Line breaks are kept, and an empty text is a blank row.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.text(text);
        self
    }

    /// Adds something that could be typed.
    pub fn code(&mut self, text: &str) -> &mut Self {
        self.0.code(text);
        self
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
