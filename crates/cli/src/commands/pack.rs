//! The `pack` command.

use std::path::PathBuf;
use std::process::ExitCode;

use zxbasic_document::{Cause, Foreign, Pack, Severity};
use zxbasic_tape::{Header, Tape};

use super::sources::{self, Source};
use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{diagnostics, input, output, overwriting, write};

const EXAMPLES: &str = "\
Examples:
  zxbasic pack -o game.tap game.bas title.scr music.bin@40000
  zxbasic pack -o game.tzx --loader --name Invaders game.bas title.scr udg.bin@65368
  zxbasic pack -o levels.tap one=first.bin@0xC000 two=second.bin@0xC000
  zxbasic pack -o game.tap unpacked/";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Listings, tapes, disks, screens (.scr), arrays (.array), code as FILE@ADDRESS, or a folder
    /// that `unpack` made. NAME=FILE gives one its name on the tape
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// The tape to write
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: PathBuf,
    /// Start the tape with a program that loads the screens and code, and runs the first program
    #[arg(long)]
    loader: bool,
    /// The first program's name on the tape [default: its file's]
    #[arg(long)]
    name: Option<String>,
    /// Make the first program start at this line when it is loaded
    #[arg(long, value_name = "LINE", value_parser = clap::value_parser!(u16).range(..=9999))]
    auto_start: Option<u16>,
    #[command(flatten)]
    open: OpenOptions,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let (target, out) = (write::target(&args.output), args.output.to_string_lossy());
    if target.encode_tape(&Tape::default()).is_err() {
        return Err(Failure::about(out, "this is not a tape's name")
            .with_help("end it with a tape's extension, such as .tap or .tzx; `zxbasic convert` makes other formats of a tape"));
    }
    let mut pack = Pack::default();
    for source in sources::named_by(&args.files)? {
        add(&mut pack, &source, args)?;
    }
    if let Some(line) = args.auto_start {
        pack.start_at(line).map_err(|cause| Failure::about("--auto-start", cause))?;
    }
    if args.loader {
        if let Some((file, line)) = pack.line_that_loads_code() {
            output::tell(format_args!(
                "warning: {file}: line {line} loads a screen or code, but the loader will have done that; \
                 leave out --loader, or the LOAD"
            ));
        }
        pack.add_loader(&out)?;
    } else {
        pack.overlap().inspect(|overlap| output::tell(format_args!("warning: {overlap}")));
        if let Some(file) = pack.never_loaded() {
            output::tell(format_args!(
                "note: no program on the tape loads {file}; --loader adds one"
            ));
        }
    }
    if let Some(name) = &args.name {
        pack.rename(name).map_err(|cause| Failure::about("--name", cause))?;
    }
    write::file(&args.output, &target.encode_tape(&pack.into_tape())?)?;
    Ok(ExitCode::SUCCESS)
}

fn add(pack: &mut Pack, Source { path, label }: &Source, args: &Args) -> Result<(), Failure> {
    if overwriting::is_same_file(path, &args.output) {
        return Err(Failure::about(
            path.display(),
            "the tape would replace this, one of its parts",
        )
        .with_help("give -o another name"));
    }
    let input = input::read(path)?;
    // Standard input has no name of its own.
    let stem = args.output.file_stem().filter(|_| path.as_os_str() == "-").unwrap_or_default();
    let stem: String = stem.to_string_lossy().chars().take(Header::NAME_LENGTH).collect();
    let is_nameless = !stem.is_empty() && input.format().is_none();
    let named = label.clone().named(&stem).ok().filter(|_| is_nameless);
    let added =
        pack.add(input, named.as_ref().unwrap_or(label), &args.open.for_document(), write::fits);
    let added = added.map_err(|error| match error.cause {
        Cause::Foreign(Foreign::Picture(_)) => {
            Failure::about(path.display(), "a picture cannot go on a tape").with_help(
                "a screen is a .scr of 6912 bytes, as `SAVE \"title.scr\" SCREEN$` writes",
            )
        }
        _ => error.into(),
    })?;
    if let Some(document) = &added.listing {
        diagnostics::tell_syntax_errors(document, Severity::Warning)?;
    }
    let name = path.to_string_lossy();
    open::tell_damage(&name, &added.damage);
    write::tell_losses(&name, &args.output, &added.losses);
    Ok(())
}
