//! Where a run can go from each statement.

use std::cell::OnceCell;

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, StatementKind, TapeContent},
};

use super::{Code, Graph, Id, Sets, Webs, unseen};

type Edges = Vec<(Id, Id)>;

/// The control-flow graph. Its nodes are the statements, the end of the program, and junctions
/// that keep the number of edges linear where many statements can lead to many others.
#[derive(Default)]
pub(crate) struct Flow {
    pub(crate) size: usize,
    /// The junction that leads to every line: where a computed jump goes.
    pub(crate) anywhere: Id,
    /// Edges that leave the GO SUB stack as it was. A `GO SUB` has one to what follows it, unless
    /// its subroutine never returns.
    pub(crate) steps: Edges,
    /// From each `GO SUB` into its subroutine.
    pub(crate) calls: Edges,
    /// From each `RETURN`, by way of a junction, to what follows each `GO SUB` that leads to it.
    pub(crate) returns: Edges,
    /// From each `SAVE ... LINE` to where the copy starts, with the variables of the moment.
    pub(crate) reloads: Edges,
    /// From each `RUN` to where it starts afresh.
    restarts: Edges,
    /// From each `ON ERR GO TO` to its line.
    handlers: Edges,
    /// The auto-start line, or else the first.
    pub(crate) start: Id,
    /// Whether a `GO SUB` can lead to each node.
    pub(crate) in_subroutine: Vec<bool>,
    /// Whether each node leads to a `RETURN` without leaving more on the GO SUB stack.
    pub(crate) can_return: Vec<bool>,
    /// Whether the program is only a part: it merges another, or is meant to be merged into one.
    pub(crate) merges: bool,
    reachable: OnceCell<Vec<bool>>,
    meddled: OnceCell<Vec<bool>>,
}

impl Flow {
    pub(crate) fn new(code: &Code) -> Self {
        let mut flow = Self {
            anywhere: code.end() + 1,
            size: code.end() + 2,
            start: code.listing.starting_line().map_or(0, |line| code.destination(line)),
            merges: unseen::is_library(code),
            ..Self::default()
        };
        // The NEXT that a FOR of no passes would skip to, by its letter.
        let mut following_next = [None; 256];
        for id in code.ids().rev() {
            flow.add_statement(code, id, &mut following_next);
        }
        flow.add_handlers(code);
        let lines = (0..code.lines().len()).map(|index| code.ids_of_line(index).start);
        if flow.is_computed() {
            flow.steps.extend(lines.map(|start| (flow.anywhere, start)));
        }
        flow.add_loops(code);
        flow.add_returns(code);
        flow
    }

    /// Whether some jump may go to any line.
    pub(crate) fn is_computed(&self) -> bool {
        let edges = [&self.steps, &self.calls, &self.reloads, &self.restarts];
        edges.into_iter().flatten().any(|&(_, to)| to == self.anywhere)
    }

    fn add_statement(&mut self, code: &Code, id: Id, following_next: &mut [Option<Id>; 256]) {
        let next_line = code.line_around(id).end;
        let mut goes_on = true;
        match code.kind(id) {
            _ if code.is_nonsense(id) => {
                self.steps.push((id, next_line));
                let named = code.numbers_in_nonsense(id).map(|line| (id, code.destination(line)));
                for edge in named {
                    self.steps.push(edge);
                    self.calls.push(edge);
                }
            }
            StatementKind::If { condition } => {
                let holds = code.constant(condition).map(|value| !value.is_zero());
                self.steps.extend((holds != Some(true)).then_some((id, next_line)));
                goes_on = holds != Some(false);
            }
            StatementKind::For { control, .. } if passes(code, id).is_none_or(|it| it == 0) => {
                let next = following_next[usize::from(control.letter())];
                self.steps.extend(next.map(|next| (id, next + 1)));
            }
            StatementKind::Next { control }
                if code.machine().finds_next_after_then || !code.is_conditional(id) =>
            {
                following_next[usize::from(control.letter())] = Some(id);
            }
            StatementKind::OnError { line: Some(line), .. } => {
                self.handlers.extend(self.jumps(code, id, Some(line)));
            }
            StatementKind::OnError { action: Keyword::Continue, .. } => {
                self.steps.push((id, self.anywhere));
            }
            StatementKind::Tape { keyword, content: TapeContent::Program { line }, .. }
            | StatementKind::RamDisc { keyword, content: TapeContent::Program { line }, .. } => {
                self.merges |= *keyword == Keyword::Merge;
                goes_on = *keyword != Keyword::Load;
                if line.is_some() {
                    self.reloads.extend(self.jumps(code, id, line.as_ref()));
                }
            }
            StatementKind::Command { keyword, arguments } => {
                use Keyword::{GoSub, GoTo, New, Return, Run, Stop};
                goes_on = !matches!(keyword, GoTo | Run | Return | Stop | New)
                    && !unseen::resets(code, id);
                match keyword {
                    GoTo => self.steps.extend(self.jumps(code, id, arguments.first())),
                    GoSub => self.calls.extend(self.jumps(code, id, arguments.first())),
                    Run if code.machine().run_keeps_go_sub_stack => {
                        self.steps.extend(self.jumps(code, id, arguments.first()));
                    }
                    Run => self.restarts.extend(self.jumps(code, id, arguments.first())),
                    Keyword::Continue => self.steps.push((id, self.anywhere)),
                    _ if unseen::pokes_next_line(code, id) => self.steps.push((id, self.anywhere)),
                    _ => {}
                }
            }
            _ => {}
        }
        self.steps.extend(goes_on.then_some((id, id + 1)));
    }

