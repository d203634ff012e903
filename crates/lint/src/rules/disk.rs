//! Statements that need a disk or a Microdrive.

use crate::{
    Finding, Rule,
    analysis::{Code, Flow},
};

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    for (index, line) in code.lines().iter().enumerate() {
        for command in line.disk_commands() {
            findings.push(
                Finding::new(Rule::DiskCommand, (index, line), &command.span, command.description)
                    .why("disk and Microdrive commands are not run")
                    .help("a plain LOAD finds the files of the disk that the program is on"),
            );
        }
    }
}
