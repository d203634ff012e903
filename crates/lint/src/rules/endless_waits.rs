//! A loop that waits for a keyboard port to read 255, which only the earliest Spectrums' did.

use std::ops::Range;

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, Operator, StatementKind},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, Slot, walk},
};

/// A loop of more statements is doing something besides waiting.
const LONGEST_WAIT: usize = 16;

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    findings.extend(code.sound().filter_map(|(id, _)| endless_wait(code, id)));
}

fn endless_wait(code: &Code, id: Id) -> Option<Finding> {
    let StatementKind::If { condition } = code.kind(id) else { return None };
    let next_line = code.line_around(id).end;
    // The way back is after THEN if the condition always holds, and else on the next line.
    let (holds, limit) =
        [(true, id + 1), (false, next_line)].into_iter().find_map(|(holds, from)| {
            let body = loop_round(code, id, from)?;
            let (value, limit) = Wait { code, before: body..id }.outcome(condition)?;
            (value == holds).then_some((holds, limit))
        })?;
    if !holds && !(id + 1..next_line).any(|id| may_leave(code, id)) {
        return None;
    }
    let found = code.finding(Rule::EndlessWait, id, &limit.span, "this waits for IN to give 255");
    let why = "with no key down this keyboard gives 191, as an Issue 3 Spectrum's does, so the wait never ends";
    let help = "compare with 191, or wait for INKEY$=\"\", which works on every Spectrum";
    let is_literal = matches!(limit.kind, ExprKind::Number(_));
    Some(found.why(why).help(help).meaning(Vec::from_iter(is_literal.then(|| "191".to_owned()))))
}

fn may_leave(code: &Code, id: Id) -> bool {
    use Keyword::{Continue, GoSub, GoTo, New, Return, Run, Stop};
    matches!(code.command(id), Some(GoTo | GoSub | Return | Run | Stop | New | Continue))
        || matches!(code.kind(id), StatementKind::If { .. } | StatementKind::Next { .. })
        || code.is_nonsense(id)
}

/// Where the loop starts, if the statements `from` here lead straight back to `test`.
fn loop_round(code: &Code, test: Id, from: Id) -> Option<Id> {
    let jump = (from..code.end()).take(LONGEST_WAIT).find(|&id| may_leave(code, id))?;
    let (Keyword::GoTo, target) = walk::line_reference(code.kind(jump))? else { return None };
    let start = code.destination(code.line_number(target)?);
    let is_near = test.checked_sub(start).is_some_and(|length| length <= LONGEST_WAIT);
    (is_near && !(start..test).any(|id| may_leave(code, id))).then_some(start)
}

struct Wait<'a> {
    code: &'a Code<'a>,
    /// The statements of the loop that come before its test.
    before: Range<Id>,
}

impl<'a> Wait<'a> {
    /// What a condition always comes to because a port never reads 255, and that 255.
    fn outcome(&self, condition: &'a Expr) -> Option<(bool, &'a Expr)> {
        use Operator::{And, Equal, GreaterOrEqual, Less, NotEqual, Or};
        let is_255 = |expr| self.code.whole(expr) == Some(255);
        match &condition.kind {
            ExprKind::Function(Keyword::Not, operand) => {
                self.outcome(operand.first()?).map(|(holds, limit)| (!holds, limit))
            }
            ExprKind::Binary(operator @ (And | Or), left, right) => {
                let (left, right) = (self.outcome(left), self.outcome(right));
                let settles = |side: &(bool, &Expr)| side.0 == (*operator == Or);
                left.filter(settles).or(right.filter(settles)).or(right.and(left))
            }
            ExprKind::Binary(
                operator @ (Equal | NotEqual | Less | GreaterOrEqual),
                port,
                limit,
            ) if self.is_keyboard(port) && is_255(limit) => {
                Some((matches!(operator, NotEqual | Less), limit))
            }
            ExprKind::Binary(operator @ (Equal | NotEqual), limit, port)
                if self.is_keyboard(port) && is_255(limit) =>
            {
                Some((*operator == NotEqual, limit))
            }
            _ => None,
        }
    }

    /// Whether it is `IN` of the keyboard, or a variable that the loop has just read from there.
    fn is_keyboard(&self, expr: &Expr) -> bool {
        let is_port = |expr: &Expr| {
            matches!(&expr.kind, ExprKind::Function(Keyword::In, port)
                if port.first().and_then(|it| self.code.whole(it)).is_some_and(|it| it % 2 == 0))
        };
        let ExprKind::Variable(variable) = &expr.kind else { return is_port(expr) };
        let value = self.before.clone().rev().find_map(|id| match self.code.kind(id) {
            StatementKind::Let { target, value } if Slot::of(target) == Slot::of(variable) => {
                Some(value)
            }
            _ => None,
        });
        value.is_some_and(is_port)
    }
}
