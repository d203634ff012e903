//! The symbols of one statement, and the way through what the grammar made of them.

use std::cell::Cell;
use std::rc::Rc;

use super::scan::{Symbol, SymbolKind};
use super::shape::{self, Match};
use super::{Result, Rule};
use crate::tree::{Expr, Span, Type};
use crate::{Dialect, Keyword, SyntaxError, SyntaxErrorKind};

/// A match of a rule, followed by its descendants.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a [Match]);

impl Node<'_> {
    pub(super) fn rule(self) -> Rule {
        self.0[0].rule
    }

    /// The index of its first symbol.
    pub(super) fn start(self) -> usize {
        self.0[0].symbols.start
    }

    /// The index of the symbol after it.
    pub(super) fn end(self) -> usize {
        self.0[0].symbols.end
    }
}

pub(super) struct Sentence<'a> {
    pub(super) dialect: Dialect,
    pub(super) bytes: &'a [u8],
    pub(super) symbols: &'a [Symbol],
    /// The offset at which the statement ends.
    pub(super) end: usize,
    /// The height of the tallest operand so far of the expression being built.
    pub(super) height: Cell<usize>,
    /// How many operators wait for that expression.
    pub(super) depth: Cell<usize>,
}

impl<'a> Sentence<'a> {
    pub(super) fn new(
        dialect: Dialect,
        bytes: &'a [u8],
        symbols: &'a [Symbol],
        end: usize,
    ) -> Self {
        Self { dialect, bytes, symbols, end, height: Cell::new(0), depth: Cell::new(0) }
    }

    pub(super) fn shape(&self, rule: Rule) -> Result<Rc<[Match]>> {
        shape::of(rule, self.symbols).ok_or_else(|| SyntaxErrorKind::TooDeep.at(self.whole_span()))
    }

    pub(super) fn whole_span(&self) -> Span {
        self.symbols.first().map_or(self.end, |first| first.span.start)..self.end
    }

    /// The first symbol of a node that has any.
    pub(super) fn first(&self, node: Node) -> &Symbol {
        &self.symbols[node.start()]
    }

    /// The keyword that a node starts with.
    pub(super) fn keyword(&self, node: Node) -> Option<Keyword> {
        match self.first(node).kind {
            SymbolKind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    /// The stored bytes of a node that has any.
    pub(super) fn span(&self, node: Node) -> Span {
        self.first(node).span.start..self.symbols[node.end() - 1].span.end
    }

    /// A fault in the symbol at this index. What is wrong with the symbol itself comes before what
    /// was wanted in its place.
    pub(super) fn fault_at(&self, index: usize, kind: SyntaxErrorKind) -> SyntaxError {
        match self.symbols.get(index) {
            Some(Symbol { span, kind: SymbolKind::Fault(fault) }) => fault.at(span.clone()),
            Some(symbol) => kind.at(symbol.span.clone()),
            None => kind.at(self.end..self.end),
        }
    }

    /// The fault that a node is, or that it is where it stands.
    pub(super) fn fault(&self, node: Node) -> SyntaxError {
        self.fault_at(node.start(), missing(node.rule()).unwrap_or(SyntaxErrorKind::ExpectedEnd))
    }

    pub(super) fn parts<'s>(&'s self, node: Node<'s>) -> Parts<'s> {
        Parts { sentence: self, rest: &node.0[1..] }
    }
}

fn missing(rule: Rule) -> Option<SyntaxErrorKind> {
    use SyntaxErrorKind::{
        ExpectedCommand, ExpectedKeyword, ExpectedName, ExpectedSign, ExpectedValue,
    };
    Some(match rule {
        Rule::no_close => ExpectedSign(')'),
        Rule::no_comma => ExpectedSign(','),
        Rule::no_command => ExpectedCommand,
        Rule::no_equals => ExpectedSign('='),
        Rule::no_go_to => ExpectedKeyword(Keyword::GoTo),
        Rule::no_name => ExpectedName,
        Rule::no_open => ExpectedSign('('),
        Rule::no_ram_disc => ExpectedSign('!'),
        Rule::no_separator => ExpectedSign(';'),
        Rule::no_then => ExpectedKeyword(Keyword::Then),
        Rule::no_to => ExpectedKeyword(Keyword::To),
        Rule::no_value => ExpectedValue,
        _ => return None,
    })
}

/// The children of a node, taken in order. A child that stands for something missing is an error.
pub(super) struct Parts<'s> {
    pub(super) sentence: &'s Sentence<'s>,
    pub(super) rest: &'s [Match],
}

impl<'s> Parts<'s> {
    pub(super) fn peek(&self) -> Option<Node<'s>> {
        Some(Node(&self.rest[..=self.rest.first()?.descendants]))
    }

    /// The next child, if it is of this rule.
    pub(super) fn take_if(&mut self, rule: Rule) -> Option<Node<'s>> {
        let node = self.peek().filter(|node| node.rule() == rule)?;
        self.rest = &self.rest[node.0.len()..];
        Some(node)
    }

    /// The next child, where the grammar always gives one.
    pub(super) fn take(&mut self) -> Result<Node<'s>> {
        self.check()?;
        let end = self.sentence.end;
        self.peek()
            .and_then(|node| self.take_if(node.rule()))
            .ok_or(SyntaxErrorKind::ExpectedValue.at(end..end))
    }

    /// Fails if something is missing here.
    pub(super) fn check(&self) -> Result<()> {
        match self.peek() {
            Some(node) if missing(node.rule()).is_some() => Err(self.sentence.fault(node)),
            _ => Ok(()),
        }
    }

    /// Fails if any child is left.
    pub(super) fn finish(&self) -> Result<()> {
        self.peek().map_or(Ok(()), |node| Err(self.sentence.fault(node)))
    }

    /// The next child, an expression that must be of this type.
    pub(super) fn value(&mut self, ty: Type) -> Result<Expr> {
        self.sentence.expression(self.take()?)?.of_type(ty)
    }

    pub(super) fn number(&mut self) -> Result<Expr> {
        self.value(Type::Number)
    }

    /// The next child, if it is an expression.
    fn optional_value(&mut self, ty: Type) -> Result<Option<Expr>> {
        let is_next = self.peek().is_some_and(|node| node.rule() == Rule::expression);
        is_next.then(|| self.value(ty)).transpose()
    }

    pub(super) fn optional_number(&mut self) -> Result<Option<Expr>> {
        self.optional_value(Type::Number)
    }

    /// All the expressions that come next.
    pub(super) fn values(&mut self, ty: Type) -> Result<Vec<Expr>> {
        let mut values = Vec::with_capacity(self.count());
        while let Some(value) = self.optional_value(ty)? {
            values.push(value);
        }
        Ok(values)
    }

    pub(super) fn numbers(&mut self) -> Result<Vec<Expr>> {
        self.values(Type::Number)
    }

    /// How many children are left.
    pub(super) fn count(&self) -> usize {
        let next = |&at: &usize| Some(at + 1 + self.rest.get(at)?.descendants);
        std::iter::successors(Some(0), next).count() - 1
    }
}
