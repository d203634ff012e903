//! The one line that tells someone running a faulty program about `--fix-bugs`.

use std::{fmt, ops::RangeInclusive};

use zxbasic_syntax::Listing;

use crate::{Rule, rules};

/// A fault that a repair would mend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The repair.
    pub rule: Rule,
    /// The line at fault.
    pub line: u16,
    felt_in: RangeInclusive<u16>,
}

const ADVICE: &str = "try --fix-bugs";

impl Hint {
    /// Whether a run that stops or waits in `line` is likely to do so because of this fault.
    pub fn concerns(&self, line: u16) -> bool {
        self.felt_in.contains(&line)
    }

    fn complaint(&self) -> String {
        let fault = match self.rule {
            Rule::KeyCodes => "expects ZX81 key codes",
            Rule::MissingNext => "has a FOR with no NEXT",
            _ => "has a RETURN with no GO SUB",
        };
        format!("line {} {fault}", self.line)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {ADVICE}", self.complaint())
    }
}

/// The faults that [`repair`](crate::repair()) would mend. Much quicker than a whole check.
pub fn hints(listing: &Listing) -> Vec<Hint> {
    let findings = rules::find(listing, &Rule::REPAIRS).into_iter();
    findings
        .filter_map(|found| {
            Some(Hint { rule: found.rule, line: found.line, felt_in: found.cure?.lines })
        })
        .collect()
}

/// One line of at most 78 columns for all the hints. It leads with the one that concerns line
/// `at`, else with the one most likely to leave a player stuck.
pub fn hint_line(hints: &[Hint], at: Option<u16>) -> Option<String> {
    let felt = at.and_then(|line| hints.iter().find(|hint| hint.concerns(line)));
    let first = felt.or_else(|| hints.iter().min_by_key(|hint| hint.rule))?;
    let others: Vec<_> = hints.iter().filter(|hint| *hint != first).collect();
    let complaint = first.complaint();
    Some(match others[..] {
        [] => first.to_string(),
        [other] => format!("{complaint} (see line {} too): {ADVICE}", other.line),
        _ => format!("{complaint} (and {} more faults): {ADVICE}", others.len()),
    })
}
