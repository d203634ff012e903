//! What the Spectrum 128 adds: paging, a sound chip, `PLAY`, a RAM disc and `SPECTRUM`.

mod paging;
mod play;
mod ram_disc;
mod reports;
pub(crate) mod timing;

use zxbasic_syntax::{Dialect, Keyword};

use self::paging::{BASIC_ROM, LOCKED, Paging};
pub(super) use self::play::{Player, silence};
use self::ram_disc::RamDisc;
use super::Spectrum;
use super::extras::Extras;
use super::language::QUIRKS;
use super::rom::{self, Landmark, Rom};
use super::sound_chip::SoundChip;
use super::sysvars::{FLAGS, NO_LEADING_SPACE, PRINTER_BUFFER};
use super::variant::{SPECTRUM_48K, Variant};
use crate::Picture;
use crate::quirks::Quirks;
use crate::ram::Ram;
use crate::report::Fault;
use crate::request::{Outcome, Performed, Request};
use crate::state::{Rate, State};

/// The system variable that holds what was last written to the paging port.
const BANKM: u16 = 23388;
/// The routine in RAM that pages the editor in to give a report.
pub(super) const ONERR: u16 = 23325;
/// The bit of FLAGS that `SPECTRUM` clears.
pub(super) const IN_128_BASIC: u8 = 0x10;

pub(super) static VARIANT: Variant = Variant {
    quirks: Quirks { dialect: Dialect::Spectrum128, ..QUIRKS },
    rate: Rate { second: 3_546_900, frame: 70_908 },
    costs: || &timing::LANGUAGE,
    rom: || zxbasic_rom::BASIC_ROM_128.to_vec(),
    first_variable: BANKM,
    // Its editor ends with a space, so that the first keyword to be printed has none before it.
    flags: SPECTRUM_48K.flags | IN_128_BASIC | NO_LEADING_SPACE,
    wording: reports::wording,
    ..SPECTRUM_48K
};

/// Machine code can page it in, as the other ROM does on its way back to BASIC.
pub(super) const EDITOR_ROM: Rom = Rom {
    landmark: |address| match address {
        0x0000 => Some(Landmark::Reset),
        0x019D => Some(Landmark::New),
        0x0321 => Some(Landmark::Report),
        0x17D6 => Some(Landmark::BeginCommand),
        _ => None,
    },
    ..rom::SPECTRUM
};

#[derive(Clone)]
pub(super) struct Model128 {
    paging: Paging,
    disc: RamDisc,
    /// The printer's buffer or, while that is in memory, the system variables that it displaces.
    swapped_out: [u8; 256],
}

impl Model128 {
    pub(super) fn read_port(chip: &SoundChip, port: u16) -> Option<u8> {
        (port & 0xC002 == 0xC000).then(|| chip.read().unwrap_or(0xFF))
    }

    /// Only three lines of the address are decoded: the ports are known as 32765, 49149 and 65533.
    pub(super) fn write_port(
        &mut self,
        state: &mut State,
        chip: &mut SoundChip,
        port: u16,
        value: u8,
    ) {
        match port & 0xC002 {
            0x0000 | 0x4000 => self.paging.select(state, value),
            0x8000 => chip.write(state, value),
            0xC000 => chip.select(value),
            _ => {}
        }
    }

    pub(super) fn reset_paging(&mut self, state: &mut State) {
        self.paging.reset(state);
    }

    /// The routines that swap the ROMs come first.
    pub(super) fn set_system_variables(&self, ram: &mut Ram) {
        const RAMRST: u16 = 23389;
        const BAUD: u16 = 23391;
        const WIDTH: u16 = 23396;
        const OLDSP: u16 = 23425;
        const SFNEXT: u16 = 23427;
        const SYNRET: u16 = 23435;
        ram.write(PRINTER_BUFFER, &zxbasic_rom::EDITOR_ROM_128[0x006B..][..0x58]);
        ram.set(BANKM, BASIC_ROM);
        let words = [(RAMRST, 0xCF), (BAUD, 11), (WIDTH, 80), (OLDSP, 0x5BFF), (SFNEXT, 0xEBEC)];
        ram.write_each(words.into_iter().chain([(SYNRET, 0x0321)]));
        self.disc.show_space(ram);
    }

