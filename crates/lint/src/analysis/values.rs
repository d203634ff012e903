//! What expressions come to, as far as the text alone shows.

use std::collections::{HashMap, HashSet};

use zxbasic_number::Number;
use zxbasic_syntax::{
    Dialect, Keyword, characters, parse_expression,
    tree::{Expr, ExprKind, Operator, StatementKind},
};

use super::{Code, Slot, SlotKind, walk};

/// More possibilities than this count as unknown.
const MOST_VALUES: usize = 64;

/// How long a chain such as `LET b=a+a: LET c=b+a` is followed against the order of the lines.
const ROUNDS: usize = 3;

/// The value of an expression that reads no variable, in any of the spellings that save memory:
/// `VAL "100"`, `SGN PI`, `CODE "d"`.
pub(super) fn constant(dialect: Dialect, expr: &Expr) -> Option<Number> {
    match &expr.kind {
        ExprKind::Number(value) => Some(*value),
        ExprKind::Negate(operand) => Some(constant(dialect, operand)?.negated()),
        ExprKind::Binary(operator, left, right) => {
            let right = constant(dialect, right)?;
            binary(*operator, constant(dialect, left)?, right)
        }
        ExprKind::Function(Keyword::Pi, _) => Some(Number::PI),
        ExprKind::Function(keyword, arguments) => match (keyword, &arguments.first()?.kind) {
            (Keyword::Val, ExprKind::String(text)) => {
                constant(dialect, &parse_expression(dialect, text).ok()?)
            }
            (Keyword::Code, ExprKind::String(text)) => Some(text.first().map_or(0, |&c| c).into()),
            (Keyword::Len, ExprKind::String(text)) => Some(u16::try_from(text.len()).ok()?.into()),
            (Keyword::Usr, ExprKind::String(text)) => graphic_address(text),
            _ => function(*keyword, constant(dialect, &arguments[0])?),
        },
        _ => None,
    }
}

/// `USR "a"`, with the user-defined graphics where they are at power-on.
fn graphic_address(text: &[u8]) -> Option<Number> {
    let index = characters::udg_named(text)?;
    Some((65368 + 8 * u16::from(index)).into())
}

fn binary(operator: Operator, left: Number, right: Number) -> Option<Number> {
    match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right),
        Operator::Power => left.power(right),
        Operator::Equal => left.equals(right).map(Number::from),
        Operator::NotEqual => left.equals(right).map(|holds| (!holds).into()),
        Operator::Less => right.exceeds(left).map(Number::from),
        Operator::LessOrEqual => left.exceeds(right).map(|holds| (!holds).into()),
        Operator::Greater => left.exceeds(right).map(Number::from),
        Operator::GreaterOrEqual => right.exceeds(left).map(|holds| (!holds).into()),
        Operator::And => Ok(if right.is_zero() { Number::ZERO } else { left }),
        Operator::Or => Ok(if right.is_zero() { left } else { Number::ONE }),
    }
    .ok()
}

fn function(keyword: Keyword, argument: Number) -> Option<Number> {
    match keyword {
        Keyword::Not => Some(argument.is_zero().into()),
        Keyword::Sgn => Some(argument.sgn()),
        Keyword::Abs => Some(argument.abs()),
        Keyword::Int => argument.int().ok(),
        Keyword::Sqr => argument.sqr().ok(),
        _ => None,
    }
}

/// The variables that only ever hold a few known values, as in `LET menu=500: GO SUB menu`.
pub(super) struct Values {
    dialect: Dialect,
    known: HashMap<String, Vec<Number>>,
}

impl Values {
    pub(super) fn new(code: &Code) -> Self {
        let mut unknown: HashSet<String> = (code.saved())
            .filter(|slot| slot.kind == SlotKind::Number)
            .map(|slot| slot.name.to_owned())
            .chain(code.ids().flat_map(|id| code.words_in_nonsense(id)))
            .collect();
        let mut names = Vec::new();
        let mut assigned: HashMap<&str, Vec<&Expr>> = HashMap::new();
        for (_, kind) in code.sound() {
            walk::definitions(kind, &mut |slot| match (slot.kind, kind) {
                (SlotKind::Number, StatementKind::Let { value, .. }) => {
                    let values = assigned.entry(slot.name).or_default();
                    names.extend(values.is_empty().then_some(slot.name));
                    values.push(value);
                }
                (SlotKind::Number, _) => drop(unknown.insert(slot.name.to_owned())),
                _ => {}
            });
        }

        let mut values = Self { dialect: code.dialect, known: HashMap::new() };
        names.retain(|&name| !unknown.contains(name));
        for _ in 0..ROUNDS {
            names.retain(|&name| {
                let all: Option<Vec<_>> =
                    assigned[name].iter().map(|value| values.possible(value)).collect();
                let Some(all) = all.and_then(|all| few(all.concat())) else { return true };
                values.known.insert(name.to_owned(), all);
                false
            });
        }
        values
    }

    pub(super) fn possible(&self, expr: &Expr) -> Option<Vec<Number>> {
        use Operator::{Add, And, Divide, Multiply, Or, Power, Subtract};
        let truths = || vec![Number::ZERO, Number::ONE];
        match &expr.kind {
            ExprKind::Variable(variable) if Slot::of(variable).kind == SlotKind::Number => {
                self.known.get(&*variable.name.text).cloned()
            }
            ExprKind::Negate(operand) => {
                Some(self.possible(operand)?.into_iter().map(Number::negated).collect())
            }
            ExprKind::Binary(
                operator @ (Add | Subtract | Multiply | Divide | Power | And | Or),
                left,
                right,
            ) => {
                let is_logic = matches!(operator, And | Or);
                let rights = self.possible(right).or_else(|| is_logic.then(truths))?;
                let lefts = self.possible(left)?;
                // Powers are slow, and seldom give the same value twice.
                let most_pairs = if *operator == Power { MOST_VALUES } else { 8 * MOST_VALUES };
                if lefts.len() * rights.len() > most_pairs {
                    return None;
                }
                let pairs = lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b)));
                few(pairs.filter_map(|(a, b)| binary(*operator, a, b)).collect())
            }
            ExprKind::Binary(..) | ExprKind::Function(Keyword::Not, _) => {
                Some(constant(self.dialect, expr).map_or_else(truths, |value| vec![value]))
            }
            ExprKind::Function(Keyword::Int, arguments) => self.dice(arguments.first()?),
            _ => constant(self.dialect, expr).map(|value| vec![value]),
        }
    }

    /// The values of `INT` of this, which is most often `RND*6`.
    fn dice(&self, argument: &Expr) -> Option<Vec<Number>> {
        let is_rnd = |expr: &Expr| matches!(expr.kind, ExprKind::Function(Keyword::Rnd, _));
        let faces = match &argument.kind {
            ExprKind::Binary(Operator::Multiply, rnd, faces) if is_rnd(rnd) => faces,
            ExprKind::Binary(Operator::Multiply, faces, rnd) if is_rnd(rnd) => faces,
            _ => return self.possible(argument)?.into_iter().map(|it| it.int().ok()).collect(),
        };
        let faces = constant(self.dialect, faces)?.to_f64().ceil();
        (1.0..=MOST_VALUES as f64)
            .contains(&faces)
            .then(|| (0..faces as u8).map(Number::from).collect())
    }
}

fn few(mut values: Vec<Number>) -> Option<Vec<Number>> {
    values.sort_by_key(|value| value.to_bytes());
    values.dedup();
    (1..=MOST_VALUES).contains(&values.len()).then_some(values)
}
