//! What the hardware holds that is not in memory: the border's colour, the speaker's position, and
//! whatever a later machine has behind its ports.

use super::colours;
use super::extras::Extras;
use super::sound_chip::SoundChip;
use crate::Event;
use crate::ram::Ram;
use crate::state::State;

const BORDER_BITS: u8 = 0x07;
const SPEAKER_BIT: u8 = 0x10;

#[derive(Clone, Default)]
pub(super) struct Ula {
    border: u8,
    speaker_is_high: bool,
    pub(super) chip: SoundChip,
    pub(super) extras: Extras,
}

impl Ula {
    pub(super) fn with(extras: Extras) -> Self {
        Self { extras, ..Self::default() }
    }

    pub(super) fn border(&self) -> u8 {
        self.border
    }

    pub(super) fn set_border(&mut self, colour: u8) {
        self.border = colour & BORDER_BITS;
    }

    /// The beeper and the tape share a port with the border, and set it from BORDCR.
    pub(super) fn restore_border(&mut self, ram: &Ram) {
        self.set_border(colours::border(ram));
    }

    /// `IN`, where a 48K would give `usual`.
    pub(super) fn read_port(&self, state: &mut State, port: u16, usual: u8) -> u8 {
        self.extras.read_port(state, &self.chip, port, usual)
    }

    /// `OUT`.
    pub(super) fn write_port(&mut self, state: &mut State, port: u16, value: u8) {
        if !self.extras.write_port(state, &mut self.chip, port, value) {
            return;
        }
        self.set_border(value);
        let high = value & SPEAKER_BIT != 0;
        if std::mem::replace(&mut self.speaker_is_high, high) != high {
            state.events.push(Event::Speaker { at: state.clock.now(), high });
        }
    }
}
