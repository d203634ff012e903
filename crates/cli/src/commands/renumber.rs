//! `zxbasic renumber`: a program with evenly spaced line numbers.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ValueHint, value_parser};

use super::rewrite::{self, Original};
use crate::diagnostics;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  zxbasic renumber game.bas                  Print it as 10, 20, 30...
  zxbasic renumber game.tap -o tidy.tap --start 100 --step 5";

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
    let document = args.original.open()?;
    let renumbered = document.renumbered(args.start, args.step);
    let (revision, warnings) =
        renumbered.map_err(|error| Failure::about(document.name(), error))?;
    rewrite::write(&document, &revision, &args.output)?;
    diagnostics::tell(&warnings, document.name());
    Ok(ExitCode::SUCCESS)
}
