//! The one seam between the 48K and the hardware that a later machine adds to it.

use zxbasic_syntax::Keyword;

use super::model_128::{self, IN_128_BASIC, Model128};
use super::rom::Rom;
use super::sound_chip::SoundChip;
use super::sysvars::FLAGS;
use super::ts2068::{self, Timex};
use super::variant::{SPECTRUM_48K, Variant};
use super::{Spectrum, differences};
use crate::Picture;
use crate::ram::Ram;
use crate::request::{Performed, Request};
use crate::state::State;

#[derive(Clone, Default)]
pub(super) enum Extras {
    #[default]
    None,
    Model128(Box<Model128>),
    Timex(Box<Timex>),
}

impl Extras {
    pub(super) fn variant(&self) -> &'static Variant {
        match self {
            Self::None => const { &SPECTRUM_48K },
            Self::Model128(_) => &model_128::VARIANT,
            Self::Timex(_) => &ts2068::VARIANT,
        }
    }

    /// What ERR SP points at, unless the program has a routine of its own for reports.
    pub(super) fn report_address(&self, ram: &Ram) -> u16 {
        match self {
            Self::Model128(_) if ram.has(FLAGS, IN_128_BASIC) => model_128::ONERR,
            _ => Rom::of(ram).report,
        }
    }

    /// What a port gives, where the 48K's would give `usual`.
    pub(super) fn read_port(
        &self,
        state: &mut State,
        chip: &SoundChip,
        port: u16,
        usual: u8,
    ) -> u8 {
        match self {
            Self::None => usual,
            Self::Model128(_) => Model128::read_port(chip, port).unwrap_or(usual),
            Self::Timex(timex) => timex.read_port(state, chip, port, usual),
        }
    }

    /// Returns whether the ULA hears of it too.
    pub(super) fn write_port(
        &mut self,
        state: &mut State,
        chip: &mut SoundChip,
        port: u16,
        value: u8,
    ) -> bool {
        match self {
            Self::None => differences::note_out(state, port),
            Self::Model128(model) => model.write_port(state, chip, port, value),
            Self::Timex(timex) => return timex.write_port(state, chip, port, value),
        }
        port.is_multiple_of(2)
    }

    /// Power-on or `NEW`, before memory is cleared.
    pub(super) fn reset_paging(&mut self, state: &mut State) {
        match self {
            Self::None => {}
            Self::Model128(model) => model.reset_paging(state),
            Self::Timex(timex) => timex.reset_paging(state),
        }
    }

    /// The same, after it is cleared.
    pub(super) fn set_system_variables(&self, ram: &mut Ram) {
        match self {
            Self::None => {}
            Self::Model128(model) => model.set_system_variables(ram),
            Self::Timex(timex) => timex.set_system_variables(ram),
        }
    }

    /// Pages in what BASIC needs, after something that may have paged it out.
    pub(super) fn resume_basic(&mut self, state: &mut State) {
        match self {
            Self::None => {}
            Self::Model128(model) => model.obey_bankm(state),
            Self::Timex(timex) => timex.page_home_in(state),
        }
    }

    /// Makes a copy of memory show the RAM that BASIC has, whatever is paged in.
    pub(super) fn show_home(&self, ram: &mut Ram) {
        if let Self::Model128(model) = self {
            model.show_first_bank(ram);
        }
    }

    pub(super) fn shows_usual_screen(&self, ram: &Ram) -> bool {
        match self {
            Self::None => true,
            Self::Model128(model) => model.shows_usual_screen(ram),
            Self::Timex(timex) => timex.shows_usual_screen(),
        }
    }

    /// Changes the picture, if another screen than the 48K's is on show.
    pub(super) fn show_screen(&self, ram: &Ram, picture: &mut Picture) {
        match self {
            Self::None => {}
            Self::Model128(model) => model.show_screen(ram, picture),
            Self::Timex(timex) => timex.show_screen(ram, picture),
        }
    }
}

impl Spectrum {
    /// Carries out a keyword that this machine has added or changed, if it is one.
    pub(super) fn own_keyword(
        &mut self,
        state: &mut State,
        keyword: Keyword,
        request: &Request,
        deadline: u64,
    ) -> Option<Performed> {
        match self.ula.extras {
            Extras::None => None,
            Extras::Model128(_) => self.keyword_128(state, keyword, request, deadline),
            Extras::Timex(_) => self.keyword_2068(state, keyword, request),
        }
    }

    /// Does something with the printer's buffer. The 128 has its system variables there, and a
    /// serial printer; the ZX Printer stands in for that, with a buffer that is swapped in.
    pub(super) fn with_printer<T>(
        &mut self,
        state: &mut State,
        print: impl FnOnce(&mut Self, &mut State) -> T,
    ) -> T {
        let swap = |spectrum: &mut Self, state: &mut State| {
            if let Extras::Model128(model) = &mut spectrum.ula.extras {
                model.swap_printer_buffer(&mut state.ram);
            }
        };
        swap(self, state);
        let printed = print(self, state);
        swap(self, state);
        printed
    }
}
