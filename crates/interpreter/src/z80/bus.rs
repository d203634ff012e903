//! Joins the Z80 to memory, the clock and a model's hardware.

use rustzx_z80::{Z80, Z80Bus};

use super::Call;
use crate::Stop;
use crate::state::State;

/// A routine that plays a tune moves the speaker thousands of times a second.
const EVENT_BATCH: usize = 4096;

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

    fn read_port(&mut self, state: &mut State, port: u16) -> u8;

    fn write_port(&mut self, state: &mut State, port: u16, value: u8);

    fn is_interrupting(&self, state: &State) -> bool;

    /// How long a `HALT` can be passed over before anything may end it.
    fn time_halted(&self, state: &State, is_interruptible: bool) -> u64;

    /// Whether a `HALT` is then ended by an interrupt that is not modelled.
    fn ends_halt(&self, _: &State) -> bool {
        false
    }
}

pub(super) struct Bus<'a, W> {
    pub(super) state: &'a mut State,
    pub(super) wiring: W,
    pub(super) call: &'a mut Call,
}

impl<W: Wiring> Bus<'_, W> {
    /// Runs one instruction, and then all that are not watched, short of the address that ends
    /// the call.
    pub(super) fn run(&mut self, z80: &mut Z80, deadline: u64) -> Result<(), Stop> {
        let (end, _) = self.call.end;
        loop {
            z80.emulate(self);
            if z80.is_halted() {
                let fetches = self.pass_halt(z80.regs.get_iff1(), deadline);
                let refresh = z80.regs.get_r();
                z80.regs.set_r(refresh & 0x80 | refresh.wrapping_add(fetches as u8) & 0x7F);
                if self.wiring.ends_halt(self.state) {
                    wake(z80);
                }
            }
            if self.state.clock.now() >= deadline || self.state.events.count() >= EVENT_BATCH {
                return Err(Stop::Budget);
            }
            let next = z80.regs.get_pc();
            if self.wiring.is_watched(next) || next == end {
                return Ok(());
            }
        }
    }

    /// `HALT` repeats a fetch of four T-states until an interrupt. This passes all of them at
    /// once, or those before `deadline`, and says how many.
    fn pass_halt(&mut self, is_interruptible: bool, deadline: u64) -> u64 {
        let to_interrupt = self.wiring.time_halted(self.state, is_interruptible);
        let fetches = to_interrupt.min(deadline.saturating_sub(self.state.clock.now())).div_ceil(4);
        self.state.clock.pass(4 * fetches);
        fetches
    }
}

/// Goes on after a `HALT`, which the core itself only does for an interrupt.
fn wake(z80: &mut Z80) {
    let halted = std::mem::take(z80);
    z80.set_im(halted.get_im().into());
    z80.regs = halted.regs;
    z80.regs.inc_pc();
}

impl<W: Wiring> Z80Bus for Bus<'_, W> {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.state.ram[self.wiring.decoded(address)]
    }

    fn write_internal(&mut self, address: u16, byte: u8) {
        let address = self.wiring.decoded(address);
        let State { ram, program, .. } = self.state;
        if self.call.program_was_written {
            ram.set(address, byte);
        } else {
            self.call.program_was_written = program.poke(ram, address, byte);
        }
    }

    fn wait_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_no_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_loop(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_internal(&mut self, tstates: usize) {
        self.wiring.pass(self.state, tstates as u64);
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.wait_internal(4);
        let stick = self.state.keys.read_kempston(port, self.state.count.statements());
        stick.unwrap_or_else(|| self.wiring.read_port(self.state, port))
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.wait_internal(4);
        self.wiring.write_port(self.state, port, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn int_active(&self) -> bool {
        self.wiring.is_interrupting(self.state)
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn pc_callback(&mut self, _: u16) {}
}
