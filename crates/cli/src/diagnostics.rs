//! Showing messages that point at a place in a program.

use std::io;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use zxbasic_document::{Diagnostic, Document, Excerpt, Input, Options, Severity};
use zxbasic_lint::Rule;
use zxbasic_syntax::{Listing, text};

use crate::failure::Failure;
use crate::output::{self, counted, harmless};

/// The message as a compiler would show it, with no final newline.
pub(crate) fn render(diagnostic: &Diagnostic, file: &str, colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let Excerpt { line, source, source_column, span, .. } = &diagnostic.excerpt;
    let span = source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end);
    // A snippet counts columns from its own start, which in a very long line is not the line's.
    let origin = (*source_column > 1)
        .then(|| Origin::path(harmless(file)).line(*line).char_column(diagnostic.excerpt.column()));
    let snippet = Snippet::source(source.as_str())
        .path(origin.is_none().then(|| harmless(file)))
        .line_start(*line)
        .annotation(AnnotationKind::Primary.span(span));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(harmless(help)));
    let why = diagnostic.why.iter().map(|why| Level::NOTE.message(harmless(why)));
    let mut title = level.primary_title(harmless(&diagnostic.message));
    if let Some(rule) = diagnostic.rule {
        title = title.id(rule.name());
    }
    let group = title.elements(origin).element(snippet).elements(why).elements(help);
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
    let could_run = || match document.source() {
        Some(source) => source.diagnostics().iter().all(|it| it.severity != text::Severity::Error),
        None => !document.syntax_errors(Severity::Warning).iter().any(Diagnostic::is_error),
    };
    let lenient = || {
        could_run()
            .then(|| "--lenient takes it as it is, to run up to a faulty statement".to_owned())
    };
    let advice = Vec::from_iter(typos_hint(&diagnostics).into_iter().chain(hint.or_else(lenient)));
    Err(if advice.is_empty() { failure } else { failure.with_help(advice.join("; ")) })
}

/// What `check` suggests for a name in this line that is never set.
pub(crate) fn name_hint(listing: &Listing, line: u16) -> Option<String> {
    // Writing the text and reading it again takes longer than most runs.
    zxbasic_lint::check(listing).iter().find(|it| it.line == line && it.is_never_set)?;
    let mut options = Options::default();
    options.machine = Some(listing.program.dialect());
    let document = Document::open(Input::new("", text::write(listing)).ok()?, &options).ok()?;
    let is_here = |it: &Diagnostic| it.number == Some(line) && it.rule == Some(Rule::UnsetVariable);
    let typo = document.check().into_iter().filter(is_here).find_map(|found| found.typo)?;
    let cure = if typo.is_certain { " `zxbasic fix --typos` mends it" } else { "" };
    Some(format!("`{}` is never set: {}{cure}", typo.suggestions[0].old, typo.help()))
}

/// Advice for a listing in which `fix --typos` would mend some of what was found.
pub(crate) fn typos_hint(found: &[Diagnostic]) -> Option<String> {
    let mended: Vec<_> = found.iter().filter(|found| found.is_certain_typo()).collect();
    Some(match mended.iter().filter(|found| found.is_error()).count() {
        faults @ 1.. => format!("`zxbasic fix --typos` mends {faults}"),
        0 if !mended.is_empty() => "try `zxbasic fix --typos`".to_owned(),
        0 if found.iter().all(|found| found.typo.is_none()) => return None,
        0 => "`zxbasic fix --typos --interactive` offers repairs".to_owned(),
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
