//! A line spelt out for the grammar, with the way back from each place in it to the stored bytes.

use std::cell::Cell;

use pest::iterators::{Pair, Pairs};

use super::scan::{Scanner, Stage, Symbol, SymbolKind};
use super::{Result, Rule};
use crate::tree::{Expr, ExprKind, Span, Type};
use crate::{Dialect, Keyword, SyntaxError, SyntaxErrorKind};

/// How many brackets may be open at once. The grammar recurses for each.
const MOST_BRACKETS: usize = 128;

pub(super) type Node<'a> = Pair<'a, Rule>;

pub(super) struct Sentence<'a> {
    pub(super) dialect: Dialect,
    pub(super) bytes: &'a [u8],
    text: String,
    /// Ends with an empty symbol for the end of the line.
    symbols: Vec<Symbol>,
    /// For each byte of `text`, and for its end, the index of the symbol there.
    owners: Vec<u32>,
    /// The height of the tallest operand so far of the expression being built.
    pub(super) height: Cell<usize>,
    /// How many operators wait for that expression.
    pub(super) depth: Cell<usize>,
}

impl<'a> Sentence<'a> {
    pub(super) fn new(dialect: Dialect, bytes: &'a [u8], stage: Stage) -> Self {
        let room = bytes.len().min(256) + 16;
        let mut text = String::with_capacity(2 * room);
        let mut owners = Vec::with_capacity(2 * room);
        let mut symbols = Vec::with_capacity(room / 2);
        let mut brackets = 0_usize;
        let mut scanner = Scanner::new(dialect, bytes, stage);
        for mut symbol in &mut scanner {
            match symbol.kind {
                SymbolKind::Character(b'(') if brackets == MOST_BRACKETS => {
                    symbol.kind = SymbolKind::Fault(SyntaxErrorKind::TooDeep);
                }
                SymbolKind::Character(b'(') => brackets += 1,
                SymbolKind::Character(b')') => brackets = brackets.saturating_sub(1),
                SymbolKind::Character(b':') => brackets = 0,
                _ => {}
            }
            spell(symbol.kind, &mut text);
            owners.resize(text.len(), symbols.len() as u32);
            symbols.push(symbol);
        }
        owners.push(symbols.len() as u32);
        let end = scanner.position();
        symbols.push(Symbol { span: end..end, kind: SymbolKind::Character(b':') });
        Self { dialect, bytes, text, symbols, owners, height: Cell::new(0), depth: Cell::new(0) }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The expression, if it is just a literal. `VAL "7"` is common enough to go round the grammar.
    pub(super) fn lone_number(&self) -> Option<Expr> {
        match self.symbols.as_slice() {
            [Symbol { span, kind: SymbolKind::TypedNumber(value) }, _] => {
                Some(Expr { span: span.clone(), ty: Type::Number, kind: ExprKind::Number(*value) })
            }
            _ => None,
        }
    }

    pub(super) fn symbol_at(&self, position: usize) -> &Symbol {
        &self.symbols[self.owners[position] as usize]
    }

    /// The first symbol of a node.
    pub(super) fn first(&self, node: &Node) -> &Symbol {
        self.symbol_at(node.as_span().start())
    }

    /// The keyword that a node starts with.
    pub(super) fn keyword(&self, node: &Node) -> Option<Keyword> {
        match self.first(node).kind {
            SymbolKind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    /// Where the value of the parameter at `node` is kept.
    pub(super) fn slot_after(&self, node: &Node) -> Option<usize> {
        let next = &self.symbols[self.owners[node.as_span().end() - 1] as usize + 1];
        (next.kind == SymbolKind::Slot).then_some(next.span.start + 1)
    }

    /// The stored bytes of a node.
    pub(super) fn span(&self, node: &Node) -> Span {
        let text = node.as_span();
        let start = self.symbol_at(text.start()).span.start;
        if text.start() == text.end() {
            return start..start;
        }
        start..self.symbol_at(text.end() - 1).span.end
    }

    /// A fault in the symbol or the name at `position`. What is wrong with the symbol itself comes
    /// before what was wanted in its place.
    pub(super) fn fault_at(&self, position: usize, kind: SyntaxErrorKind) -> SyntaxError {
        let Symbol { span, kind: found } = self.symbol_at(position).clone();
        match found {
            SymbolKind::Fault(fault) => fault.at(span),
            SymbolKind::Character(b':') => kind.at(span.start..span.start),
            SymbolKind::Character(b'a'..=b'z') => {
                let in_name = |c: &u8| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'$');
                let length = self.text.bytes().skip(position).take_while(in_name).count();
                kind.at(span.start..self.symbol_at(position + length - 1).span.end)
            }
            _ => kind.at(span),
        }
    }

    /// The fault that a node is, or that it is where it stands.
    pub(super) fn fault(&self, node: &Node) -> SyntaxError {
        let kind = missing(node.as_rule()).unwrap_or(SyntaxErrorKind::ExpectedEnd);
        self.fault_at(node.as_span().start(), kind)
    }

    pub(super) fn parts<'s>(&'s self, node: Node<'s>) -> Parts<'s> {
        Parts::new(self, node.into_inner())
    }
}

fn spell(kind: SymbolKind, text: &mut String) {
    match kind {
        SymbolKind::Keyword(keyword) => {
            text.push_str(keyword.spelling(Dialect::Spectrum));
            text.push(' ');
        }
        SymbolKind::Character(ascii) => text.push(char::from(ascii)),
        SymbolKind::Number(_) | SymbolKind::TypedNumber(_) => text.push('%'),
        SymbolKind::String => text.push('"'),
        SymbolKind::Slot => {}
        SymbolKind::Fault(_) => text.push('?'),
    }
}

fn missing(rule: Rule) -> Option<SyntaxErrorKind> {
    use SyntaxErrorKind::{ExpectedKeyword, ExpectedName, ExpectedSign, ExpectedValue};
    Some(match rule {
        Rule::no_open => ExpectedSign('('),
        Rule::no_close => ExpectedSign(')'),
        Rule::no_comma => ExpectedSign(','),
        Rule::no_equals => ExpectedSign('='),
        Rule::no_separator => ExpectedSign(';'),
        Rule::no_then => ExpectedKeyword(Keyword::Then),
        Rule::no_to => ExpectedKeyword(Keyword::To),
        Rule::no_value => ExpectedValue,
        Rule::no_variable => ExpectedName,
        _ => return None,
    })
}

/// The children of a node, taken in order. A child that stands for something missing is an error.
pub(super) struct Parts<'s> {
    sentence: &'s Sentence<'s>,
    next: Option<Node<'s>>,
    rest: Pairs<'s, Rule>,
}

impl<'s> Parts<'s> {
    pub(super) fn new(sentence: &'s Sentence<'s>, mut nodes: Pairs<'s, Rule>) -> Self {
        Self { sentence, next: nodes.next(), rest: nodes }
    }

