//! Compiles the built-in functions. One that has no op is a request to the model.

use zxbasic_number::Number;
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, Type};

use super::Compiler;
use crate::code::{Function, Op, Operand};
use crate::request::{Action, Context, Request};
use crate::variables::Register;

/// The op for a function of one argument, but for its registers.
#[derive(Clone, Copy)]
enum Unary {
    Own(fn(Register, Register) -> Op),
    Apply(Function),
}

impl Compiler<'_> {
    pub(super) fn function(
        &mut self,
        keyword: Keyword,
        arguments: &[Expr],
        result: Operand,
    ) -> Register {
        let to = result.register;
        let (op, cost) = match (keyword, arguments) {
            (Keyword::Pi, _) => {
                self.spend(self.costs.operator);
                return self.constant(Number::PI);
            }
            (Keyword::Rnd, _) => (Op::Random(to), self.costs.rnd),
            (Keyword::Val, [text]) => return self.val(text, Type::Number, to),
            (Keyword::ValString, [text]) => return self.val(text, Type::String, to),
            (_, [argument]) if let Some((op, cost)) = self.unary(keyword) => {
                let mut x = self.value(argument);
                if matches!(keyword, Keyword::Peek | Keyword::Chr) {
                    x = self.as_word(x, self.top());
                }
                self.workspace_in_use |= keyword == Keyword::Chr;
                match op {
                    Unary::Own(op) => (op(to, x), cost),
                    Unary::Apply(function) => (Op::Apply(to, x, function), cost),
                }
            }
            _ => {
                self.model_function(keyword, arguments, result);
                return to;
            }
        };
        self.spend(self.costs.operator + cost);
        self.emit(op);
        to
    }

    /// The op for a function of one argument, and the time that the ROM takes over it.
    fn unary(&self, keyword: Keyword) -> Option<(Unary, u32)> {
        use Unary::{Apply, Own};
        let (costs, division) = (self.costs, self.state.quirks.division);
        let root = costs.ln + costs.exp;
        Some(match keyword {
            Keyword::Not => (Own(Op::Not), 0),
            Keyword::Abs => (Own(Op::Abs), 0),
            Keyword::Int if self.state.quirks.floats_only => (Apply(Function::Floor), costs.int),
            Keyword::Int => (Own(Op::Int), costs.int),
            Keyword::Sgn => (Apply(Function::Sgn), 0),
            Keyword::Sin => (Apply(Function::Sin), costs.sin),
            Keyword::Cos => (Apply(Function::Cos), costs.sin),
            Keyword::Tan => (Apply(Function::Tan(division)), 2 * costs.sin),
            Keyword::Atn => (Apply(Function::Atn(division)), costs.atn),
            Keyword::Asn => (Apply(Function::Asn(division)), costs.atn + root),
            Keyword::Acs => (Apply(Function::Acs(division)), costs.atn + root),
            Keyword::Ln => (Apply(Function::Ln), costs.ln),
            Keyword::Exp => (Apply(Function::Exp), costs.exp),
            Keyword::Sqr => (Apply(Function::Sqr), root),
            Keyword::Peek => (Own(Op::Peek), costs.round),
            Keyword::Len => (Own(Op::Length), costs.len),
            Keyword::Code => (Own(Op::Code), costs.len),
            Keyword::Chr => (Own(Op::Chr), costs.round + costs.make_room),
            _ => return None,
        })
    }

    fn model_function(&mut self, keyword: Keyword, arguments: &[Expr], result: Operand) {
        let values = self.arguments(arguments);
        let action = match (keyword, arguments) {
            (Keyword::Usr, [Expr { ty: Type::String, .. }]) => Action::GraphicAddress,
            _ => Action::Keyword(keyword),
        };
        self.statement_needs_settling |= action == Action::Keyword(Keyword::Usr)
            || keyword == Keyword::Inkey && self.state.quirks.has_break_key;
        let definition = self.function.map(|function| &self.code.functions[usize::from(function)]);
        let context = Context {
            arguments_end: arguments.last().map_or(0, |last| last.span.end as u16),
            waiting_operands: self.held.len() as u16,
            parameters: definition.map(|definition| definition.address),
        };
        let site = (result.ty == Type::String).then(|| self.site(result, None, 0));
        self.request(Request::new(action, &values, result.register, context), site);
    }
}
