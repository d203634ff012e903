//! What the ZX81's ROM does around a routine that BASIC calls.

mod entry_points;
mod traps;
mod wiring;

use zxbasic_number::Number;

use self::wiring::Hardware;
use super::power::TOP_OF_16K;
use super::rom::{CHARACTER_PAGE, STACK_BC};
use super::sysvars::*;
use super::{Task, Zx81, differences, keyboard, memory_map, timing};
use crate::Stop;
use crate::program_area::ProgramArea;
use crate::report::Fault;
use crate::request::{Context, Interruption, Outcome, Performed, Request};
use crate::state::State;
use crate::z80::{Board, Call, Processor, Return, Z80};

/// What `RAND USR n` has on the stack when the routine starts, from the bottom up.
const STACK: [u16; 9] = [0x0CF4, 0x0D2D, 0x0D95, 0x000F, 0x00C3, 0x10E9, 0, 0x19A7, STACK_BC];
/// IX, which says where the making of the picture goes on.
const DISPLAY_ROUTINE: u16 = 0x0281;
const NUMBER_BYTES: u16 = 5;

/// What is known of the routine that is running.
#[derive(Clone, Default)]
pub(super) struct Routine {
    /// D FILE and VARS, with their values when it was called.
    pointers: [(u16, u16); 2],
    /// When the host's budget ends.
    deadline: u64,
    /// The part of a host's T-state that is not yet on the clock.
    spare_time: u64,
    /// The ROM's pause that it is in, with the time at which that ends, if any.
    pause: Option<Option<u64>>,
}

impl Routine {
    pub(super) fn is_pausing(&self) -> bool {
        self.pause.is_some()
    }
}

impl Zx81 {
    /// Sets memory and registers as the ROM leaves them.
    pub(super) fn begin_usr(&mut self, state: &mut State, address: u16, context: &Context) {
        self.frames.catch_up(state);
        state.ram = self.laid_out(state);
        self.routine.pointers = [D_FILE, VARS].map(|pointer| (pointer, state.ram.word(pointer)));
        let stack_end =
            state.ram.word(STKEND).wrapping_add(context.waiting_operands * NUMBER_BYTES);
        let argument_end = state.ram.word(CH_ADD).wrapping_add(context.arguments_end);
        state.ram.write_each([(STKEND, stack_end), (CH_ADD, argument_end), (MEM, MEMBOT)]);

        self.processor.z80 = Z80::default();
        self.processor.z80.interrupt_mode = 1;
        let registers = &mut self.processor.z80;
        registers.de = 0x002B;
        registers.hl = 0x10D2;
        registers.exx();
        registers.set_af(address << 8 | 0x54);
        registers.bc = address;
        registers.de = stack_end;
        registers.hl = STACK_BC;
        registers.i = CHARACTER_PAGE;
        registers.set_r((state.clock.now() / 8) as u8 & 0x7F);
        registers.ix = DISPLAY_ROUTINE;
        registers.iy = ERR_NR;
        self.processor.call(state, address, (state.ram.word(ERR_SP), &STACK), 2);
    }

    pub(super) fn run_usr(
        &mut self,
        state: &mut State,
        request: &Request,
        deadline: u64,
    ) -> Performed {
        self.routine.deadline = deadline;
        let ended = self.run_routine(state, deadline);
        if self.processor.is_running() {
            self.task = Some(Task::RunningCode);
        }
        let way = ended?;
        keyboard::check_break_is_held(state);
        match way {
            Return::To(location) => Ok(Outcome::Jump(location)),
            Return::Normally => {
                check_report(state)?;
                // The ROM has stacked BC, unless the routine has left some other value there.
                let top = state.ram.word(STKEND).wrapping_sub(NUMBER_BYTES);
                request.give_number(state, Number::from_bytes(state.ram.array(top)))
            }
        }
    }
}

/// Follows a routine that has moved the display file or the variables. Says whether their
/// pointers are in an order that BASIC can work with.
fn follow_pointers(state: &mut State) -> bool {
    let [screen, variables, end] = [D_FILE, VARS, E_LINE].map(|at| state.ram.word(at));
    let has_moved = screen != state.program.end;
    let is_sound = PROGRAM <= screen
        && screen < variables
        && variables < end
        && end <= TOP_OF_16K
        && (!has_moved || ends_a_line(state, screen));
    if is_sound && has_moved {
        state.read_back_program(PROGRAM, screen);
    }
    is_sound
}

/// Gives the report that a routine has put in ERR NR, if any.
fn check_report(state: &State) -> Result<(), Fault> {
    match state.ram[ERR_NR] {
        0x80.. => Ok(()),
        code => Err(Fault(code + 1)),
    }
}

/// Whether the program's lines lead up to `end`.
fn ends_a_line(state: &State, end: u16) -> bool {
    let after = |&line: &u16| (line < end).then(|| ProgramArea::line_after(&state.ram, line));
    std::iter::successors(Some(PROGRAM), after).last() == Some(end)
}

impl Board for Zx81 {
    fn processor(&mut self) -> &mut Processor {
        &mut self.processor
    }

    fn watch(&mut self, state: &mut State, address: u16) -> Result<Option<Return>, Interruption> {
        if traps::is_trapped(address, self.has_rom) { self.trap(state, address) } else { Ok(None) }
    }

    fn execute(&mut self, state: &mut State, deadline: u64) -> Result<(), Stop> {
        let until = deadline.min(self.frames.next());
        // Whether its budget is spent is settled below.
        let hardware = Hardware { spare: &mut self.routine.spare_time, has_rom: self.has_rom };
        _ = self.processor.run(state, hardware, until);
        while self.frames.pass_one(state) {
            keyboard::scan_in_frame(state);
            differences::note_display_routine(state, self.processor.z80.ix);
        }
        let is_spent = state.clock.now() >= deadline || state.events.has_batch();
        if is_spent { Err(Stop::Budget) } else { Ok(()) }
    }

    fn take_in(&mut self, state: &mut State, call: Call) {
        self.routine.pause = None;
        let [(_, screen), _] = self.routine.pointers;
        if follow_pointers(state) {
            state.read_back_variables(state.ram.word(VARS), state.ram.word(E_LINE) - 1);
        } else {
            differences::note_pointers(state);
            state.ram.write_each(self.routine.pointers);
        }
        if call.program_was_written || state.program.end != screen {
            state.read_back_program(PROGRAM, state.ram.word(D_FILE));
        }
        self.measure_room(state, state.run.returns.len());
        self.frames.go_on_from(state.ram.word(FRAMES));
        timing::follow_display(state);
        memory_map::read_system_variables(state);
        // If the routine has moved the program, the ROM has moved CH ADD with it.
        if state.program.end != screen
            && !state.run.position.location.is_direct()
            && let Some(line) = state.program.line_holding(state.ram.word(CH_ADD))
        {
            state.run.position.address = line;
        }
    }
}
