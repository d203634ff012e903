//! The time for an expression.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, ExprKind, Operator, Type};
use zxbasic_syntax::variables::NUMBER_SIZE;

use super::Reckoner;
use super::guess::Guess;

/// A number's marker and its five bytes, which follow its digits.
const HIDDEN_NUMBER: usize = 1 + NUMBER_SIZE;

impl Reckoner<'_> {
    /// One that is rounded to a byte or a word, if it is a number.
    pub(super) fn rounded(&mut self, expression: &Expr) -> Guess {
        let value = self.expression(expression);
        self.round(value);
        value
    }

    fn round(&mut self, value: Guess) {
        self.spend_each(self.costs.float_round, value.is_float.into());
    }

    pub(super) fn expression(&mut self, expression: &Expr) -> Guess {
        let costs = self.costs;
        match &expression.kind {
            ExprKind::Number(number) => {
                self.spend(costs.literal);
                let digits = expression.span.len().saturating_sub(HIDDEN_NUMBER);
                self.spend_each(costs.literal_digit, digits);
                (*number).into()
            }
            ExprKind::String(text) => {
                self.spend(costs.string);
                self.spend_each(costs.string_character, text.len());
                Guess::of_length(text.len())
            }
            ExprKind::Variable(variable) => self.fetch(variable),
            ExprKind::Slice(string, slice) => {
                let string = self.expression(string);
                self.slice(string, slice)
            }
            ExprKind::Negate(operand) => {
                self.spend(costs.negate);
                self.expression(operand).negated()
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Function(keyword, arguments) => self.function(*keyword, arguments),
            ExprKind::Fn(_, arguments) => {
                self.spend(costs.call);
                self.spend_each(costs.call_argument, arguments.len());
                let values = arguments.iter().map(|argument| self.expression(argument));
                values.reduce(|a, b| a.operator(Operator::Add, b)).unwrap_or(Guess::ONE)
            }
            _ => Guess::ONE,
        }
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Guess {
        use Operator::*;
        let (costs, a, b) = (self.costs, self.expression(left), self.expression(right));
        let is_join = (left.ty, operator) == (Type::String, Add);
        self.spend(if is_join { costs.join } else { costs.operator(operator) });
        match (left.ty, operator) {
            (_, And | Or | Power) | (Type::String, Add) => {}
            (Type::String, _) => self.spend(costs.compare_strings),
            (_, Add | Subtract | Multiply) if !a.is_float && !b.is_float => {}
            (_, Add | Subtract | Multiply | Divide) => self.restack(a, b),
            _ => self.compare(a, b),
        }
        a.operator(operator, b)
    }

    /// What floats add to a comparison, which is a subtraction.
    pub(super) fn compare(&mut self, a: Guess, b: Guess) {
        if a.is_float || b.is_float {
            self.spend(self.costs.float_compare);
            self.restack(a, b);
        }
    }

    fn restack(&mut self, a: Guess, b: Guess) {
        self.spend_each(self.costs.restack, usize::from(!a.is_float) + usize::from(!b.is_float));
    }

    fn function(&mut self, keyword: Keyword, arguments: &[Expr]) -> Guess {
        let costs = self.costs;
        let [argument] = arguments else {
            self.spend(costs.keyword(keyword));
            arguments.iter().for_each(|argument| _ = self.rounded(argument));
            return Guess::ONE.function(keyword);
        };
        let x = self.expression(argument);
        match (keyword, &argument.kind) {
            (Keyword::Usr, _) if argument.ty == Type::String => {
                self.spend(costs.graphic_address);
                return Guess::ONE;
            }
            (Keyword::Val, ExprKind::String(text)) if let Some(value) = Guess::of_digits(text) => {
                return value;
            }
            (Keyword::Int, _) => {
                self.spend_each(costs.float_int, x.is_float.into());
                self.spend_each(costs.negative_int, (x.value < 0.0).into());
            }
            (Keyword::Chr | Keyword::Peek | Keyword::In | Keyword::Usr, _) => self.round(x),
            _ => {}
        }
        self.spend(costs.keyword(keyword));
        x.function(keyword)
    }
}
