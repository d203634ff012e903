//! Reads a console that delivers records.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event};

#[derive(Default)]
pub(super) struct Reader(());

impl Reader {
    /// The events that have come, after waiting at most `patience` for any.
    pub(super) fn read(&mut self, patience: Duration) -> io::Result<Vec<Event>> {
        Ok(Vec::from_iter(event::poll(patience)?.then(event::read).transpose()?))
    }
}
