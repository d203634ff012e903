//! The console's parts as calls that return when they are done, for a caller that owns the machine.
//!
//! These types are this crate's promise, so they wrap the console's and do not re-export them: the
//! console's parts stay free to change, and `cargo semver-checks` cannot see into another crate.

mod devices;
mod headless;
mod prompt;
mod speed;
mod tape;
mod terminal;

use zxbasic_interpreter::Picture;

pub use devices::Devices;
pub use headless::Headless;
pub use prompt::{Editor, Entry, Page, Parting};
pub use speed::Speed;
pub use tape::{Block, Tape};
pub use terminal::{Settings, Terminal};

/// The 24 rows of the screen, without trailing spaces. Inverse video reads as plain, block graphics
/// as Unicode quadrants, and a cell that is none of the ROM's characters as `▒`.
pub fn screen_text(picture: &Picture) -> Vec<String> {
    zxbasic_console::screen_text(picture)
}
