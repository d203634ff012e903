//! What a Spectrum's Z80 is wired to.

use crate::spectrum::keyboard;
use crate::spectrum::ula::Ula;
use crate::state::State;
use crate::z80::Wiring;

/// For how long the interrupt line is held at the start of each frame.
const INTERRUPT_TSTATES: u64 = 32;

pub(super) struct Hardware<'a> {
    pub(super) ula: &'a mut Ula,
    /// Whether the interrupt routine is reading the keyboard.
    pub(super) is_scanning: bool,
    /// The time of some earlier interrupt.
    pub(super) frame_start: u64,
    pub(super) last_watched: u16,
}

impl Hardware<'_> {
    fn read_48k_port(&self, state: &mut State, port: u16) -> u8 {
        // LAST K is set when a key goes down, so the interrupt routine need not see it again.
        if self.is_scanning {
            return keyboard::read_port(&[], port);
        }
        state.keys.note_seen();
        keyboard::read_port(state.keys_down(), port)
    }

    fn time_in_frame(&self, state: &State) -> u64 {
        state.clock.now().wrapping_sub(self.frame_start) % state.clock.rate.frame
    }
}

impl Wiring for Hardware<'_> {
    fn is_watched(&self, address: u16) -> bool {
        address <= self.last_watched
    }

    fn read_port(&mut self, state: &mut State, port: u16) -> u8 {
        let usual = self.read_48k_port(state, port);
        self.ula.read_port(state, port, usual)
    }

    fn write_port(&mut self, state: &mut State, port: u16, value: u8) {
        self.ula.write_port(state, port, value);
    }

    fn is_interrupting(&self, state: &State) -> bool {
        self.time_in_frame(state) < INTERRUPT_TSTATES
    }

    fn time_halted(&self, state: &State, is_interruptible: bool) -> u64 {
        match is_interruptible {
            true if self.is_interrupting(state) => 0,
            true => state.clock.rate.frame - self.time_in_frame(state),
            false => state.clock.rate.frame,
        }
    }
}
