//! Small programs and what the linter makes of them. ` | ` stands between their lines.

mod checks;
mod key_codes;
mod likely_slips;
mod loops_and_returns;
mod renumbering;
mod robustness;

use zxbasic_lint::{Rule, check, repair};
use zxbasic_syntax::{Dialect, Listing, text};

/// A first line of `zx81` picks that machine.
fn read(program: &str) -> Listing {
    let (dialect, lines) = match program.strip_prefix("zx81 | ") {
        Some(lines) => (Dialect::Zx81, lines),
        None => (Dialect::Spectrum, program),
    };
    text::read(lines.replace(" | ", "\n").as_bytes(), dialect, None).unwrap().into_listing()
}

fn listed(listing: &Listing) -> String {
    listing.program.lines().iter().map(ToString::to_string).collect::<Vec<_>>().join(" | ")
}

/// The faults of a program, as `rule@line`.
fn faults(listing: &Listing) -> String {
    let found = check(listing).into_iter().filter(|found| !found.rule.is_note());
    found.map(|found| format!("{}@{}", found.rule, found.line)).collect::<Vec<_>>().join(" ")
}

/// Each program has just these faults, and the repairs leave it alone.
#[track_caller]
fn assert_left(expected: &str, programs: &[&str]) {
    let wrong: Vec<_> = (programs.iter())
        .map(|program| (program, read(program)))
        .map(|(program, it)| (program, faults(&it), repair(&it, &Rule::REPAIRS).changes))
        .filter(|(_, found, changes)| found != expected || !changes.is_empty())
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}, but {wrong:#?}");
}

/// Each program is written with `«old→new»` where the repairs change it, and then has no fault.
#[track_caller]
fn assert_repaired(programs: &[&str]) {
    let mut wrong = Vec::new();
    for program in programs {
        let [before, after] = [0, 1].map(|side| {
            let pieces = program.split(['«', '»']);
            let pick = |piece: &'_ str| piece.split('→').nth(side).unwrap_or(piece).to_owned();
            read(&pieces.map(pick).collect::<String>())
        });
        let repaired = repair(&before, &Rule::REPAIRS).listing;
        if repaired.program.to_bytes() != after.program.to_bytes() || !faults(&repaired).is_empty()
        {
            wrong.push((program, listed(&repaired), faults(&repaired)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
