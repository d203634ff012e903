//! What is plugged into a machine: the tape, the printer and the recorders.

use std::path::Path;

use zxbasic_console::parts::Cassette;
use zxbasic_interpreter::Machine;

use super::tape::{Adapted, Tape};
use crate::error::Error;
use crate::recorders::Recorders;

/// The tape, the printer and the recorders of one machine, however many runs it has.
pub struct Devices {
    pub(super) cassette: Cassette,
    pub(super) recorders: Recorders,
}

impl Devices {
    /// A tape and nothing else.
    pub fn new(tape: impl Tape + 'static) -> Self {
        Self { cassette: Cassette::new(Adapted(tape)), recorders: Recorders::default() }
    }

    /// Records the screen as an animated GIF.
    pub fn record_gif(&mut self, path: &Path) -> Result<(), Error> {
        self.recorders.record_gif(path)
    }

    /// Records the speaker as a WAV file.
    pub fn record_audio(&mut self, path: &Path) -> Result<(), Error> {
        self.recorders.record_audio(path)
    }

    /// Attaches a printer. Its paper is a picture if `path` ends in `.png`, else text.
    pub fn print_to(&mut self, path: &Path) -> Result<(), Error> {
        self.recorders.print_to(path)
    }

    /// Completes every file, even if another fails. Call it however the last run ended.
    pub fn finish(self, machine: &Machine) -> Result<(), Error> {
        self.recorders.finish(machine)
    }

    /// How many times `SAVE` has written the program.
    pub fn programs_saved(&self) -> u64 {
        self.cassette.programs_saved()
    }
}
