//! The `convert` command.

use std::path::PathBuf;
use std::process::ExitCode;

use zxbasic_document::{Cause, Conversion, Document, Error, Severity};
use zxbasic_syntax::tree::StatementKind;
use zxbasic_syntax::{Keyword, Listing};

use super::contents;
use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{diagnostics, input, output, page, write};

const EXAMPLES: &str = "\
Examples:
  zxbasic convert game.bas game.tap --auto-start 10
  zxbasic convert game.tzx game.bas
  zxbasic convert games.tzx third.tap --program 3
  zxbasic convert game.bas game.z80
  zxbasic convert game.tap game.wav
  zxbasic convert game.tap game.html
  zxbasic convert cassette.wav cassette.tzx
  zxbasic convert maze.b81 maze.p";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A listing, tape or snapshot, the name of a built-in program, or - for standard input
    #[arg(value_name = "IN", value_hint = clap::ValueHint::FilePath)]
    input: PathBuf,
    /// The file to write: .bas, .txt, .tap, .tzx, .wav, .p3d (+3DOS), .z80, or .html for a
    /// page that plays it; for a ZX81, .b81, .p, .81, .p81, .tzx, .wav or .html
    #[arg(value_hint = clap::ValueHint::FilePath)]
    out: PathBuf,
    /// Make the program start at this line, or at @LABEL, when it is loaded
    #[arg(long, value_name = "LINE", value_parser = start)]
    auto_start: Option<Start>,
    #[command(flatten)]
    open: OpenOptions,
}

#[derive(Clone)]
enum Start {
    Line(u16),
    Label(String),
}

fn start(text: &str) -> Result<Start, &'static str> {
    match (text.strip_prefix('@'), text.parse()) {
        (Some(label), _) => Ok(Start::Label(label.to_owned())),
        (None, Ok(line @ ..=9999)) => Ok(Start::Line(line)),
        _ => Err("expected a line number in 0..=9999, or @ and a label"),
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    if page::is_wanted(&args.out) {
        return write_page(args);
    }
    let target = write::target(&args.out);
    target.require_format()?;
    let input = input::read(&args.input)?;
    let name = input.name().to_owned();
    let heard = input.is_recording().then(|| input.contents().ok()).flatten();
    let line = if let Some(Start::Line(line)) = args.auto_start { Some(line) } else { None };
    let mut conversion = Conversion::new(input, &args.open.for_document(), target, line)?;
    if let Some(Start::Label(label)) = &args.auto_start
        && !conversion.start_at_label(label)
    {
        return Err(no_label(&name, label));
    }

    let tell_syntax_errors = || match conversion.document() {
        Some(document) => diagnostics::tell_syntax_errors(document, Severity::Warning),
        None => Ok(()),
    };
    if conversion.is_copy() {
        heard.inspect(|heard| contents::table(heard).lines().for_each(output::tell));
        tell_syntax_errors()?;
        open::tell_damage(&name, conversion.damage());
        write::tell_losses(&name, &args.out, &conversion.losses());
        write::file(&args.out, &conversion.write(write::fits)?)?;
    } else {
        conversion.document().inspect(|document| open::tell_machine(document));
        open::tell_damage(&name, conversion.damage());
        tell_syntax_errors()?;
        write::file(&args.out, &conversion.write(write::fits)?)?;
        let losses = conversion.losses();
        write::tell_losses(&name, &args.out, &losses);
        conversion.document().inspect(|document| write::tell_files_apart(document, &losses));
    }
    // Whoever has a tape knows what its sound is for.
    let is_sound = args.out.extension().is_some_and(|it| it.eq_ignore_ascii_case("wav"));
    if is_sound && !conversion.is_copy() && conversion.document().is_some_and(has_music) {
        let out = args.out.display();
        output::tell(format_args!(
            "note: {out} is a cassette's sound, for LOAD; `zxbasic run --audio` records the music"
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn has_music(document: &Document) -> bool {
    let lines = document.listing().program.lines().iter();
    lines.flat_map(|line| &line.tree().statements).any(|it| {
        matches!(it.kind, StatementKind::Command { keyword: Keyword::Beep | Keyword::Play, .. })
    })
}

/// A page is no `Conversion`, since it takes the whole of the file along with the program.
fn write_page(args: &Args) -> Result<ExitCode, Failure> {
    let input = input::read(&args.input)?;
    let mut document = Document::open(input.clone(), &args.open.for_document())?;
    open::tell_machine(&document);
    open::tell_damage(input.name(), &document.other_damage());
    diagnostics::tell_syntax_errors(&document, Severity::Warning)?;
    let auto_start = match &args.auto_start {
        None => document.listing().auto_start,
        Some(Start::Line(line)) => Some(*line),
        Some(Start::Label(label)) => {
            let line = document.source().and_then(|source| source.line_labelled(label));
            Some(line.ok_or_else(|| no_label(input.name(), label))?)
        }
    };
    document.substitute(Listing { auto_start, ..document.listing().clone() });
    if !write::fits(document.listing()) {
        return Err(Error::new(document.name(), Cause::no_room(document.listing())).into());
    }
    write::file(&args.out, page::of(&input, &document, &args.out)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn no_label(name: &str, label: &str) -> Failure {
    Failure::about(name, format_args!("no line has the label @{label}"))
}
