//! `INPUT`, which has no prompt, and is typed at the bottom of the screen.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword};

use super::display::{self, Cursor, ROWS};
use super::language::*;
use super::sysvars::*;
use super::timing::HARDWARE;
use super::{Task, Zx81, keyboard, picture, print};
use crate::Event;
use crate::edit_line::{EditLine, Symbol};
use crate::report::Fault;
use crate::request::{Interruption, Performed, Request};
use crate::state::State;

#[derive(Clone)]
pub(super) struct Editor {
    line: EditLine,
    /// Where `PRINT` is to go on afterwards.
    print_position: Cursor,
    pub(super) cursor_cell: Option<(u8, u8)>,
}

pub(super) fn begin(state: &mut State, expected: Type) -> Result<Editor, Fault> {
    if state.run.position.location.is_direct() {
        // On a ZX81, report 8 means INPUT as a command.
        return Err(Fault::END_OF_FILE);
    }
    let lower_row = ROWS.saturating_sub(state.ram[DF_SZ].max(2));
    picture::announce(state, |picture| Event::Clearing(picture, lower_row));
    state.ram.set(DF_SZ, ROWS - lower_row);
    Ok(Editor {
        line: EditLine::begin(state, Some(expected), QUOTE, is_stop),
        print_position: Cursor::read(&state.ram),
        cursor_cell: None,
    })
}

impl Zx81 {
    pub(super) fn edit(
        &mut self,
        state: &mut State,
        mut editor: Editor,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        let answer = match editor.read(state, deadline) {
            Ok(answer) => answer,
            Err(interruption) => {
                self.task = Some(Task::Editing(editor));
                return Err(interruption);
            }
        };
        let lower = state.ram[DF_SZ];
        editor.show(state, false);
        picture::announce(state, Event::Answered);
        picture::announce(state, |picture| Event::Clearing(picture, ROWS - lower));
        display::clear_rows(state, lower);
        editor.print_position.set(state)?;
        state.ram.set(DF_SZ, 2);
        state.ram.set(FLAGS, RUNNING);
        editor.line.finish(state, request, &answer)
    }
}

impl Editor {
    /// Takes keys until NEWLINE finds an acceptable answer.
    fn read(&mut self, state: &mut State, deadline: u64) -> Result<Vec<u8>, Interruption> {
        loop {
            if self.line.needs_showing() {
                self.show(state, true);
            }
            let key = self.line.next_key(state, deadline)?;
            state.spend(HARDWARE.key_typed);
            if let Some(answer) = self.line.press(state, key, keyboard::code_for(key)) {
                return Ok(answer);
            }
        }
    }

    /// The lower screen is a blank row and the text. It takes as many rows as it needs from the
    /// upper screen, and what they held is lost.
    fn show(&mut self, state: &mut State, with_cursor: bool) {
        let clock = state.clock.now();
        loop {
            let lower = state.ram[DF_SZ];
            display::clear_rows(state, lower);
            display::clear_rows(state, lower - 1);
            if self.print(state, with_cursor).is_ok() || lower >= ROWS {
                break;
            }
            state.ram.set(DF_SZ, lower + 1);
        }
        state.clock.set(clock);
    }

    fn print(&mut self, state: &mut State, with_cursor: bool) -> Result<(), Fault> {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
        self.cursor_cell = None;
        for symbol in self.line.symbols(with_cursor) {
            match symbol {
                Symbol::Code(code) => print::spelt(state, code)?,
                Symbol::FaultMarker => print::character(state, code_of(b'S') | INVERSE)?,
                Symbol::Cursor => {
                    display::enter(state, code_of(b'L') | INVERSE)?;
                    let after = Cursor::read(&state.ram);
                    self.cursor_cell = Some((after.row(), after.column().saturating_sub(1)));
                }
            }
        }
        Ok(())
    }
}

fn is_stop(text: &[u8]) -> bool {
    text.iter().copied().find(|&code| code != SPACE) == Keyword::Stop.code(Dialect::Zx81)
}
