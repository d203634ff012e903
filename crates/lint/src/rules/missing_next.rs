//! A `FOR` that leads to no `NEXT`.

use std::collections::{BTreeMap, HashMap, HashSet};

use zxbasic_syntax::{
    Keyword, Line,
    tree::{Name, StatementKind},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Graph, Id, Slot, passes, walk},
    finding::Cure,
    patch::Patch,
};

/// A `FOR` or a `NEXT`.
#[derive(Clone, Copy)]
struct Mark<'a> {
    id: Id,
    control: &'a Name,
    opens: bool,
    /// The indices of the marks with the same variable that stand before and after it.
    previous: Option<usize>,
    following: Option<usize>,
}

impl Mark<'_> {
    fn bit(&self) -> u64 {
        letter_bit(self.control.letter())
    }
}

fn letter_bit(letter: u8) -> u64 {
    1 << (letter & 0x1F)
}

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    let marks = marks(code);
    let mut unclosed: Vec<_> = (0..marks.len())
        .filter(|&index| {
            marks[index].opens && marks[index].following.is_none_or(|it| marks[it].opens)
        })
        .filter(|&index| passes(code, marks[index].id) != Some(1))
        .collect();
    if unclosed.is_empty() || flow.merges {
        return;
    }
    let before = Graph::backwards(flow.size, flow.inward());
    let nexts_ahead = nexts_ahead(code, flow, &before, &marks);
    unclosed.retain(|&index| nexts_ahead[marks[index].id] & marks[index].bit() == 0);

    // From the inside out, since a loop that gets its NEXT is then a whole loop.
    let mut loops = Loops { code, flow, before, marks, ends: HashMap::new() };
    let mut closing_at: BTreeMap<usize, Vec<Mark>> = BTreeMap::new();
    for &index in unclosed.iter().rev() {
        let outer = loops.marks[index];
        match loops.end_of(index) {
            Ok(end) => {
                loops.ends.insert(index, end);
                closing_at.entry(end).or_default().push(outer);
            }
            Err(spare) => findings.push(uncertain(code, outer, spare)),
        }
    }
    let named_lines = if closing_at.is_empty() { HashSet::new() } else { named_lines(code) };
    for (end, outers) in closing_at {
        close(code, flow, &named_lines, loops.marks[end], &outers, findings);
    }
}

fn marks<'a>(code: &Code<'a>) -> Vec<Mark<'a>> {
    let mut marks: Vec<Mark> = Vec::new();
    let mut latest = [None::<usize>; 256];
    for (id, kind) in code.sound() {
        let (control, opens) = match kind {
            StatementKind::For { control, .. } => (control, true),
            StatementKind::Next { control } => (control, false),
            _ => continue,
        };
        let previous = latest[usize::from(control.letter())].replace(marks.len());
        if let Some(previous) = previous {
            marks[previous].following = Some(marks.len());
        }
        marks.push(Mark { id, control, opens, previous, following: None });
    }
    marks
}

/// For each node, the letters whose `NEXT` a run can come to from there without meeting their `FOR`.
fn nexts_ahead(code: &Code, flow: &Flow, before: &Graph, marks: &[Mark]) -> Vec<u64> {
    let (mut closed, mut opened) = (vec![0; flow.size], vec![0; flow.size]);
    for mark in marks {
        (if mark.opens { &mut opened } else { &mut closed })[mark.id] = mark.bit();
    }
    for id in code.ids().filter(|&id| code.may_be_meant_as(id, Keyword::Next)) {
        let last_letters =
            code.words_in_nonsense(id).into_iter().filter_map(|it| it.bytes().last());
        closed[id] = last_letters.map(letter_bit).fold(0, |bits, bit| bits | bit);
    }
    let leaving = |id: Id, ahead: u64| (ahead | closed[id]) & !opened[id];
    // First into subroutines and then out of them, so that no path enters by one GO SUB and
    // returns to another.
    let mut ahead = vec![0; flow.size];
    before.spread(&mut ahead, leaving);
    let outward = flow.steps.iter().chain(&flow.returns).copied();
    Graph::backwards(flow.size, outward).spread(&mut ahead, leaving);
    ahead
}

