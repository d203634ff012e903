//! Joins the Z80 to memory, the clock and a model's hardware.

use super::Call;
use super::chip::{Pins, Z80};
use crate::Stop;
use crate::state::State;

/// A routine that plays a tune moves the speaker thousands of times a second.
const EVENT_BATCH: usize = 4096;
/// It keeps a burst's sums small, however far off the deadline is.
const LONGEST_BURST: u64 = 1 << 24;

/// What a model's Z80 is wired to.
pub(crate) trait Wiring {
    /// Whether the model must see each instruction that is about to run at `address`.
    fn is_watched(&self, address: u16) -> bool;

    /// The address that answers for `address`, where memory appears more than once.
    fn decoded(&self, address: u16) -> u16 {
        address
    }

    /// Puts the processor's T-states on the clock.
    fn pass(&mut self, state: &mut State, tstates: u64) {
        state.clock.pass(tstates);
    }

    /// How many of the processor's T-states are sure to fit in `time` on the clock.
    fn tstates_in(&self, _: &State, time: u64) -> u64 {
        time
    }

    /// A port takes no time of its own.
    fn read_port(&mut self, state: &mut State, port: u16) -> u8;

    fn write_port(&mut self, state: &mut State, port: u16, value: u8);

    /// How long the interrupt line is sure to be left alone: 0 while it is held.
    fn time_to_interrupt(&self, state: &State) -> u64;

    /// How long a `HALT` can be passed over before anything may end it.
    fn time_halted(&self, state: &State, is_interruptible: bool) -> u64;

    /// Whether a `HALT` is then ended by an interrupt that is not modelled.
    fn ends_halt(&self, _: &State) -> bool {
        false
    }
}

/// Runs one instruction, and then all that are not watched, short of the address that ends the call.
pub(super) fn run(
    z80: &mut Z80,
    state: &mut State,
    wiring: &mut impl Wiring,
    call: &mut Call,
    deadline: u64,
) -> Result<(), Stop> {
    loop {
        run_burst(z80, state, wiring, call, deadline);
        if z80.is_halted() {
            // `HALT` repeats a fetch of four T-states until an interrupt. They all pass at once.
            let time = wiring.time_halted(state, z80.iff1);
            // One that is then over is short, and must not be cut shorter by the budget.
            let is_ended = wiring.ends_halt(state);
            let most = if is_ended { time } else { deadline.saturating_sub(state.clock.now()) };
            let fetches = time.min(most).div_ceil(4);
            state.clock.pass(4 * fetches);
            z80.count_fetches(fetches as u8);
            if is_ended {
                z80.wake();
            }
        }
        if state.clock.now() >= deadline || has_batch(state) {
            return Err(Stop::Budget);
        }
        if wiring.is_watched(z80.pc) || z80.pc == call.end.0 {
            return Ok(());
        }
    }
}

fn has_batch(state: &State) -> bool {
    state.events.count() >= EVENT_BATCH
}

/// Runs at most until the deadline or the next interrupt.
#[inline(never)]
fn run_burst(
    z80: &mut Z80,
    state: &mut State,
    wiring: &mut impl Wiring,
    call: &mut Call,
    deadline: u64,
) {
    let to_interrupt = wiring.time_to_interrupt(state);
    let time = to_interrupt.min(deadline.saturating_sub(state.clock.now())).min(LONGEST_BURST);
    let left = if has_batch(state) { 0 } else { wiring.tstates_in(state, time) as i64 };
    let mut bus = Bus { state, wiring, call, left, left_when_settled: left };
    z80.run_burst(&mut bus, to_interrupt == 0);
    bus.settle();
}

struct Bus<'a, W> {
    state: &'a mut State,
    wiring: &'a mut W,
    call: &'a mut Call,
    /// The burst ends when these T-states have run out.
    left: i64,
    /// What that was when the clock was last brought up to date.
    left_when_settled: i64,
}

impl<W: Wiring> Bus<'_, W> {
    #[inline(always)]
    fn settle(&mut self) {
        self.wiring.pass(self.state, (self.left_when_settled - self.left) as u64);
        self.left_when_settled = self.left;
    }
}

impl<W: Wiring> Pins for Bus<'_, W> {
    #[inline(always)]
    fn read(&self, address: u16) -> u8 {
        self.state.ram[self.wiring.decoded(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8) {
        let address = self.wiring.decoded(address);
        let State { ram, program, .. } = self.state;
        if !self.call.program_was_written && program.holds(address) {
            self.call.program_was_written = poke_program(self.state, address, byte);
        } else {
            ram.set(address, byte);
        }
    }

    #[inline(always)]
    fn read_port(&mut self, port: u16) -> u8 {
        self.settle();
        let value = read_port(self.state, self.wiring, port);
        if has_batch(self.state) {
            self.end_burst();
        }
        value
    }

    #[inline(always)]
    fn write_port(&mut self, port: u16, value: u8) {
        self.settle();
        write_port(self.state, self.wiring, port, value);
        if has_batch(self.state) {
            self.end_burst();
        }
    }

    #[inline(always)]
    fn spend(&mut self, tstates: u8) {
        self.left -= i64::from(tstates);
    }

    #[inline(always)]
    fn goes_on_at(&self, next: u16) -> bool {
        self.left > 0 && !self.wiring.is_watched(next) && next != self.call.end.0
    }

    #[inline(always)]
    fn end_burst(&mut self) {
        self.left_when_settled -= self.left;
        self.left = 0;
    }
}

// These are kept out of the burst's own code, which has a copy of each caller for every opcode.

#[inline(never)]
#[cold]
fn poke_program(state: &mut State, address: u16, byte: u8) -> bool {
    state.program.poke(&mut state.ram, address, byte)
}

#[inline(never)]
#[cold]
fn read_port(state: &mut State, wiring: &mut impl Wiring, port: u16) -> u8 {
    let stick = state.keys.read_kempston(port, state.count.statements());
    stick.unwrap_or_else(|| wiring.read_port(state, port))
}

#[inline(never)]
#[cold]
fn write_port(state: &mut State, wiring: &mut impl Wiring, port: u16, value: u8) {
    wiring.write_port(state, port, value);
}