    /// The ROMs swap many times in each statement, and write BANKM to the port each time. So
    /// `POKE 23388,17` pages a bank in, and `OUT 32765,17` alone is undone at once.
    pub(super) fn obey_bankm(&mut self, state: &mut State) {
        if state.ram.has(FLAGS, IN_128_BASIC) {
            state.ram.switch(BANKM, BASIC_ROM, true);
            self.paging.select(state, state.ram[BANKM]);
        }
        self.paging.page_basic_rom_in(state);
    }

    pub(super) fn show_first_bank(&self, ram: &mut Ram) {
        self.paging.show_first_bank(ram);
    }

    pub(super) fn show_screen(&self, ram: &Ram, picture: &mut Picture) {
        if let Some(screen) = self.paging.second_screen(ram) {
            picture.bytes = *screen;
        }
    }

    pub(super) fn shows_usual_screen(&self, ram: &Ram) -> bool {
        self.paging.second_screen(ram).is_none()
    }

    pub(super) fn swap_printer_buffer(&mut self, ram: &mut Ram) {
        let displaced = ram.array(PRINTER_BUFFER);
        ram.write(PRINTER_BUFFER, &std::mem::replace(&mut self.swapped_out, displaced));
    }
}

impl Spectrum {
    pub(crate) fn model_128() -> Self {
        let model =
            Model128 { paging: Paging::new(), disc: RamDisc::default(), swapped_out: [0; 256] };
        Self::with(Extras::Model128(model.into()))
    }

    /// Its hardware, unless `SPECTRUM` has made a 48K of it.
    pub(super) fn in_128_basic(&mut self, state: &State) -> Result<&mut Model128, Fault> {
        match &mut self.ula.extras {
            Extras::Model128(model) if state.ram.has(FLAGS, IN_128_BASIC) => Ok(model),
            _ => Err(Fault::NONSENSE),
        }
    }

    pub(super) fn keyword_128(
        &mut self,
        state: &mut State,
        keyword: Keyword,
        request: &Request,
        deadline: u64,
    ) -> Option<Performed> {
        let model = self.in_128_basic(state).ok()?;
        let done = match keyword {
            Keyword::Play => return Some(self.begin_play(state, request, deadline)),
            Keyword::Cat => {
                let names = model.disc.catalogue();
                return Some(self.print_catalogue(state, &names, deadline));
            }
            Keyword::Erase => model.disc.erase(request.string(state, 0)),
            Keyword::Format => set_baud_rate(state, request),
            Keyword::Move => Ok(()),
            Keyword::Spectrum => {
                state.ram.switch(FLAGS, IN_128_BASIC, false);
                state.ram.set(BANKM, BASIC_ROM | LOCKED);
                model.paging.select(state, BASIC_ROM | LOCKED);
                return Some(Err(Fault::OK.into()));
            }
            _ => return None,
        };
        model.disc.show_space(&mut state.ram);
        Some(done.map(|()| Outcome::Done).map_err(Into::into))
    }
}

/// `FORMAT "p";n`. The printer that stands in for a serial one has no rate to set.
fn set_baud_rate(state: &State, request: &Request) -> Result<(), Fault> {
    match request.string(state, 0) {
        [b'p' | b'P'] if request.number(state, 1).to_u16()? == 0 => Err(reports::INVALID_BAUD_RATE),
        [b'p' | b'P'] => Ok(()),
        [_] => Err(Fault::NONSENSE),
        _ => Err(reports::INVALID_DEVICE),
    }
}
