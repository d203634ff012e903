//! Opening the program in a file, as the command line asks.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use zxbasic_document::{Cause, Document, Error, Options, Severity};
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::Convention;
use zxbasic_tape::Damage;

use crate::failure::Failure;
use crate::{diagnostics, input, output};

/// How many of a tape's faults are told; `list --contents` shows them all.
const MOST_WARNINGS: usize = 5;

// How to read a file.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub(crate) struct OpenOptions {
    /// The machine [default: zx81 for .p, .81 and .b81, else spectrum, unless a
    /// program has another's keywords]
    #[arg(long, value_name = "MACHINE", ignore_case = true, value_parser = machine_parser())]
    pub(crate) machine: Option<Dialect>,
    /// Which of the programs in a tape, disk or archive, by number or name [default: the first]
    #[arg(long, value_name = "N|NAME")]
    pub(crate) program: Option<String>,
    /// How a listing spells graphics and control codes [default: detected]
    #[arg(long, value_name = "NAME", value_parser = convention_parser())]
    convention: Option<Convention>,
}

impl OpenOptions {
    pub(crate) fn for_document(&self) -> Options {
        let mut options = Options::default();
        options.machine = self.machine;
        options.program.clone_from(&self.program);
        options.convention = self.convention;
        options
    }
}

/// Advice for a stray word that may be a program's number on its tape.
pub(crate) fn program_tip(word: &str) -> Option<String> {
    word.parse::<u16>().ok().map(|number| format!("to pick a program, use `--program {number}`"))
}

fn machine_parser() -> impl TypedValueParser<Value = Dialect> {
    /// What else the docs and the messages call a machine.
    const OTHER_NAMES: [(&str, &str); 3] =
        [("spectrum", "48"), ("spectrum", "48k"), ("128", "128k")];
    let value = |dialect: &Dialect| {
        let others = OTHER_NAMES.iter().filter(|(id, _)| *id == dialect.id());
        PossibleValue::new(dialect.id()).aliases(others.map(|(_, other)| other))
    };
    PossibleValuesParser::new(Dialect::ALL.iter().map(value)).try_map(move |name| {
        let named = Dialect::ALL.iter().find(|dialect| value(dialect).matches(&name, true));
        named.copied().ok_or("no such machine")
    })
}

fn convention_parser() -> impl TypedValueParser<Value = Convention> {
    let names = Convention::ALL.iter().map(|convention| convention.name());
    PossibleValuesParser::new(names.chain(["listbasic"])).try_map(|name| name.parse::<Convention>())
}

/// Opens the program in a file. Syntax errors do not stop it, but damage to the program does.
pub(crate) fn open(path: &Path, options: &OpenOptions) -> Result<Document, Failure> {
    let document = Document::open(input::read(path)?, &options.for_document())?;
    tell_machine(&document);
    tell_damage(document.outer_name(), &document.other_damage());
    Ok(document)
}

/// The same, but damage to the program is only reported, so that the file's others can be reached.
pub(crate) fn open_or_tell(
    path: &Path,
    options: &OpenOptions,
    report: impl FnOnce(Failure),
) -> Result<Document, Failure> {
    let document = Document::salvage(input::read(path)?, &options.for_document())?;
    match document.damage() {
        Some(it) => report(Error::new(document.outer_name(), Cause::DamagedProgram(it)).into()),
        None => tell_machine(&document),
    }
    tell_damage(document.outer_name(), &document.other_damage());
    Ok(document)
}

/// Opens a program to be run or changed, which a listing's syntax errors stop unless `is_lenient`.
/// The ROM loads a tape's lines unchecked, and so does this.
pub(crate) fn open_checked(
    path: &Path,
    options: &OpenOptions,
    is_lenient: bool,
) -> Result<Document, Failure> {
    let document = open(path, options)?;
    if document.source().is_some() {
        let severity = if is_lenient { Severity::Warning } else { Severity::Error };
        diagnostics::tell_syntax_errors(&document, severity)?;
    }
    Ok(document)
}

/// Names the machine, if only the program's own words chose it.
pub(crate) fn tell_machine(document: &Document) {
    if document.is_machine_guessed() {
        let (name, dialect, usual) = (document.name(), document.dialect(), Dialect::default());
        output::tell(format_args!(
            "note: {name} is read as a {} program (--machine {}), since it has syntax errors on the {}",
            dialect.name(),
            dialect.id(),
            usual.name(),
        ));
    }
}

/// Warns of the first few of a tape's faults.
pub(crate) fn tell_damage(name: &str, damage: &[Damage]) {
    for damage in damage.iter().take(MOST_WARNINGS) {
        output::tell(format_args!("warning: {name}: {damage}"));
    }
    if let Some(more @ 1..) = damage.len().checked_sub(MOST_WARNINGS) {
        output::tell(format_args!("warning: {name}: {more} more; see `zxbasic list --contents`"));
    }
}
