//! What the Spectrum's ROM does around a routine that BASIC calls.

mod traps;
mod uncalled;
mod wiring;

use zxbasic_number::Number;

pub(super) use self::traps::Traps;
use self::wiring::{Hardware, Watched};
use super::rom::{Landmark, Rom};
use super::sysvars::*;
use super::{Spectrum, Task};
use crate::position::Location;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::{Context, Interruption, Outcome, Performed, Request};
use crate::state::State;
use crate::z80::{Board, Call, Processor, Return, Z80};
use crate::{Ending, Stop};

/// What `RANDOMIZE USR n` has on the stack when the routine starts, from the bottom up: first for
/// the statement, then for `USR`. Between them go any operators that wait for its value.
const STATEMENT_STACK: [u16; 6] = [0x1B76, 0x1B52, 0x1C10, 0x1C85, 9, 13];
const USR_STACK: [u16; 2] = [0x10ED, 0];
const WAITING_OPERATOR: u16 = 0x06C3;

impl Spectrum {
    /// A routine may read on in the line from where its argument ends. The operands that are waiting
    /// take room, which `PRINT 65536-USR 7962` counts.
    pub(super) fn begin_usr(&mut self, state: &mut State, address: u16, context: &Context) {
        let Context { arguments_end, waiting_operands: waiting, parameters } = *context;
        let line_start = self.memory_map(state).line_start();
        let operators = vec![WAITING_OPERATOR; waiting.into()];
        let rom = Rom::of(&state.ram);
        let returns = [rom.next_calculation, rom.stack_bc];
        let stack = [&STATEMENT_STACK[..], &operators, &USR_STACK, &returns].concat();
        self.enter(state, address, &stack, returns.len());
        state.ram.set_word(STKEND, state.ram.word(STKEND).wrapping_add(waiting.wrapping_mul(5)));
        state.ram.set_word(CH_ADD, line_start.wrapping_add(arguments_end));
        if let Some(parameters) = parameters {
            self.traps.outer_defadd = Some(state.ram.word(DEFADD));
            state.ram.set_word(DEFADD, parameters);
        }
        let registers = &mut self.processor.z80;
        registers.set_af(address << 8 | 0x54);
        registers.bc = address;
        registers.de = state.ram.word(STKEND);
        registers.hl = rom.stack_bc;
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
                // The ROM has stacked BC, unless the routine has left some other value there.
                let top = state.ram.word(STKEND).wrapping_sub(5);
                request.give_number(state, Number::from_bytes(state.ram.array(top)))
            }
        }
    }

    /// Gives a character to the routine that a program has POKEd into a channel.
    pub(super) fn begin_output_routine(&mut self, state: &mut State, address: u16, code: u8) {
        self.enter(state, address, &[Rom::of(&state.ram).after_print], 1);
        self.processor.z80.a = code;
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
        // From here on the processor answers interrupts itself.
        state.run.interrupt_due = None;
        let processor = &mut self.processor;
        let (vector, mode) = (processor.z80.i, processor.z80.interrupt_mode);
        processor.z80 = Z80::default();
        processor.z80.interrupt_mode = mode.max(1);
        let registers = &mut processor.z80;
        registers.bc = 0x1721;
        registers.de = 0x369B;
        registers.hl = 0x2758;
        registers.exx();
        registers.i = if mode == 0 { 0x3F } else { vector };
        registers.set_r((state.clock.now() / 8) as u8 & 0x7F);
        registers.ix = 0x03D4;
        registers.iy = ERR_NR;
        registers.iff1 = true;
        registers.iff2 = true;
        processor.call(state, address, (state.ram.word(ERR_SP), stack), returns);
        self.traps.begin_call();
    }
}

impl Board for Spectrum {
    fn processor(&mut self) -> &mut Processor {
        &mut self.processor
    }

    fn watch(
        &mut self,
        state: &mut State,
        mut address: u16,
    ) -> Result<Option<Return>, Interruption> {
        let ram = &state.ram;
        let was_in_ram = !std::mem::replace(&mut self.traps.is_in_rom, address < RAM_START);
        if was_in_ram && self.has_stand_in_rom() {
            address = self.enter_stand_in(state, address)?;
            self.processor.z80.pc = address;
        }
        let Some(landmark) = (Rom::of(ram).landmark)(address) else { return Ok(None) };
        match landmark {
            Landmark::Reset | Landmark::New => {
                self.traps = Traps::default();
                self.reset(state, (landmark == Landmark::New).then(|| state.ram.word(RAMTOP)));
                return Err(Stop::Ended(Ending::Reset).into());
            }
            Landmark::Report => return Err(Fault(ram[ERR_NR].wrapping_add(1)).into()),
            Landmark::BeginCommand
                if self.processor.z80.sp == ram.word(ERR_SP) && ram.has(FLAGS, RUNNING) =>
            {
                let location = Location { line: ram.word(PPC), statement: ram[SUBPPC] };
                return Ok(Some(Return::To(location)));
            }
            _ => self.trap(state, landmark)?,
        }
        Ok(None)
    }

    fn execute(&mut self, state: &mut State, deadline: u64) -> Result<(), Stop> {
        let (is_scanning, frame_start) = (self.traps.is_scanning, self.frames.since);
        // What stands in for a ROM must know when a routine comes to it from RAM.
        let watched = match self.has_stand_in_rom() {
            false => Watched::landmarks(),
            true if self.traps.is_in_rom => Watched::landmarks_and_ram(),
            true => Watched::rom(),
        };
        self.processor.run(
            state,
            Hardware { ula: &mut self.ula, is_scanning, frame_start, watched },
            deadline,
        )
    }

    fn take_in(&mut self, state: &mut State, call: Call) {
        let is_reporting = self.is_reporting(state);
        self.ula.extras.resume_basic(state);
        state.ram.write_each(self.traps.outer_defadd.take().map(|outer| (DEFADD, outer)));
        self.read_back(state, call.program_was_written);
        self.note_routines(state, is_reporting);
        // If the routine has moved the program, the ROM has moved CH ADD with it.
        if call.program_was_written
            && !state.run.position.location.is_direct()
            && let Some(address) = state.program.line_holding(state.ram.word(CH_ADD))
        {
            state.run.position.address = address;
        }
    }
}
