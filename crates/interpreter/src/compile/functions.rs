//! Compiles the built-in functions. One that has no op is a request to the model.

use zxbasic_number::Number;
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, Type};

use super::Compiler;
use crate::code::{Function, Op, Operand};
use crate::request::{Action, Context, Request};
use crate::variables::Register;

/// Makes an op from the registers for its result and its argument.
type Unary = fn(Register, Register) -> Op;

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
                (op(to, x), cost)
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
        let costs = self.costs;
        let root = costs.ln + costs.exp;
        Some(match keyword {
            Keyword::Not => (Op::Not, 0),
            Keyword::Abs => (Op::Abs, 0),
            Keyword::Int if self.state.quirks.floats_only => {
                (|to, x| Op::Apply(to, x, Function::Floor), costs.int)
            }
            Keyword::Int => (Op::Int, costs.int),
            Keyword::Sgn => (|to, x| Op::Apply(to, x, Function::Sgn), 0),
            Keyword::Sin => (|to, x| Op::Apply(to, x, Function::Sin), costs.sin),
            Keyword::Cos => (|to, x| Op::Apply(to, x, Function::Cos), costs.sin),
            Keyword::Tan => (|to, x| Op::Apply(to, x, Function::Tan), 2 * costs.sin),
            Keyword::Atn => (|to, x| Op::Apply(to, x, Function::Atn), costs.atn),
            Keyword::Asn => (|to, x| Op::Apply(to, x, Function::Asn), costs.atn + root),
            Keyword::Acs => (|to, x| Op::Apply(to, x, Function::Acs), costs.atn + root),
            Keyword::Ln => (|to, x| Op::Apply(to, x, Function::Ln), costs.ln),
            Keyword::Exp => (|to, x| Op::Apply(to, x, Function::Exp), costs.exp),
            Keyword::Sqr => (|to, x| Op::Apply(to, x, Function::Sqr), root),
            Keyword::Peek => (Op::Peek, costs.round),
            Keyword::Len => (Op::Length, costs.len),
            Keyword::Code => (Op::Code, costs.len),
            Keyword::Chr => (Op::Chr, costs.round + costs.make_room),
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
            scope: definition.map(|definition| definition.scope.clone()).unwrap_or_default(),
        };
        let site = (result.ty == Type::String).then(|| self.site(result, None, 0));
        self.request(Request::new(action, &values, result.register, context), site);
    }
}
