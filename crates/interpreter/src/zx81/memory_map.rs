//! The memory map. What lies above the display file is written out only when something looks.

use zxbasic_syntax::variables::END_MARKER;

use super::power::{LOWEST_TOP, TOP_OF_16K};
use super::rom::{END_OF_LINE, ROM_SIZE};
use super::sysvars::*;
use super::timing::{FRAME, is_slow};
use super::{Zx81, differences, display, keyboard};
use crate::program_area::HEADER;
use crate::ram::{RAM_START, Ram};
use crate::report::Fault;
use crate::state::{RETURN_BYTES, State};

/// Ends the `GOSUB` stack.
const STACK_MARKER: u8 = 0x3E;
/// The ROM keeps 36 bytes clear below its stack, which has about this much on it.
const RESERVED: i32 = 36 + 18;
/// A `GOSUB` keeps a line number.
const LINE_BYTES: i32 = 2;
/// What a `GOSUB` wants to have left.
const GO_SUB_MARGIN: usize = 6;

/// FRAMES, which is worked out from the clock. Its low 15 bits count down while a picture is shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Frames {
    /// The count at the time `since`.
    count: u16,
    since: u64,
}

impl Frames {
    pub(super) fn at(self, state: &State) -> u16 {
        let shown =
            if is_slow(state) { state.clock.now().saturating_sub(self.since) / FRAME } else { 0 };
        counted_down(self.count, shown as u16)
    }

    /// Counts the frames that have passed, and keeps in step with them.
    pub(super) fn catch_up(&mut self, state: &State) {
        let now = state.clock.now();
        *self = Self { count: self.at(state), since: now - now.saturating_sub(self.since) % FRAME };
    }

    /// When the next frame begins.
    pub(super) fn next(self) -> u64 {
        self.since + FRAME
    }

    /// While machine code runs the count is in memory. Says whether another frame has been shown.
    pub(super) fn pass_one(&mut self, state: &mut State) -> bool {
        if !is_slow(state) {
            self.catch_up(state);
        }
        let is_due = state.clock.now() >= self.next();
        if is_due {
            self.since = self.next();
            state.ram.set_word(FRAMES, counted_down(state.ram.word(FRAMES), 1));
        }
        is_due
    }

    pub(super) fn go_on_from(&mut self, count: u16) {
        self.count = count;
    }

    pub(super) fn set(&mut self, state: &State, count: u16) {
        *self = Self { count, since: state.clock.now() };
    }
}

fn counted_down(count: u16, frames: u16) -> u16 {
    count & 0x8000 | count.wrapping_sub(frames) & 0x7FFF
}

/// Not every address line is decoded, so the ROM and the RAM each appear more than once.
pub(super) fn decoded(address: u16) -> u16 {
    if address & RAM_START == 0 { address % ROM_SIZE } else { address % (2 * RAM_START) }
}

fn edit_line(state: &State) -> u16 {
    display::end(state).wrapping_add(state.variables.room.variables as u16).wrapping_add(1)
}

impl Zx81 {
    /// To be called when the program has moved, or there are to be so many `returns`.
    pub(super) fn measure_room(&self, state: &mut State, returns: usize) {
        let overcounted = (RETURN_BYTES - LINE_BYTES) * returns as i32;
        let fixed = i32::from(display::end(state)) + 1;
        state.variables.room.capacity = i32::from(self.stack_top) - RESERVED - fixed + overcounted;
    }

    pub(super) fn make_room_for_return(&self, state: &mut State) -> Result<(), Fault> {
        state.variables.room.check(LINE_BYTES as usize + GO_SUB_MARGIN)?;
        self.measure_room(state, state.run.returns.len() + 1);
        Ok(())
    }

    fn error_stack(&self, state: &State) -> u16 {
        self.stack_top
            .wrapping_sub(4)
            .wrapping_sub(LINE_BYTES as u16 * state.run.returns.len() as u16)
    }