struct Loops<'a> {
    code: &'a Code<'a>,
    flow: &'a Flow,
    before: Graph,
    marks: Vec<Mark<'a>>,
    /// The `NEXT` after which each `FOR` so far will get its own.
    ends: HashMap<usize, usize>,
}

impl<'a> Loops<'a> {
    /// The `NEXT` of the one whole loop that a `FOR` directly encloses. If there is none, or any
    /// doubt, the error holds a `NEXT` that seems to have the wrong variable.
    fn end_of(&self, index: usize) -> Result<usize, Option<Mark<'a>>> {
        let (code, outer) = (self.code, self.marks[index]);
        let inner = *self.marks.get(index + 1).ok_or(None)?;
        if !inner.opens {
            return Err(self.spare(index + 1));
        }
        let own_next = inner.following.filter(|&it| !self.marks[it].opens);
        let end = self.ends.get(&(index + 1)).copied().or(own_next).ok_or(None)?;
        if let Some(spare) = self.spare(end + 1) {
            return Err(Some(spare));
        }
        let (next, after) = (self.marks[end], self.marks.get(end + 1));
        let is_certain = outer.following.is_none_or(|again| again > end)
            && next.following.is_none_or(|it| self.marks[it].opens)
            && passes(code, outer.id) != Some(0)
            && !self.catches_skip(outer)
            && self.runs_through(outer.id, next.id)
            && self.is_one_piece(outer.id, inner.id, next.id)
            && self.belongs(outer, inner.id, next.id)
            && !after.is_some_and(|&after| self.is_second_loop(outer, next, after))
            && !self.flow.is_meddled_with(code, next.id);
        if is_certain { Ok(end) } else { Err(None) }
    }

    /// The mark at this index, if it is a `NEXT` that closes nothing.
    fn spare(&self, index: usize) -> Option<Mark<'a>> {
        let mark = *self.marks.get(index)?;
        let may_be_open = |it: Mark| it.opens || self.code.is_conditional(it.id);
        let closes = mark.previous.is_some_and(|previous| may_be_open(self.marks[previous]));
        (!mark.opens && !closes).then_some(mark)
    }

    /// Whether the run goes straight from the outer `FOR` to the inner one, nothing from outside
    /// jumps in (as a loop stepped by hand would), and the inner `NEXT` hangs on no `IF` within.
    fn is_one_piece(&self, outer: Id, inner: Id, next: Id) -> bool {
        let code = self.code;
        let is_if = |id| matches!(code.kind(id), StatementKind::If { .. });
        let is_outside = |&from: &Id| from < outer || (next + 1..code.end()).contains(&from);
        (outer..inner).all(|id| !is_if(id) && self.before.from(id + 1).contains(&id))
            && (outer..inner).all(|id| code.command(id) != Some(Keyword::GoTo))
            && (outer + 1..=next).all(|id| !self.before.from(id).iter().any(is_outside))
            && !(outer..=next).any(|id| code.is_nonsense(id))
            && !(outer.max(code.line_around(next).start)..next).any(is_if)
    }

    /// Whether an earlier `FOR` of no passes would skip to the new `NEXT` and not to its own.
    fn catches_skip(&self, outer: Mark) -> bool {
        let earlier = outer.previous.map(|previous| self.marks[previous]);
        let may_skip = |it: Mark| it.opens && passes(self.code, it.id).is_none_or(|n| n == 0);
        outer.following.is_some() && earlier.is_some_and(may_skip)
    }

    /// Whether a run can go from one statement down to another, and only at one depth of calls.
    fn runs_through(&self, first: Id, last: Id) -> bool {
        let mut reached = vec![true];
        for id in first + 1..=last {
            let is_reached = |&from: &Id| (first..id).contains(&from) && reached[from - first];
            reached.push(self.before.from(id).iter().any(is_reached));
        }
        reached[last - first] && self.flow.in_subroutine[first] == self.flow.in_subroutine[last]
    }

    /// Whether the inner loop follows at once, or else the variable is used by its end.
    fn belongs(&self, outer: Mark, inner: Id, next: Id) -> bool {
        self.is_blank(outer.id, inner) || self.reads(outer, outer.id, next)
    }

    /// Whether another loop that uses the variable follows at once, and may be meant to repeat too.
    fn is_second_loop(&self, outer: Mark, next: Mark, after: Mark) -> bool {
        let is_again = after.control.text == outer.control.text;
        after.opens
            && !is_again
            && self.is_blank(next.id, after.id)
            && after.following.is_some_and(|end| self.reads(outer, after.id, self.marks[end].id))
    }

    fn is_blank(&self, after: Id, before: Id) -> bool {
        (after + 1..before).all(|id| self.code.does_nothing(id))
    }

    fn reads(&self, outer: Mark, from: Id, to: Id) -> bool {
        let (control, mut found) = (Slot::named(outer.control, false), false);
        for id in from..to {
            walk::reads(self.code.kind(id), &mut |read| found |= Slot::of(read) == control);
        }
        found
    }
}

