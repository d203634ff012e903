//! Runs a Sinclair BASIC machine for a person or a script.
//!
//! [`Terminal`] takes live keys and shows the screen as pixels or text, at the machine's own pace;
//! its [`Editor`] serves a REPL. [`Headless`] takes scripted keys and turns the screen into a
//! transcript. Both derive all that they show from the machine's
//! [`Picture`](zxbasic_interpreter::Picture), and use the same [`Devices`]: the tape, the printer
//! and the recorders.

mod bitmap;
mod characters;
mod devices;
mod drawing;
mod editor;
mod error;
mod headless;
mod key;
mod screenshot;
mod sound;
mod speed;
mod terminal;
mod view;

pub use characters::screen_text;
pub use devices::{Block, Devices, Tape};
pub use editor::{Editor, Entry, Page};
pub use error::Error;
pub use headless::{Headless, Keys};
pub use screenshot::Screenshot;
pub use speed::Speed;
pub use terminal::{Parting, Settings, Terminal};
pub use view::DisplayMode;
