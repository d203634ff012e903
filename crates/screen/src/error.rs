//! What can go wrong outside the machine.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of the host: a file, a pipe or the terminal. A program's own faults are reports.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] Cause);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("cannot write {}: {source}", printable(&path.to_string_lossy()))]
    File { path: PathBuf, source: io::Error },
    #[error("{}: a screenshot's name must end in .png or .scr", printable(&.0.to_string_lossy()))]
    ScreenshotFormat(PathBuf),
    #[error(transparent)]
    Console(zxbasic_console::Error),
    #[error("a terminal cannot give a script's keys")]
    MadeForScript,
    #[error("<stdin>: a line is longer than 1 MB")]
    LongLine,
    #[error("cannot read standard input: {0}")]
    Input(io::Error),
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
    #[error("cannot use the terminal: {0}")]
    Terminal(io::Error),
    #[error("ended by signal {0}")]
    Signal(i32),
}

impl Error {
    /// Whether the reader of standard output has gone, which calls for no message.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(&self.0, Cause::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// The number of the signal that ended a session on the terminal, if one did.
    pub fn signal(&self) -> Option<i32> {
        match self.0 {
            Cause::Signal(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn file(path: &Path, source: io::Error) -> Self {
        Cause::File { path: path.to_owned(), source }.into()
    }

    pub(crate) fn output(source: io::Error) -> Self {
        Cause::Output(source).into()
    }

    pub(crate) fn terminal(source: io::Error) -> Self {
        Cause::Terminal(source).into()
    }
}

impl From<zxbasic_console::Error> for Error {
    fn from(error: zxbasic_console::Error) -> Self {
        Cause::Console(error).into()
    }
}

/// `text` with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|sign| if sign.is_control() { '?' } else { sign }).collect()
}
