//! Finds the faults of a Sinclair BASIC program without running it, repairs those that have one
//! certain cure, and renumbers lines.
//!
//! ```
//! use zxbasic_lint::{Rule, check, repair};
//! use zxbasic_syntax::{Dialect, text};
//!
//! let listing = text::read(b"10 PRINT 1\n20 RETURN\n", Dialect::Spectrum, None)?.into_listing();
//! assert_eq!(check(&listing)[0].rule, Rule::StrayReturn);
//!
//! let repaired = repair(&listing, &Rule::REPAIRS).listing;
//! assert_eq!(repaired.program.lines()[1].to_string(), "20 STOP");
//! # Ok::<(), text::ReadError>(())
//! ```

mod analysis;
mod finding;
mod hint;
#[doc(hidden)]
pub mod index;
mod machine;
mod other_machine;
mod patch;
mod renumber;
mod repair;
mod rule;
mod rules;
mod spelt_keywords;

pub use finding::Finding;
pub use hint::{Hint, hint_line, hints};
pub use other_machine::machine_hint;
pub use renumber::{RenumberError, Renumbered, renumber, renumber_part};
pub use repair::{Change, Repaired, repair};
pub use rule::{Rule, UnknownRule};
pub use spelt_keywords::val_hint;

/// What this project's debugger shares. It may change in any release.
#[doc(hidden)]
pub mod walk {
    pub use crate::analysis::walk::{expressions, targets, within};
}

use zxbasic_syntax::Listing;

/// Every fault and note in a program, in the order of its lines.
pub fn check(listing: &Listing) -> Vec<Finding> {
    rules::find(listing, Rule::ALL)
}
