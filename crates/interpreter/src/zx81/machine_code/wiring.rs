//! What a ZX81's Z80 is wired to. The picture is not made by the Z80, so nothing interrupts it.

use super::traps;
use crate::CLOCK_HZ;
use crate::state::State;
use crate::z80::Wiring;
use crate::zx81::timing::{FRAME, PROCESSOR_HZ, is_slow};
use crate::zx81::{keyboard, memory_map};

/// In SLOW mode each line of the picture ends a `HALT`.
const PICTURE_LINE: u64 = FRAME / 310;

pub(super) struct Hardware<'a> {
    pub(super) spare: &'a mut u64,
    pub(super) has_rom: bool,
}

impl Wiring for Hardware<'_> {
    #[inline(always)]
    fn is_watched(&self, address: u16) -> bool {
        traps::is_trapped(address, self.has_rom)
    }

    #[inline(always)]
    fn decoded(&self, address: u16) -> u16 {
        memory_map::decoded(address)
    }

    fn pass(&mut self, state: &mut State, tstates: u64) {
        *self.spare += tstates * CLOCK_HZ;
        state.clock.work(*self.spare / PROCESSOR_HZ);
        *self.spare %= PROCESSOR_HZ;
    }

    fn tstates_in(&self, state: &State, time: u64) -> u64 {
        state.clock.work_in(time) * PROCESSOR_HZ / CLOCK_HZ
    }

    fn read_port(&mut self, state: &mut State, port: u16) -> u8 {
        keyboard::read_port(state, port)
    }

    fn write_port(&mut self, _: &mut State, _: u16, _: u8) {}

    fn time_to_interrupt(&self, _: &State) -> u64 {
        u64::MAX
    }

    fn time_halted(&self, state: &State, _: bool) -> u64 {
        if is_slow(state) { PICTURE_LINE } else { FRAME }
    }

    fn ends_halt(&self, state: &State) -> bool {
        is_slow(state)
    }
}
