//! Walks over the parts of a statement.

use zxbasic_syntax::{
    Keyword,
    tree::{
        Expr, ExprKind, Name, PrintItem, StatementKind, Subscript, TapeContent, Type, Variable,
    },
};

/// What the machine keeps under one name: `a`, `a()` and `a$` are three things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Slot<'a> {
    pub(crate) kind: SlotKind,
    pub(crate) name: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum SlotKind {
    Number,
    Array,
    /// A string or an array of them, which share their names.
    String,
    /// The limit and step that `FOR` adds to a number.
    Loop,
}

impl<'a> Slot<'a> {
    pub(crate) fn of(variable: &'a Variable) -> Self {
        Self::named(&variable.name, !variable.subscripts.is_empty())
    }

    pub(crate) fn named(name: &'a Name, subscripted: bool) -> Self {
        let kind = match name.ty {
            Type::String => SlotKind::String,
            Type::Number if subscripted => SlotKind::Array,
            Type::Number => SlotKind::Number,
        };
        Self { kind, name: &name.text }
    }
}

/// The keyword and the line number of a statement that names a line.
pub(crate) fn line_reference(kind: &StatementKind) -> Option<(Keyword, &Expr)> {
    use Keyword::{GoSub, GoTo, Restore, Run};
    match kind {
        StatementKind::Command { keyword: keyword @ (GoTo | GoSub | Restore | Run), arguments } => {
            Some((*keyword, arguments.first()?))
        }
        StatementKind::List { keyword, from, .. } => Some((*keyword, from.as_ref()?)),
        StatementKind::Tape { content: TapeContent::Program { line }, .. }
        | StatementKind::RamDisc { content: TapeContent::Program { line }, .. } => {
            Some((Keyword::Line, line.as_ref()?))
        }
        StatementKind::OnError { action, line } => Some((*action, line.as_ref()?)),
        _ => None,
    }
}

/// The items of a `PRINT` or `INPUT` list, those in brackets too.
pub(crate) fn print_items<'a>(items: &'a [PrintItem], f: &mut impl FnMut(&'a PrintItem)) {
    for item in items {
        match item {
            PrintItem::Bracketed(items) => print_items(items, f),
            _ => f(item),
        }
    }
}

/// The variables, elements and slices that a statement assigns to.
pub fn targets<'a>(kind: &'a StatementKind, f: &mut impl FnMut(&'a Variable)) {
    match kind {
        StatementKind::Let { target, .. } => f(target),
        StatementKind::Read { targets } => targets.iter().for_each(f),
        StatementKind::Print { items, .. } => print_items(items, &mut |item| {
            if let PrintItem::Input(target) | PrintItem::InputLine(target) = item {
                f(target);
            }
        }),
        _ => {}
    }
}

/// The names that a statement brings into being, or replaces whole.
pub(crate) fn definitions<'a>(kind: &'a StatementKind, f: &mut impl FnMut(Slot<'a>)) {
    match kind {
        StatementKind::For { control, .. } => {
            f(Slot::named(control, false));
            f(Slot { kind: SlotKind::Loop, name: &control.text });
        }
        StatementKind::Dim { name, .. }
        | StatementKind::Tape {
            keyword: Keyword::Load, content: TapeContent::Data(name), ..
        }
        | StatementKind::RamDisc {
            keyword: Keyword::Load, content: TapeContent::Data(name), ..
        } => {
            f(Slot::named(name, true));
        }
        _ => targets(kind, &mut |target| {
            if target.subscripts.is_empty() {
                f(Slot::of(target));
            }
        }),
    }
}

