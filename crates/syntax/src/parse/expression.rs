//! Builds expressions: priorities, and the types of operands.

use super::scan::SymbolKind;
use super::sentence::{Node, Parts, Sentence};
use super::{Result, Rule};
use crate::tree::{Expr, ExprKind, Operator, Span, Type};
use crate::{Keyword, SyntaxErrorKind};

/// No tree is taller than this, so code that walks one may recurse.
const TALLEST_TREE: usize = 400;

const NOT_PRIORITY: u8 = 4;
const NEGATE_PRIORITY: u8 = 9;
const FUNCTION_PRIORITY: u8 = 16;

/// The operator that a symbol is, with its priority as the manual gives it.
fn operator(symbol: SymbolKind) -> Option<(Operator, u8)> {
    use SymbolKind::{Keyword as Word, Sign};
    Some(match symbol {
        Word(Keyword::Or) => (Operator::Or, 2),
        Word(Keyword::And) => (Operator::And, 3),
        Sign(b'=') => (Operator::Equal, 5),
        Sign(b'<') => (Operator::Less, 5),
        Sign(b'>') => (Operator::Greater, 5),
        Word(Keyword::LessOrEqual) => (Operator::LessOrEqual, 5),
        Word(Keyword::GreaterOrEqual) => (Operator::GreaterOrEqual, 5),
        Word(Keyword::NotEqual) => (Operator::NotEqual, 5),
        Sign(b'+') => (Operator::Add, 6),
        Sign(b'-') => (Operator::Subtract, 6),
        Sign(b'*') => (Operator::Multiply, 8),
        Sign(b'/') => (Operator::Divide, 8),
        Sign(b'^') | Word(Keyword::Power) => (Operator::Power, 10),
        _ => return None,
    })
}

/// The types of the right operand and of the result, if the operator takes this left operand.
fn signature(operator: Operator, left: Type) -> Option<(Type, Type)> {
    use Operator::{Add, And, Divide, Multiply, Or, Power, Subtract};
    match operator {
        Add => Some((left, left)),
        And => Some((Type::Number, left)),
        Subtract | Multiply | Divide | Power | Or => (left == Type::Number).then_some((left, left)),
        _ => Some((left, Type::Number)),
    }
}

fn result_type(function: Keyword) -> Type {
    use Keyword::{Chr, Inkey, Screen, Str, ValString};
    match function {
        Chr | Inkey | Screen | Str | ValString => Type::String,
        _ => Type::Number,
    }
}

impl Expr {
    pub(super) fn of_type(self, ty: Type) -> Result<Self> {
        if self.ty == ty { Ok(self) } else { Err(SyntaxErrorKind::expected(ty).at(self.span)) }
    }
}

/// An expression, with its span widened to take in the brackets round it.
struct Operand(Expr, Span);

