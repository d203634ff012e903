//! The registers of the AY-3-8912, which the 128 and the TS2068 have. The host makes the sound.

use crate::Event;
use crate::state::State;

pub(super) const NOISE: u8 = 6;
pub(super) const MIXER: u8 = 7;
pub(super) const VOLUME: u8 = 8;
pub(super) const ENVELOPE_PERIOD: u8 = 11;
pub(super) const ENVELOPE_SHAPE: u8 = 13;
/// This register and the next are sockets, and make no sound.
pub(super) const SOCKET: u8 = 14;
/// The mixer's value for no tone and no noise.
pub(super) const ALL_OFF: u8 = 0xFF;

#[derive(Clone)]
pub(super) struct SoundChip {
    selected: u8,
    registers: [u8; SOCKET as usize],
}

impl Default for SoundChip {
    fn default() -> Self {
        let mut registers = [0; SOCKET as usize];
        registers[usize::from(MIXER)] = ALL_OFF;
        Self { selected: 0, registers }
    }
}

impl SoundChip {
    pub(super) fn select(&mut self, register: u8) {
        self.selected = register % 16;
    }

    /// The register that is selected, unless it is a socket.
    pub(super) fn read(&self) -> Option<u8> {
        self.registers.get(usize::from(self.selected)).copied()
    }

    pub(super) fn write(&mut self, state: &mut State, value: u8) {
        if let Some(stored) = self.registers.get_mut(usize::from(self.selected)) {
            *stored = value;
            let (at, register) = (state.clock.now(), self.selected);
            state.events.push(Event::SoundChip { at, register, value });
        }
    }

    pub(super) fn set(&mut self, state: &mut State, register: u8, value: u8) {
        self.select(register);
        self.write(state, value);
    }

    /// A period takes two registers, the low byte first.
    pub(super) fn set_period(&mut self, state: &mut State, register: u8, period: u16) {
        let [low, high] = period.to_le_bytes();
        self.set(state, register, low);
        self.set(state, register + 1, high);
    }
}
