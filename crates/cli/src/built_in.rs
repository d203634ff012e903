//! The listings that are part of the binary.

use std::process::ExitCode;

use crate::failure::Failure;
use crate::output;

/// Each one's name and text.
pub(crate) const PROGRAMS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/programs.rs"));

/// The text of the program with this name, in any case.
pub(crate) fn find(name: &str) -> Option<&'static str> {
    PROGRAMS.iter().find_map(|(known, text)| known.eq_ignore_ascii_case(name).then_some(*text))
}

pub(crate) fn names() -> Vec<&'static str> {
    PROGRAMS.iter().map(|(name, _)| *name).collect()
}

/// The `programs` command: each name, and the comment that its listing opens with.
pub(crate) fn list() -> Result<ExitCode, Failure> {
    let width = PROGRAMS.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, text) in PROGRAMS {
        let comment = text.lines().next().and_then(|line| line.strip_prefix("# "));
        output::print(format!("{name:width$}  {}\n", comment.unwrap_or_default()))?;
    }
    Ok(ExitCode::SUCCESS)
}