    fn stack(state: &State) -> Vec<u8> {
        let lines = state.run.returns.iter().rev().map(|resume| resume.location.line);
        let words = [END_OF_LINE].into_iter().chain(lines);
        words.flat_map(u16::to_le_bytes).chain([0, STACK_MARKER]).collect()
    }

    /// Those that are not kept up to date as the program runs.
    fn system_variables(&self, state: &State) -> [(u16, u16); 10] {
        let (position, program) = (&state.run.position, &state.program);
        let (edit_line, is_direct) = (edit_line(state), position.location.is_direct());
        let stack_end = edit_line.wrapping_add(state.variables.room.workspace as u16);
        [
            (ERR_SP, self.error_stack(state)),
            (PPC, position.location.line),
            (E_LINE, edit_line),
            (CH_ADD, if is_direct { edit_line } else { position.address.wrapping_add(HEADER) }),
            (STKBOT, stack_end),
            (STKEND, stack_end),
            (LAST_K, keyboard::matrix(state)),
            (NXTLIN, if is_direct { program.end } else { position.next_line }),
            (SEED, state.random.seed()),
            (FRAMES, self.frames.at(state)),
        ]
    }

    pub(super) fn laid_out(&self, state: &State) -> Ram {
        let mut ram = state.ram.clone();
        ram.write(self.error_stack(state), &Self::stack(state));
        ram.write(display::end(state), &state.variables.to_bytes());
        ram.set(edit_line(state).wrapping_sub(1), END_MARKER);
        ram.write_each(self.system_variables(state));
        ram
    }

    pub(super) fn read_byte(&self, state: &mut State, address: u16) -> u8 {
        let address = decoded(address);
        differences::note_peek(state, address, self.has_rom);
        if (RAM_START..PROGRAM).contains(&address) {
            state.ram.write_each(self.system_variables(state));
            if address.wrapping_sub(LAST_K) < 2 {
                state.keys.note_seen();
            }
        } else if let Some(offset) = state.offset_in_variables(display::end(state), address) {
            return state.variables.peek(offset);
        } else if address == edit_line(state).wrapping_sub(1) {
            return END_MARKER;
        } else if (self.error_stack(state)..self.stack_top).contains(&address) {
            state.ram.write(self.error_stack(state), &Self::stack(state));
        }
        state.ram[address]
    }

    pub(super) fn write_byte(&mut self, state: &mut State, address: u16, byte: u8) {
        let address = decoded(address);
        if (RAM_START..PROGRAM).contains(&address) {
            differences::note_poke(state, address);
            self.write_system_variable(state, address, byte);
        } else {
            state.change_byte(display::end(state), address, |_| byte);
        }
    }

    /// The pointers that mark out the areas of memory stay as they are.
    fn write_system_variable(&mut self, state: &mut State, address: u16, byte: u8) {
        state.ram.write_each(self.system_variables(state));
        let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
        if address == CDFLAG {
            self.set_slow(state, byte & IS_SLOW != 0);
        }
        if !is_in(D_FILE) && !is_in(VARS) {
            state.ram.set(address, byte);
        }
        if is_in(FRAMES) {
            self.frames.set(state, state.ram.word(FRAMES));
        }
        read_system_variables(state);
    }

    /// Takes the stack to have moved to RAMTOP, if machine code has left ERR SP just below that.
    pub(super) fn follow_stack(&mut self, state: &State) {
        let top = state.ram.word(RAMTOP);
        let depth = self.stack_top.wrapping_sub(self.error_stack(state));
        if (LOWEST_TOP..=TOP_OF_16K).contains(&top)
            && top.wrapping_sub(state.ram.word(ERR_SP)) <= depth
        {
            self.stack_top = top;
        }
    }
}

pub(super) fn read_system_variables(state: &mut State) {
    state.random.set_seed(state.ram.word(SEED));
    if !state.run.position.location.is_direct() {
        state.run.position.next_line = state.ram.word(NXTLIN);
    }
}