impl Sentence<'_> {
    /// The whole sentence as one expression.
    pub(super) fn formula(&self) -> Result<Expr> {
        let shape = self.shape(Rule::formula)?;
        let mut parts = Parts { sentence: self, rest: &shape };
        let expression = self.expression(parts.take()?)?;
        parts.finish().map(|()| expression)
    }

    pub(super) fn expression(&self, node: Node) -> Result<Expr> {
        Ok(self.operation(&mut self.parts(node), 0)?.0)
    }

    /// Takes operands for as long as the operators between them bind tighter than `floor`.
    fn operation(&self, parts: &mut Parts, floor: u8) -> Result<Operand> {
        let beside = self.height.replace(0);
        let mut left = self.term(parts)?;
        while let Some(node) = parts.peek() {
            let symbol = self.first(node);
            match operator(symbol.kind) {
                Some((operator, priority)) if priority > floor => {
                    left = self.binary(left, operator, priority, parts)?;
                }
                _ => break,
            }
        }
        self.height.set(self.height.get().max(beside));
        Ok(left)
    }

    fn binary(
        &self,
        left: Operand,
        operator: Operator,
        priority: u8,
        parts: &mut Parts,
    ) -> Result<Operand> {
        let sign = self.first(parts.take()?).span.clone();
        let Some((right_type, ty)) = signature(operator, left.0.ty) else {
            return Err(SyntaxErrorKind::NotForStrings.at(sign));
        };
        let Operand(right, right_span) = self.operand_of(&sign, parts, priority)?;
        let kind =
            ExprKind::Binary(operator, Box::new(left.0), Box::new(right.of_type(right_type)?));
        self.branch(left.1.start..right_span.end, ty, kind).map(Operand::from)
    }

    /// What the operator at `sign` works on, to its right.
    fn operand_of(&self, sign: &Span, parts: &mut Parts, priority: u8) -> Result<Operand> {
        let depth = self.depth.get();
        if depth == TALLEST_TREE {
            return Err(SyntaxErrorKind::TooDeep.at(sign.clone()));
        }
        self.depth.set(depth + 1);
        let operand = self.operation(parts, priority);
        self.depth.set(depth);
        operand
    }

    /// A node above those that were built last.
    pub(super) fn branch(&self, span: Span, ty: Type, kind: ExprKind) -> Result<Expr> {
        self.height.set(self.height.get() + 1);
        if self.height.get() > TALLEST_TREE {
            return Err(SyntaxErrorKind::TooDeep.at(span));
        }
        Ok(Expr { span, ty, kind })
    }

    fn term(&self, parts: &mut Parts) -> Result<Operand> {
        while let Some(prefix) = parts.take_if(Rule::prefix) {
            let symbol = self.first(prefix);
            if symbol.kind != SymbolKind::Sign(b'+') {
                return self.prefixed(prefix, parts);
            }
            if !self.dialect.description().has_unary_plus {
                return Err(SyntaxErrorKind::ExpectedValue.at(symbol.span.clone()));
            }
        }
        let node = parts.take()?;
        let span = self.span(node);
        let operand = match node.rule() {
            Rule::name => return self.variable_value(node, parts).map(Operand::from),
            Rule::bracketed => self.bracketed(node)?,
            _ => self.atom(node, span.clone())?,
        };
        self.slices(Operand(operand, span), parts)
    }

    fn prefixed(&self, prefix: Node, parts: &mut Parts) -> Result<Operand> {
        let (sign, function) = (self.span(prefix), self.keyword(prefix));
        let priority = match function {
            None => NEGATE_PRIORITY,
            Some(Keyword::Not) => NOT_PRIORITY,
            Some(_) => FUNCTION_PRIORITY,
        };
        let Operand(operand, span) = self.operand_of(&sign, parts, priority)?;
        self.apply(function, operand, sign.start..span.end).map(Operand::from)
    }

    /// Applies a function, or else unary minus.
    fn apply(&self, function: Option<Keyword>, operand: Expr, span: Span) -> Result<Expr> {
        use Keyword::{Code, Len, Usr, Val, ValString};
        let operand = match function {
            Some(Usr) if self.dialect.description().usr_takes_string => operand,
            Some(Code | Len | Val | ValString) => operand.of_type(Type::String)?,
            _ => operand.of_type(Type::Number)?,
        };
        match function {
            Some(function) => self.branch(
                span,
                result_type(function),
                ExprKind::Function(function, vec![operand]),
            ),
            None => self.branch(span, Type::Number, ExprKind::Negate(Box::new(operand))),
        }
    }

    fn bracketed(&self, node: Node) -> Result<Expr> {
        let mut parts = self.parts(node);
        let inside = self.expression(parts.take()?)?;
        parts.finish().map(|()| inside)
    }

    fn atom(&self, node: Node, span: Span) -> Result<Expr> {
        match self.first(node).kind {
            SymbolKind::Number(value) | SymbolKind::TypedNumber(value) => {
                Ok(Expr { span, ty: Type::Number, kind: ExprKind::Number(value) })
            }
            SymbolKind::Keyword(Keyword::Fn) => self.user_call(node, span),
            SymbolKind::Keyword(function) => {
                let mut parts = self.parts(node);
                let arguments = parts.numbers()?;
                parts.finish()?;
                self.branch(span, result_type(function), ExprKind::Function(function, arguments))
            }
            _ => Ok(Expr { kind: ExprKind::String(self.string(&span)), span, ty: Type::String }),
        }
    }

    fn string(&self, span: &Span) -> Box<[u8]> {
        let inside = &self.bytes[span.start + 1..span.end - 1];
        if !self.dialect.description().doubles_quotes || !inside.contains(&b'"') {
            return inside.into();
        }
        let mut is_second = true;
        let is_kept = |&code: &u8| {
            is_second ^= code == b'"';
            code != b'"' || is_second
        };
        inside.iter().copied().filter(is_kept).collect()
    }

    fn user_call(&self, node: Node, span: Span) -> Result<Expr> {
        let mut parts = self.parts(node);
        let name = self.letter(parts.take()?, "a function")?;
        let mut arguments = Vec::new();
        while let Some(argument) = parts.take_if(Rule::expression) {
            arguments.push(self.expression(argument)?);
        }
        parts.finish()?;
        self.branch(span, name.ty, ExprKind::Fn(name, arguments))
    }

    fn slices(&self, mut operand: Operand, parts: &mut Parts) -> Result<Operand> {
        while let Some(brackets) = parts.take_if(Rule::subscripts) {
            let span = operand.1.start..self.span(brackets).end;
            let slice = self.slice(operand.0.ty, brackets)?;
            let kind = ExprKind::Slice(Box::new(operand.0), Box::new(slice));
            operand = self.branch(span, Type::String, kind)?.into();
        }
        Ok(operand)
    }

    fn variable_value(&self, name: Node, parts: &mut Parts) -> Result<Expr> {
        let variable = self.variable(name, parts)?;
        self.branch(variable.span.clone(), variable.name.ty, ExprKind::Variable(Box::new(variable)))
    }
}

impl From<Expr> for Operand {
    fn from(expression: Expr) -> Self {
        let span = expression.span.clone();
        Self(expression, span)
    }
}
