//! A terminal and a pair of pipes, as hosts for a [`Console`](zxbasic_console::Console).
//!
//! [`on_terminal`] takes live keys and shows the screen as pixels or text. [`Pipes`] takes scripted
//! keys and writes the transcript. Both pass what the machine does to the same [`Recorders`].
//!
//! [`Terminal`] and [`Headless`] do the same a call at a time, for a program that keeps its own
//! machine and has its own REPL.

mod blocking;
mod error;
mod headless;
mod recorders;
mod screenshot;
mod sound;
mod terminal;
mod view;

pub use blocking::{
    Block, Devices, Editor, Entry, Headless, Page, Parting, Settings, Speed, Tape, Terminal,
    screen_text,
};
pub use error::Error;
pub use headless::{Keys, Pipes};
pub use recorders::Recorders;
pub use screenshot::Screenshot;
pub use terminal::{Lease, drive_on_terminal, on_terminal};
pub use view::DisplayMode;
