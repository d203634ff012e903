//! The memory map above the system variables, which is written out only when something looks, and
//! read back after something has written to it.

use zxbasic_syntax::Line;
use zxbasic_syntax::characters::ENTER;
use zxbasic_syntax::variables::END_MARKER;

use super::sysvars::*;
use super::{Spectrum, differences};
use crate::position::Location;
use crate::program_area::{HEADER, ProgramArea, end_of_statement};
use crate::ram::Ram;
use crate::state::{Clock, RETURN_BYTES, State};

/// Ends the `GO SUB` stack.
pub(super) const STACK_MARKER: u8 = 0x3E;
/// The ROM keeps 80 bytes clear below its stack, which has about this much on it.
const RESERVED: i32 = 80 + 26;

/// FRAMES, which is worked out from the clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Frames {
    /// The count at the time `since`, when there was an interrupt.
    count: u32,
    pub(super) since: u64,
    /// With an interrupt routine of its own, the count goes on only if that calls the ROM's.
    pub(super) is_counted_by_program: bool,
}

impl Frames {
    fn at(self, clock: &Clock) -> u32 {
        if self.is_counted_by_program {
            return self.count;
        }
        let frames = clock.now().saturating_sub(self.since) / clock.rate.frame;
        self.count.wrapping_add(frames as u32) & 0xFF_FFFF
    }

    fn set(&mut self, clock: &Clock, count: u32) {
        self.since = clock.now() - clock.now().saturating_sub(self.since) % clock.rate.frame;
        self.count = count;
    }

    /// The time of the first interrupt after `time`, which may be before `since`.
    pub(super) fn next_after(self, clock: &Clock, time: u64) -> u64 {
        let frame = clock.rate.frame;
        time + frame - (time + frame - self.since % frame) % frame
    }

    /// Leaves out a time during which interrupts are off.
    pub(super) fn skip(&mut self, tstates: u64) {
        self.since += tstates;
    }
}

/// Where everything would be on the real machine just now.
pub(super) struct MemoryMap<'a> {
    state: &'a State,
    frames: u32,
    /// Where a report goes.
    on_error: u16,
    edit_line: u16,
    workspace: u16,
    pub(super) stack_end: u16,
    /// ERR SP: the machine's stack, just below the `GO SUB` stack.
    pub(super) error_stack: u16,
}

/// Some bytes and their address.
type Area = (u16, Vec<u8>);

/// All that memory lacks.
pub(super) struct Image {
    areas: [Area; 3],
    system_variables: [(u16, u16); 17],
}

impl Image {
    pub(super) fn write(self, ram: &mut Ram) {
        self.areas.iter().for_each(|(start, bytes)| ram.write(*start, bytes));
        ram.write_each(self.system_variables);
    }
}

fn command_bytes(state: &State) -> &[u8] {
    state.run.command.as_ref().map_or(&[ENTER], Line::bytes)
}

impl MemoryMap<'_> {
    pub(super) fn image(&self) -> Image {
        let variables = (self.state.program.end, self.state.variables.to_bytes());
        let areas = [variables, self.edit_area(), self.stack_area()];
        Image { areas, system_variables: self.system_variables() }
    }

    /// The edit line ends as the variables do.
    fn edit_area(&self) -> Area {
        let bytes = [&[END_MARKER], command_bytes(self.state), &[END_MARKER]].concat();
        (self.edit_line.wrapping_sub(1), bytes)
    }

    fn stack_area(&self) -> Area {
        let mut bytes = self.on_error.to_le_bytes().to_vec();
        for Location { line, statement } in
            self.state.run.returns.iter().rev().map(|resume| resume.location)
        {
            bytes.extend(line.to_le_bytes());
            bytes.push(statement);
        }
        // The end marker is left alone: programs POKE machine code over it, from RAMTOP up.
        (self.error_stack, bytes)
    }

    /// The address that the line being run counts its bytes from.
    pub(super) fn line_start(&self) -> u16 {
        let position = self.state.run.position;
        if position.location.is_direct() {
            self.edit_line
        } else {
            position.address.wrapping_add(HEADER)
        }
    }

    /// Those that are not kept up to date as the program runs, as words. Two overlap their
    /// neighbours, which are bytes.
    fn system_variables(&self) -> [(u16, u16); 17] {
        let (position, program) = (&self.state.run.position, &self.state.program);
        let next_line = if position.location.is_direct() {
            self.workspace.wrapping_sub(1)
        } else {
            position.next_line
        };
        [
            (ERR_SP, self.error_stack),
            (NSPPC, 0xFF),
            (PPC, position.location.line),
            (
                PPC + 1,
                u16::from_le_bytes([
                    (position.location.line >> 8) as u8,
                    position.location.statement,
                ]),
            ),
            (VARS, program.end),
            (PROG, program.start),
            (NXTLIN, next_line),
            (DATADD, self.state.run.data_pointer),
            (E_LINE, self.edit_line),
            (K_CUR, self.edit_line),
            (CH_ADD, self.line_start()),
            (WORKSP, self.workspace),
            (STKBOT, self.stack_end),
            (STKEND, self.stack_end),
            (SEED, self.state.random.seed()),
            (FRAMES, self.frames as u16),
            (FRAMES + 1, (self.frames >> 8) as u16),
        ]
    }
}

