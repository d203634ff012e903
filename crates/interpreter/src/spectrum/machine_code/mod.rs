//! Runs Z80 code that BASIC calls, on the machine's own memory and clock.

mod bus;
mod traps;

use rustzx_z80::Z80;
use zxbasic_number::Number;

use self::bus::Bus;
use super::memory_map::REPORT_ADDRESS;
use super::sysvars::*;
use super::{Spectrum, Task};
use crate::position::Location;
use crate::report::Fault;
use crate::request::{Context, Interruption, Outcome, Performed, Request};
use crate::state::State;
use crate::{CLOCK_HZ, Ending, Stop};

/// A run with a statement limit also ends after this long in machine code.
const TIME_LIMIT: u64 = 600 * CLOCK_HZ;

// Addresses in the ROM.
const RESET: u16 = 0x0000;
const NEW: u16 = 0x11B7;
const EDITOR_LOOP: u16 = 0x12AC;
const BEGIN_COMMAND: u16 = 0x1B3D;
const AFTER_PRINT_CODE: u16 = 0x15FE;
const STACK_BC: u16 = 0x2D2B;
const NEXT_CALCULATION: u16 = 0x3365;

/// What `RANDOMIZE USR n` has on the stack when the routine starts, from the bottom up: first for
/// the statement, then for `USR`. Between them go any operators that wait for its value.
const STATEMENT_STACK: [u16; 6] = [0x1B76, 0x1B52, 0x1C10, 0x1C85, 9, 13];
const USR_STACK: [u16; 4] = [0x10ED, 0, NEXT_CALCULATION, STACK_BC];
const WAITING_OPERATOR: u16 = 0x06C3;

#[derive(Default)]
pub(super) struct Processor {
    z80: Z80,
    call: Option<Call>,
    /// All the time spent in machine code since power-on.
    tstates: u64,
    /// A header that machine code has saved, waiting for its data.
    saved_header: Option<Vec<u8>>,
}

/// A routine that is running. Meanwhile memory is the only truth about the machine.
struct Call {
    /// It is over when the program counter and the stack pointer have these values.
    end: (u16, u16),
    program_was_written: bool,
    /// Whether the interrupt routine is reading the keyboard.
    is_scanning: bool,
    /// Who has called the ROM's wait for a key.
    key_wanted_by: Option<u16>,
}

/// How a routine gave control back to BASIC.
enum Return {
    Normally,
    /// By way of the ROM's interpreter, which is about to run this statement.
    To(Location),
}

impl Processor {
    pub(super) fn is_running(&self) -> bool {
        self.call.is_some()
    }
}

impl Spectrum {
    /// A routine may read on in the line from where its argument ends. The operands that are waiting
    /// take room, which `PRINT 65536-USR 7962` counts.
    pub(super) fn begin_usr(&mut self, state: &mut State, address: u16, context: &Context) {
        let Context { arguments_end, waiting_operands: waiting, ref scope } = *context;
        // A string parameter of a DEF FN is an address and a length.
        for (hidden, text) in scope.strings(state) {
            let start = self.memory_map(state).stack_end;
            if state.variables.room.reserve(text.len()).is_ok() {
                state.ram.write(start, &text);
                state.ram.write_each([
                    (hidden.wrapping_add(1), start),
                    (hidden.wrapping_add(3), text.len() as u16),
                ]);
            }
        }
        let line_start = self.memory_map(state).line_start();
        let operators = vec![WAITING_OPERATOR; waiting.into()];
        self.enter(state, address, &[&STATEMENT_STACK[..], &operators, &USR_STACK].concat(), 2);
        state.ram.set_word(STKEND, state.ram.word(STKEND).wrapping_add(waiting.wrapping_mul(5)));
        state.ram.write_each([
            (DEFADD, scope.address),
            (CH_ADD, line_start.wrapping_add(arguments_end)),
        ]);
        let registers = &mut self.processor.z80.regs;
        registers.set_af(address << 8 | 0x54);
        registers.set_bc(address);
        registers.set_de(state.ram.word(STKEND));
        registers.set_hl(STACK_BC);
    }

    pub(super) fn run_usr(
        &mut self,
        state: &mut State,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        match self
            .run_routine(state, deadline)
            .inspect_err(|_| self.task = Some(Task::RunningCode))?
        {
            Return::To(location) => Ok(Outcome::Jump(location)),
            Return::Normally => {
                super::differences::note_return(state, self.processor.z80.get_im().into());
                // The ROM has stacked BC, unless the routine has left some other value there.
                let top = state.ram.word(STKEND).wrapping_sub(5);
                request.give_number(state, Number::from_bytes(state.ram.array(top)))
            }
        }
    }

