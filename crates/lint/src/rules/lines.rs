//! Lines that the machine's editor would not have let into a program.

use std::collections::HashSet;

use crate::{
    Finding, Rule,
    analysis::{Code, Flow},
};

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    let mut numbers = HashSet::new();
    for (index, line) in code.lines().iter().enumerate() {
        for error in line.slips() {
            findings.push(
                Finding::new(Rule::Syntax, (index, line), &error.span, error.to_string())
                    .why("the machine refuses such a line, and a run stops here with report C")
                    .help(error.help(line).unwrap_or_else(|| "compare it with the listing".into())),
            );
        }
        // Numbering lines 0 is an old way to keep them from being edited.
        if !numbers.insert(line.number()) && line.number() != 0 {
            let message = format!("there is already a line {}", line.number());
            findings.push(
                Finding::new(Rule::RepeatedLine, (index, line), &(0..0), message)
                    .why("a jump, a NEXT or a RETURN that is meant for this line goes to the first")
                    .help("give one of them another number"),
            );
        }
    }
}