    fn jumps(&self, code: &Code, id: Id, target: Option<&Expr>) -> Edges {
        let Some(target) = target else { return vec![(id, 0)] };
        let Some(values) = code.possible(target) else { return vec![(id, self.anywhere)] };
        let lines = values.into_iter().filter_map(|value| value.to_u16().ok());
        lines.map(|line| (id, code.destination(line))).collect()
    }

    /// Any statement may be the one that fails, so all lead to every handler, by one junction.
    fn add_handlers(&mut self, code: &Code) {
        if !self.handlers.is_empty() {
            let junction = self.size;
            self.size += 1;
            self.steps.extend(code.ids().map(|id| (id, junction)));
            self.steps.extend(self.handlers.iter().map(|&(_, line)| (junction, line)));
        }
    }

    /// Joins each `NEXT` to the body of each `FOR` that leads to it, wherever they stand.
    fn add_loops(&mut self, code: &Code) {
        let mut nexts: Vec<_> = (code.sound())
            .filter_map(|(id, kind)| match kind {
                StatementKind::Next { control } => Some((control.letter(), id)),
                _ => None,
            })
            .collect();
        nexts.sort_unstable();
        let size = self.size;
        let before = Graph::backwards(size, self.inward());
        for group in nexts.chunk_by(|a, b| a.0 == b.0) {
            let is_for = |id| matches!(code.kind(id), StatementKind::For { control, .. } if control.letter() == group[0].0);
            let uses: Vec<_> = group.iter().map(|&(_, id)| id).collect();
            let webs = Webs::new(size, &uses, is_for, |id, list| list.extend(before.from(id)));
            // One junction for each web, and the first for the NEXTs that are in none.
            let junctions = self.size;
            self.size += uses.len() + 1;
            let mut has_orphans = false;
            for (index, &(next, web)) in (1..).zip(&webs.uses) {
                let is_orphan = webs.definitions(web).next().is_none();
                has_orphans |= is_orphan;
                self.steps.push((next, junctions + if is_orphan { 0 } else { web }));
                self.steps.extend(webs.definitions(index).map(|id| (junctions + index, id + 1)));
            }
            // Their FOR may be in a subroutine, where the search does not look.
            if has_orphans {
                self.steps
                    .extend(code.ids().filter(|&id| is_for(id)).map(|id| (junctions, id + 1)));
            }
        }
    }

