//! Reads a terminal that sends bytes, and tells of a new size by a signal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, poll};

use super::sequences::Sequences;

/// An escape that nothing follows for this long was the Esc key.
const ESCAPE_TIME: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct Reader(Sequences);

impl Reader {
    /// The events that have come, after waiting at most `patience` for any.
    pub(super) fn read(&mut self, patience: Duration) -> io::Result<Vec<Event>> {
        let mut buffer = [0; 1 << 14];
        let patience = if self.0.is_unfinished() { ESCAPE_TIME } else { patience };
        let count = read_within(patience, &mut buffer)?;
        if count == 0 && !io::stdin().is_terminal() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(self.0.take(&buffer[..count]))
    }
}

/// Reads what has come to standard input, past the buffer of `Stdin`. Gives 0 if time ran out.
pub(in crate::terminal) fn read_within(time: Duration, buffer: &mut [u8]) -> io::Result<usize> {
    let input = io::stdin();
    let mut wanted = [PollFd::new(&input, PollFlags::IN)];
    if rustix::io::retry_on_intr(|| poll(&mut wanted, time.try_into().ok().as_ref()))? == 0 {
        return Ok(0);
    }
    match rustix::io::retry_on_intr(|| rustix::io::read(&input, &mut *buffer))? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        count => Ok(count),
    }
}
