//! The `list` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::Value;
use zxbasic_document::{Document, Severity};
use zxbasic_syntax::text;

use super::contents;
use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{diagnostics, input, output};

const EXAMPLES: &str = "\
Examples:
  zxbasic list game.tzx
  zxbasic list games.zip --contents
  zxbasic list games.zip --program 2
  zxbasic list --contents --json *.tap *.dsk";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A listing, tape, disk, snapshot or archive, a built-in program, or - for standard input;
    /// with --contents, any number of them
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Show the files that it holds, not its program
    #[arg(long, conflicts_with = "program")]
    contents: bool,
    /// Print the contents as one JSON array
    #[arg(long, requires = "contents")]
    json: bool,
    #[command(flatten)]
    open: OpenOptions,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    match &args.files[..] {
        _ if args.contents => list_contents(args),
        [file] => list_program(file, &args.open).map(|()| ExitCode::SUCCESS),
        files => Err(Failure::new(format_args!(
            "unexpected argument '{}': `list` prints the program of one file",
            files[1].display()
        ))
        .with_help(
            open::program_tip(&files[1].to_string_lossy())
                .unwrap_or_else(|| "`zxbasic list --contents` takes many".into()),
        )),
    }
}

/// A file that cannot be read is told of, and the rest are still listed.
fn list_contents(args: &Args) -> Result<ExitCode, Failure> {
    let (mut status, mut objects, mut gap) = (ExitCode::SUCCESS, Vec::new(), "");
    for file in &args.files {
        let read = input::read(file).and_then(|input| Ok((input.contents()?, input)));
        let Ok((contents, input)) = read.inspect_err(|failure| status = failure.report()) else {
            continue;
        };
        let name = input.name();
        if args.json {
            objects.extend(contents.entries.iter().map(|entry| contents::to_json(name, entry)));
        } else {
            if args.files.len() > 1 {
                output::print(format!("{gap}==> {} <==\n", output::harmless(name)))?;
                gap = "\n";
            }
            output::print(contents::table(&contents))?;
        }
        open::tell_damage(name, &contents.damage);
    }
    if args.json {
        output::print_json(&Value::Array(objects))?;
    }
    Ok(status)
}

/// Of a damaged program, what is sound is printed before the failure is told.
fn list_program(file: &Path, options: &OpenOptions) -> Result<(), Failure> {
    let document = Document::salvage(input::read(file)?, &options.for_document())?;
    let (name, count) = (document.outer_name(), document.program_count());
    open::tell_machine(&document);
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
