//! While no program runs: the last screen, the line editor and pages of text.

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::Picture;

use super::{Seat, flashing, next_flash_swap};
use crate::editor::{Editor, Entry, Page};
use crate::host::{Input, KeyHelp, Next};
use crate::key::Key;
use crate::pixels::drawing::{BLACK_ON_WHITE, blank_picture, write_row};
use crate::pixels::reading::ROWS;

const PARTING_KEYS: KeyHelp = &[("E", "edit"), ("F2", "screenshot"), ("Any key", "quits")];
const DEBUGGER_PARTING_KEYS: KeyHelp =
    &[("E", "edit"), ("F2", "screenshot"), ("F5", "debug"), ("F6", "back"), ("Any key", "quits")];
const DEBUGGER_KEYS: KeyHelp = &[
    ("F5", "go"),
    ("F6", "back"),
    ("F7", "step"),
    ("F8", "over"),
    ("F9", "out"),
    ("F4", "screen"),
    ("Esc", "close"),
    ("HELP", "DEBUG"),
];
const JOURNEY_KEYS: KeyHelp = &[("Esc", "give up")];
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

/// The screenfuls of a [`Page`] that are yet to be read, the one on show first.
pub struct Pager(VecDeque<Picture>);

impl Pager {
    /// Opens `page` at its start.
    pub fn new(page: &Page) -> Self {
        Self(page.screens().into())
    }
}

impl Seat {
    /// Keeps the last screen of a run on show until a key is pressed.
    pub fn linger(&mut self, now: Duration, picture: &Picture) -> Next<Parting> {
        let next = self.part(now, picture, PARTING_KEYS, false);
        next.and_then(|parting| Next::Done(parting.unwrap_or(Parting::Leave)))
    }

    /// The same, where a key of the debugger's is given as it is. For a person who `stays`, any
    /// other key or a paste is the start of a line.
    pub(crate) fn linger_or_key(
        &mut self,
        now: Duration,
        picture: &Picture,
        stays: bool,
    ) -> Next<Result<Parting, Key>> {
        self.part(now, picture, DEBUGGER_PARTING_KEYS, stays)
    }

    fn part(
        &mut self,
        now: Duration,
        picture: &Picture,
        keys: KeyHelp,
        stays: bool,
    ) -> Next<Result<Parting, Key>> {
        // What was meant for the program must not dismiss its last screen, nor must a key that is
        // still held, or still being tapped.
        if self.begins_waiting() {
            for input in std::mem::take(&mut self.typed_ahead) {
                if let Input::Press(key, at) = input {
                    self.aftermath.note_tap(key, at);
                }
            }
        }
        self.is_at_prompt = false;
        loop {
            match self.next_input(now, || picture.clone(), keys) {
                Err(later) => return Next::At(later),
                Ok(Input::Press(key, at)) if self.aftermath.is_still_playing(key, at) => {}
                Ok(Input::Press(key, at)) if self.keyboard.is_still_held(key, at) => {}
                Ok(Input::Press(key, _)) if key.is_pause() => {
                    return self.done(Err(Key::Function(5)));
                }
                Ok(Input::Press(key @ Key::Function(6..=9), _)) => return self.done(Err(key)),
                Ok(Input::Press(Key::Function(_), _)) => {}
                Ok(input @ (Input::Press(..) | Input::Typed(_) | Input::Paste(_))) if stays => {
                    self.typed_ahead.push_front(input);
                    return self.done(Ok(Parting::Edit));
                }
                Ok(Input::Press(Key::Sign('e' | 'E'), _)) => return self.done(Ok(Parting::Edit)),
                Ok(Input::Press(..)) => return self.done(Ok(Parting::Leave)),
                Ok(_) => {}
            }
        }
    }

    /// Lets the user edit a line in the lower screen of `backdrop`, until it is entered.
    pub fn edit(&mut self, now: Duration, editor: &mut Editor, backdrop: &Picture) -> Next<Entry> {
        let next = self.edit_or_key(now, editor, backdrop);
        next.and_then(|entry| entry.map_or(Next::At(now), Next::Done))
    }

