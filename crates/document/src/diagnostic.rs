//! Messages that point at a place in a program.

use std::ops::Range;

use zxbasic_lint::Rule;
use zxbasic_syntax::text::{self, Place, Typo};
use zxbasic_syntax::{Line, list_line, tree::Span};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// A fault.
    Error,
    /// A doubt.
    Warning,
    /// A harmless habit.
    Note,
}

/// A line of source with a part of it marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line of a text file, or the BASIC line of a stored program.
    pub line: usize,
    /// That line. Of over 8,192 bytes of text, only a part.
    pub source: String,
    /// The character of the line at which `source` starts, from 1.
    pub source_column: usize,
    /// The bytes of `source` that are meant.
    pub span: Range<usize>,
}

/// A message about a place in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The rule that found it, if the program was being checked.
    pub rule: Option<Rule>,
    /// The number of the BASIC line, if it has one.
    pub number: Option<u16>,
    /// Where it is.
    pub excerpt: Excerpt,
    /// What is wrong.
    pub message: String,
    /// Why it matters.
    pub why: Option<String>,
    /// What to do.
    pub help: Option<String>,
    /// Whether [`repaired`](crate::Document::repaired) mends it.
    pub is_repairable: bool,
    /// The slip that explains it, with the edits that would mend the text.
    pub typo: Option<Typo>,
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
            source_column: 1,
        }
    }

    pub(crate) fn of_text(place: &Place) -> Self {
        let Place { line, column, source, span, .. } = place.clone();
        let source_column = column.saturating_sub(source[..span.start].chars().count());
        Self { line, source, source_column, span }
    }

    /// The character of the whole line at which the marked part starts, from 1.
    pub fn column(&self) -> usize {
        self.source_column + self.columns().start - 1
    }

    /// The marked part in characters of `source`, counted from 1.
    pub fn columns(&self) -> Range<usize> {
        let column = |byte| self.source.char_indices().take_while(|&(at, _)| at < byte).count() + 1;
        column(self.span.start)..column(self.span.end)
    }
}

impl Diagnostic {
    pub(crate) fn error(number: Option<u16>, excerpt: Excerpt, message: String) -> Self {
        let (severity, rule, why, help) = (Severity::Error, None, None, None);
        Self {
            severity,
            rule,
            number,
            excerpt,
            message,
            why,
            help,
            is_repairable: false,
            typo: None,
        }
    }

    /// Takes a typo for its explanation, if there is one.
    pub(crate) fn suggest(&mut self, typo: Option<Typo>) {
        self.help = typo.as_ref().map(|typo| typo.help_with(self.help.take())).or(self.help.take());
        self.typo = typo.or(self.typo.take());
    }

    /// Whether [`mend_typos`](crate::Document::mend_typos) mends it unasked.
    pub fn is_certain_typo(&self) -> bool {
        self.typo.as_ref().is_some_and(|typo| typo.is_certain)
    }

    /// Whether it is an [error](Severity::Error).
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<&text::Diagnostic> for Diagnostic {
    fn from(found: &text::Diagnostic) -> Self {
        Self {
            severity: match found.severity {
                text::Severity::Warning => Severity::Warning,
                text::Severity::Syntax | text::Severity::Error => Severity::Error,
            },
            help: found.help.clone(),
            ..Self::error(found.number, Excerpt::of_text(&found.place), found.message.clone())
        }
    }
}

impl From<&Typo> for Diagnostic {
    fn from(typo: &Typo) -> Self {
        let message = "this may be a slip".to_owned();
        let mut found = Self::error(typo.number, Excerpt::of_text(&typo.place), message);
        found.suggest(Some(typo.clone()));
        Self { severity: Severity::Warning, ..found }
    }
}