/// The variables that must exist for a statement to work: those it reads, and those it assigns to
/// a part of. The parameters of a `DEF FN` are not variables.
pub(crate) fn reads<'a>(kind: &'a StatementKind, f: &mut impl FnMut(&'a Variable)) {
    let parameters = match kind {
        StatementKind::DefFn { parameters, .. } => parameters.as_slice(),
        _ => &[],
    };
    targets(kind, &mut |target| {
        if !target.subscripts.is_empty() {
            f(target);
        }
    });
    expressions(kind, &mut |expr| {
        if let ExprKind::Variable(variable) = &expr.kind
            && !parameters.iter().any(|it| Slot::named(&it.name, false) == Slot::of(variable))
        {
            f(variable);
        }
    });
}

/// Every expression of a statement, each before its operands.
pub fn expressions<'a>(kind: &'a StatementKind, f: &mut impl FnMut(&'a Expr)) {
    outermost(kind, &mut |expr| within(expr, f));
}

/// An expression and all that it is made of.
pub fn within<'a>(expr: &'a Expr, f: &mut impl FnMut(&'a Expr)) {
    f(expr);
    operands(expr, &mut |operand| within(operand, f));
}

/// The expressions of a statement that are not part of another.
pub(crate) fn outermost<'a>(kind: &'a StatementKind, f: &mut impl FnMut(&'a Expr)) {
    targets(kind, &mut |target| subscripts(target, f));
    match kind {
        StatementKind::Let { value: expr, .. }
        | StatementKind::If { condition: expr }
        | StatementKind::DefFn { body: expr, .. } => f(expr),
        StatementKind::For { from, to, step, .. } => [from, to].into_iter().chain(step).for_each(f),
        StatementKind::Dim { bounds: list, .. }
        | StatementKind::Data { items: list }
        | StatementKind::Command { arguments: list, .. } => list.iter().for_each(f),
        StatementKind::Draw { colours, arguments, .. } => {
            colours.iter().map(|(_, colour)| colour).chain(arguments).for_each(f);
        }
        StatementKind::List { stream, from, .. } => stream.iter().chain(from).for_each(f),
        StatementKind::Delete { first, last } => first.iter().chain(last).for_each(f),
        StatementKind::OnError { line, .. } => line.iter().for_each(f),
        StatementKind::Tape { name, content, .. }
        | StatementKind::RamDisc { name, content, .. } => {
            f(name);
            match content {
                TapeContent::Program { line } => line.iter().for_each(f),
                TapeContent::Code { start, length } => start.iter().chain(length).for_each(f),
                TapeContent::Screen | TapeContent::Data(_) => {}
            }
        }
        StatementKind::Print { items, .. } => print_items(items, &mut |item| match item {
            PrintItem::Value(expr)
            | PrintItem::Tab(expr)
            | PrintItem::Colour(_, expr)
            | PrintItem::Stream(expr) => f(expr),
            PrintItem::At(row, column) => [row, column].into_iter().for_each(&mut *f),
            _ => {}
        }),
        _ => {}
    }
}

/// The operands, arguments and subscripts of an expression, in the order of their evaluation.
pub(crate) fn operands<'a>(expr: &'a Expr, f: &mut impl FnMut(&'a Expr)) {
    match &expr.kind {
        ExprKind::Variable(variable) => subscripts(variable, f),
        ExprKind::Slice(string, slice) => {
            f(string);
            subscript(slice, f);
        }
        ExprKind::Negate(operand) => f(operand),
        ExprKind::Binary(_, left, right) => {
            f(left);
            f(right);
        }
        ExprKind::Function(_, arguments) | ExprKind::Fn(_, arguments) => {
            arguments.iter().for_each(f);
        }
        _ => {}
    }
}

fn subscripts<'a>(variable: &'a Variable, f: &mut impl FnMut(&'a Expr)) {
    variable.subscripts.iter().chain(&variable.slices).for_each(|it| subscript(it, f));
}

fn subscript<'a>(subscript: &'a Subscript, f: &mut impl FnMut(&'a Expr)) {
    match subscript {
        Subscript::Index(index) => f(index),
        Subscript::Range(from, to) => from.iter().chain(to).for_each(f),
        Subscript::Whole => {}
    }
}
