//! Extra ops for a model that has only floats. For any other, nothing here emits anything.
//!
//! The ops take whole numbers as the Spectrum does, and often give small integers. So each whole
//! number is rounded first, and each small integer is made a float before anything can add to it.

use zxbasic_syntax::tree::{Expr, ExprKind, Operator, Type};

use super::Compiler;
use crate::code::{Function, Op};
use crate::variables::Register;

impl Compiler<'_> {
    /// Makes a float of `value`, which is the result of `expression`.
    pub(super) fn as_stored(
        &mut self,
        expression: &Expr,
        value: Register,
        to: Register,
    ) -> Register {
        use Operator::{Add, And, Divide, Multiply, Subtract};
        let may_be_small = match expression.kind {
            ExprKind::Binary(Add | Subtract | Multiply | Divide | And, ..) => false,
            ExprKind::Binary(..) | ExprKind::Function(..) => expression.ty == Type::Number,
            _ => false,
        };
        if may_be_small { self.convert(Function::Float, value, to) } else { value }
    }

    /// Rounds a subscript, an address or a line number. `to` is a temporary that it may use.
    pub(super) fn as_word(&mut self, value: Register, to: Register) -> Register {
        self.convert(Function::Word, value, to)
    }

    pub(super) fn convert(
        &mut self,
        function: Function,
        value: Register,
        to: Register,
    ) -> Register {
        if !self.state.quirks.floats_only {
            return value;
        }
        if let Some(Ok(converted)) = self.constant_in(value).map(|value| function.of(value)) {
            return self.constant(converted);
        }
        self.emit(Op::Apply(to, value, function));
        to
    }
}
