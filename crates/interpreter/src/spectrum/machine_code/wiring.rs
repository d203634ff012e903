//! What a Spectrum's Z80 is wired to.

use std::sync::LazyLock;

use crate::ram::RAM_START;
use crate::spectrum::keyboard;
use crate::spectrum::rom::Rom;
use crate::spectrum::ula::Ula;
use crate::state::State;
use crate::z80::Wiring;

/// For how long the interrupt line is held at the start of each frame.
const INTERRUPT_TSTATES: u64 = 32;

/// For each address, whether the model is to see the instruction there.
pub(super) struct Watched(Box<[bool; 0x1_0000]>);

impl Watched {
    /// Those of every ROM, since a routine may page in another.
    pub(super) fn landmarks() -> &'static Self {
        static TABLE: LazyLock<Watched> = LazyLock::new(|| Watched::landmarks_and(0..0));
        &TABLE
    }

    pub(super) fn landmarks_and_ram() -> &'static Self {
        static TABLE: LazyLock<Watched> =
            LazyLock::new(|| Watched::landmarks_and(RAM_START..=u16::MAX));
        &TABLE
    }

    pub(super) fn rom() -> &'static Self {
        static TABLE: LazyLock<Watched> = LazyLock::new(|| Watched::landmarks_and(0..RAM_START));
        &TABLE
    }

    fn landmarks_and(others: impl Iterator<Item = u16>) -> Self {
        let mut table = vec![false; 0x1_0000];
        let landmarks = (0..RAM_START).filter(|&address| Rom::any_has_landmark(address));
        landmarks.chain(others).for_each(|address| table[usize::from(address)] = true);
        Self(table.try_into().expect("one for each address"))
    }
}

pub(super) struct Hardware<'a> {
    pub(super) ula: &'a mut Ula,
    /// Whether the interrupt routine is reading the keyboard.
    pub(super) is_scanning: bool,
    /// The time of some earlier interrupt.
    pub(super) frame_start: u64,
    pub(super) watched: &'static Watched,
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
    #[inline(always)]
    fn is_watched(&self, address: u16) -> bool {
        self.watched.0[usize::from(address)]
    }

    fn read_port(&mut self, state: &mut State, port: u16) -> u8 {
        let usual = self.read_48k_port(state, port);
        self.ula.read_port(state, port, usual)
    }

    fn write_port(&mut self, state: &mut State, port: u16, value: u8) {
        self.ula.write_port(state, port, value);
    }

    fn time_to_interrupt(&self, state: &State) -> u64 {
        // After a `BEEP` that was cut short, frames are counted from a time that is still to come.
        let to_start = self.frame_start.wrapping_sub(state.clock.now()).wrapping_sub(1);
        self.time_halted(state, true).min(to_start.saturating_add(1))
    }

    fn time_halted(&self, state: &State, is_interruptible: bool) -> u64 {
        match self.time_in_frame(state) {
            _ if !is_interruptible => state.clock.rate.frame,
            ..INTERRUPT_TSTATES => 0,
            time => state.clock.rate.frame - time,
        }
    }
}