    /// The same, or in the panes if they have a prompt. A key of the debugger's is given as it is.
    pub(crate) fn edit_or_key(
        &mut self,
        now: Duration,
        editor: &mut Editor,
        backdrop: &Picture,
    ) -> Next<Result<Entry, Key>> {
        let is_in_panes = self.panes.as_ref().is_some_and(|panes| panes.prompt.is_some());
        self.is_at_prompt |= !is_in_panes;
        if self.begins_waiting() && editor.has_fault() {
            self.set_aside_typed_lines(editor);
        }
        loop {
            if let Some(entry) = editor.next_pasted() {
                return self.done(Ok(entry));
            }
            let input = match &mut self.panes {
                Some(panes) if is_in_panes => {
                    panes.prompt = Some(editor.prompt());
                    self.next_input(now, || backdrop.clone(), DEBUGGER_KEYS)
                }
                _ => {
                    let keys = if editor.in_graphics_mode() { GRAPHICS_KEYS } else { EDITOR_KEYS };
                    self.long_line = editor.long_line();
                    let input = self.next_input(now, || editor.drawn_over(backdrop), keys);
                    self.long_line = None;
                    input
                }
            };
            let key = match input {
                Err(later) => return Next::At(later),
                Ok(Input::Paste(text)) => {
                    editor.paste(&text);
                    None
                }
                Ok(input) => input.key(),
            };
            match key {
                Some(key @ Key::Function(_)) => return self.done(Err(key)),
                Some(Key::Escape) if self.panes.is_some() && editor.is_empty() => {
                    return self.done(Err(Key::Escape));
                }
                Some(key) if let Some(entry) = editor.press(key) => return self.done(Ok(entry)),
                _ => {}
            }
        }
    }

    /// Keeps a picture on show during a long replay. Says whether the user has given up on it.
    pub(crate) fn wait_for_journey(&mut self, now: Duration, picture: &Picture) -> bool {
        self.show(now, || picture.clone(), JOURNEY_KEYS);
        let gives_up = |input: &Input| input.key().is_some_and(|it| it.is_break() || it.is_pause());
        let last = self.typed_ahead.iter().position(gives_up);
        last.map(|last| self.typed_ahead.drain(..=last)).is_some()
    }

    /// Shows a page a screenful at a time. Gives the last one, to stay behind the editor.
    pub fn page(&mut self, now: Duration, Pager(screens): &mut Pager) -> Next<Picture> {
        while screens.len() > 1 {
            let asking = || {
                let mut screen = screens[0].clone();
                write_row(&mut screen, ROWS - 1, "scroll?", BLACK_ON_WHITE);
                screen
            };
            match self.next_input(now, asking, PAGE_KEYS).map(|input| input.key()) {
                Err(later) => return Next::At(later),
                Ok(Some(key)) if stops_paging(key) => break,
                Ok(Some(_)) => drop(screens.pop_front()),
                Ok(None) => {}
            }
        }
        Next::Done(screens.pop_front().unwrap_or_else(blank_picture))
    }

    /// A host that cannot mark a paste sends it as typing. The lines that follow a refused one
    /// must wait for its correction, not become part of it.
    fn set_aside_typed_lines(&mut self, editor: &mut Editor) {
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

    /// Shows a picture if a frame is due. Gives the next input, or else when to draw again.
    fn next_input(
        &mut self,
        now: Duration,
        picture: impl FnOnce() -> Picture,
        keys: KeyHelp,
    ) -> Result<Input, Duration> {
        let is_shown = self.show(now, || flashing(picture(), now), keys);
        let later = if is_shown { next_flash_swap(now) } else { self.next_frame };
        self.typed_ahead.pop_front().ok_or(later)
    }

    fn begins_waiting(&mut self) -> bool {
        !std::mem::replace(&mut self.is_waiting, true)
    }

    pub(crate) fn stop_waiting(&mut self) {
        self.is_waiting = false;
    }

    fn done<T>(&mut self, result: T) -> Next<T> {
        self.stop_waiting();
        Next::Done(result)
    }
}

fn stops_paging(key: Key) -> bool {
    key.is_break() || matches!(key, Key::Sign('n' | 'N' | 'q' | 'Q') | Key::Control('d'))
}
