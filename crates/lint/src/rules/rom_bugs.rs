//! `STR$` of a fraction and `SCREEN$` each leave one value too many on the Spectrum's calculator
//! stack. It takes the place of whatever was waiting there: `"a"+STR$ .5` is `"0.5"`.

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, PrintItem, StatementKind},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, walk},
};

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    if !code.machine().leaves_stray_values {
        return;
    }
    for (id, kind) in code.sound() {
        let later = later_arguments(kind);
        walk::outermost(kind, &mut |expr| {
            let is_waited_for = later.iter().any(|&it| std::ptr::eq(it, expr));
            search(code, id, expr, is_waited_for, findings);
        });
    }
}

/// The arguments of a statement that are worked out while an earlier one is on the stack.
fn later_arguments(kind: &StatementKind) -> Vec<&Expr> {
    let mut later = Vec::new();
    match kind {
        StatementKind::Command { arguments, .. } | StatementKind::Draw { arguments, .. } => {
            later.extend(arguments.iter().skip(1));
        }
        StatementKind::For { to, step, .. } => later.extend([to].into_iter().chain(step)),
        StatementKind::Print { items, .. } => walk::print_items(items, &mut |item| {
            if let PrintItem::At(_, column) = item {
                later.push(column);
            }
        }),
        _ => {}
    }
    later
}

fn search(code: &Code, id: Id, expr: &Expr, is_waited_for: bool, findings: &mut Vec<Finding>) {
    if is_waited_for && let Some(found) = spoiler(code, id, expr) {
        return findings.push(found);
    }
    // Subscripts and the arguments of FN are taken off the stack one by one.
    let stacks_operands = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::Function(..));
    let mut is_waited_for = is_waited_for;
    walk::operands(expr, &mut |operand| {
        search(code, id, operand, is_waited_for, findings);
        // To lose an empty string is to lose nothing.
        let is_empty = matches!(&operand.kind, ExprKind::String(text) if text.is_empty());
        is_waited_for |= stacks_operands && !is_empty;
    });
}

fn spoiler(code: &Code, id: Id, expr: &Expr) -> Option<Finding> {
    let ExprKind::Function(keyword, arguments) = &expr.kind else { return None };
    let (rule, message, why) = match keyword {
        Keyword::Screen => (
            Rule::ScreenBug,
            "SCREEN$ spoils the value to its left",
            "the ROM stacks the result of SCREEN$ twice, and the spare is used in place of that value",
        ),
        Keyword::Str if gives_fractions(code, arguments.first()?) => (
            Rule::StrBug,
            "STR$ of a fraction spoils the value to its left",
            "between -1 and 1 the ROM's STR$ leaves a stray zero, which is used in place of that value",
        ),
        _ => return None,
    };
    let help =
        format!("give the {} to a variable first, and use that here", code.spelling(*keyword));
    Some(code.finding(rule, id, &expr.span, message).why(why).help(help))
}

/// Whether an expression is known to give some value between -1 and 1, other than 0.
fn gives_fractions(code: &Code, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Function(Keyword::Rnd, _) => true,
        ExprKind::Function(Keyword::Sin | Keyword::Cos, angle) => {
            angle.iter().any(|angle| code.whole(angle) != Some(0))
        }
        _ => code
            .possible(expr)
            .is_some_and(|all| all.iter().any(|it| it.digits().stray().is_some())),
    }
}
