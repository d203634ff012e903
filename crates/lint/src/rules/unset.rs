//! Variables, arrays and loops that are used where nothing can have made them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use zxbasic_syntax::{
    Keyword,
    tree::{Name, StatementKind},
};

use super::near_names;
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Graph, Id, Slot, SlotKind, pokes_defadd, walk},
};

/// All that a program does with one name.
#[derive(Default)]
struct Life<'a> {
    uses: Vec<(Id, &'a Name)>,
    /// Without those such as `LET a=a+1`, which need it to be set already.
    definitions: Vec<Id>,
    is_updated: bool,
}

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    if flow.merges || pokes_defadd(code) {
        return;
    }
    let lives = lives(code);
    let saved: HashSet<_> = code.saved().collect();
    let in_nonsense: HashSet<_> = code.ids().flat_map(|id| code.words_in_nonsense(id)).collect();
    // Lines that nothing leads to are often run once by hand, to set things up.
    let in_doubt: Vec<_> = (lives.iter())
        .filter(|(slot, _)| !saved.contains(slot) && !in_nonsense.contains(slot.name))
        .filter(|(_, life)| life.definitions.iter().all(|&id| flow.is_reachable(id)))
        .filter(|(_, life)| !life.uses.is_empty())
        .collect();
    let defined = lives.iter().filter(|(_, life)| !life.definitions.is_empty());
    let known: BTreeSet<_> = defined.map(|(&slot, _)| slot).chain(saved.iter().copied()).collect();

    let graph = Graph::new(flow.size, flow.all());
    for batch in in_doubt.chunks(u64::BITS as usize) {
        let mut made = vec![0; flow.size];
        for (bit, (_, life)) in batch.iter().enumerate() {
            life.definitions.iter().for_each(|&id| made[id] |= 1 << bit);
        }
        let mut may_exist = vec![0; flow.size];
        graph.spread(&mut may_exist, |id, existing| match code.command(id) {
            Some(Keyword::Clear | Keyword::Run) => 0,
            _ => existing | made[id],
        });
        for (bit, &(&slot, life)) in batch.iter().enumerate() {
            let is_too_soon = |id: Id| {
                use StatementKind::{Data, DefFn};
                // What DATA and DEF FN hold is evaluated somewhere else.
                flow.is_reachable(id)
                    && !matches!(code.kind(id), Data { .. } | DefFn { .. })
                    && (may_exist[id] | made[id]) >> bit & 1 == 0
            };
            let never_set = life.definitions.is_empty();
            let mut faulty = life.uses.iter().filter(|&&(id, _)| never_set || is_too_soon(id));
            let Some(&(id, name)) = faulty.next() else { continue };
            let spelt = code.text(id, &name.span);
            let near = (never_set && slot.kind != SlotKind::Loop)
                .then(|| near_names::suggest(code.dialect, slot, &spelt, &known))
                .flatten();
            // Machine code can make variables, so there it takes a likely slip to be sure.
            if flow.is_meddled_with(code, id) && !near.as_ref().is_some_and(|near| near.is_likely) {
                continue;
            }
            let mut found = describe(code, id, name, slot, life);
            let is_number = || known.contains(&Slot { kind: SlotKind::Number, ..slot });
            found.is_never_set =
                never_set && !life.is_updated && !(slot.kind == SlotKind::Loop && is_number());
            if let Some(near) = near {
                found.help = format!("did you mean {}? If not, {}", near.text, found.help);
            }
            findings.push(found);
        }
    }
}

fn lives<'a>(code: &Code<'a>) -> BTreeMap<Slot<'a>, Life<'a>> {
    let mut lives: BTreeMap<Slot, Life> = BTreeMap::new();
    for (id, kind) in code.sound() {
        let mut note_use = |slot, name| lives.entry(slot).or_default().uses.push((id, name));
        walk::reads(kind, &mut |variable| note_use(Slot::of(variable), &variable.name));
        if let StatementKind::Next { control } = kind {
            note_use(Slot { kind: SlotKind::Loop, name: &control.text }, control);
        }
        walk::definitions(kind, &mut |slot| {
            let life = lives.entry(slot).or_default();
            let is_used_here = life.uses.last().is_some_and(|&(used_at, _)| used_at == id);
            // READ and INPUT set one variable after another, as in READ n,a(n).
            if is_used_here && matches!(kind, StatementKind::Let { .. } | StatementKind::For { .. })
            {
                life.is_updated = true;
            } else {
                life.definitions.push(id);
            }
        });
    }
    lives
}

fn describe(code: &Code, id: Id, name: &Name, slot: Slot, life: &Life) -> Finding {
    let spelt = code.text(id, &name.span);
    let elsewhere = life.definitions.first().map(|&id| code.line(id).number());
    if slot.kind == SlotKind::Loop {
        let message = format!("no FOR {spelt} leads to this NEXT");
        return code
            .finding(Rule::NextWithoutFor, id, &code.statement(id).span, message)
            .why("the run stops here with report 1, or 2 if there is no such variable")
            .help("check its letter against the FOR, and that no jump skips the FOR");
    }
    let (subject, verb, maker) = match slot.kind {
        SlotKind::Array => (format!("the array {spelt}"), "dimensioned", "DIM"),
        _ => (spelt, "set", "LET"),
    };
    let (message, help) = match elsewhere {
        Some(line) => (
            format!("{subject} is used before it is {verb}"),
            format!("it is {verb} in line {line}: do that first, and after any CLEAR or RUN"),
        ),
        None if life.is_updated => (
            format!("{subject} is never given a first value"),
            format!("give it one with {maker} before this"),
        ),
        None => (
            format!("{subject} is used but never {verb}"),
            format!("put a {maker} for it before this"),
        ),
    };
    code.finding(Rule::UnsetVariable, id, &name.span, message)
        .why("the run stops here with report 2")
        .help(help)
}
