//! `zxbasic check`: the faults of programs, without running them.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use zxbasic_document::{Diagnostic, Document, Severity};
use zxbasic_lint::Rule;
use zxbasic_syntax::text::Suggestion;

use crate::diagnostics;
use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::output::{self, counted};

const EXAMPLES: &str = "\
Examples:
  zxbasic check cardtrick
  zxbasic check --notes typed-in.bas
  zxbasic check --json --allow screen-bug *.tap

Exit status: 0 with no fault, 1 with any, 2 if a file cannot be read.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Listings, tapes or snapshots; - is standard input
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Show harmless habits too, such as a jump to a missing line
    #[arg(long)]
    notes: bool,
    /// Leave out what these rules find
    #[arg(long, value_name = "RULE,...", value_delimiter = ',', value_parser = rule_parser(Rule::ALL))]
    allow: Vec<Rule>,
    /// Print one JSON array in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    open: OpenOptions,
}

/// Accepts the names of these rules, and lists them in the help.
pub(super) fn rule_parser(rules: &[Rule]) -> impl TypedValueParser<Value = Rule> + use<> {
    let names = rules.iter().map(|rule| PossibleValue::new(rule.name()).help(rule.summary()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Rule>())
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let (mut has_faults, mut unreadable, mut objects) = (false, None, Vec::new());
    let mut check = |number: Option<usize>, document: &Document| {
        let mut found = document.check();
        found.retain(|found| found.rule.is_none_or(|rule| !args.allow.contains(&rule)));
        let is_hidden = |found: &mut Diagnostic| !args.notes && found.severity == Severity::Note;
        let hidden = found.extract_if(.., is_hidden).count();
        has_faults |= found.iter().any(Diagnostic::is_error);
        if !args.json {
            return show(document, number, &found, hidden);
        }
        objects.extend(found.iter().map(|found| to_json(document, found)));
        Ok(())
    };
    for file in &args.files {
        let mut report = |failure: Failure| unreadable = Some(failure.report());
        match open::open_or_tell(file, &args.open, &mut report) {
            Ok(document) if args.open.program.is_none() => document.each_program(&mut check)?,
            Ok(document) if document.damage().is_none() => check(None, &document)?,
            Ok(_) => {}
            Err(failure) => report(failure),
        }
    }
    if args.json {
        output::print_json(&Value::Array(objects))?;
    }
    Ok(unreadable.unwrap_or(ExitCode::from(u8::from(has_faults))))
}

/// `number` is the program's, if it is one of several in its file.
fn show(
    document: &Document,
    number: Option<usize>,
    found: &[Diagnostic],
    hidden_notes: usize,
) -> Result<(), Failure> {
    let label = match number {
        Some(number) => format!("{}, program {number}", document.name()),
        None => document.name().to_owned(),
    };
    let colour = output::wants_colour(&io::stdout());
    for diagnostic in found {
        output::print(diagnostics::render(diagnostic, &label, colour) + "\n\n")?;
    }
    let mut summary = match found.iter().filter(|found| found.is_error()).count() {
        0 => "no faults".to_owned(),
        faults => counted(faults, "fault"),
    };
    match found.iter().filter(|found| found.is_repairable).count() {
        0 => {}
        repairable => summary += &format!("; `zxbasic fix` or --fix-bugs repairs {repairable}"),
    }
    if let Some(hint) = diagnostics::typos_hint(found) {
        summary += &format!("; {hint}");
    }
    if hidden_notes > 0 {
        summary += &format!("; --notes shows {}", counted(hidden_notes, "note"));
    }
    if found.iter().any(|found| found.rule == Some(Rule::Syntax))
        && let Some(hint) = diagnostics::machine_hint(document)
    {
        summary += &format!("; {hint}");
    }
    output::print(output::harmless(&format!("{label}: {summary}")) + "\n")
}

fn to_json(document: &Document, found: &Diagnostic) -> Value {
    let columns = found.excerpt.columns();
    json!({
        "file": document.name(),
        "program": document.program_name(),
        "rule": found.rule.map(Rule::name),
        "severity": match found.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        },
        "line": found.number,
        "file_line": document.source().map(|_| found.excerpt.line),
        "column": columns.start,
        "end_column": columns.end,
        "source": found.excerpt.source,
        "source_column": found.excerpt.source_column,
        "message": found.message,
        "why": found.why,
        "help": found.help,
        "repairable": found.is_repairable,
        "suggestions": Vec::from_iter(found.typo.iter().flat_map(|it| &it.suggestions).map(edit_to_json)),
        "certain": found.is_certain_typo(),
    })
}

fn edit_to_json(edit: &Suggestion) -> Value {
    json!({
        "file_line": edit.start.line,
        "column": edit.start.column,
        "end_file_line": edit.end.line,
        "end_column": edit.end.column,
        "text": edit.new,
    })
}
