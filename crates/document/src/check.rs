//! All that is wrong with a document: what reading its text found, and what the rules find.

use std::collections::HashMap;

use zxbasic_lint::{Finding, Rule};
use zxbasic_syntax::text::{self, Source, Typo};
use zxbasic_syntax::{Dialect, Line};

use crate::document::Origin;
use crate::{Diagnostic, Document, Excerpt, Severity, foreign, typos};

/// How many findings of one rule are given for one line. Each has a copy of the line.
const MOST_ALIKE: usize = 16;

impl Document {
    /// What is wrong with the program's syntax. A line that the editor would refuse gets
    /// `severity`; text that could not be put in the program at all is always an error.
    pub fn syntax_errors(&self, severity: Severity) -> Vec<Diagnostic> {
        let mut all = self.syntax_errors_without_typos(severity);
        self.explain_faults(&mut all);
        all
    }

    /// The same but for the typos that explain them, whose search takes most of the time.
    #[doc(hidden)]
    pub fn syntax_errors_without_typos(&self, severity: Severity) -> Vec<Diagnostic> {
        let Some(source) = self.source() else {
            let lines = self.listing.program.lines();
            let of_line =
                |line| false_length(line).into_iter().chain(errors_of_line(line, severity));
            return lines.iter().flat_map(of_line).collect();
        };
        let diagnostic = |found: &text::Diagnostic| match found.severity {
            text::Severity::Syntax => Diagnostic { severity, ..found.into() },
            _ => found.into(),
        };
        source.diagnostics().iter().map(diagnostic).collect()
    }

    /// The machine that would take a listing which this one does not.
    pub fn likelier_dialect(&self) -> Option<Dialect> {
        if self.source()?.is_sound()
            || matches!(self.origin, Origin::Text { suits_no_machine: true, .. })
        {
            return None;
        }
        text::dialect_of(&self.input.bytes).filter(|&dialect| dialect != self.dialect())
    }

    /// The BASIC that a listing with errors seems to be written in, if not Sinclair's.
    pub fn other_basic(&self) -> Option<&'static str> {
        foreign::of_faulty_lines(self.source()?)
    }

    /// Every fault, doubt and note, each with its rule, in the order of the file.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.checked(true)
    }

    /// The same but for the typos that explain them, whose search takes most of the time.
    #[doc(hidden)]
    pub fn check_without_typos(&self) -> Vec<Diagnostic> {
        self.checked(false)
    }

    fn checked(&self, seeks_typos: bool) -> Vec<Diagnostic> {
        let (mut findings, mut counts) = (zxbasic_lint::check(&self.listing), HashMap::new());
        findings.retain(|found| {
            let count = counts.entry((found.line_index, found.rule)).or_insert(0);
            *count += 1;
            *count <= MOST_ALIKE
        });
        let Some(source) = self.source() else {
            let lengths = self.listing.program.lines().iter().filter_map(false_length);
            let lengths = lengths.map(|found| Diagnostic { rule: Some(Rule::Syntax), ..found });
            return lengths.chain(findings.iter().map(|found| self.describe(found))).collect();
        };
        // The reader knows the syntax errors too, and what is wrong with the text besides.
        let findings = findings.iter().filter(|found| found.rule != Rule::Syntax);
        let mut all: Vec<_> = faults_of_text(source).collect();
        let mut typos = Vec::new();
        if seeks_typos {
            self.explain_faults(&mut all);
            typos = typos::doubts(source, findings.clone());
        }
        all.extend(findings.map(|found| {
            let mut described = self.describe(found);
            let is_here = |typo: &&Typo| {
                let (own, place) = (&described.excerpt, Excerpt::of_text(&typo.place));
                // The fault of a NEXT is the whole statement, which ends in its name.
                let end = |it: &Excerpt| it.source_column + it.columns().end;
                let is_of_next = found.rule == Rule::NextWithoutFor && end(&place) == end(own);
                is_of_next || place == *own
            };
            let in_line = |typo: &&Typo| typo.place.line == described.excerpt.line;
            let typo = typos.iter().filter(in_line).find(is_here).cloned();
            if found.is_never_set {
                described.suggest(typo);
            } else if !found.meant.is_empty() {
                described.typo = typo;
            }
            described
        }));
        all.sort_by_cached_key(|found| (found.excerpt.line, found.excerpt.column()));
        all
    }

    /// A finding, shown in the file's own text where there is one.
    pub(crate) fn describe(&self, found: &Finding) -> Diagnostic {
        let span = || found.span.clone();
        let excerpt = match self.source().and_then(|text| text.locate(found.line_index, span())) {
            Some(place) => Excerpt::of_text(&place),
            None => Excerpt::of_stored(&self.listing.program.lines()[found.line_index], span()),
        };
        Diagnostic {
            severity: if found.rule.is_note() { Severity::Note } else { Severity::Error },
            rule: Some(found.rule),
            number: Some(found.line),
            excerpt,
            message: found.message.clone(),
            why: Some(found.why.clone()),
            help: Some(found.help.clone()),
            is_repairable: found.is_repairable(),
            typo: None,
        }
    }
}

fn errors_of_line(line: &Line, severity: Severity) -> impl Iterator<Item = Diagnostic> {
    line.slips().into_iter().take(MOST_ALIKE).map(move |error| {
        let excerpt = Excerpt::of_stored(line, error.span.clone());
        let found = Diagnostic::error(Some(line.number()), excerpt, error.to_string());
        Diagnostic { severity, help: error.help(line), ..found }
    })
}

fn false_length(line: &Line) -> Option<Diagnostic> {
    let (claimed, length) = (line.false_length()?, line.bytes().len());
    let message = format!("this line has {length} bytes, but its length is given as {claimed}");
    let found = Diagnostic::error(Some(line.number()), Excerpt::of_stored(line, 0..0), message);
    let why = "it runs and lists, but the machine cannot find its way to the lines after it";
    Some(Diagnostic { severity: Severity::Warning, why: Some(why.to_owned()), ..found })
}

fn faults_of_text(source: &Source) -> impl Iterator<Item = Diagnostic> {
    let repeats = source.repeats().iter().map(|(number, lost, kept)| {
        let message = format!("there is already a line {number}");
        Diagnostic {
            rule: Some(Rule::RepeatedLine),
            why: Some(format!("this one replaces that, so line {} of the file is lost", lost.line)),
            help: Some("give one of them another number".to_owned()),
            ..Diagnostic::error(Some(*number), Excerpt::of_text(kept), message)
        }
    });
    let deletions = source.deletions().iter().map(|(number, lost, alone)| {
        let message = format!("this number alone deletes line {number}");
        Diagnostic {
            rule: Some(Rule::RepeatedLine),
            why: Some(format!("line {} of the file is lost", lost.line)),
            help: Some("if the listing was wrapped, join this to the line above".to_owned()),
            ..Diagnostic::error(Some(*number), Excerpt::of_text(alone), message)
        }
    });
    let is_repeat = |found: &text::Diagnostic| {
        source
            .repeats()
            .iter()
            .chain(source.deletions())
            .any(|(_, lost, kept)| [lost, kept].contains(&&found.place))
    };
    let others = source.diagnostics().iter().filter(move |found| !is_repeat(found)).map(|found| {
        let found = Diagnostic::from(found);
        let why = found.is_error().then(|| "the machine would refuse this line".to_owned());
        Diagnostic { rule: Some(Rule::Syntax), why, ..found }
    });
    repeats.chain(deletions).chain(others)
}
