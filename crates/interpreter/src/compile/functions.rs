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
        let op = match (keyword, arguments) {
            (Keyword::Pi, _) => return self.constant(Number::PI),
            (Keyword::Rnd, _) => Op::Random(to),
            (Keyword::Val, [text]) => return self.val(text, Type::Number, to),
            (Keyword::ValString, [text]) => return self.val(text, Type::String, to),
            (_, [argument]) if let Some(op) = self.unary(keyword) => {
                let mut x = self.value(argument);
                if matches!(keyword, Keyword::Peek | Keyword::Chr) {
                    x = self.as_word(x, self.top());
                }
                self.workspace_in_use |= keyword == Keyword::Chr;
                match op {
                    Unary::Own(op) => op(to, x),
                    Unary::Apply(function) => Op::Apply(to, x, function),
                }
            }
            _ => {
                self.model_function(keyword, arguments, result);
                return to;
            }
        };
        self.emit(op);
        to
    }

    /// The op for a function of one argument.
    fn unary(&self, keyword: Keyword) -> Option<Unary> {
        use Unary::{Apply, Own};
        let division = self.state.quirks.division;
        Some(match keyword {
            Keyword::Not => Own(Op::Not),
            Keyword::Abs => Own(Op::Abs),
            Keyword::Int if self.state.quirks.floats_only => Apply(Function::Floor),
            Keyword::Int => Own(Op::Int),
            Keyword::Sgn => Apply(Function::Sgn),
            Keyword::Sin => Apply(Function::Sin),
            Keyword::Cos => Apply(Function::Cos),
            Keyword::Tan => Apply(Function::Tan(division)),
            Keyword::Atn => Apply(Function::Atn(division)),
            Keyword::Asn => Apply(Function::Asn(division)),
            Keyword::Acs => Apply(Function::Acs(division)),
            Keyword::Ln => Apply(Function::Ln),
            Keyword::Exp => Apply(Function::Exp),
            Keyword::Sqr => Apply(Function::Sqr),
            Keyword::Peek => Own(Op::Peek),
            Keyword::Len => Own(Op::Length),
            Keyword::Code => Own(Op::Code),
            Keyword::Chr => Own(Op::Chr),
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
