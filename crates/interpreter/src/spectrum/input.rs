//! The line editor that `INPUT` uses.

use zxbasic_syntax::characters::CURSOR_DOWN;
use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword};

use super::colours::{self, FLASH_BIT, Saved};
use super::display::{self, Cursor};
use super::keyboard::CAPS_LOCK_KEY;
use super::print::print_at_once;
use super::sysvars::*;
use super::timing::HARDWARE;
use super::ula::Ula;
use super::{Spectrum, Task, keyboard, streams};
use crate::Event;
use crate::edit_line::{EditLine, Symbol};
use crate::program_area::skip_blanks;
use crate::report::Fault;
use crate::request::{Interruption, Performed, Request};
use crate::state::State;

/// The key click's 4 T-states a turn, twice a cycle.
const CLICK_CYCLE: u32 = 8 * 200 + 236;

#[derive(Clone)]
pub(super) struct Editor {
    line: EditLine,
    pub(super) cursor_cell: Option<(u8, u8)>,
}

pub(super) fn begin(state: &mut State, expected: Option<Type>) -> Result<Editor, Fault> {
    streams::require_keyboard(&state.ram)?;
    Ok(Editor { line: EditLine::begin(state, expected, b'"', is_stop), cursor_cell: None })
}

/// After its last item, `INPUT` brings the upper screen's position back within that screen.
pub(super) fn end(state: &mut State, ula: &Ula) {
    let ram = &mut state.ram;
    let mut cursor = Cursor::read(ram, S_POSN);
    if cursor.line <= ram[DF_SZ] {
        cursor = Cursor::start_of(ram[DF_SZ]);
    }
    cursor.write(ram, S_POSN);
    ram.set(SCR_CT, 25_u8.wrapping_sub(cursor.line));
    ram.switch(TV_FLAG, USING_LOWER_SCREEN, false);
    cursor.set(ram);
    display::clear_lower(state, ula);
}

impl Spectrum {
    pub(super) fn edit(
        &mut self,
        state: &mut State,
        mut editor: Editor,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        let answer = match editor.read(state, &mut self.ula, deadline) {
            Ok(answer) => answer,
            Err(interruption) => {
                self.task = Some(Task::Editing(editor));
                return Err(interruption);
            }
        };
        editor.show(state, &self.ula, false);
        Cursor::read(&state.ram, ECHO_E).set(&mut state.ram);
        display::announce(state, &self.ula, Event::Answered);
        editor.line.finish(state, request, &answer)
    }
}

impl Editor {
    /// Takes keys until ENTER finds an acceptable answer.
    fn read(
        &mut self,
        state: &mut State,
        ula: &mut Ula,
        deadline: u64,
    ) -> Result<Vec<u8>, Interruption> {
        loop {
            if self.line.needs_showing() {
                self.show(state, ula, true);
            }
            let key = self.line.next_key(state, deadline)?;
            let key = keyboard::set_last_key(state, key);
            state.ram.switch(FLAGS, NEW_KEY, false);
            state.spend(HARDWARE.key_typed + CLICK_CYCLE * u32::from(state.ram[PIP]));
            ula.restore_border(&state.ram);
            match key {
                CURSOR_DOWN if self.line.takes_any_text() => {
                    return Err(Fault::STOP_IN_INPUT.into());
                }
                CAPS_LOCK_KEY => state.ram.set(FLAGS2, state.ram[FLAGS2] ^ CAPS_LOCK),
                _ if let Some(answer) = self.line.press(state, key, Some(key)) => {
                    return Ok(answer);
                }
                _ => {}
            }
        }
    }

    /// Prints the text after the prompt, and leaves the position there. What does not fit on the
    /// screen is kept but not shown.
    fn show(&mut self, state: &mut State, ula: &Ula, with_cursor: bool) {
        colours::reset_temporary(&mut state.ram);
        let (start, old_end) =
            (Cursor::read(&state.ram, S_POSNL), Cursor::read(&state.ram, ECHO_E));
        let printed = self.print(state, ula, with_cursor);
        let end = Cursor::read(&state.ram, S_POSNL);
        colours::reset_temporary(&mut state.ram);
        while printed.is_ok() && is_before(Cursor::read(&state.ram, S_POSNL), old_end) {
            let before = Cursor::read(&state.ram, S_POSNL);
            if print_at_once(state, ula, b" ").is_err()
                || Cursor::read(&state.ram, S_POSNL) == before
            {
                break;
            }
        }
        start.set(&mut state.ram);
        end.write(&mut state.ram, ECHO_E);
    }

    fn print(&mut self, state: &mut State, ula: &Ula, with_cursor: bool) -> Result<(), Fault> {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
        let mut cursor_end = None;
        for symbol in self.line.symbols(with_cursor) {
            match symbol {
                Symbol::Code(code) => print_at_once(state, ula, &[code])?,
                Symbol::FaultMarker => print_flashing(state, ula, b'?')?,
                Symbol::Cursor => {
                    let mode = if state.ram.has(FLAGS2, CAPS_LOCK) { b'C' } else { b'L' };
                    print_flashing(state, ula, mode)?;
                    cursor_end = Some(Cursor::read(&state.ram, S_POSNL));
                }
            }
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

fn print_flashing(state: &mut State, ula: &Ula, code: u8) -> Result<(), Fault> {
    let colours = Saved::from(&state.ram);
    state.ram.switch(ATTR_T, FLASH_BIT, true);
    state.ram.switch(MASK_T, FLASH_BIT, false);
    state.ram.set(P_FLAG, 0);
    let printed = print_at_once(state, ula, &[code]);
    colours.restore(&mut state.ram);
    printed
}
