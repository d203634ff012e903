//! What the Z80 is wired to.

use rustzx_z80::{Z80, Z80Bus};

use super::Call;
use crate::Stop;
use crate::ram::RAM_START;
use crate::spectrum::keyboard;
use crate::spectrum::timing::FRAME;
use crate::spectrum::ula::Ula;
use crate::state::State;

/// A routine that plays a tune moves the speaker thousands of times a second.
const EVENT_BATCH: usize = 4096;
/// For how long the interrupt line is held at the start of each frame.
const INTERRUPT_TSTATES: u64 = 32;

pub(super) struct Bus<'a> {
    pub(super) state: &'a mut State,
    pub(super) ula: &'a mut Ula,
    pub(super) call: &'a mut Call,
    /// The time of some earlier interrupt.
    pub(super) frame_start: u64,
}

impl Bus<'_> {
    /// Runs one instruction, and then all that need no watching: those in RAM, short of the
    /// address that ends the call.
    pub(super) fn run(&mut self, z80: &mut Z80, deadline: u64) -> Result<(), Stop> {
        let (end, _) = self.call.end;
        loop {
            z80.emulate(self);
            if z80.is_halted() {
                let fetches = self.pass_halt(z80.regs.get_iff1(), deadline);
                let refresh = z80.regs.get_r();
                z80.regs.set_r(refresh & 0x80 | refresh.wrapping_add(fetches as u8) & 0x7F);
            }
            if self.state.clock.now() >= deadline || self.state.events.count() >= EVENT_BATCH {
                return Err(Stop::Budget);
            }
            let next = z80.regs.get_pc();
            if next < RAM_START || next == end {
                return Ok(());
            }
        }
    }

    /// `HALT` repeats a fetch of four T-states until an interrupt. This passes all of them at
    /// once, or those before `deadline`, and says how many.
    fn pass_halt(&mut self, is_interruptible: bool, deadline: u64) -> u64 {
        let into_frame = self.state.clock.now().wrapping_sub(self.frame_start) % FRAME;
        let to_interrupt = match is_interruptible {
            true if self.int_active() => 0,
            true => FRAME - into_frame,
            false => FRAME,
        };
        let fetches = to_interrupt.min(deadline.saturating_sub(self.state.clock.now())).div_ceil(4);
        self.state.clock.pass(4 * fetches);
        fetches
    }
}

impl Z80Bus for Bus<'_> {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.state.ram[address]
    }

    fn write_internal(&mut self, address: u16, byte: u8) {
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
        self.state.clock.pass(tstates as u64);
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.wait_internal(4);
        // LAST K is set when a key goes down, so the interrupt routine need not see it again.
        if self.call.is_scanning {
            return keyboard::read_port(&[], port);
        }
        self.state.keys.note_seen();
        keyboard::read_port(self.state.keys_down(), port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.wait_internal(4);
        self.ula.write_port(self.state, port, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn int_active(&self) -> bool {
        self.state.clock.now().wrapping_sub(self.frame_start) % FRAME < INTERRUPT_TSTATES
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn pc_callback(&mut self, _: u16) {}
}
