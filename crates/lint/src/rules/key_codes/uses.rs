//! The constants that a program sets against its keys.

use std::ops::RangeInclusive;

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, Operator, StatementKind, Type},
};

use super::{
    keys::{Keyed, Keys},
    translate,
};
use crate::analysis::{Code, Id, walk};

/// How many lines of `IF ... THEN GO TO` are taken to narrow a range together.
const MOST_GUARDS: usize = 3;

/// What a constant does with a key's code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// Tests for this code.
    Is(i64),
    /// Tells this code and those above it from those below.
    Boundary(i64),
    /// Is taken from it.
    Base(i64),
}

impl Role {
    pub(super) fn code(self) -> i64 {
        let (Role::Is(code) | Role::Boundary(code) | Role::Base(code)) = self;
        code
    }
}

pub(super) struct Use<'a> {
    pub(super) id: Id,
    pub(super) keyed: Keyed,
    pub(super) role: Role,
    /// The comparison or subtraction.
    pub(super) whole: &'a Expr,
    /// A constant, or a variable that has only one value.
    pub(super) constant: &'a Expr,
    pub(super) value: i64,
    /// The codes that pass a comparison, or else those that fail it.
    codes: (bool, RangeInclusive<i64>),
}

/// Whether the code of a key may meet a constant near the ZX81's digits anywhere.
pub(super) fn any_suspect<'a>(code: &'a Code, keys: &Keys<'a>) -> bool {
    let mut found = false;
    let is_suspect = |side, other| {
        let near_digits = |value| translate::base(value).is_some();
        keys.may_be_key(last_term(side)) && number(code, other).is_some_and(|it| near_digits(it.1))
    };
    for (_, kind) in code.sound() {
        walk::expressions(kind, &mut |expr| {
            if let ExprKind::Binary(_, left, right) = &expr.kind {
                found = found || is_suspect(left, right) || is_suspect(right, left);
            }
        });
    }
    found
}

/// The `CODE k$` of `10*n+CODE k$`, from which a 28 may then be taken.
fn last_term(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Binary(Operator::Add, _, last)
            if !matches!(last.kind, ExprKind::Number(_)) && last.ty == Type::Number =>
        {
            last
        }
        _ => expr,
    }
}

/// A fixed number, alone or as `CHR$ 29`. `CODE "1"` is none, as it suits either machine.
fn number<'a>(code: &Code, expr: &'a Expr) -> Option<(&'a Expr, i64)> {
    match &expr.kind {
        ExprKind::Function(Keyword::Chr, arguments) => number(code, arguments.first()?),
        ExprKind::Function(Keyword::Code, _) => None,
        _ if expr.ty == Type::String => None,
        _ => match code.possible(expr)?[..] {
            [value] => Some((expr, value.as_small().map_or(value.to_f64() as i64, i64::from)))
                .filter(|&(_, whole)| whole.abs() < 256 && whole as f64 == value.to_f64()),
            _ => None,
        },
    }
}

/// What one expression does with a key, if anything.
pub(super) fn of<'a>(code: &Code, keys: &mut Keys<'a>, id: Id, whole: &'a Expr) -> Option<Use<'a>> {
    use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Subtract};
    let ExprKind::Binary(operator, left, right) = &whole.kind else { return None };
    let (operator, key, other) = match operator {
        Subtract => {
            (Subtract, if keys.may_be_key(last_term(left)) { last_term(left) } else { left }, right)
        }
        _ if keys.may_be_key(left) && number(code, right).is_some() => (*operator, &**left, right),
        Less => (Greater, &**right, left),
        LessOrEqual => (GreaterOrEqual, &**right, left),
        Greater => (Less, &**right, left),
        GreaterOrEqual => (LessOrEqual, &**right, left),
        _ => (*operator, &**right, left),
    };
    let (constant, value) = keys.may_be_key(key).then(|| number(code, other))??;
    let keyed = keys.value(id, key)?;
    let at = value - keyed.offset;
    let (role, codes) = match operator {
        Equal | NotEqual => (Role::Is(at), (operator == Equal, at..=at)),
        GreaterOrEqual | Less => (Role::Boundary(at), (operator != Less, at..=i64::MAX)),
        Greater | LessOrEqual => (Role::Boundary(at + 1), (operator == Greater, at + 1..=i64::MAX)),
        Subtract if keyed.offset == 0 => (Role::Base(at), (true, i64::MIN..=i64::MAX)),
        _ => return None,
    };
    Some(Use { id, keyed, role, whole, constant, value, codes })
}

/// The codes that each key must lie between.
type Bounds = Vec<(Id, RangeInclusive<i64>)>;

