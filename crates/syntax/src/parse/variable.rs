//! Builds names, subscripts and slices.

use super::scan::{self, Symbol, SymbolKind};
use super::sentence::{Node, Parts, Sentence};
use super::{Result, Rule};
use crate::SyntaxErrorKind;
use crate::tree::{Name, Subscript, Type, Variable};

impl Sentence<'_> {
    fn name(&self, node: Node) -> Name {
        let Symbol { span, kind } = self.first(node).clone();
        let ty = if kind == SymbolKind::Name(Type::String) { Type::String } else { Type::Number };
        Name { text: scan::name(self.dialect, &self.bytes[span.clone()]).into(), ty, span }
    }

    /// The name of `what`, which cannot be a long one.
    pub(super) fn letter(&self, node: Node, what: &'static str) -> Result<Name> {
        let name = self.name(node);
        if name.text.len() > 1 {
            return Err(SyntaxErrorKind::LongName(what).at(name.span));
        }
        Ok(name)
    }

    /// The variable that a `variable` node gives a value to.
    pub(super) fn target(&self, node: Node) -> Result<Variable> {
        let mut parts = self.parts(node);
        self.variable(parts.take()?, &mut parts)
    }

    /// The variable with this name and with the brackets that come next.
    pub(super) fn variable(&self, name: Node, parts: &mut Parts) -> Result<Variable> {
        let brackets = parts.take_if(Rule::subscripts);
        let name = match (self.first(name).kind == SymbolKind::Name(Type::String), brackets) {
            (true, _) => self.letter(name, "a string")?,
            (false, Some(_)) => self.letter(name, "an array")?,
            (false, None) => self.name(name),
        };
        let (ty, span) = (name.ty, name.span.clone());
        let mut variable = Variable { name, subscripts: Vec::new(), slices: Vec::new(), span };
        if let Some(brackets) = brackets {
            variable.span.end = self.span(brackets).end;
            variable.subscripts = self.subscripts(ty, brackets)?;
        }
        while let Some(brackets) = parts.take_if(Rule::subscripts) {
            variable.span.end = self.span(brackets).end;
            variable.slices.push(self.slice(ty, brackets)?);
        }
        Ok(variable)
    }

    fn subscripts(&self, of: Type, brackets: Node) -> Result<Vec<Subscript>> {
        let mut parts = self.parts(brackets);
        let mut subscripts = Vec::with_capacity(parts.count());
        while parts.peek().is_some() {
            if !matches!(subscripts.last(), None | Some(Subscript::Index(_))) {
                self.closed(&parts)?;
            }
            subscripts.push(self.subscript(of, &mut parts)?);
        }
        Ok(subscripts)
    }

    pub(super) fn slice(&self, of: Type, brackets: Node) -> Result<Subscript> {
        if of == Type::Number {
            return Err(SyntaxErrorKind::NotSliceable.at(self.span(brackets)));
        }
        let mut parts = self.parts(brackets);
        let slice = self.subscript(of, &mut parts)?;
        self.closed(&parts).map(|()| slice)
    }

    /// Fails if a comma and another subscript follow.
    fn closed(&self, parts: &Parts) -> Result<()> {
        parts.check()?;
        let Some(more) = parts.peek() else { return Ok(()) };
        Err(self.fault_at(more.start() - 1, SyntaxErrorKind::ExpectedSign(')')))
    }

    fn subscript(&self, of: Type, parts: &mut Parts) -> Result<Subscript> {
        let from = parts.optional_number()?;
        let (from, rest) = match (from, parts.take_if(Rule::up_to)) {
            (Some(index), None) => return Ok(Subscript::Index(index)),
            (from, Some(rest)) => (from, rest),
            (None, None) => (None, parts.take()?),
        };
        match (of, rest.rule()) {
            (Type::Number, Rule::whole) => {
                Err(SyntaxErrorKind::ExpectedValue.at(self.first(rest).span.clone()))
            }
            (Type::Number, _) => Err(SyntaxErrorKind::NotSliceable.at(self.span(rest))),
            (Type::String, Rule::whole) => Ok(Subscript::Whole),
            (Type::String, _) => Ok(Subscript::Range(from, self.parts(rest).optional_number()?)),
        }
    }
}
