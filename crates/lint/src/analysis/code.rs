//! A program as one numbered row of statements.

use std::{cell::OnceCell, ops::Range};

use zxbasic_number::Number;
use zxbasic_syntax::{
    Dialect, Keyword, Line, Listing, characters,
    tree::{Expr, Span, Statement, StatementKind},
};

use super::{
    Slot, SlotKind, saved,
    values::{self, Values},
};
use crate::{
    Finding, Rule,
    machine::{MACHINES, Machine},
};

/// The place of a statement in the whole program.
pub(crate) type Id = usize;

pub(crate) struct Code<'a> {
    pub(crate) listing: &'a Listing,
    pub(crate) dialect: Dialect,
    /// Each statement, with the index of its line.
    statements: Vec<(usize, &'a Statement)>,
    /// The first statement of each line, then the end of the program.
    line_starts: Vec<Id>,
    /// The highest number up to each line. Unlike a tape's line numbers, these are in order.
    highest: Vec<u16>,
    saved: Vec<(SlotKind, String)>,
    values: OnceCell<Values>,
}

impl<'a> Code<'a> {
    pub(crate) fn new(listing: &'a Listing) -> Self {
        let dialect = listing.program.dialect();
        let (mut statements, mut line_starts, mut highest) = (Vec::new(), Vec::new(), Vec::new());
        for (index, line) in listing.program.lines().iter().enumerate() {
            line_starts.push(statements.len());
            highest.push(line.number().max(highest.last().copied().unwrap_or(0)));
            statements.extend(line.tree().statements.iter().map(|statement| (index, statement)));
        }
        line_starts.push(statements.len());
        let saved = saved::names(dialect, &listing.variables);
        Self { listing, dialect, statements, line_starts, highest, saved, values: OnceCell::new() }
    }

