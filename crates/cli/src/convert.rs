//! The `convert` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use zxbasic_syntax::Dialect;
use zxbasic_tape::Tape;

use crate::contents;
use crate::diagnostics::{self, Severity};
use crate::failure::Failure;
use crate::input::Input;
use crate::open::{self, OpenOptions, Opened, Origin};
use crate::output::{self, counted};
use crate::write::{self, Target};

const EXAMPLES: &str = "\
Examples:
  zxbasic convert game.bas game.tap --auto-start 10
  zxbasic convert game.tzx game.bas
  zxbasic convert games.tzx third.tap --program 3
  zxbasic convert maze.b81 maze.p";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A listing, tape or snapshot, the name of a built-in program, or - for standard input
    #[arg(value_name = "IN", value_hint = clap::ValueHint::FilePath)]
    input: PathBuf,
    /// The file to write: .bas, .txt, .tap or .tzx; for a ZX81, .b81, .p or .81
    #[arg(value_hint = clap::ValueHint::FilePath)]
    out: PathBuf,
    /// Make the program start at this line when it is loaded
    #[arg(long, value_name = "LINE", value_parser = clap::value_parser!(u16).range(..=9999))]
    auto_start: Option<u16>,
    #[command(flatten)]
    open: OpenOptions,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let target = Target::of(&args.out)?;
    let input = Input::read(&args.input)?;
    let is_copy = target.is_tape() && args.auto_start.is_none() && args.open.program.is_none();
    match input.tape().filter(|_| is_copy) {
        Some(tape) => copy_tape(input, &tape, target, args),
        None => convert_program(input, target, args),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// Every block goes across as it is, whatever it holds.
fn copy_tape(input: Input, tape: &Tape, target: Target, args: &Args) -> Result<(), Failure> {
    let (name, damage) = (input.name.clone(), tape.damage());
    match Opened::salvage(input, &args.open) {
        Ok(opened) => {
            opened.require_sound()?;
            diagnostics::tell_syntax_errors(&opened, Severity::Warning)?;
        }
        Err(failure) if tape.blocks().is_empty() || !damage.is_empty() => return Err(failure),
        Err(_no_program) => {}
    }
    open::tell_damage(&name, &damage);
    if tape.recordings() > 0 {
        let blocks = counted(tape.recordings(), "block");
        output::tell(format_args!("warning: {name}: left out {blocks} of recorded sound"));
    }
    let bytes = target.encode_tape(tape).map_err(|error| Failure::about(&name, error))?;
    write::file(&args.out, &bytes)
}

fn convert_program(input: Input, target: Target, args: &Args) -> Result<(), Failure> {
    let mut options = args.open.clone();
    if input.format().is_none() && target.dialect() == Some(Dialect::Zx81) {
        options.machine.get_or_insert(Dialect::Zx81);
    }
    let mut opened = Opened::salvage(input, &options)?;
    opened.require_sound()?;
    opened.tell_other_damage();
    diagnostics::tell_syntax_errors(&opened, Severity::Warning)?;
    if options.program.is_some() {
        drop_other_programs(&mut opened);
    }
    opened.listing.auto_start = args.auto_start.or(opened.listing.auto_start);
    match &opened.origin {
        // The image has a screen too, which a listing would lose.
        Origin::Zx81(image) if target == Target::Zx81Image && args.auto_start.is_none() => {
            write::file(&args.out, image.bytes())?;
        }
        _ => write::program(&opened, &opened.listing, &args.out)?,
    }
    tell_what_is_left_out(&opened, target, &args.out);
    Ok(())
}

/// Cuts a tape down to the chosen program and the code and data that follow it.
fn drop_other_programs(opened: &mut Opened) {
    let Origin::Tape { tape, index } = &mut opened.origin else { return };
    let mut files = tape.files().skip(*index);
    let own = files.next().into_iter().chain(files.take_while(|file| !contents::is_program(file)));
    let blocks = own.flat_map(|file| file.blocks()).map(|block| block.bytes().to_vec());
    (*tape, *index) = (Tape::of_blocks(blocks), 0);
}

fn tell_what_is_left_out(opened: &Opened, target: Target, out: &Path) {
    let others = opened.on_tape().map_or(0, |(tape, _)| tape.files().count() - 1);
    if others > 0 && !target.is_tape() {
        output::tell(format_args!(
            "note: {} has one program and not the tape's {}; see `zxbasic list --contents`",
            out.display(),
            counted(others, "other file"),
        ));
    }
}
