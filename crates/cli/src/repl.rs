//! The REPL's language side: what a typed line means, on a terminal and over a pipe.

mod extra;
mod help;
mod history;
mod live;
mod pipe;
mod variables;
mod workspace;

pub(crate) use live::{on_terminal, play};
pub(crate) use pipe::over_pipe;
