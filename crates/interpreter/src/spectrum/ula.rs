//! What the ULA holds that is not in memory: the border's colour and the speaker's position.

use super::colours;
use crate::Event;
use crate::ram::Ram;
use crate::state::State;

const BORDER_BITS: u8 = 0x07;
const SPEAKER_BIT: u8 = 0x10;

#[derive(Clone, Default)]
pub(super) struct Ula {
    border: u8,
    speaker_is_high: bool,
}

impl Ula {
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

    /// `OUT`. Any even port is the ULA's.
    pub(super) fn write_port(&mut self, state: &mut State, port: u16, value: u8) {
        if !port.is_multiple_of(2) {
            return super::differences::note_out(state, port);
        }
        self.set_border(value);
        let high = value & SPEAKER_BIT != 0;
        if std::mem::replace(&mut self.speaker_is_high, high) != high {
            state.events.push(Event::Speaker { at: state.clock.now(), high });
        }
    }
}