    pub(crate) fn machine(&self) -> &'static Machine {
        &MACHINES[self.dialect]
    }

    pub(crate) fn ids(&self) -> Range<Id> {
        0..self.end()
    }

    /// Where a run goes when it leaves the last line.
    pub(crate) fn end(&self) -> Id {
        self.statements.len()
    }

    pub(crate) fn statement(&self, id: Id) -> &'a Statement {
        self.statements[id].1
    }

    /// What a statement does. Any place that is no statement does nothing.
    pub(crate) fn kind(&self, id: Id) -> &'a StatementKind {
        self.statements.get(id).map_or(&StatementKind::Empty, |(_, statement)| &statement.kind)
    }

    /// The keyword of a plain command such as `RETURN` or `GO TO`.
    pub(crate) fn command(&self, id: Id) -> Option<Keyword> {
        match self.kind(id) {
            StatementKind::Command { keyword, .. } => Some(*keyword),
            _ => None,
        }
    }

    /// Whether a run passes a statement by, as it does a `REM`.
    pub(crate) fn does_nothing(&self, id: Id) -> bool {
        use StatementKind::{Data, DefFn, Empty, Rem};
        matches!(self.kind(id), Empty | Rem | Data { .. } | DefFn { .. })
    }

    /// The statements that the machine would accept.
    pub(crate) fn sound(&self) -> impl DoubleEndedIterator<Item = (Id, &'a StatementKind)> {
        self.ids().filter(|&id| !self.is_nonsense(id)).map(|id| (id, self.kind(id)))
    }

    pub(crate) fn lines(&self) -> &'a [Line] {
        self.listing.program.lines()
    }

    pub(crate) fn line_index(&self, id: Id) -> usize {
        self.statements[id].0
    }

    pub(crate) fn line(&self, id: Id) -> &'a Line {
        &self.lines()[self.line_index(id)]
    }

    /// The statements of the line with this index.
    pub(crate) fn ids_of_line(&self, index: usize) -> Range<Id> {
        self.line_starts[index]..self.line_starts[index + 1]
    }

    /// The statements that share a line with this one.
    pub(crate) fn line_around(&self, id: Id) -> Range<Id> {
        self.ids_of_line(self.line_index(id))
    }

    /// Whether an `IF` stands before it in its line.
    pub(crate) fn is_conditional(&self, id: Id) -> bool {
        (self.line_around(id).start..id).any(|id| matches!(self.kind(id), StatementKind::If { .. }))
    }

    /// The index of the line that `GO TO number` leads to: the first that is not below it.
    pub(crate) fn line_from(&self, number: u16) -> usize {
        self.highest.partition_point(|&highest| highest < number)
    }

    pub(crate) fn has_line(&self, number: u16) -> bool {
        self.highest.binary_search(&number).is_ok()
    }

    /// The statement that `GO TO number` leads to.
    pub(crate) fn destination(&self, number: u16) -> Id {
        self.line_starts[self.line_from(number)]
    }

    /// The value of an expression that reads no variable.
    pub(crate) fn constant(&self, expr: &Expr) -> Option<Number> {
        values::constant(self.dialect, expr)
    }

    /// A constant as a command that wants a whole number would take it.
    pub(crate) fn whole(&self, expr: &Expr) -> Option<i64> {
        self.constant(expr).map(|value| (value.to_f64() + 0.5).floor() as i64)
    }

    /// The line that a constant names.
    pub(crate) fn line_number(&self, expr: &Expr) -> Option<u16> {
        self.constant(expr)?.to_u16().ok()
    }

    /// Every value that an expression can have, if they are few and known.
    pub(crate) fn possible(&self, expr: &Expr) -> Option<Vec<Number>> {
        match self.constant(expr) {
            Some(value) => Some(vec![value]),
            None => self.values.get_or_init(|| Values::new(self)).possible(expr),
        }
    }

    /// The variables that were saved with the program.
    pub(crate) fn saved(&self) -> impl Iterator<Item = Slot<'_>> {
        self.saved.iter().map(|(kind, name)| Slot { kind: *kind, name })
    }

    pub(crate) fn is_nonsense(&self, id: Id) -> bool {
        self.statements.get(id).is_some_and(|(_, statement)| {
            statement.ends_in_nonsense || statement.kind == StatementKind::Nonsense
        })
    }

    /// The words and numbers of a statement with a syntax error, in lower case. Once corrected it
    /// may set or name any of them, so one slip must not give rise to other findings.
    pub(crate) fn words_in_nonsense(&self, id: Id) -> Vec<String> {
        if !self.is_nonsense(id) {
            return Vec::new();
        }
        let is_last = id + 1 == self.line_around(id).end;
        let end = if is_last { self.line(id).bytes().len() } else { self.statement(id).span.end };
        let mut bytes = self.line(id).bytes()[self.statement(id).span.start..end].iter();
        let mut text = String::new();
        while let Some(&byte) = bytes.next() {
            if byte == self.dialect.number_marker() {
                bytes.nth(4);
            }
            text.push(characters::to_char(self.dialect, byte).unwrap_or(' '));
        }
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
    }

    /// Whether a statement with a syntax error may have been meant to begin with this keyword.
    pub(crate) fn may_be_meant_as(&self, id: Id, keyword: Keyword) -> bool {
        let first = || self.line(id).bytes().get(self.statement(id).span.start);
        // A run passes over a faulty DATA or DEF FN, so those are not nonsense.
        let span = &self.statement(id).span;
        let mut errors = self.line(id).tree().errors.iter();
        (self.is_nonsense(id)
            || errors.any(|error| (span.start..=span.end).contains(&error.span.start)))
            && first()
                .and_then(|&byte| Keyword::from_code(self.dialect, byte))
                .is_none_or(|found| found == keyword)
    }

    /// The numbers in a statement with a syntax error that are also those of lines.
    pub(crate) fn numbers_in_nonsense(&self, id: Id) -> impl Iterator<Item = u16> {
        let words = self.words_in_nonsense(id).into_iter();
        words
            .filter_map(|word| word.trim_start_matches(char::is_alphabetic).parse().ok())
            .filter(|&number| self.has_line(number))
    }

    /// A name or other short piece of a statement, as its author spelt it.
    pub(crate) fn text(&self, id: Id, span: &Span) -> String {
        let bytes = self.line(id).bytes()[span.clone()].iter();
        bytes
            .filter_map(|&byte| characters::to_char(self.dialect, byte))
            .collect::<String>()
            .trim()
            .to_owned()
    }

    pub(crate) fn spelling(&self, keyword: Keyword) -> &'static str {
        keyword.spelling(self.dialect)
    }

    pub(crate) fn finding(
        &self,
        rule: Rule,
        id: Id,
        span: &Span,
        message: impl Into<String>,
    ) -> Finding {
        Finding::new(rule, (self.line_index(id), self.line(id)), span, message)
    }
}
