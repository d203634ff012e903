//! A Sinclair BASIC machine in use: its pace, its keys, the REPL, the tape deck and the sound.
//!
//! A [`Console`] never blocks, and knows nothing of files, terminals, threads or the wall clock.
//! Its host [steps](Console::step) it with the time and whatever has happened, and is told what to
//! show and play, and when to call again.
//!
//! ```
//! use std::time::Duration;
//! use zxbasic_console::{Console, Deck, Input, MemoryStorage, Next, Output, Setup, Speed};
//! use zxbasic_interpreter::{Dialect, Keyboard, Machine};
//!
//! let machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
//! let deck = Deck::new(Dialect::Spectrum, MemoryStorage::default());
//! let mut console = Console::for_script(machine, deck, &Setup::at(Speed::MAX));
//! let mut inputs = vec![Input::Line("PRINT 6*7".into())];
//! let (mut now, mut text) = (Duration::ZERO, String::new());
//! loop {
//!     let step = console.step(now, inputs.drain(..));
//!     for output in step.outputs {
//!         if let Output::Text(more) = output {
//!             text += &more;
//!         }
//!     }
//!     match step.next {
//!         Next::At(time) => now = time,
//!         _ => break,
//!     }
//! }
//! assert_eq!(text, "42\n");
//! ```

mod backups;
mod beeper;
mod cassette;
mod console;
mod debugger;
mod deck;
mod editor;
mod host;
mod key;
mod loading;
mod panes;
mod pixels;
mod repl;
mod script;
mod seat;
mod sound_chip;
mod speed;
mod storage;

pub use beeper::SAMPLE_RATE;
pub use cassette::{Block, Tape};
pub use console::Console;
pub use deck::Deck;
pub use host::{
    Error, Input, Journal, KeyHelp, Next, Outcome, Output, Scene, Setup, Sockets, Step,
};
pub use key::Key;
pub use loading::load;
pub use pixels::reading::screen_text;
pub use speed::Speed;
pub use storage::{MemoryStorage, Storage, Untouched};

/// The debugger, for a face that commands or shows it in its own way. It may change in any release.
#[doc(hidden)]
pub mod debug {
    pub use crate::debugger::wording::{cause, place, stack, value, variable};
    pub use crate::debugger::{
        Alarms, Breakpoint, Cause, Change, Debugger, LineCost, Motion, Probe, Profile, Reading,
        Travel,
    };
    pub use crate::panes::{Panes, Prompt, SourceLine};
}

/// What this project's own faces build on besides. It may change in any release.
#[doc(hidden)]
pub mod parts {
    pub use crate::backups::{Backup, back_up};
    pub use crate::beeper::Beeper;
    pub use crate::cassette::Cassette;
    pub use crate::editor::{Editor, Entry, Page};
    pub use crate::loading::{fits, lay_out};
    pub use crate::pixels::{bitmap, drawing, reading};
    pub use crate::script::{Script, keys};
    pub use crate::seat::{Pager, Parting, Seat};
    pub use crate::speed::FRAME;
}
