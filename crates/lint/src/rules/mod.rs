//! The rules. Each module looks at the analysed program and adds to the findings.

mod data;
mod disk;
mod endless_waits;
mod far_jumps;
mod functions;
pub(crate) mod habits;
mod key_codes;
mod lines;
mod missing_next;
mod near_names;
mod play;
mod ranges;
mod rom_bugs;
mod stray_names;
mod stray_return;
mod subscripts;
mod unset;

use zxbasic_syntax::Listing;

use crate::{
    Finding, Rule,
    analysis::{Code, Flow},
};

type Pass = fn(&Code, &Flow, &mut Vec<Finding>);

/// Each pass over the program, with the rules that it serves.
const PASSES: &[(Pass, &[Rule])] = &[
    (lines::find, &[Rule::Syntax, Rule::RepeatedLine]),
    (key_codes::find, &[Rule::KeyCodes]),
    (missing_next::find, &[Rule::MissingNext]),
    (stray_return::find, &[Rule::StrayReturn]),
    (unset::find, &[Rule::UnsetVariable, Rule::NextWithoutFor]),
    (functions::find, &[Rule::FnWithoutDef, Rule::FnArguments]),
    (data::find, &[Rule::ReadWithoutData]),
    (subscripts::find, &[Rule::SubscriptRange]),
    (ranges::find, &[Rule::ColourRange, Rule::CoordinateRange, Rule::ArgumentRange]),
    (rom_bugs::find, &[Rule::StrBug, Rule::ScreenBug]),
    (play::find, &[Rule::PlayString]),
    (disk::find, &[Rule::DiskCommand]),
    (stray_names::find, &[Rule::MisspeltVariable]),
    (far_jumps::find, &[Rule::JumpPastEnd]),
    (endless_waits::find, &[Rule::EndlessWait]),
    (habits::find, &[Rule::MissingLine, Rule::Unreachable, Rule::ComputedTarget]),
];

/// What the chosen rules find, in the order of the program.
pub(crate) fn find(listing: &Listing, chosen: &[Rule]) -> Vec<Finding> {
    let code = Code::new(listing);
    let flow = Flow::new(&code);
    let mut findings = Vec::new();
    for (pass, rules) in PASSES {
        if rules.iter().any(|rule| chosen.contains(rule)) {
            pass(&code, &flow, &mut findings);
        }
    }
    findings.retain(|found| chosen.contains(&found.rule));
    findings.sort_by_key(|found| (found.line_index, found.span.start, found.rule));
    findings
}
