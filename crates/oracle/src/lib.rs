//! The real ROMs on a Z80 core: where the tests get their expected results.
//!
//! Nothing here uses zxbasic's tokeniser, numbers or interpreter, so the two cannot share a mistake.
//!
//! ```
//! use zxbasic_oracle::{Script, Spectrum};
//!
//! let run = Spectrum::with_listing("10 PRINT 1/3")?.run(0, &Script::default());
//! assert_eq!(run.outcome.report.as_deref(), Some("0 OK, 10:1"));
//! assert_eq!(run.outcome.text()[0], "0.33333333");
//! # Ok::<(), zxbasic_oracle::Error>(())
//! ```

mod board;
mod calculator;
mod command;
mod keyboard;
mod model;
mod outcome;
mod profile;
mod script;
mod spectrum;
mod spectrum_128;
mod system;
mod timed;
mod traps;
pub mod ts2068;
mod typist;
pub mod zx81;

pub use calculator::{Bytes, Calculator, Operation, Printed};
pub use command::{compare, run_zxbasic};
pub use model::{Model, SoundLog};
pub use outcome::{Ending, Outcome};
pub use profile::Profile;
pub use script::Script;
pub use spectrum::{CLOCK_HZ, Run, Spectrum};
pub use timed::{TimedLoop, timed_loops};
pub use typist::tokenise;

/// Why a program could not be put into a machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text has a character or an escape that the machine lacks.
    #[error("cannot type {0:?}")]
    Untypeable(String),
    /// The ROM's editor did not store the line.
    #[error("the ROM refuses the line {0:?}")]
    Refused(String),
    /// No block is a program's header, or `LOAD ""` failed.
    #[error("the ROM loads no program from the tape")]
    NoProgram,
}
