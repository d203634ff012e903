//! The `list` command.

use std::path::PathBuf;
use std::process::ExitCode;

use zxbasic_document::{Cause, Document, Input, Severity};
use zxbasic_syntax::text;

use super::contents;
use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{diagnostics, input, output};

const EXAMPLES: &str = "\
Examples:
  zxbasic list game.tzx
  zxbasic list games.tap --contents
  zxbasic list games.tap --program 2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A listing, tape or snapshot, the name of a built-in program, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Show the files on a tape, not its program
    #[arg(long, conflicts_with = "program")]
    contents: bool,
    #[command(flatten)]
    open: OpenOptions,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let input = input::read(&args.file)?;
    if args.contents { list_contents(&input) } else { list_program(input, &args.open) }?;
    Ok(ExitCode::SUCCESS)
}

fn list_contents(input: &Input) -> Result<(), Failure> {
    let contents = input.contents().map_err(|error| match error.cause {
        Cause::NoContainer => {
            Failure::about(error.name, "--contents is for a tape, and this is none")
        }
        _ => error.into(),
    })?;
    output::print(contents::table(&contents))?;
    open::tell_damage(input.name(), &contents.damage);
    Ok(())
}

/// Of a damaged program, what is sound is printed before the failure is told.
fn list_program(input: Input, options: &OpenOptions) -> Result<(), Failure> {
    let document = Document::salvage(input, &options.for_document())?;
    let (name, count) = (document.name(), document.program_count());
    diagnostics::tell_syntax_errors(&document, Severity::Warning)?;
    output::print(text::write(document.listing()))?;
    open::tell_damage(name, &document.other_damage());
    if options.program.is_none() && count > 1 {
        output::tell(format_args!(
            "note: {name} has {count} programs: `zxbasic list --contents` shows them, and --program \
             picks one"
        ));
    }
    document.damage().map_or(Ok(()), |damage| Err(Failure::about(name, damage)))
}
