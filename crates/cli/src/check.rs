//! `zxbasic check`: the faults of programs, without running them.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use zxbasic_lint::{Finding, Rule};
use zxbasic_syntax::text::{self, Source};

use crate::contents;
use crate::diagnostics::{self, Diagnostic, Excerpt, Severity};
use crate::failure::Failure;
use crate::open::{self, OpenOptions, Opened, Origin};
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
pub(crate) fn rule_parser(rules: &[Rule]) -> impl TypedValueParser<Value = Rule> + use<> {
    let names = rules.iter().map(|rule| PossibleValue::new(rule.name()).help(rule.summary()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Rule>())
}

/// A diagnostic, with what a script needs to know besides.
struct Remark {
    rule: Rule,
    /// The BASIC line, if it has a number.
    line: Option<u16>,
    is_repairable: bool,
    diagnostic: Diagnostic,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let (mut has_faults, mut unreadable, mut objects) = (false, None, Vec::new());
    let mut check = |label: &str, opened: &Opened| {
        let mut remarks = remarks(opened);
        remarks.retain(|it| (args.notes || !it.rule.is_note()) && !args.allow.contains(&it.rule));
        has_faults |= remarks.iter().any(Remark::is_fault);
        if !args.json {
            return show(label, opened, &remarks);
        }
        objects.extend(remarks.iter().map(|remark| remark.to_json(opened)));
        Ok(())
    };
    for file in &args.files {
        match open::open(file, &args.open) {
            Ok(opened) if args.open.program.is_some() => check(&opened.name, &opened)?,
            Ok(opened) => each_program(opened, &mut check)?,
            Err(failure) => unreadable = Some(failure.report()),
        }
    }
    if args.json {
        output::print_json(&Value::Array(objects))?;
    }
    Ok(unreadable.unwrap_or(ExitCode::from(u8::from(has_faults))))
}

/// Visits every sound program in a file, with what messages call it.
fn each_program(
    mut opened: Opened,
    mut visit: impl FnMut(&str, &Opened) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut programs = Vec::new();
    if let Origin::Tape { tape, .. } = &opened.origin {
        let numbered = (1..).zip(contents::programs(tape));
        let sound = numbered.filter(|(_, (_, file))| file.damage().is_none());
        programs.extend(
            sound.filter_map(|(number, (index, file))| Some((number, index, file.listing()?))),
        );
    }
    if programs.len() < 2 {
        return visit(&opened.name, &opened);
    }
    for (number, place, listing) in programs {
        if let Origin::Tape { index, .. } = &mut opened.origin {
            (*index, opened.listing) = (place, listing);
        }
        visit(&format!("{}, program {number}", opened.name), &opened)?;
    }
    Ok(())
}

fn show(label: &str, opened: &Opened, remarks: &[Remark]) -> Result<(), Failure> {
    let colour = output::wants_colour(&io::stdout());
    for remark in remarks {
        output::print(remark.diagnostic.render(label, colour) + "\n\n")?;
    }
    let faults = remarks.iter().filter(|remark| remark.is_fault()).count();
    let mut summary = match faults {
        0 => "no faults".to_owned(),
        _ => counted(faults, "fault"),
    };
    match remarks.iter().filter(|remark| remark.is_repairable).count() {
        0 => {}
        repairable => summary += &format!("; `zxbasic fix` or --fix-bugs repairs {repairable}"),
    }
    if remarks.iter().any(|remark| remark.rule == Rule::Syntax)
        && let Some(hint) = diagnostics::machine_hint(opened)
    {
        summary += &format!("; {hint}");
    }
    output::print(output::harmless(&format!("{label}: {summary}")) + "\n")
}

fn remarks(opened: &Opened) -> Vec<Remark> {
    let mut findings = zxbasic_lint::check(&opened.listing);
    let mut remarks = Vec::new();
    if let Origin::Text { source, .. } = &opened.origin {
        // The reader knows these too, and what is wrong with the text besides.
        findings.retain(|found| found.rule != Rule::Syntax);
        remarks = faults_of_text(source);
    }
    remarks.extend(findings.iter().map(|found| Remark {
        rule: found.rule,
        line: Some(found.line),
        is_repairable: found.is_repairable(),
        diagnostic: describe(opened, found),
    }));
    if matches!(opened.origin, Origin::Text { .. }) {
        remarks.sort_by_key(|it| (it.diagnostic.excerpt.line, it.diagnostic.excerpt.span.start));
    }
    remarks
}

fn faults_of_text(source: &Source) -> Vec<Remark> {
    let remark = |rule: Rule, line, severity, title, excerpt, why: Option<String>, help| Remark {
        rule,
        line,
        is_repairable: false,
        diagnostic: Diagnostic { severity, rule: Some(rule.name()), title, excerpt, why, help },
    };
    let repeats = source.repeats().iter().map(|(number, lost, kept)| {
        let title = format!("there is already a line {number}");
        let why = format!("this one replaces that, so line {} of the file is lost", lost.line);
        let help = "give one of them another number".to_owned();
        let rule = Rule::RepeatedLine;
        remark(rule, Some(*number), Severity::Error, title, kept.into(), Some(why), Some(help))
    });
    let is_repeat = |found: &&text::Diagnostic| {
        source.repeats().iter().any(|(_, lost, kept)| [lost, kept].contains(&&found.place))
    };
    let others = source.diagnostics().iter().filter(|found| !is_repeat(found)).map(|found| {
        let (severity, why) = match found.severity {
            text::Severity::Warning => (Severity::Warning, None),
            _ => (Severity::Error, Some("the machine would refuse this line".to_owned())),
        };
        let (title, help) = (found.message.clone(), found.help.clone());
        remark(Rule::Syntax, found.number, severity, title, (&found.place).into(), why, help)
    });
    repeats.chain(others).collect()
}

/// A finding, shown in the file's own text where there is one.
pub(crate) fn describe(opened: &Opened, found: &Finding) -> Diagnostic {
    let place = match &opened.origin {
        Origin::Text { source, .. } => source.locate(found.line_index, found.span.clone()),
        _ => None,
    };
    let line = &opened.listing.program.lines()[found.line_index];
    Diagnostic {
        severity: if found.rule.is_note() { Severity::Note } else { Severity::Error },
        rule: Some(found.rule.name()),
        title: found.message.clone(),
        excerpt: place
            .as_ref()
            .map_or_else(|| Excerpt::of_stored(line, found.span.clone()), Excerpt::from),
        why: Some(found.why.clone()),
        help: Some(found.help.clone()),
    }
}

impl Remark {
    fn is_fault(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }

    fn to_json(&self, opened: &Opened) -> Value {
        let Diagnostic { severity, title, excerpt, why, help, .. } = &self.diagnostic;
        let column =
            |byte| excerpt.source.char_indices().take_while(|&(at, _)| at < byte).count() + 1;
        let program =
            opened.on_tape().and_then(|(_, file)| Some(contents::name_of(&file.header()?)));
        json!({
            "file": opened.name,
            "program": program,
            "rule": self.rule.name(),
            "severity": match severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            },
            "line": self.line,
            "file_line": matches!(opened.origin, Origin::Text { .. }).then_some(excerpt.line),
            "column": column(excerpt.span.start),
            "end_column": column(excerpt.span.end),
            "source": excerpt.source,
            "message": title,
            "why": why,
            "help": help,
            "repairable": self.is_repairable,
        })
    }
}