/// The line numbers that statements are known to name.
fn named_lines(code: &Code) -> HashSet<u16> {
    let targets = code.sound().filter_map(|(_, kind)| walk::line_reference(kind));
    let values = targets.filter_map(|(_, target)| code.possible(target)).flatten();
    values.filter_map(|value| value.to_u16().ok()).chain(code.listing.auto_start).collect()
}

/// Puts a `NEXT` for each of `outers` after `next`: in new lines if no jump could land on those,
/// else in the same line, where the machine allows that.
fn close(
    code: &Code,
    flow: &Flow,
    named_lines: &HashSet<u16>,
    next: Mark,
    outers: &[Mark],
    findings: &mut Vec<Finding>,
) {
    let (line, number) = (code.line_index(next.id), code.line(next.id).number());
    let shares_lines = code.dialect.has_statement_separator();
    let new_numbers = (1..=outers.len() as u16).map(|count| number.saturating_add(count));
    let is_free =
        |it| it <= Line::HIGHEST_NUMBER && code.line_from(it) == line + 1 && !code.has_line(it);
    let has_room = next.id + 1 == code.line_around(next.id).end
        && !code.is_conditional(next.id)
        && !(flow.is_computed() && shares_lines)
        && new_numbers.clone().all(|it| is_free(it) && !named_lines.contains(&it));
    if !has_room && !shares_lines {
        return findings.extend(outers.iter().map(|&outer| uncertain(code, outer, None)));
    }

    let closer = |mark: &Mark| format!("NEXT {}", code.text(mark.id, &mark.control.span));
    let end = code.statement(next.id).span.end;
    let all = outers.iter().flat_map(|outer| [": ".to_owned(), closer(outer)]).collect();
    let mut in_line = Some(Patch::Statements { line, span: end..end, text: all });
    for (outer, new_number) in outers.iter().zip(new_numbers) {
        let text = closer(outer);
        let help = format!("put {text} after the {} in line {number}", closer(&next));
        let (told, patch) = if has_room {
            let told = format!("added line {new_number} {text}");
            (told, Some(Patch::NewLine { after: line, number: new_number, text }))
        } else {
            (format!("added {text} to line {number}"), in_line.take())
        };
        let lines = code.line(outer.id).number()..=number;
        let cure = Cure { patches: patch.into_iter().collect(), told, lines };
        findings.push(unclosed(code, *outer).help(help).cured_by(cure));
    }
}

fn unclosed(code: &Code, outer: Mark) -> Finding {
    let message = format!("FOR {} has no NEXT", code.text(outer.id, &outer.control.span));
    code.finding(Rule::MissingNext, outer.id, &code.statement(outer.id).span, message)
        .why("the loop never gets beyond its first pass")
}

fn uncertain(code: &Code, outer: Mark, spare: Option<Mark>) -> Finding {
    let name = |mark: Mark| code.text(mark.id, &mark.control.span);
    unclosed(code, outer).help(match spare {
        Some(spare) => {
            let line = code.line(spare.id).number();
            format!("NEXT {} in line {line} may be meant as NEXT {}", name(spare), name(outer))
        }
        None => format!("put NEXT {} after the last statement that should repeat", name(outer)),
    })
}
