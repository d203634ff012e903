//! Showing messages that point at a place in a program.

use std::io;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use zxbasic_document::{Diagnostic, Document, Excerpt, Severity};

use crate::failure::Failure;
use crate::output::{self, counted, harmless};

/// The message as a compiler would show it, with no final newline.
pub(crate) fn render(diagnostic: &Diagnostic, file: &str, colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let Excerpt { line, source, span, .. } = &diagnostic.excerpt;
    let span = source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end);
    let snippet = Snippet::source(source.as_str())
        .path(harmless(file))
        .line_start(*line)
        .annotation(AnnotationKind::Primary.span(span));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(harmless(help)));
    let why = diagnostic.why.iter().map(|why| Level::NOTE.message(harmless(why)));
    let mut title = level.primary_title(harmless(&diagnostic.message));
    if let Some(rule) = diagnostic.rule {
        title = title.id(rule.name());
    }
    let group = title.element(snippet).elements(why).elements(help);
    if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

/// Shows each on standard error, with a blank line after it.
pub(crate) fn tell(diagnostics: &[Diagnostic], file: &str) {
    let colour = output::wants_colour(&io::stderr());
    for diagnostic in diagnostics {
        output::tell_rendered(&(render(diagnostic, file, colour) + "\n"));
    }
}

/// Shows all that is wrong with a program's syntax. It fails if the file cannot be read as a
/// program, or if a line has a syntax error and `severity` makes that an error.
pub(crate) fn tell_syntax_errors(document: &Document, severity: Severity) -> Result<(), Failure> {
    let diagnostics = document.syntax_errors(severity);
    tell(&diagnostics, document.name());
    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    let hint = if diagnostics.is_empty() { None } else { machine_hint(document) };
    if errors == 0 {
        hint.inspect(|hint| output::tell(format_args!("help: {hint}")));
        return Ok(());
    }
    let failure = Failure::about(document.name(), counted(errors, "error"));
    let could_run = || !document.syntax_errors(Severity::Warning).iter().any(Diagnostic::is_error);
    Err(match hint {
        Some(hint) => failure.with_help(hint),
        None if could_run() => failure.with_help("--lenient runs it, up to a faulty statement"),
        None => failure,
    })
}

/// Advice for a listing that only another machine accepts, or that is in another BASIC.
pub(crate) fn machine_hint(document: &Document) -> Option<String> {
    let Some(dialect) = document.likelier_dialect() else {
        let basic = document.other_basic()?;
        return Some(format!(
            "this looks like {basic}, and not Sinclair BASIC: its faulty lines need rewriting"
        ));
    };
    Some(format!("this looks like a {} listing: try --machine {}", dialect.name(), dialect.id()))
}
