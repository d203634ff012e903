//! The `list` command.

use std::path::PathBuf;
use std::process::ExitCode;

use zxbasic_syntax::text;

use crate::diagnostics::{self, Severity};
use crate::failure::Failure;
use crate::input::Input;
use crate::open::{self, OpenOptions, Opened};
use crate::{contents, output};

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
    let input = Input::read(&args.file)?;
    if args.contents { list_contents(&input) } else { list_program(input, &args.open) }?;
    Ok(ExitCode::SUCCESS)
}

fn list_contents(input: &Input) -> Result<(), Failure> {
    let not_a_tape = || Failure::about(&input.name, "--contents is for a tape, and this is none");
    let tape = input.tape().ok_or_else(not_a_tape)?;
    let damage = tape.damage();
    if let ([], Some(damage)) = (tape.blocks(), damage.first()) {
        return Err(Failure::about(&input.name, damage));
    }
    output::print(contents::table(&tape))?;
    open::tell_damage(&input.name, &damage);
    Ok(())
}

/// Of a damaged program, what is sound is printed before the failure is told.
fn list_program(input: Input, options: &OpenOptions) -> Result<(), Failure> {
    let opened = Opened::salvage(input, options)?;
    diagnostics::tell_syntax_errors(&opened, Severity::Warning)?;
    output::print(text::write(&opened.listing))?;
    opened.tell_other_damage();
    if options.program.is_none() {
        contents::tell_of_other_programs(&opened);
    }
    opened.damage().map_or(Ok(()), |damage| Err(Failure::about(&opened.name, damage)))
}
