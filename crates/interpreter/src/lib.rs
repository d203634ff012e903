//! A Sinclair BASIC machine that gives the ROM's answers.
//!
//! A [`Machine`] never blocks, and knows nothing of files, terminals or wall time. Its host runs
//! it for a budget, and it comes back saying why it stopped.
//!
//! ```
//! use zxbasic_interpreter::{Dialect, Ending, Keyboard, Machine, Stop, Value};
//! use zxbasic_syntax::text;
//!
//! let source = text::read(b"10 INPUT n: LET half=n/2", Dialect::Spectrum, None)?;
//! let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
//! machine.load(source.listing())?;
//! machine.start(0);
//!
//! let mut keys = b"7\r".iter();
//! let ending = loop {
//!     match machine.run(1_000_000) {
//!         Stop::KeyWanted => match keys.next() {
//!             Some(&key) => machine.script_key(key),
//!             None => machine.end_script(),
//!         },
//!         Stop::Ended(ending) => break ending,
//!         _ => drop(machine.take_events()),
//!     }
//! };
//!
//! let Ending::Report(report) = ending else { panic!("{ending:?}") };
//! assert_eq!(report.to_string(), "0 OK, 10:2");
//! let (name, Value::Number(half)) = &machine.variables()[1] else { panic!() };
//! assert_eq!(format!("{name} is {half}"), "half is 3.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
mod compile;
mod costs;
#[doc(hidden)]
pub mod debug;
mod diary;
mod edit_line;
mod execute;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting;
mod host;
mod keys;
mod machine;
mod model;
mod picture;
mod position;
mod program_area;
mod quirks;
mod ram;
mod report;
mod request;
mod spectrum;
mod state;
mod table;
mod tally;
mod variables;
mod z80;
mod zx81;

pub use host::{
    BlockWanted, CLOCK_HZ, Ending, Event, Keyboard, NoRoom, Saved, Stop, Wait, WrongRom,
};
pub use machine::Machine;
pub use picture::{Picture, SCREEN_BYTES, ScreenMode, TopRow};
pub use report::Report;
pub use variables::Value;
pub use zxbasic_syntax::Dialect;
