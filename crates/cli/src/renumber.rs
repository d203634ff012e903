//! `zxbasic renumber`: a program with evenly spaced line numbers.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ValueHint, value_parser};

use crate::diagnostics::{Diagnostic, Severity};
use crate::failure::Failure;
use crate::open::Origin;
use crate::rewrite::{self, Original};
use crate::{check, output};

const EXAMPLES: &str = "\
Examples:
  zxbasic renumber game.bas                  Print it as 10, 20, 30...
  zxbasic renumber game.tap -o tidy.tap --start 100 --step 5";

/// The steps that are tried in turn, until the last line fits.
const USUAL_STEPS: [u16; 4] = [10, 5, 2, 1];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the program here, in the format of its extension; - is standard output
    #[arg(short, long, value_name = "OUT", default_value = "-", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The number of the first line
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    start: u16,
    /// The gap between lines [default: 10, or less if the program would not fit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=9999))]
    step: Option<u16>,
    #[command(flatten)]
    original: Original,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let opened = args.original.open()?;
    let by = |step| zxbasic_lint::renumber(&opened.listing, args.start, step);
    let renumbered = match args.step {
        Some(step) => by(step),
        None => USUAL_STEPS.into_iter().map(by).find(Result::is_ok).unwrap_or_else(|| by(1)),
    };
    let renumbered = renumbered.map_err(|error| Failure::about(&opened.name, error))?;
    let has_numbers = matches!(&opened.origin, Origin::Text { source, .. } if source.is_numbered());
    let edited = has_numbers
        .then(|| rewrite::edited(&opened, &renumbered.edits, &renumbered.listing))
        .flatten();
    args.original.write(&opened, &renumbered.listing, edited.as_deref(), &args.output)?;

    let colour = output::wants_colour(&io::stderr());
    for found in &renumbered.unfollowed {
        let old = opened.listing.program.lines()[found.line_index].number();
        let warning = Diagnostic {
            severity: Severity::Warning,
            title: format!("line {old}, now line {}: {}", found.line, found.message),
            ..check::describe(&opened, found)
        };
        output::tell_rendered(&(warning.render(&opened.name, colour) + "\n"));
    }
    Ok(ExitCode::SUCCESS)
}
