//! What the Timex Sinclair 2068 changes: its keywords, its memory map, its ports and its screens.

mod keywords;
mod rom;
pub(crate) mod timing;

use zxbasic_number::Division;
use zxbasic_syntax::Dialect;

pub(super) use self::keywords::{divert, on_error};
pub(super) use self::rom::{EXTENSION_ROM, HOME_ROM};
use super::Spectrum;
use super::extras::Extras;
use super::language::QUIRKS;
use super::sound_chip::SoundChip;
use super::variant::{SPECTRUM_48K, Variant};
use crate::picture::ScreenMode;
use crate::quirks::Quirks;
use crate::ram::Ram;
use crate::report::Fault;
use crate::state::{Rate, State};
use crate::{Picture, WrongRom};

/// The bit of FLAGS that makes `{`, `}` and `©` print as themselves, and not as keywords.
pub(super) const PRINTS_SIGNS: u8 = 0x10;
/// The stack has the 512 bytes below this, and the routines that switch banks follow.
const STACK_END: u16 = 0x6200;
const SECOND_SCREEN: u16 = 0x6000;

// Ports, of which only the low byte is decoded.
const BANKS: u8 = 0xF4;
const CHIP_SELECT: u8 = 0xF5;
const CHIP_DATA: u8 = 0xF6;
const ULA: u8 = 0xFE;
const CONTROL: u8 = 0xFF;
/// The bit of the control port that chooses the extension ROM, and not the empty cartridge dock.
const EXTENSION: u8 = 0x80;

pub(super) static VARIANT: Variant = Variant {
    quirks: Quirks {
        dialect: Dialect::Ts2068,
        division: Division::Rounded,
        most_go_subs: Some(77),
        ..QUIRKS
    },
    rate: Rate { second: 3_528_000, frame: 58_688 },
    costs: || &timing::LANGUAGE,
    rom: rom::stand_in,
    channels: 0x6840,
    gap_after_channels: 1,
    stack: Some(STACK_END - 1),
    flags: SPECTRUM_48K.flags | PRINTS_SIGNS,
    clear_restores: true,
    leaves_stray_values: false,
    mends_cursor_codes: true,
    close_needs_open_stream: false,
    report_silences_chip: true,
    wording: |fault| (fault == Fault::INVALID_COLOUR).then_some(('K', "Invalid color")),
    ..SPECTRUM_48K
};

#[derive(Clone, Default)]
pub(super) struct Timex {
    /// The real ROMs, if they have been fitted.
    image: Option<rom::Image>,
    /// A bit for each 8K that is switched away from the home bank.
    banks: u8,
    control: u8,
}

impl Spectrum {
    pub(crate) fn ts2068() -> Self {
        Self::with(Extras::Timex(Box::default()))
    }
}

impl Timex {
    pub(super) fn fit_rom(&mut self, image: &[u8]) -> Result<(), WrongRom> {
        self.image = Some(rom::Image::checked(image)?);
        Ok(())
    }

    pub(super) fn lacks_rom(&self) -> bool {
        self.image.is_none()
    }

    pub(super) fn read_port(
        &self,
        state: &mut State,
        chip: &SoundChip,
        port: u16,
        usual: u8,
    ) -> u8 {
        let [low, sticks] = port.to_le_bytes();
        match low {
            BANKS => self.banks,
            CHIP_DATA => chip.read().unwrap_or_else(|| !keywords::stick(state, sticks)),
            CONTROL => self.control,
            _ if low.is_multiple_of(2) => usual & 0x1F,
            _ => usual,
        }
    }

    /// Returns whether it is the ULA's.
    pub(super) fn write_port(
        &mut self,
        state: &mut State,
        chip: &mut SoundChip,
        port: u16,
        value: u8,
    ) -> bool {
        match port as u8 {
            CHIP_SELECT => chip.select(value),
            CHIP_DATA => chip.write(state, value),
            BANKS => self.switch(state, value, self.control),
            CONTROL => self.switch(state, self.banks, value),
            _ => {}
        }
        port as u8 == ULA
    }

    fn switch(&mut self, state: &mut State, banks: u8, control: u8) {
        let had_extension = self.has_extension();
        (self.banks, self.control) = (banks, control);
        if self.has_extension() != had_extension {
            self.copy_rom(&mut state.ram);
        }
        if banks > 1 {
            state.note_difference(
                "the TS2068 switches only its extension ROM in, and no other bank",
            );
        }
    }

    fn has_extension(&self) -> bool {
        self.banks & 1 != 0 && self.control & EXTENSION != 0
    }

    fn copy_rom(&self, ram: &mut Ram) {
        if let Some(image) = &self.image {
            ram.set_rom(if self.has_extension() { image.extension() } else { image.home() });
        }
    }

    pub(super) fn reset_paging(&mut self, state: &mut State) {
        (self.banks, self.control) = (0, 0);
        self.copy_rom(&mut state.ram);
    }

    pub(super) fn page_home_in(&mut self, state: &mut State) {
        self.switch(state, 0, self.control);
    }

    pub(super) fn set_system_variables(&self, ram: &mut Ram) {
        const SYSCON: u16 = 23740;
        const MSTBOT: u16 = 23744;
        const BANK_STACK: u16 = 0x65CE;
        if let Some(image) = &self.image {
            ram.write(STACK_END, image.bank_routines());
        }
        ram.write_each([(SYSCON, 0x5EEA), (MSTBOT, STACK_END), (BANK_STACK, BANK_STACK)]);
    }

    pub(super) fn show_screen(&self, ram: &Ram, picture: &mut Picture) {
        let second_file = || Box::new(ram.array(SECOND_SCREEN));
        match self.control & 7 {
            0 => {}
            1 => picture.bytes = ram.array(SECOND_SCREEN),
            2 | 3 => picture.mode = ScreenMode::LineColours(second_file()),
            _ => picture.widen(second_file(), self.control >> 3 & 7),
        }
    }

    pub(super) fn shows_usual_screen(&self) -> bool {
        self.control & 7 == 0
    }
}
