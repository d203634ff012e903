//! What happens around a run: power-on, `NEW`, a change of program, the start and the report.

use zxbasic_syntax::{Dialect, Listing, Program};

use super::display::{self, Cursor, ROWS};
use super::language::{NEWLINE, code_of};
use super::sysvars::*;
use super::{Zx81, picture, print};
use crate::program_area::Contents;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::state::State;
use crate::{Event, NoRoom, Report};

pub(super) const TOP_OF_16K: u16 = 0x8000;
/// `NEW` takes a lower RAMTOP, with which the real machine would crash, as this.
pub(super) const LOWEST_TOP: u16 = PROGRAM + 128;
/// Blank lines above the picture, on a 50 Hz television.
const TOP_MARGIN: u8 = 55;
/// The editor will not take a line that leaves less than this.
const LOAD_MARGIN: usize = 60;

impl Zx81 {
    /// Power-on or `NEW`, which keeps what is above `ramtop`.
    pub(super) fn reset(&mut self, state: &mut State, ramtop: u16) {
        picture::announce(state, |picture| Event::Clearing(picture, 0));
        self.stack_top = ramtop.clamp(LOWEST_TOP, TOP_OF_16K);
        self.is_running = false;
        let ram = &mut state.ram;
        ram.write(RAM_START, &vec![0; usize::from(self.stack_top - RAM_START)]);
        ram.write_each([(RAMTOP, self.stack_top), (MEM, MEMBOT)]);
        ram.write(ERR_NR, &[0xFF, RUNNING]);
        ram.set(DF_SZ, 2);
        ram.set(MARGIN, TOP_MARGIN);
        print::empty_buffer(state);
        state.random.set_seed(0);
        state.program.start = PROGRAM;
        state.clear_returns();
        let nothing = Listing::from(Program::new(Dialect::Zx81));
        self.install(state, (&nothing).into(), &[NEWLINE; ROWS as usize + 1]);
        let clock = state.clock.now();
        display::clear_rows(state, ROWS);
        state.clock.set(clock);
        self.set_slow(state, true);
        self.frames.set(state, u16::MAX);
    }

    /// The screen moves along with the program's end.
    pub(super) fn replace_program(
        &mut self,
        state: &mut State,
        contents: Contents,
    ) -> Result<(), NoRoom> {
        let screen = display::bytes(state).to_vec();
        self.require_room(state, contents, screen.len())?;
        let print_offset = state.ram.word(DF_CC).wrapping_sub(state.program.end);
        self.install(state, contents, &screen);
        state.ram.set_word(DF_CC, state.program.end.wrapping_add(print_offset));
        // As if the lines had just been typed.
        let program = &state.program;
        let last = match contents {
            Contents::Listing(listing) => listing.program.lines().last().map(|line| line.number()),
            Contents::Spliced(..) => {
                program.line_holding(program.end).and_then(|at| program.number_at(&state.ram, at))
            }
        };
        state.ram.set_word(E_PPC, last.unwrap_or(0));
        Ok(())
    }

    pub(super) fn require_room(
        &self,
        state: &State,
        contents: Contents,
        screen: usize,
    ) -> Result<(), NoRoom> {
        let needed = contents.size();
        let taken = screen + LOAD_MARGIN + 2 * state.run.returns.len();
        let available = usize::from(self.stack_top - PROGRAM).saturating_sub(taken);
        if needed > available { Err(NoRoom { needed, available }) } else { Ok(()) }
    }

    pub(super) fn install(&mut self, state: &mut State, contents: Contents, screen: &[u8]) {
        state.install(contents);
        state.ram.write(state.program.end, screen);
        let end = state.program.end;
        state.ram.write_each([(D_FILE, end), (VARS, end + screen.len() as u16)]);
        self.measure_room(state, state.run.returns.len());
    }

    /// Typing a command clears the screen.
    pub(super) fn prepare_for_command(&mut self, state: &mut State) {
        self.measure_room(state, state.run.returns.len());
        if !std::mem::take(&mut self.keeps_screen) {
            let clock = state.clock.now();
            print::empty_buffer(state);
            display::clear_screen(state);
            state.ram.set(DF_SZ, 2);
            state.clock.set(clock);
        }
        state.ram.write(ERR_NR, &[0xFF, RUNNING]);
        (self.resumes_at, self.is_running) = (None, true);
    }
}

pub(super) fn show_report(state: &mut State, fault: Fault) -> Report {
    if !state.ram.has(PR_CC, BUFFER_EMPTY) {
        print::print_buffer(state);
    }
    if state.ram[DF_SZ] < 2 {
        picture::announce(state, Event::Showing);
    }
    let by_break = state.run.break_key_is_down && fault == Fault::BREAK_INTO_PROGRAM;
    let fault = match fault {
        Fault::BREAK_INTO_PROGRAM | Fault::STOP_IN_INPUT => Fault::BREAK_CONT_REPEATS,
        other => other,
    };
    // BREAK names the line that was about to begin.
    let location = state.run.detour.unwrap_or(state.run.position.location);
    if fault != Fault::OK {
        state.ram.set_word(OLDPPC, location.line.wrapping_add((fault == Fault::STOP).into()));
    }
    let line = location.reported_line();
    let report = Report { is_terse: true, wording: None, fault, line, statement: 1, by_break };
    state.ram.write(ERR_NR, &[fault.0.wrapping_sub(1), RUNNING]);
    state.ram.set(DF_SZ, 2);
    let text: Vec<u8> = report.to_string().bytes().map(code_of).collect();
    // Only a full memory could keep the report off the screen, and the host has it in any case.
    _ = Cursor::at(1, 0).set(state).and_then(|()| print::string(state, &text));
    report
}