impl Spectrum {
    pub(super) fn memory_map<'a>(&self, state: &'a State) -> MemoryMap<'a> {
        let room = &state.variables.room;
        let edit_line = state.program.end.wrapping_add(room.variables as u16).wrapping_add(1);
        let workspace = edit_line.wrapping_add(command_bytes(state).len() as u16 + 1);
        MemoryMap {
            state,
            frames: self.frames.at(&state.clock),
            on_error: self.error_routine.unwrap_or(self.ula.extras.report_address(&state.ram)),
            edit_line,
            workspace,
            stack_end: workspace.wrapping_add(room.workspace as u16),
            error_stack: self
                .stack_start()
                .wrapping_sub((3 * (state.run.returns.len() + 1)) as u16),
        }
    }

    /// The address of the marker under the `GO SUB` stack.
    pub(super) fn stack_start(&self) -> u16 {
        self.variant.stack.unwrap_or(self.stack_top)
    }

    /// To be called when the program, the direct command or the stack has moved.
    pub(super) fn measure_room(&self, state: &mut State) {
        let fixed = i32::from(state.program.end) + command_bytes(state).len() as i32 + 2;
        state.variables.room.capacity = i32::from(self.stack_top) - RESERVED - fixed;
        let spare = fixed..i32::from(self.stack_top) - RETURN_BYTES;
        let last = self.stack_top.max(state.program.end);
        state.intercepts.set(self.variant.first_variable..=last, spare);
    }

    /// Writes out all that is not kept in memory.
    pub(super) fn lay_out(&self, state: &mut State) {
        self.memory_map(state).image().write(&mut state.ram);
    }

    /// Sets CH ADD as it is once the ROM has read all of the statement being run.
    pub(super) fn point_at_end_of_statement(&self, state: &mut State) {
        let (start, position) = (self.memory_map(state).line_start(), state.run.position);
        let text = match position.location.is_direct() {
            true => command_bytes(state),
            false => state.ram.area(start..ProgramArea::line_after(&state.ram, position.address)),
        };
        let end = end_of_statement(state.program.dialect, text, position.location.statement);
        state.ram.set_word(CH_ADD, start.wrapping_add(end as u16));
    }

    /// Takes in whatever has been written since `lay_out`.
    pub(super) fn read_back(&mut self, state: &mut State, program_was_written: bool) {
        let (start, end) = (state.ram.word(PROG), state.ram.word(VARS));
        if program_was_written || (start, end) != (state.program.start, state.program.end) {
            state.read_back_program(start, end);
            self.measure_room(state);
        }
        state.read_back_variables(end, state.ram.word(E_LINE).saturating_sub(1));
        self.read_system_variables(state);
    }

    fn read_system_variables(&mut self, state: &mut State) {
        state.set_defadd(state.ram.word(DEFADD));
        let ram = &state.ram;
        state.random.set_seed(ram.word(SEED));
        state.run.data_pointer = ram.word(DATADD);
        self.frames.set(&state.clock, u32::from_le_bytes(ram.array(FRAMES)) & 0xFF_FFFF);
        if !state.run.position.location.is_direct() {
            state.run.position.next_line = ram.word(NXTLIN);
        }
        if ram[NSPPC] < 0x80 {
            // The ROM leaves the line of its last jump in NEWPPC, and one-liners rely on that to
            // jump with `POKE 23620,n` alone. Jumps do not write it here, so this line stands in.
            let line = match (ram.word(NEWPPC), ram[NSPPC]) {
                (0, 1..) => state.run.position.location.line,
                (line, _) => line,
            };
            state.run.detour = Some(Location { line, statement: ram[NSPPC] });
        }
    }

    fn update_system_variables(&self, state: &mut State) {
        let words = self.memory_map(state).system_variables();
        state.ram.write_each(words);
    }

    /// `PEEK` of an address that is intercepted.
    pub(super) fn read_byte(&self, state: &mut State, address: u16) -> u8 {
        if address < CHANNELS {
            differences::note_peek(state, address);
            self.update_system_variables(state);
        } else if let Some(offset) = state.offset_in_variables(state.program.end, address) {
            return state.variables.peek(offset);
        } else if !(state.program.start..state.program.end).contains(&address) {
            let map = self.memory_map(state);
            let (start, bytes) = match address {
                _ if (state.program.end..map.workspace).contains(&address) => map.edit_area(),
                _ if address >= map.error_stack => map.stack_area(),
                _ => return state.ram[address],
            };
            state.ram.write(start, &bytes);
        }
        state.ram[address]
    }

    /// `POKE` of an address that is intercepted.
    pub(super) fn write_byte(&mut self, state: &mut State, address: u16, byte: u8) {
        let error_stack = self.memory_map(state).error_stack;
        differences::note_poke(state, address);
        if [PROG, VARS, E_LINE].iter().any(|pointer| address.wrapping_sub(*pointer) < 2) {
            self.lay_out(state);
            state.ram.set(address, byte);
            self.read_back(state, false);
        } else if address < CHANNELS {
            self.update_system_variables(state);
            state.ram.set(address, byte);
            self.read_system_variables(state);
            self.ula.extras.resume_basic(state);
        } else if address.wrapping_sub(error_stack) < 2 {
            let mut routine = self.memory_map(state).on_error.to_le_bytes();
            routine[usize::from(address.wrapping_sub(error_stack))] = byte;
            self.divert_reports(state, u16::from_le_bytes(routine));
        } else {
            state.change_byte(state.program.end, address, |_| byte);
        }
    }
}
