//! The seam between the language, which all models share, and one model's hardware.

use dyn_clone::DynClone;
use zxbasic_syntax::Line;

use crate::costs::Costs;
use crate::position::Location;
use crate::program_area::Contents;
use crate::quirks::Quirks;
use crate::report::Fault;
use crate::request::{Interruption, Performed, Request};
use crate::state::State;
use crate::{NoRoom, Picture, Report, Stop, WrongRom};

/// A kind of machine: its screen, keyboard, tape, memory map and reports.
pub(crate) trait Model: DynClone + Send {
    fn quirks(&self) -> &'static Quirks;

    fn costs(&self) -> &'static Costs;

    /// What lies below RAM, from address 0.
    fn rom(&self) -> Vec<u8>;

    /// Takes the image of a ROM that may not be shipped, in place of what stands in for it.
    fn fit_rom(&mut self, _: &mut State, _image: &[u8]) -> Result<(), WrongRom> {
        Err(WrongRom::NotNeeded)
    }

    /// Sets memory as it is after power-on.
    fn power_on(&mut self, state: &mut State);

    /// Replaces the program and the variables.
    fn load(&mut self, state: &mut State, contents: Contents) -> Result<(), NoRoom>;

    /// Takes what a program needs from a memory image.
    fn restore(&mut self, state: &mut State, image: &[u8]);

    /// The command that a person would type to start the program at `line` on a clear screen.
    fn start_command(&mut self, line: u16) -> Line;

    /// Makes ready to run the direct command.
    fn begin_command(&mut self, state: &mut State);

    /// Carries out `request`. After a [`Stop`] it is called again with the same request, and goes
    /// on from where it was. It does not idle past `deadline`.
    fn perform(&mut self, state: &mut State, request: &Request, deadline: u64) -> Performed;

    fn peek(&mut self, state: &mut State, address: u16) -> Result<u8, Stop>;

    fn poke(&mut self, state: &mut State, address: u16, byte: u8);

    /// Whether the request under way is only putting text on the screen.
    fn is_printing(&self) -> bool {
        false
    }

    /// Whether the request under way is only waiting for a key or for time to pass.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Begins or goes on with the program's own interrupt routine, once the clock has reached
    /// `Run::interrupt_due`. Gives where the program is to go, if the routine has said.
    fn run_interrupt_routine(
        &mut self,
        _: &mut State,
        _deadline: u64,
    ) -> Result<Option<Location>, Interruption> {
        Ok(None)
    }

    /// Begins the routine to which the program has diverted reports, if there is one, and says so.
    fn begin_error_routine(&mut self, _: &mut State, _: Fault) -> bool {
        false
    }

    /// Goes on with that routine, until it sends BASIC somewhere or gives a report after all.
    fn run_error_routine(
        &mut self,
        _: &mut State,
        _deadline: u64,
    ) -> Result<Location, Interruption> {
        Err(Fault::OK.into())
    }

    /// The report that BREAK gives in the middle of a request, if one is under way.
    fn interrupt(&mut self, state: &mut State) -> Option<Fault>;

    /// Where the program goes on in place of a report, if it has asked for that.
    fn divert(&mut self, _: &mut State, _: Fault) -> Option<Location> {
        None
    }

    /// Ends the run with a report on the screen.
    fn report(&mut self, state: &mut State, fault: Fault) -> Report;

    /// The key that types one of the model's own codes.
    fn key_for(&self, code: u8) -> Option<u8> {
        Some(code)
    }

    /// A person has pressed `key`.
    fn note_press(&mut self, state: &mut State, key: u8);

    /// The host's answer to [`Stop::BlockWanted`] or [`Stop::Save`].
    fn answer_tape(&mut self, answer: TapeAnswer);

    fn picture(&self, state: &State) -> Picture;

    /// All of RAM, with everything where the real machine would have it.
    fn memory(&self, state: &State) -> Vec<u8>;

    fn variables_start(&self, state: &State) -> u16 {
        state.program.end
    }

    /// The shapes of the user-defined graphics, if the model has any.
    fn graphics(&self, _: &State) -> Vec<u8> {
        Vec::new()
    }

    fn clear_lower_screen(&mut self, state: &mut State);

    /// Shows as much of the program as fits, around `current_line`.
    fn show_listing(&mut self, state: &mut State, current_line: u16);
}

dyn_clone::clone_trait_object!(Model);

#[derive(Clone)]
pub(crate) enum TapeAnswer {
    Block { bytes: Vec<u8>, any_name: bool },
    Written,
    Failed,
}
