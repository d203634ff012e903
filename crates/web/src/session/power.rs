//! Switching a machine on.

use zxbasic_console::{Console, Deck, Journal, Setup, Speed};
use zxbasic_document::{Document, Error};
use zxbasic_interpreter::{Dialect, Keyboard, Machine};

use crate::browser;
use crate::folder::Folder;

/// The editor keeps the program, and the command line its own history.
struct NoJournal;

impl Journal for NoJournal {
    fn history(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn remember(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn keep_draft(&mut self, _: Option<&str>) -> Result<(), String> {
        Ok(())
    }

    fn has_abandoned_draft(&mut self) -> bool {
        false
    }

    fn take_up_draft(&mut self) -> Option<String> {
        None
    }
}

pub(super) fn console(
    document: Option<&Document>,
    folder: &Folder,
    speed: Speed,
) -> Result<Console, Error> {
    let dialect = document.map_or(Dialect::default(), Document::dialect);
    let (mut machine, mut deck) =
        (Machine::new(dialect, Keyboard::Live), Deck::new(dialect, folder.clone()));
    folder.roms().iter().find(|image| machine.fit_rom(image).is_ok());
    if let Some(document) = document {
        zxbasic_console::load(&mut machine, document)?;
        deck.insert(document);
    }
    machine.set_entropy(browser::entropy);
    let mut console = Console::for_person(machine, deck, NoJournal, &Setup::at(speed));
    console.stay();
    Ok(console)
}
