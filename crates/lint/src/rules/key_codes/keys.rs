//! Follows a key from the `INKEY$` or `INPUT` that reads it, through copies and `CODE`.

use std::collections::{HashMap, HashSet};

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, Operator, StatementKind, Type, Variable},
};

use super::translate;
use crate::analysis::{Code, Flow, Graph, Id, Sets, Slot, SlotKind, Webs, walk};

/// How long a chain of copies, or of operations within one expression, is followed.
const MOST_COPIES: usize = 8;

/// How many variables are followed. Each costs a search of the program.
const MOST_VARIABLES: usize = 64;

/// A value that is a key, or its code with something added.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Keyed {
    /// A statement that reads the key.
    pub(super) read_at: Id,
    /// What has been added: -28 in `CODE k$-28`.
    pub(super) offset: i64,
    /// How much more the repair will have taken away: 20, as that 28 becomes 48.
    pub(super) moved: i64,
}

pub(super) struct Keys<'a> {
    code: &'a Code<'a>,
    flow: &'a Flow,
    /// The variables that may hold a key at some time.
    carriers: HashSet<Slot<'a>>,
    webs: HashMap<Slot<'a>, Webs>,
    /// What each web holds. It is `None` too while that is being worked out.
    held: HashMap<(Slot<'a>, Id), Option<Keyed>>,
    depth: usize,
    /// The reads that stand for one key.
    same: Sets,
    /// Reads whose key shares a variable with something that is not that key.
    pub(super) mixed: Vec<Id>,
    /// Whether some variable was not followed, so that a key may have uses that are not known.
    pub(super) has_given_up: bool,
}

impl<'a> Keys<'a> {
    pub(super) fn new(code: &'a Code<'a>, flow: &'a Flow) -> Self {
        let mut keys = Self {
            code,
            flow,
            carriers: HashSet::new(),
            webs: HashMap::new(),
            held: HashMap::new(),
            depth: 0,
            same: Sets::new(code.end()),
            mixed: Vec::new(),
            has_given_up: false,
        };
        let mut copies = Vec::new();
        for (_, kind) in code.sound() {
            walk::definitions(kind, &mut |slot| match kind {
                StatementKind::Let { value, .. } => {
                    copies.extend(origin(value).map(|it| (slot, it)))
                }
                StatementKind::Print { .. } if slot.kind == SlotKind::String => {
                    keys.carriers.insert(slot);
                }
                _ => {}
            });
        }
        for _ in 0..MOST_COPIES {
            let known = keys.carriers.len();
            for &(slot, origin) in &copies {
                if keys.may_be_key(origin) {
                    keys.carriers.insert(slot);
                }
            }
            if keys.carriers.len() == known {
                break;
            }
        }
        keys
    }

    /// A quick test, which pays no heed to the order in which statements run.
    pub(super) fn may_be_key(&self, expr: &'a Expr) -> bool {
        origin(expr).is_some_and(|origin| match &origin.kind {
            ExprKind::Variable(variable) => self.carriers.contains(&Slot::of(variable)),
            _ => true,
        })
    }

    /// What stands for all the reads of the same key as this one.
    pub(super) fn key(&mut self, read_at: Id) -> Id {
        self.same.find(read_at)
    }

    /// Joins the `INKEY$`s that follow each other with no wait between, as they see one key press.
    /// Two copies of `INKEY$` in variables stay apart.
    pub(super) fn join_neighbours(&mut self) {
        let code = self.code;
        let mut is_landing = vec![false; self.flow.size];
        for (from, to) in self.flow.inward() {
            is_landing[to] |= code.command(from).is_some() && to != from + 1;
        }
        let (mut previous, mut has_copy) = (None, false);
        for (id, kind) in code.sound() {
            let is_input = matches!(kind, StatementKind::Print { keyword: Keyword::Input, .. });
            if is_landing[id] || is_input || code.command(id) == Some(Keyword::Pause) {
                previous = None;
            }
            let mut looks = false;
            walk::expressions(kind, &mut |expr| looks |= is_inkey(expr));
            if looks {
                let is_copy =
                    matches!(kind, StatementKind::Let { value, .. } if origin(value).is_some());
                match previous.filter(|_| !(is_copy && has_copy)) {
                    Some(previous) => self.same.join(previous, id),
                    None => has_copy = false,
                }
                (previous, has_copy) = (Some(id), has_copy || is_copy);
            }
        }
    }

    /// The key that an expression in statement `id` stands for.
    pub(super) fn value(&mut self, id: Id, expr: &'a Expr) -> Option<Keyed> {
        if !self.may_be_key(expr) {
            return None;
        }
        if let Some((inner, change)) = peel(expr) {
            let mut keyed = self.value(id, inner)?;
            let change =
                change.map_or(Some(0), |(sign, by)| self.code.whole(by)?.checked_mul(sign))?;
            let is_subtraction = matches!(expr.kind, ExprKind::Binary(Operator::Subtract, ..));
            if is_subtraction && keyed.offset == 0 {
                keyed.moved = translate::base(-change).map_or(0, |new| new + change);
            }
            keyed.offset = keyed.offset.checked_add(change).filter(|it| it.abs() < 256)?;
            return Some(keyed);
        }
        match &expr.kind {
            ExprKind::Variable(variable) => self.variable(id, variable),
            _ => Some(Keyed { read_at: id, offset: 0, moved: 0 }),
        }
    }