    /// Gives a character to the routine that a program has POKEd into a channel.
    pub(super) fn begin_output_routine(&mut self, state: &mut State, address: u16, code: u8) {
        self.enter(state, address, &[AFTER_PRINT_CODE], 1);
        self.processor.z80.regs.set_acc(code);
    }

    pub(super) fn run_output_routine(
        &mut self,
        state: &mut State,
        deadline: u64,
    ) -> Result<(), Interruption> {
        self.run_routine(state, deadline).map(drop)
    }

    /// Sets memory and registers as the ROM leaves them. The call ends once `returns` addresses
    /// have been taken off `stack`.
    fn enter(&mut self, state: &mut State, address: u16, stack: &[u16], returns: usize) {
        self.lay_out(state);
        let mut pointer = state.ram.word(ERR_SP);
        for &word in stack {
            pointer = pointer.wrapping_sub(2);
            state.ram.set_word(pointer, word);
        }
        let end = (stack[stack.len() - returns], pointer.wrapping_add(2 * returns as u16));
        let processor = &mut self.processor;
        let (vector, mode) = (processor.z80.regs.get_i(), u8::from(processor.z80.get_im()));
        processor.z80 = Z80::default();
        processor.z80.set_im(mode.max(1));
        let registers = &mut processor.z80.regs;
        registers.set_bc(0x1721);
        registers.set_de(0x369B);
        registers.set_hl(0x2758);
        registers.exx();
        registers.set_i(if mode == 0 { 0x3F } else { vector });
        registers.set_r((state.clock.now() / 8) as u8 & 0x7F);
        registers.set_ix(0x03D4);
        registers.set_iy(ERR_NR);
        registers.set_iff1(true);
        registers.set_iff2(true);
        registers.set_sp(pointer);
        registers.set_pc(address);
        processor.call =
            Some(Call { end, program_was_written: false, is_scanning: false, key_wanted_by: None });
    }

    fn run_routine(&mut self, state: &mut State, deadline: u64) -> Result<Return, Interruption> {
        let start = state.clock.now();
        let limit =
            state.count.limit().map(|_| start + TIME_LIMIT.saturating_sub(self.processor.tstates));
        let ended = self.step_until(state, deadline.min(limit.unwrap_or(u64::MAX)));
        self.processor.tstates += state.clock.now() - start;
        match ended {
            Err(Interruption::Stop(_)) if limit.is_some_and(|limit| state.clock.now() >= limit) => {
                self.abandon_machine_code(state);
                Err(Stop::Ended(Ending::Limit).into())
            }
            Err(Interruption::Stop(ref stop)) if !matches!(**stop, Stop::Ended(_)) => ended,
            _ => {
                self.abandon_machine_code(state);
                ended
            }
        }
    }

    fn step_until(&mut self, state: &mut State, deadline: u64) -> Result<Return, Interruption> {
        loop {
            let (z80, ram) = (&self.processor.z80, &state.ram);
            let Some(call) = &self.processor.call else { return Ok(Return::Normally) };
            match (z80.regs.get_pc(), z80.regs.get_sp()) {
                here if here == call.end => return Ok(Return::Normally),
                (crate::ram::RAM_START.., _) => {}
                (address @ (RESET | NEW), _) => {
                    self.processor =
                        Processor { tstates: self.processor.tstates, ..Processor::default() };
                    self.reset(state, (address == NEW).then(|| state.ram.word(RAMTOP)));
                    return Err(Stop::Ended(Ending::Reset).into());
                }
                (REPORT_ADDRESS | EDITOR_LOOP, _) => {
                    return Err(Fault(ram[ERR_NR].wrapping_add(1)).into());
                }
                (BEGIN_COMMAND, stack) if stack == ram.word(ERR_SP) && ram.has(FLAGS, RUNNING) => {
                    return Ok(Return::To(Location {
                        line: ram.word(PPC),
                        statement: ram[SUBPPC],
                    }));
                }
                (address, _) => self.trap(state, address)?,
            }
            let Processor { z80, call: Some(call), .. } = &mut self.processor else { continue };
            let mut bus = Bus { state, ula: &mut self.ula, call, frame_start: self.frames.since };
            bus.run(z80, deadline)?;
        }
    }

    /// Ends any routine that is running, and takes in what it has done to memory.
    pub(super) fn abandon_machine_code(&mut self, state: &mut State) {
        let Some(call) = self.processor.call.take() else { return };
        self.read_back(state, call.program_was_written);
        state.ram.set_word(DEFADD, 0);
        // If the routine has moved the program, the ROM has moved CH ADD with it.
        if call.program_was_written
            && !state.run.position.location.is_direct()
            && let Some(address) = state.program.line_holding(state.ram.word(CH_ADD))
        {
            state.run.position.address = address;
        }
    }
}
