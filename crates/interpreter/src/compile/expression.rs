//! Compiles expressions.
//!
//! A value is left in the first free temporary, unless it is already in a variable or a constant.

use zxbasic_number::{Division, Number};
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, ExprKind, Operator, Subscript, Type, Variable};

use super::Compiler;
use super::control::Comparison;
use super::target::Target;
use crate::code::{Choice, Op, Operand, Service};
use crate::report::Fault;
use crate::variables::Register;

impl Compiler<'_> {
    pub(super) fn value(&mut self, expression: &Expr) -> Register {
        self.value_for(expression, self.top())
    }

    pub(super) fn number_into(&mut self, expression: &Expr, to: Register) {
        let register = self.value_for(expression, to);
        if register != to {
            self.emit(Op::Copy(to, register));
        }
    }

    /// Works out each expression in turn, as the ROM does onto its calculator stack. Their
    /// temporaries are free again afterwards, so the next op must be the one that uses them.
    pub(super) fn arguments<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<Register> {
        let all: Vec<&Expr> = all.into_iter().collect();
        let base = self.held.len();
        let registers = (0..all.len())
            .map(|index| {
                self.stack(all[index], all[index + 1..].iter().any(|later| disturbs(later)))
            })
            .collect();
        self.held.truncate(base);
        registers
    }

    /// The same for the two sides of an operator.
    pub(super) fn operands(&mut self, left: &Expr, right: &Expr) -> (Register, Register) {
        let operands = (self.stack(left, disturbs(right)), self.value(right));
        self.held.pop();
        operands
    }

    /// Holds a value while more are worked out. If those may disturb it, it must be a copy.
    fn stack(&mut self, expression: &Expr, copy: bool) -> Register {
        let register = self.value(expression);
        self.keep(Operand { register, ty: expression.ty }, copy, true)
    }

    pub(super) fn keep(&mut self, value: Operand, copy: bool, is_stacked: bool) -> Register {
        let temporary = self.hold(value.ty, is_stacked);
        if !copy || value.register == temporary {
            return value.register;
        }
        self.emit(match value.ty {
            Type::Number => Op::Copy(temporary, value.register),
            Type::String => Op::CopyString(temporary, value.register),
        });
        temporary
    }

    /// Only the last op writes to `to`, and only if it does not fail, so `to` may be a variable.
    pub(super) fn value_for(&mut self, expression: &Expr, to: Register) -> Register {
        let value = self.work_out(expression, to);
        self.as_stored(expression, value, to)
    }

    fn work_out(&mut self, expression: &Expr, to: Register) -> Register {
        match &expression.kind {
            ExprKind::Number(number) => return self.constant(*number),
            ExprKind::String(text) => return self.string_constant(text),
            ExprKind::Variable(variable) if let Some(value) = self.poked_value(variable, to) => {
                return value;
            }
            ExprKind::Variable(variable) if variable.name.ty == Type::String => {
                return self.string_variable(variable);
            }
            ExprKind::Variable(variable) => return self.number_variable(variable, to),
            ExprKind::Slice(string, slice) => {
                let string = self.value(string);
                return self.slice(string, slice);
            }
            ExprKind::Negate(operand) => {
                let operand = self.value(operand);
                if let Some(value) = self.constant_in(operand) {
                    return self.constant(value.negated());
                }
                self.emit(Op::Negate(to, operand));
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, to),
            ExprKind::Function(keyword, arguments) => {
                let result = Operand { register: to, ty: expression.ty };
                return self.function(*keyword, arguments, result);
            }
            ExprKind::Fn(name, arguments) => self.call(name, arguments, to),
            _ => _ = self.fail(Fault::NONSENSE),
        }
        to
    }

    pub(super) fn constant_in(&self, register: Register) -> Option<Number> {
        let value = self.state.variables.numbers[register];
        let may_be = register.0 >= Register::FIRST_NUMBER_CONSTANT;
        (may_be && self.code.constants.get(&value) == Some(&register)).then_some(value)
    }

    fn number_variable(&mut self, variable: &Variable, to: Register) -> Register {
        if variable.subscripts.is_empty() {
            return self.simple_number(&variable.name);
        }
        let base = self.held.len();
        let op = match self.element(variable, true) {
            Target::Element { array, index } => Op::Element { to, array, index },
            Target::Cell { array, row, column } => Op::Cell { to, array, row, column },
            Target::At { array, offset } => Op::At { to, array, offset },
            _ => Service::Fail(Fault::NONSENSE).into(),
        };
        self.held.truncate(base);
        self.emit(op);
        to
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr, to: Register) {
        if let Some(comparison) = Comparison::of(operator) {
            let [if_true, if_false] = [Number::ONE, Number::ZERO].map(|value| self.constant(value));
            return self.compare(comparison, left, right, Choice { to, if_true, if_false });
        }
        if let (Operator::And | Operator::Or, Type::Number) = (operator, left.ty)
            && let ExprKind::Binary(test, a, b) = &right.kind
            && let Some(comparison) = Comparison::of(*test)
        {
            let x = self.stack(left, disturbs(right));
            let (if_true, if_false) = match operator {
                Operator::And => (x, self.constant(Number::ZERO)),
                _ => (self.constant(Number::ONE), x),
            };
            self.compare(comparison, a, b, Choice { to, if_true, if_false });
            self.held.pop();
            return;
        }
        let (a, mut b) = self.operands(left, right);
        let op = match left.ty {
            Type::String if operator == Operator::And => Op::Keep(to, a, b),
            Type::String => {
                self.workspace_in_use = true;
                Op::Join(to, a, b)
            }
            Type::Number => match operator {
                Operator::Add => Op::Add(to, a, b),
                Operator::Subtract => Op::Subtract(to, a, b),
                Operator::Multiply => Op::Multiply(to, a, b),
                Operator::Divide => {
                    if let Some(divisor) = self.constant_in(b).filter(|b| b.as_small().is_some()) {
                        b = self.constant(divisor.to_float());
                    }
                    match self.state.quirks.division {
                        Division::Rounded => Service::DivideRounded(to, a, b).into(),
                        _ => Op::Divide(to, a, b),
                    }
                }
                Operator::Power => Op::Power(to, a, b),
                Operator::And => Op::And(to, a, b),
                _ => Op::Or(to, a, b),
            },
        };
        self.emit(op);
    }

    fn compare(&mut self, comparison: Comparison, left: &Expr, right: &Expr, mut choice: Choice) {
        let (a, b) = self.operands(left, right);
        let (a, b) = comparison.order(a, b);
        if comparison.is_negated {
            std::mem::swap(&mut choice.if_true, &mut choice.if_false);
        }
        let op = match (left.ty, comparison.is_equality) {
            (Type::Number, true) => Op::Equal,
            (Type::Number, false) => Op::Greater,
            (Type::String, true) => Op::Same,
            (Type::String, false) => Op::After,
        };
        self.emit(op(a, b, choice));
    }
}

/// Whether working this out may change a value that is waiting: by leaving a stray one on the
/// calculator stack, as in `PRINT "a"+STR$ .5`, by setting a parameter, or through machine code.
pub(super) fn disturbs(expression: &Expr) -> bool {
    use Keyword::{Screen, Str, Usr, Val, ValString};
    match &expression.kind {
        ExprKind::Fn(..) | ExprKind::Function(Str | Screen | Val | ValString | Usr, _) => true,
        ExprKind::Function(_, arguments) => arguments.iter().any(disturbs),
        ExprKind::Binary(_, left, right) => disturbs(right) || disturbs(left),
        ExprKind::Negate(operand) => disturbs(operand),
        ExprKind::Slice(string, slice) => disturbs(string) || subscript_disturbs(slice),
        ExprKind::Variable(variable) => {
            variable.subscripts.iter().chain(&variable.slices).any(subscript_disturbs)
        }
        _ => false,
    }
}

pub(super) fn subscript_disturbs(subscript: &Subscript) -> bool {
    match subscript {
        Subscript::Index(index) => disturbs(index),
        Subscript::Range(first, last) => first.iter().chain(last).any(disturbs),
        Subscript::Whole => false,
    }
}