    fn variable(&mut self, id: Id, variable: &'a Variable) -> Option<Keyed> {
        let slot = Slot::of(variable);
        let is_one_too_many = self.webs.len() == MOST_VARIABLES && !self.webs.contains_key(&slot);
        if self.depth == MOST_COPIES || is_one_too_many {
            self.has_given_up = true;
            return None;
        }
        let webs = self.webs.entry(slot).or_insert_with(|| webs(self.code, self.flow, slot));
        let web = webs.web_of(id)?;
        if let Some(&held) = self.held.get(&(slot, web)) {
            return held;
        }
        let definitions: Vec<_> = webs.definitions(web).collect();
        self.held.insert((slot, web), None);
        self.depth += 1;
        let (mut held, mut is_mixed) = (None::<Keyed>, false);
        for id in definitions {
            let keyed = match self.code.kind(id) {
                StatementKind::Let { value, .. } if self.is_no_key(value) => continue,
                StatementKind::Let { value, .. } => self.value(id, value),
                StatementKind::Dim { .. } => continue,
                StatementKind::Print { .. } if slot.kind == SlotKind::String => {
                    Some(Keyed { read_at: id, offset: 0, moved: 0 })
                }
                _ => None,
            };
            match (keyed, held) {
                (Some(keyed), Some(first)) => {
                    is_mixed |= keyed.offset != first.offset;
                    self.same.join(keyed.read_at, first.read_at);
                }
                (Some(_), None) => held = keyed,
                (None, _) => is_mixed = true,
            }
        }
        self.depth -= 1;
        self.mixed.extend(held.filter(|_| is_mixed).map(|keyed| keyed.read_at));
        self.held.insert((slot, web), held);
        held
    }

    /// Whether a value means the same on both machines, such as the 0 that stands for no key yet.
    fn is_no_key(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::String(text) => text.iter().all(|&code| code >= b' '),
            _ => self.code.whole(value).is_some_and(|value| value <= 0),
        }
    }
}

fn is_inkey(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Function(Keyword::Inkey, stream) if stream.is_empty())
}

/// What an expression passes on, with the sign and size of what it adds to that.
fn peel(expr: &Expr) -> Option<(&Expr, Option<(i64, &Expr)>)> {
    let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Number(_));
    match &expr.kind {
        ExprKind::Function(Keyword::Code | Keyword::Chr, inner) => Some((inner.first()?, None)),
        ExprKind::Slice(inner, _) => Some((inner, None)),
        _ if expr.ty == Type::String => None,
        ExprKind::Binary(Operator::Add, by, inner) if is_literal(by) => {
            Some((inner, Some((1, by))))
        }
        ExprKind::Binary(Operator::Add, inner, by) => Some((inner, Some((1, by)))),
        ExprKind::Binary(Operator::Subtract, inner, by) => Some((inner, Some((-1, by)))),
        _ => None,
    }
}

/// The `INKEY$` or the variable that an expression passes on.
fn origin(expr: &Expr) -> Option<&Expr> {
    let layers = std::iter::successors(Some(expr), |expr| Some(peel(expr)?.0));
    let expr = layers.take(MOST_COPIES).last()?;
    (is_inkey(expr) || matches!(expr.kind, ExprKind::Variable(_))).then_some(expr)
}

/// The webs of one variable. The search steps over a subroutine that leaves it alone, and so does
/// not stray from one caller to another.
fn webs(code: &Code, flow: &Flow, slot: Slot) -> Webs {
    let (mut uses, mut defines) = (Vec::new(), vec![false; flow.size]);
    for (id, kind) in code.sound() {
        let mut is_used = false;
        walk::reads(kind, &mut |variable| is_used |= Slot::of(variable) == slot);
        uses.extend(is_used.then_some(id));
        walk::definitions(kind, &mut |defined| defines[id] |= defined == slot);
    }
    let may_define =
        Graph::backwards(flow.size, flow.inward()).reach(code.ids().filter(|&id| defines[id]));
    let mut is_entered = vec![false; flow.size];
    for &(call, entry) in &flow.calls {
        is_entered[call + 1] |= may_define[entry];
    }
    let is_passed_over = |from, to| !(is_entered[to] && code.command(from) == Some(Keyword::GoSub));
    let steps = flow.steps.iter().filter(|&&(from, to)| is_passed_over(from, to));
    let returns = flow.returns.iter().filter(|&&(from, to)| from < code.end() || is_entered[to]);
    let before = Graph::backwards(flow.size, steps.chain(returns).chain(&flow.calls).copied());
    Webs::new(flow.size, &uses, |id| defines[id], |id, list| list.extend(before.from(id)))
}
