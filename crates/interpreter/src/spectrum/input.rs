//! The line editor that `INPUT` uses.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword};

use super::colours::{self, FLASH_BIT, Saved};
use super::display::{self, Cursor};
use super::print::{ENTER, print_at_once};
use super::sysvars::*;
use super::timing::HARDWARE;
use super::{Spectrum, Task, keyboard, streams};
use crate::edit_line::{DOWN, EditLine};
use crate::model::{Interruption, Performed, Request};
use crate::program_area::skip_blanks;
use crate::report::Fault;
use crate::state::State;
use crate::{Ending, Event, Wait};

const CAPS_LOCK_KEY: u8 = 6;
/// The key click's 4 T-states a turn, twice a cycle.
const CLICK_CYCLE: u32 = 8 * 200 + 236;

pub(super) struct Editor {
    /// The type of expression wanted, or `None` for `LINE`.
    expected: Option<Type>,
    line: EditLine,
    /// Whether the screen shows the text as it is.
    is_shown: bool,
    pub(super) cursor_cell: Option<(u8, u8)>,
}

pub(super) fn begin(state: &mut State, expected: Option<Type>) -> Result<Editor, Fault> {
    streams::require_keyboard(&state.ram)?;
    state.variables.room.workspace = 0;
    Ok(Editor { expected, line: EditLine::new(expected, b'"'), is_shown: false, cursor_cell: None })
}

/// After its last item, `INPUT` brings the upper screen's position back within that screen.
pub(super) fn end(state: &mut State) {
    let ram = &mut state.ram;
    let mut cursor = Cursor::read(ram, S_POSN);
    if cursor.line <= ram[DF_SZ] {
        cursor = Cursor::start_of(ram[DF_SZ]);
    }
    cursor.write(ram, S_POSN);
    ram.set(SCR_CT, 25_u8.wrapping_sub(cursor.line));
    ram.switch(TV_FLAG, USING_LOWER_SCREEN, false);
    cursor.set(ram);
    display::clear_lower(state);
}

impl Spectrum {
    pub(super) fn edit(
        &mut self,
        state: &mut State,
        mut editor: Editor,
        request: &Request<'_>,
        deadline: u64,
    ) -> Performed {
        let answer = match editor.read(state, deadline) {
            Ok(answer) => answer,
            Err(interruption) => {
                self.task = Some(Task::Editing(editor));
                return Err(interruption);
            }
        };
        editor.show(state, false);
        Cursor::read(&state.ram, ECHO_E).set(&mut state.ram);
        display::announce(state, Event::Answered);
        if editor.expected.is_some() && is_stop(&answer) {
            return Err(Fault::STOP_IN_INPUT.into());
        }
        request.give_string(state, &answer)
    }
}

impl Editor {
    /// Takes keys until ENTER finds an acceptable answer.
    fn read(&mut self, state: &mut State, deadline: u64) -> Result<Vec<u8>, Interruption> {
        loop {
            if !std::mem::replace(&mut self.is_shown, true) {
                self.show(state, true);
            }
            let key =
                state.keys.next(Ending::Input)?.ok_or_else(|| state.idle(Wait::Input, deadline))?;
            let key = keyboard::set_last_key(state, key);
            state.ram.switch(FLAGS, NEW_KEY, false);
            state.spend(HARDWARE.key_typed + CLICK_CYCLE * u32::from(state.ram[PIP]));
            colours::restore_border(state);
            (self.is_shown, self.line.fault) = (false, None);
            match key {
                ENTER => {
                    let Some(expected) = self.expected else { return Ok(self.line.text.clone()) };
                    if let Some(answer) = self.line.answer(state, expected, is_stop) {
                        return Ok(answer);
                    }
                }
                DOWN if self.expected.is_none() => return Err(Fault::STOP_IN_INPUT.into()),
                CAPS_LOCK_KEY => state.ram.set(FLAGS2, state.ram[FLAGS2] ^ CAPS_LOCK),
                _ => self.line.press(state, key, Some(key)),
            }
        }
    }

    /// Prints the text after the prompt, and leaves the position there. What does not fit on the
    /// screen is kept but not shown.
    fn show(&mut self, state: &mut State, with_cursor: bool) {
        colours::reset_temporary(&mut state.ram);
        let (start, old_end) =
            (Cursor::read(&state.ram, S_POSNL), Cursor::read(&state.ram, ECHO_E));
        let printed = self.print(state, with_cursor);
        let end = Cursor::read(&state.ram, S_POSNL);
        colours::reset_temporary(&mut state.ram);
        while printed.is_ok() && is_before(Cursor::read(&state.ram, S_POSNL), old_end) {
            let before = Cursor::read(&state.ram, S_POSNL);
            if print_at_once(state, b" ").is_err() || Cursor::read(&state.ram, S_POSNL) == before {
                break;
            }
        }
        start.set(&mut state.ram);
        end.write(&mut state.ram, ECHO_E);
    }

    fn print(&mut self, state: &mut State, with_cursor: bool) -> Result<(), Fault> {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
        let mut cursor_end = None;
        for at in 0..=self.line.text.len() {
            if self.line.fault == Some(at) {
                print_flashing(state, b'?')?;
            }
            if with_cursor && self.line.cursor == at {
                print_flashing(state, if state.ram.has(FLAGS2, CAPS_LOCK) { b'C' } else { b'L' })?;
                cursor_end = Some(Cursor::read(&state.ram, S_POSNL));
            }
            print_at_once(state, self.line.text.get(at..=at).unwrap_or_default())?;
        }
        self.cursor_cell =
            cursor_end.map(|end| (end.row(&state.ram), end.column().wrapping_sub(1)));
        self.cursor_cell = self.cursor_cell.filter(|&(row, column)| row < 24 && column < 32);
        Ok(())
    }
}

fn is_before(cursor: Cursor, other: Cursor) -> bool {
    (cursor.line, cursor.columns_left) > (other.line, other.columns_left)
}

fn is_stop(text: &[u8]) -> bool {
    let first = skip_blanks(text, 0);
    text.get(first).copied() == Keyword::Stop.code(Dialect::Spectrum)
}

fn print_flashing(state: &mut State, code: u8) -> Result<(), Fault> {
    let colours = Saved::from(&state.ram);
    state.ram.switch(ATTR_T, FLASH_BIT, true);
    state.ram.switch(MASK_T, FLASH_BIT, false);
    state.ram.set(P_FLAG, 0);
    let printed = print_at_once(state, &[code]);
    colours.restore(&mut state.ram);
    printed
}
