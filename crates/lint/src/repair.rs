//! Mending the faults that have one certain cure.

use std::fmt;

use zxbasic_syntax::{Listing, text::Edit};

use crate::{
    Finding, Rule,
    patch::{self, Patch},
    rules,
};

/// A program after its repairs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repaired {
    /// The program as it is now.
    pub listing: Listing,
    /// What was done, in the order of the lines.
    pub changes: Vec<Change>,
    /// The same repairs, for the text that the program was read from.
    pub edits: Vec<Edit>,
    /// The faults of the chosen rules whose cure is not certain.
    pub left: Vec<Finding>,
}

/// One fault mended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The repair.
    pub rule: Rule,
    /// The line that was at fault.
    pub line: u16,
    told: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}: {}", self.line, self.rule, self.told)
    }
}

/// Mends what the chosen [`Rule::REPAIRS`] are certain of. A second time changes nothing more.
pub fn repair(listing: &Listing, chosen: &[Rule]) -> Repaired {
    let chosen: Vec<_> = Rule::REPAIRS.into_iter().filter(|rule| chosen.contains(rule)).collect();
    let (mut patches, mut changes, mut left) = (Vec::new(), Vec::new(), Vec::new());
    for mut found in rules::find(listing, &chosen) {
        match found.cure.take() {
            Some(cure) => {
                patches.extend(cure.patches);
                changes.push(Change { rule: found.rule, line: found.line, told: cure.told });
            }
            None => left.push(found),
        }
    }
    let mut listing = listing.clone();
    listing.program = patch::apply(&listing.program, &patches);
    Repaired { listing, changes, edits: patches.iter().map(Patch::to_edit).collect(), left }
}
