//! `zxbasic fix`: the repairs as a diff, or the repaired program.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::renderer::{AnsiColor, Style};
use clap::ValueHint;
use similar::TextDiff;
use zxbasic_lint::Rule;

use super::rewrite::{self, Original};
use super::{check, typos};
use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  zxbasic fix cardtrick                  Show the repairs
  zxbasic fix game.bas -o game.bas       Make them in place
  zxbasic fix old.tap -o new.tap --only key-codes
  zxbasic fix --typos scan.txt -o game.bas";

/// A diff takes memory for every line, blank or not.
const MOST_LINE_ENDS: usize = 500_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the repaired program here, in the format of its extension; - is standard output
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Make only these repairs
    #[arg(long, value_name = "RULE,...", value_delimiter = ',', value_parser = check::rule_parser(&Rule::REPAIRS))]
    only: Vec<Rule>,
    /// Join wrapped lines and mend a scanner's or typist's slips, in place of those repairs
    #[arg(long, conflicts_with = "only")]
    typos: bool,
    /// Ask where a slip has more than one likely repair
    #[arg(short, long, requires = "typos")]
    interactive: bool,
    #[command(flatten)]
    original: Original,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    if args.typos {
        return mend_typos(args);
    }
    let document = args.original.open()?;
    let rules = if args.only.is_empty() { &Rule::REPAIRS[..] } else { &args.only };
    let (revision, repaired) = document.repaired(rules);

    if let Some(out) = &args.output {
        rewrite::write(&document, &revision, out)?;
    } else {
        let (old, new) = revision.texts();
        print_diff(document.name(), &old, &new)?;
    }

    repaired.changes.iter().for_each(output::tell);
    for found in &repaired.left {
        let (line, rule, message) = (found.line, found.rule, &found.message);
        output::tell(format_args!("line {line}: {rule}: {message}, but no repair is certain"));
    }
    if repaired.changes.is_empty() && repaired.left.is_empty() {
        output::tell(format_args!("{}: nothing to repair", document.name()));
    }
    tell_unwritten(args, !repaired.changes.is_empty());
    Ok(ExitCode::SUCCESS)
}

fn mend_typos(args: &Args) -> Result<ExitCode, Failure> {
    let (mut document, options) = args.original.open_faulty()?;
    let old = document.text();
    let account = typos::mend(&mut document, &options, args.interactive)?;
    let shown = match &args.output {
        Some(out) => args.original.write_mended(&document, out),
        None => print_diff(document.name(), &old, &document.text()),
    };
    let written = args.output.as_deref().filter(|out| shown.is_ok() && out.is_file());
    typos::tell(&document, &account, written);
    shown?;
    tell_unwritten(args, !account.mended.is_empty());
    Ok(ExitCode::SUCCESS)
}

/// Each repair is told as if it had been made. A diff that goes to a pipe or a file is on its way
/// to being applied.
fn tell_unwritten(args: &Args, has_repairs: bool) {
    if has_repairs && args.output.is_none() && io::stdout().is_terminal() {
        output::tell("note: no file has been changed; `-o OUT` writes the repaired program");
    }
}

fn print_diff(name: &str, old: &str, new: &str) -> Result<(), Failure> {
    if old == new {
        return Ok(());
    }
    if old.matches(['\n', '\r']).count() > MOST_LINE_ENDS {
        let failure = Failure::about(name, "too many lines to show a diff");
        return Err(failure.with_help("-o writes the repaired program"));
    }
    output::print(diff(name, old, new))
}

/// A unified diff that `patch` can apply, unless the text has codes that a terminal would obey.
fn diff(name: &str, old: &str, new: &str) -> String {
    let plain = TextDiff::from_lines(old, new).unified_diff().header(name, name).to_string();
    let in_colour = output::wants_colour(&io::stdout());
    let shown = |line: &str| {
        let content = line.trim_end_matches(['\r', '\n']);
        let style = match content.chars().next().filter(|_| in_colour) {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}{}", output::harmless_but_tabs(content), &line[content.len()..])
    };
    plain.split_inclusive('\n').map(shown).collect()
}