    /// Joins each `RETURN` to the `GO SUB`s that lead to it. Subroutines that share statements
    /// share a junction.
    fn add_returns(&mut self, code: &Code) {
        let can_return = self.find_returning(code);
        let mut comes_back = vec![false; self.size];
        for &(call, entry) in &self.calls {
            comes_back[call] |= can_return[entry] || self.merges || code.is_nonsense(call);
        }
        self.steps.retain(|&(id, _)| comes_back[id] || code.command(id) != Some(Keyword::GoSub));
        let steps = Graph::new(self.size, self.steps.iter().copied());
        self.in_subroutine = steps.reach(self.calls.iter().map(|&(_, entry)| entry));

        let is_inside = |id: Id| self.in_subroutine[id] && can_return[id];
        let mut subroutines = Sets::new(self.size);
        for &(from, to) in self.steps.iter().filter(|&&(a, b)| is_inside(a) && is_inside(b)) {
            subroutines.join(from, to);
        }
        let mut junctions = vec![None; self.size];
        let mut size = self.size;
        let mut junction = |id| {
            *junctions[subroutines.find(id)].get_or_insert_with(|| {
                size += 1;
                size - 1
            })
        };
        let exits = code.ids().filter(|&id| is_inside(id) && may_be_return(code, id));
        let mut returns: Edges = exits.map(|id| (id, junction(id))).collect();
        let calls = self.calls.iter().filter(|&&(_, entry)| is_inside(entry));
        returns.extend(calls.map(|&(call, entry)| (junction(entry), call + 1)));
        (self.returns, self.size, self.can_return) = (returns, size, can_return);
    }

    fn find_returning(&self, code: &Code) -> Vec<bool> {
        let steps = Graph::backwards(self.size, self.steps.iter().copied());
        let calls = Graph::backwards(self.size, self.calls.iter().copied());
        let is_call = |id| code.command(id) == Some(Keyword::GoSub) && !self.merges;
        let (mut returning, mut comes_back) = (vec![false; self.size], vec![false; self.size]);
        let mut pending: Vec<_> = code.ids().filter(|&id| may_be_return(code, id)).collect();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut returning[node], true) {
                continue;
            }
            pending.extend(steps.from(node).iter().filter(|&&id| !is_call(id) || comes_back[id]));
            for &call in calls.from(node) {
                comes_back[call] = true;
                pending.extend(returning[call + 1].then_some(call));
            }
        }
        returning
    }

    /// The steps and calls: every edge but those out of a subroutine.
    pub(crate) fn inward(&self) -> impl Iterator<Item = (Id, Id)> + Clone {
        self.steps.iter().chain(&self.calls).copied()
    }

    /// Every edge along which variables keep their values.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Id, Id)> + Clone {
        self.inward().chain(self.returns.iter().chain(&self.reloads).copied())
    }

    /// Whether a run can come to a statement.
    pub(crate) fn is_reachable(&self, id: Id) -> bool {
        self.reachable.get_or_init(|| self.reach_from([self.start]))[id]
    }

    /// The nodes that a run from any of these can come to.
    pub(crate) fn reach_from(&self, starts: impl IntoIterator<Item = Id>) -> Vec<bool> {
        let edges = self.inward().chain(self.reloads.iter().chain(&self.restarts).copied());
        Graph::new(self.size, edges).reach(starts)
    }

    /// Where a run can find itself with an empty GO SUB stack before it has taken a step.
    pub(crate) fn entries(&self) -> impl Iterator<Item = Id> {
        let later = self.restarts.iter().chain(&self.reloads);
        later.filter(|&&(id, _)| self.is_reachable(id)).map(|&(_, to)| to).chain([self.start])
    }

    /// Whether machine code or a `POKE` into the program may have run by the end of a statement.
    pub(crate) fn is_meddled_with(&self, code: &Code, id: Id) -> bool {
        self.meddled.get_or_init(|| {
            let edges = self.all().chain(self.restarts.iter().copied());
            let meddlers = unseen::meddlers(code).into_iter();
            Graph::new(self.size, edges).reach(meddlers.filter(|&id| self.is_reachable(id)))
        })[id]
    }
}

fn may_be_return(code: &Code, id: Id) -> bool {
    code.command(id) == Some(Keyword::Return) || code.is_nonsense(id)
}

/// How many passes a `FOR` with constant values makes.
pub(crate) fn passes(code: &Code, id: Id) -> Option<u64> {
    let StatementKind::For { from, to, step, .. } = code.kind(id) else { return None };
    let value = |expr| code.constant(expr).map(|value| value.to_f64());
    let distance = value(to)? - value(from)?;
    let step = step.as_ref().map_or(Some(1.0), value).filter(|&step| step != 0.0)?;
    Some(((distance / step).floor() + 1.0) as u64)
}
