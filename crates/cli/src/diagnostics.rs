//! Messages that point at a place in a program.

use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use zxbasic_syntax::text::{self, Place};
use zxbasic_syntax::{Dialect, Line, list_line, tree::Span};

use crate::failure::Failure;
use crate::open::{Opened, Origin};
use crate::output::{self, counted, harmless};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Note,
}

/// A line of source with a part of it marked.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    /// The line of a text file, or the BASIC line of a stored program.
    pub(crate) line: usize,
    pub(crate) source: String,
    /// Bytes of `source`.
    pub(crate) span: Range<usize>,
}

impl Excerpt {
    /// A stored line as it is listed, with some of its stored bytes marked.
    pub(crate) fn of_stored(line: &Line, span: Span) -> Self {
        let listed = list_line(line);
        let (number, marked) = (format!("{} ", line.number()), listed.range(span));
        Self {
            line: line.number().into(),
            span: number.len() + marked.start..number.len() + marked.end,
            source: number + &listed.text,
        }
    }
}

impl From<&Place> for Excerpt {
    fn from(place: &Place) -> Self {
        Self { line: place.line, source: place.source.clone(), span: place.span.clone() }
    }
}

/// A message with its file, line, column and caret.
pub(crate) struct Diagnostic {
    pub(crate) severity: Severity,
    /// The name of the rule of `check` that found it.
    pub(crate) rule: Option<&'static str>,
    pub(crate) title: String,
    pub(crate) excerpt: Excerpt,
    /// Why it matters.
    pub(crate) why: Option<String>,
    pub(crate) help: Option<String>,
}

impl Diagnostic {
    /// The message as a compiler would show it, with no final newline.
    pub(crate) fn render(&self, file: &str, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let Excerpt { line, source, span } = &self.excerpt;
        let span = source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end);
        let snippet = Snippet::source(source.as_str())
            .path(harmless(file))
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(span));
        let help = self.help.iter().map(|help| Level::HELP.message(harmless(help)));
        let why = self.why.iter().map(|why| Level::NOTE.message(harmless(why)));
        let mut title = level.primary_title(harmless(&self.title));
        if let Some(rule) = self.rule {
            title = title.id(rule);
        }
        let group = title.element(snippet).elements(why).elements(help);
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// Shows all that is wrong with a program's syntax. It fails if the file cannot be read as a
/// program, or if a line has a syntax error and `severity` makes that an error.
pub(crate) fn tell_syntax_errors(opened: &Opened, severity: Severity) -> Result<(), Failure> {
    let diagnostics = syntax_errors(opened, severity);
    let colour = output::wants_colour(&io::stderr());
    for diagnostic in &diagnostics {
        output::tell_rendered(&(diagnostic.render(&opened.name, colour) + "\n"));
    }
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error).count();
    let hint = if diagnostics.is_empty() { None } else { machine_hint(opened) };
    if errors == 0 {
        hint.inspect(|hint| output::tell(format_args!("help: {hint}")));
        return Ok(());
    }
    let failure = Failure::about(&opened.name, counted(errors, "error"));
    let could_run = || {
        let lenient = syntax_errors(opened, Severity::Warning);
        lenient.iter().all(|found| found.severity != Severity::Error)
    };
    Err(match hint {
        Some(hint) => failure.with_help(hint),
        None if could_run() => failure.with_help("--lenient runs it, up to a faulty statement"),
        None => failure,
    })
}

/// What is wrong with a program's syntax. A line that the editor would refuse gets `severity`.
pub(crate) fn syntax_errors(opened: &Opened, severity: Severity) -> Vec<Diagnostic> {
    let Origin::Text { source, .. } = &opened.origin else {
        return opened
            .listing
            .program
            .lines()
            .iter()
            .flat_map(|line| {
                line.tree().errors.iter().map(move |error| Diagnostic {
                    severity,
                    rule: None,
                    why: None,
                    title: error.to_string(),
                    excerpt: Excerpt::of_stored(line, error.span.clone()),
                    help: error.help(line),
                })
            })
            .collect();
    };
    let diagnostics = source.diagnostics().iter().map(|found| Diagnostic {
        severity: match found.severity {
            text::Severity::Warning => Severity::Warning,
            text::Severity::Syntax => severity,
            _ => Severity::Error,
        },
        rule: None,
        why: None,
        title: found.message.clone(),
        excerpt: Excerpt::from(&found.place),
        help: found.help.clone(),
    });
    diagnostics.collect()
}

/// Advice for a listing that only the other machine accepts.
pub(crate) fn machine_hint(opened: &Opened) -> Option<&'static str> {
    let Origin::Text { bytes, .. } = &opened.origin else { return None };
    match text::dialect_of(bytes).filter(|&dialect| dialect != opened.dialect())? {
        Dialect::Zx81 => Some("this looks like a ZX81 listing: try --machine zx81"),
        _ => Some("this looks like a Spectrum listing: try --machine spectrum"),
    }
}