/// A test that singles out some of the ZX81's digits, one of which no Spectrum key gives.
pub(super) struct Telling<'a> {
    pub(super) key: Id,
    pub(super) id: Id,
    pub(super) test: &'a Expr,
    pub(super) codes: RangeInclusive<i64>,
}

/// Works out what conditions say of keys, and notes those that are telling.
pub(super) struct Narrower<'a, 'k> {
    pub(super) code: &'a Code<'a>,
    pub(super) keys: &'k mut Keys<'a>,
    pub(super) telling: Vec<Telling<'a>>,
}

impl<'a> Narrower<'a, '_> {
    pub(super) fn statement(&mut self, id: Id) {
        let kind = self.code.kind(id);
        walk::outermost(kind, &mut |expr| {
            let outcomes = self.outcomes(id, expr);
            if matches!(kind, StatementKind::If { .. }) {
                let known = self.known_before(id);
                outcomes.into_iter().for_each(|bounds| drop(self.both(id, expr, bounds, &known)));
            }
        });
    }

    /// What the `IF`s just before a statement have settled by the time that a run comes to it.
    fn known_before(&mut self, id: Id) -> Bounds {
        let code = self.code;
        let condition = |id| match code.kind(id) {
            StatementKind::If { condition } => Some(condition),
            _ => None,
        };
        let earlier = (code.line_around(id).start..id).rev().take(MOST_GUARDS);
        let mut settled: Vec<_> =
            earlier.filter_map(|id| Some((id, condition(id)?, true))).collect();
        settled.extend((0..code.line_index(id)).rev().take(MOST_GUARDS).map_while(|index| {
            let last = code.ids_of_line(index).next_back()?;
            let guard = code.ids_of_line(index).rfind(|&id| condition(id).is_some())?;
            let leaves = matches!(code.command(last)?, Keyword::GoTo | Keyword::Return);
            leaves.then_some((guard, condition(guard)?, false))
        }));
        let noted = self.telling.len();
        let known = settled.into_iter().flat_map(|(id, condition, holds)| {
            std::mem::take(&mut self.outcomes(id, condition)[usize::from(holds)])
        });
        let known = known.collect();
        self.telling.truncate(noted);
        known
    }

    /// The bounds on keys if an expression is false, and if it is true.
    fn outcomes(&mut self, id: Id, expr: &'a Expr) -> [Bounds; 2] {
        use Operator::{Add, And, Multiply, Or};
        let mut outcomes = [Bounds::new(), Bounds::new()];
        match &expr.kind {
            ExprKind::Function(Keyword::Not, operand) if !operand.is_empty() => {
                outcomes = self.outcomes(id, &operand[0]);
                outcomes.reverse();
            }
            // Comparisons are 1 or 0, so they can be multiplied for AND and added for OR.
            ExprKind::Binary(operator @ (And | Multiply | Or | Add), left, right) => {
                let both_are = usize::from(matches!(operator, And | Multiply));
                let left = std::mem::take(&mut self.outcomes(id, left)[both_are]);
                let right = std::mem::take(&mut self.outcomes(id, right)[both_are]);
                outcomes[both_are] = self.both(id, expr, left, &right);
            }
            _ => {
                walk::operands(expr, &mut |operand| drop(self.outcomes(id, operand)));
                if let Some(Use { keyed, role, codes: (pass, codes), .. }) =
                    of(self.code, self.keys, id, expr)
                {
                    let key = self.keys.key(keyed.read_at);
                    self.note(key, id, expr, &codes);
                    if let Role::Boundary(at) = role {
                        outcomes[usize::from(!pass)].push((key, i64::MIN..=at - 1));
                    }
                    outcomes[usize::from(pass)].push((key, codes));
                }
            }
        }
        outcomes
    }

    fn both(&mut self, id: Id, expr: &'a Expr, mut bounds: Bounds, more: &Bounds) -> Bounds {
        for (key, other) in more {
            match bounds.iter_mut().find(|(known, _)| known == key) {
                Some((_, codes)) => {
                    *codes = *codes.start().max(other.start())..=*codes.end().min(other.end());
                    self.note(*key, id, expr, codes);
                }
                None => bounds.push((*key, other.clone())),
            }
        }
        bounds
    }

    fn note(&mut self, key: Id, id: Id, test: &'a Expr, codes: &RangeInclusive<i64>) {
        if !codes.is_empty()
            && translate::TELLING.contains(codes.start())
            && translate::DIGITS.contains(codes.end())
        {
            self.telling.push(Telling { key, id, test, codes: codes.clone() });
        }
    }
}
