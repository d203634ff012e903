//! Runs Z80 code that BASIC calls, on the machine's own memory and clock, whichever the model.

mod bus;
mod chip;

pub(crate) use self::bus::Wiring;
pub(crate) use self::chip::Z80;
use crate::position::Location;
use crate::request::Interruption;
use crate::state::State;
use crate::{CLOCK_HZ, Ending, Stop};

/// A run with a statement limit also ends after this long in machine code.
const TIME_LIMIT: u64 = 600 * CLOCK_HZ;

#[derive(Clone, Default)]
pub(crate) struct Processor {
    pub(crate) z80: Z80,
    call: Option<Call>,
    /// All the time spent in machine code since power-on.
    tstates: u64,
}

/// A routine that is running. Meanwhile memory is the only truth about the machine.
#[derive(Clone)]
pub(crate) struct Call {
    /// It is over when the program counter and the stack pointer have these values.
    end: (u16, u16),
    pub(crate) program_was_written: bool,
}

/// How a routine gave control back to BASIC.
pub(crate) enum Return {
    Normally,
    /// By way of the ROM's interpreter, which is about to run this statement.
    To(Location),
}

impl Processor {
    pub(crate) fn is_running(&self) -> bool {
        self.call.is_some()
    }

    /// Starts at `address`, with `stack` pushed from `top` down and the other registers as they
    /// are. The call ends once `returns` addresses have been taken off the stack.
    pub(crate) fn call(
        &mut self,
        state: &mut State,
        address: u16,
        (top, stack): (u16, &[u16]),
        returns: usize,
    ) {
        let mut pointer = top;
        for &word in stack {
            pointer = pointer.wrapping_sub(2);
            state.ram.set_word(pointer, word);
        }
        let end = (stack[stack.len() - returns], pointer.wrapping_add(2 * returns as u16));
        self.z80.sp = pointer;
        self.z80.pc = address;
        self.call = Some(Call { end, program_was_written: false });
    }

    /// Runs one instruction, and then all that need no watching.
    pub(crate) fn run(
        &mut self,
        state: &mut State,
        mut wiring: impl Wiring,
        deadline: u64,
    ) -> Result<(), Stop> {
        let Some(call) = &mut self.call else { return Ok(()) };
        bus::run(&mut self.z80, state, &mut wiring, call, deadline)
    }

    /// Says that something other than the routine's own instructions has written to memory.
    pub(crate) fn note_write(&mut self) {
        self.call.iter_mut().for_each(|call| call.program_was_written = true);
    }

    /// Forgets the routine and the registers.
    pub(crate) fn reset(&mut self) {
        *self = Self { tstates: self.tstates, ..Self::default() };
    }
}

/// A model's side of running a routine.
pub(crate) trait Board {
    fn processor(&mut self) -> &mut Processor;

    /// Called before each instruction at an address that the wiring watches, and again after a
    /// [`Stop`]. It may stand in for the ROM there, or end the routine.
    fn watch(&mut self, state: &mut State, address: u16) -> Result<Option<Return>, Interruption>;

    /// Calls [`Processor::run`] with the model's wiring.
    fn execute(&mut self, state: &mut State, deadline: u64) -> Result<(), Stop>;

    /// Takes in what a routine has done to memory.
    fn take_in(&mut self, state: &mut State, call: Call);

    /// Goes on with the routine. Unless it stops for the host, it is then over.
    fn run_routine(&mut self, state: &mut State, deadline: u64) -> Result<Return, Interruption> {
        let start = state.clock.now();
        let time_left = TIME_LIMIT.saturating_sub(self.processor().tstates);
        let limit = state.count.limit().map(|_| start + time_left);
        let ended = step_until(self, state, deadline.min(limit.unwrap_or(u64::MAX)));
        self.processor().tstates += state.clock.now() - start;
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

    /// Ends any routine that is running.
    fn abandon_machine_code(&mut self, state: &mut State) {
        if let Some(call) = self.processor().call.take() {
            self.take_in(state, call);
        }
    }
}

fn step_until(
    board: &mut (impl Board + ?Sized),
    state: &mut State,
    deadline: u64,
) -> Result<Return, Interruption> {
    loop {
        let Processor { z80, call, .. } = board.processor();
        let here @ (address, _) = (z80.pc, z80.sp);
        if call.as_ref().is_none_or(|call| call.end == here) {
            return Ok(Return::Normally);
        }
        if let Some(way) = board.watch(state, address)? {
            return Ok(way);
        }
        board.execute(state, deadline)?;
    }
}
