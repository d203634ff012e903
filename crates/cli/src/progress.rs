//! Saying how much of a long recording has been heard.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crate::output;

/// A log gets a line for this many minutes of sound. A terminal has one line, which counts each.
const MINUTES_IN_A_LINE: u64 = 10;

pub(crate) struct Progress<'a> {
    name: &'a str,
    minutes: u64,
    /// How much of the terminal's line is to be wiped at the end.
    width: usize,
}

impl<'a> Progress<'a> {
    pub(crate) fn of(name: &'a str) -> Self {
        Self { name, minutes: 0, width: 0 }
    }

    pub(crate) fn show(&mut self, heard: Duration, whole: Option<Duration>) {
        let minutes = heard.as_secs() / 60;
        if std::mem::replace(&mut self.minutes, minutes) == minutes {
            return;
        }
        let of_whole = whole.map(|whole| format!(" of {}", whole.as_secs().div_ceil(60)));
        let count = format!("heard {minutes}{} minutes", of_whole.unwrap_or_default());
        if io::stderr().is_terminal() {
            self.width = count.len();
            let _ = write!(io::stderr(), "{count}\r");
        } else if minutes.is_multiple_of(MINUTES_IN_A_LINE) {
            output::tell(format_args!("note: {}: {count}", self.name));
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if let width @ 1.. = self.width {
            let _ = write!(io::stderr(), "{:width$}\r", "");
        }
    }
}
