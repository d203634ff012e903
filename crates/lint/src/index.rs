//! Where each line, variable and function of a program is set and used.

use std::ops::RangeInclusive;

use zxbasic_syntax::tree::{ExprKind, Name, Span, StatementKind, TapeContent, Type};
use zxbasic_syntax::{Keyword, Listing};

use crate::analysis::{Code, Id, Slot, SlotKind, walk};

/// What can be named. A name is in lower case, and has its `$`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// The line at this index, which may be past the last.
    Line(usize),
    /// A number, or a string or an array of strings, which share their names.
    Variable(String),
    /// An array of numbers.
    Array(String),
    /// A `DEF FN`.
    Function(String),
    /// A parameter of the `DEF FN` that is this statement of the program.
    Parameter(usize, String),
}

/// What a statement does with something that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Gives it a whole value, dimensions it or defines it.
    Sets,
    /// Anything that is not among the others.
    Uses,
    /// Is its `FOR`.
    Opens,
    /// Is its `NEXT`.
    Closes,
}

/// One place where something is named.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What is named.
    pub subject: Subject,
    /// To what end.
    pub role: Role,
    /// The index of the line.
    pub line: usize,
    /// The stored bytes of the name or the line number.
    pub span: Span,
}

/// Every mention, in the order of the program.
pub fn mentions(listing: &Listing) -> Vec<Mention> {
    let (code, mut all) = (Code::new(listing), Vec::new());
    for id in code.ids() {
        let line = code.line_index(id);
        of_statement(&code, id, &mut |subject, role, span: &Span| {
            all.push(Mention { subject, role, line, span: span.clone() });
        });
    }
    all.sort_by_key(|mention| (mention.line, mention.span.start));
    all
}

fn of_statement(code: &Code, id: Id, add: &mut impl FnMut(Subject, Role, &Span)) {
    let kind = code.kind(id);
    if let Some((_, target)) = walk::line_reference(kind)
        && let Some(number) = code.line_number(target)
    {
        add(Subject::Line(code.line_from(number)), Role::Uses, &target.span);
    }
    let mut parameters = &[][..];
    match kind {
        StatementKind::For { control, .. } => {
            add(variable(control, false), Role::Opens, &control.span)
        }
        StatementKind::Next { control } => {
            add(variable(control, false), Role::Closes, &control.span)
        }
        StatementKind::Dim { name, .. } => add(variable(name, true), Role::Sets, &name.span),
        StatementKind::Tape { keyword, content: TapeContent::Data(name), .. }
        | StatementKind::RamDisc { keyword, content: TapeContent::Data(name), .. } => {
            let role = if *keyword == Keyword::Load { Role::Sets } else { Role::Uses };
            add(variable(name, true), role, &name.span);
        }
        StatementKind::DefFn { name, parameters: own, .. } => {
            add(Subject::Function(spelt(name)), Role::Sets, &name.span);
            own.iter().for_each(|it| {
                add(Subject::Parameter(id, spelt(&it.name)), Role::Sets, &it.name.span)
            });
            parameters = own;
        }
        _ => {}
    }
    walk::targets(kind, &mut |target| {
        let is_part = !target.subscripts.is_empty();
        add(
            variable(&target.name, is_part),
            if is_part { Role::Uses } else { Role::Sets },
            &target.name.span,
        );
    });
    walk::expressions(kind, &mut |expression| match &expression.kind {
        ExprKind::Fn(name, _) => add(Subject::Function(spelt(name)), Role::Uses, &name.span),
        ExprKind::Variable(read) => {
            let subject =
                match parameters.iter().any(|it| Slot::named(&it.name, false) == Slot::of(read)) {
                    true => Subject::Parameter(id, spelt(&read.name)),
                    false => variable(&read.name, !read.subscripts.is_empty()),
                };
            add(subject, Role::Uses, &read.name.span);
        }
        _ => {}
    });
}

fn spelt(name: &Name) -> String {
    format!("{}{}", name.text, if name.ty == Type::String { "$" } else { "" })
}

fn variable(name: &Name, is_subscripted: bool) -> Subject {
    match Slot::named(name, is_subscripted).kind {
        SlotKind::Array => Subject::Array(spelt(name)),
        _ => Subject::Variable(spelt(name)),
    }
}

/// The indexes of the lines of each subroutine, in order. One runs from where a `GO SUB` leads to
/// the first `RETURN` that is under no `IF`, and stops short of the next.
pub fn subroutines(listing: &Listing) -> Vec<RangeInclusive<usize>> {
    let code = Code::new(listing);
    let targets = code.sound().filter_map(|(_, kind)| match walk::line_reference(kind)? {
        (Keyword::GoSub, target) => code.line_number(target).map(|line| code.line_from(line)),
        _ => None,
    });
    let mut starts: Vec<_> = targets.chain([code.lines().len()]).collect();
    starts.sort_unstable();
    starts.dedup();
    let returns = |&line: &usize| {
        let is_end = |id| code.command(id) == Some(Keyword::Return) && !code.is_conditional(id);
        code.ids_of_line(line).any(is_end)
    };
    starts
        .windows(2)
        .map(|pair| pair[0]..=(pair[0]..pair[1]).find(returns).unwrap_or(pair[1] - 1))
        .collect()
}