    pub(super) fn peek(&self) -> Option<&Node<'s>> {
        self.next.as_ref()
    }

    /// The next child, if it is of this rule.
    pub(super) fn take_if(&mut self, rule: Rule) -> Option<Node<'s>> {
        let node = self.next.take_if(|node| node.as_rule() == rule)?;
        self.next = self.rest.next();
        Some(node)
    }

    /// The next child, where the grammar always gives one.
    pub(super) fn take(&mut self) -> Result<Node<'s>> {
        self.check()?;
        let end = self.sentence.text.len();
        std::mem::replace(&mut self.next, self.rest.next())
            .ok_or_else(|| self.sentence.fault_at(end, SyntaxErrorKind::ExpectedValue))
    }

    /// Fails if something is missing here.
    pub(super) fn check(&self) -> Result<()> {
        match &self.next {
            Some(node) if missing(node.as_rule()).is_some() => Err(self.sentence.fault(node)),
            _ => Ok(()),
        }
    }

    /// Fails if any child is left.
    pub(super) fn finish(&self) -> Result<()> {
        self.next.as_ref().map_or(Ok(()), |node| Err(self.sentence.fault(node)))
    }

    /// The next child, an expression that must be of this type.
    pub(super) fn value(&mut self, ty: Type) -> Result<Expr> {
        self.sentence.expression(self.take()?)?.of_type(ty)
    }

    pub(super) fn number(&mut self) -> Result<Expr> {
        self.value(Type::Number)
    }

    /// The next child as a number, if it is an expression.
    pub(super) fn optional_number(&mut self) -> Result<Option<Expr>> {
        let node = self.take_if(Rule::expression);
        node.map(|node| self.sentence.expression(node)?.of_type(Type::Number)).transpose()
    }

    /// All the expressions that come next, as numbers.
    pub(super) fn numbers(&mut self) -> Result<Vec<Expr>> {
        let mut numbers = Vec::with_capacity(self.rest.len() + usize::from(self.next.is_some()));
        while let Some(number) = self.optional_number()? {
            numbers.push(number);
        }
        Ok(numbers)
    }
}
