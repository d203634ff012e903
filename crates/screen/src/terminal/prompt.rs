//! The terminal while no program runs: the last screen, the line editor and pages of text.

use std::time::Instant;

use zxbasic_interpreter::Picture;

use super::Terminal;
use super::input::Input;
use crate::characters::ROWS;
use crate::devices::Devices;
use crate::drawing::{BLACK_ON_WHITE, blank_picture, write_row};
use crate::editor::{Editor, Entry, Page};
use crate::error::Error;
use crate::key::Key;
use crate::view::KeyHelp;

const PARTING_KEYS: KeyHelp = &[("E", "edit"), ("F2", "screenshot"), ("Any key", "quits")];
const PAGE_KEYS: KeyHelp = &[("Space", "more"), ("Esc", "stop")];
const EDITOR_KEYS: KeyHelp = &[
    ("HELP", "manual"),
    ("Tab", "complete"),
    ("↑↓", "history"),
    ("^G", "graphics"),
    ("F2", "screenshot"),
    ("^D", "quit"),
];
const GRAPHICS_KEYS: KeyHelp =
    &[("1-8", "blocks"), ("Shift", "inverse"), ("A-U", "UDGs"), ("^G", "letters")];

/// What the user chose at the last screen of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// Back to the shell.
    Leave,
    /// Into the REPL.
    Edit,
}

impl Terminal {
    /// Keeps the last screen of a run on show until a key is pressed.
    pub fn linger(&mut self, picture: &Picture, devices: &mut Devices) -> Result<Parting, Error> {
        // What was meant for the program must not dismiss its last screen, nor must a key that is
        // still held.
        self.typed_ahead.retain(|input| matches!(input, Input::Resize | Input::Signal(_)));
        loop {
            match self.wait(|| picture.clone(), PARTING_KEYS, devices)? {
                Input::Press(key, at) if self.keyboard.is_still_held(key, at) => {}
                Input::Press(Key::Sign('e' | 'E'), _) => return Ok(Parting::Edit),
                Input::Press(..) => return Ok(Parting::Leave),
                _ => {}
            }
        }
    }

    /// Lets the user edit a line in the lower screen of `backdrop`, until it is entered.
    pub fn edit(
        &mut self,
        editor: &mut Editor,
        backdrop: &Picture,
        devices: &mut Devices,
    ) -> Result<Entry, Error> {
        if editor.has_fault() {
            self.set_aside_typed_lines(editor);
        }
        loop {
            if let Some(entry) = editor.next_pasted() {
                return Ok(entry);
            }
            let keys = if editor.in_graphics_mode() { GRAPHICS_KEYS } else { EDITOR_KEYS };
            let input = self.wait(|| editor.drawn_over(backdrop), keys, devices)?;
            if let Input::Paste(text) = &input {
                editor.paste(text);
            } else if let Some(entry) = input.key().and_then(|key| editor.press(key)) {
                return Ok(entry);
            }
        }
    }

    /// Shows `page` a screenful at a time. Returns the last one, to stay behind the editor.
    pub fn page(&mut self, page: &Page, devices: &mut Devices) -> Result<Picture, Error> {
        let mut screens = page.screens();
        let last = screens.pop().unwrap_or_else(blank_picture);
        for screen in screens {
            let mut asking = screen.clone();
            write_row(&mut asking, ROWS - 1, "scroll?", BLACK_ON_WHITE);
            let key = loop {
                if let Some(key) = self.wait(|| asking.clone(), PAGE_KEYS, devices)?.key() {
                    break key;
                }
            };
            if key.is_break() || matches!(key, Key::Sign('n' | 'N' | 'q' | 'Q') | Key::Control('d'))
            {
                return Ok(screen);
            }
        }
        Ok(last)
    }

    /// A terminal that does not mark a paste sends it as typing. The lines that follow a refused one
    /// must wait for its correction, not become part of it.
    fn set_aside_typed_lines(&mut self, editor: &mut Editor) {
        self.collect_input();
        let text = self.typed_ahead.iter().map(|input| match input.key()? {
            Key::Sign(sign) => Some(sign),
            Key::Enter => Some('\n'),
            _ => None,
        });
        let text = text.collect::<Option<String>>();
        if let Some(text) = text.filter(|text| {
            text.starts_with(|sign: char| sign.is_ascii_digit()) && text.contains('\n')
        }) {
            editor.paste_later(&text);
            self.typed_ahead.clear();
        }
    }

    /// Shows a picture until there is input. It is drawn only when a frame is due.
    fn wait(
        &mut self,
        picture: impl Fn() -> Picture,
        keys: KeyHelp,
        devices: &mut Devices,
    ) -> Result<Input, Error> {
        loop {
            let mut deadline = self.next_frame;
            if Instant::now() >= deadline {
                let (picture, next_swap) = self.flashing(picture());
                self.show(picture, keys, devices)?;
                deadline = next_swap;
            }
            if let Some(input) = self.next_input(deadline)? {
                return Ok(input);
            }
        }
    }
}
