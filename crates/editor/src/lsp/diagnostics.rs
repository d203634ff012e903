//! What `check` finds, as the editor shows it.

use lsp_types::{Diagnostic, DiagnosticSeverity, DiagnosticTag, NumberOrString, Range};
use zxbasic_document::{self as document, Severity};
use zxbasic_lint::Rule;

use super::buffer::{Buffer, Program};

pub(super) fn of(buffer: &Buffer) -> Vec<Diagnostic> {
    match buffer.program() {
        Ok(program) => program.faults().iter().map(|fault| shown(program, fault)).collect(),
        Err(cause) => vec![diagnostic(Range::default(), Severity::Error, cause.clone())],
    }
}

pub(super) fn range(program: &Program, fault: &document::Diagnostic) -> Range {
    let document::Excerpt { line, source_column, span, .. } = &fault.excerpt;
    let mut start = program.source().start_of_line(*line).unwrap_or_default();
    // Of a very long line, an excerpt has only a part.
    let end = program.lines.line(program.lines.line_of(start)).end.max(start);
    start += program.text(&(start..end)).char_indices().nth(source_column - 1).map_or(0, |it| it.0);
    program.lines.range(&(start + span.start..start + span.end))
}

pub(super) fn shown(program: &Program, fault: &document::Diagnostic) -> Diagnostic {
    // The reason for a syntax error is always the same.
    let why = fault.why.as_ref().filter(|_| fault.rule != Some(Rule::Syntax));
    let help = fault.help.as_ref().map(|help| format!("help: {help}"));
    let lines = [Some(&fault.message), why, help.as_ref()];
    let message = Vec::from_iter(lines.into_iter().flatten().map(String::as_str)).join("\n");
    Diagnostic {
        code: fault.rule.map(|rule| NumberOrString::String(rule.name().to_owned())),
        tags: (fault.rule == Some(Rule::Unreachable)).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..diagnostic(range(program, fault), fault.severity, message)
    }
}

fn diagnostic(range: Range, severity: Severity, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::HINT,
    };
    let source = Some("zxbasic".to_owned());
    Diagnostic { range, severity: Some(severity), source, message, ..Diagnostic::default() }
}
