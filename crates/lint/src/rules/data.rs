//! A `READ` that finds no `DATA`.

use std::collections::BTreeMap;

use zxbasic_syntax::{Keyword, counted, tree::StatementKind};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, SlotKind, passes, walk},
};

/// How many statements are followed from the start, and from each `RESTORE`.
const HORIZON: usize = 500;

const WHY: &str = "the run stops here with report E";

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    if flow.merges || code.ids().any(|id| code.may_be_meant_as(id, Keyword::Data)) {
        return;
    }
    let mut items_from = vec![0; code.end() + 1];
    for id in code.ids().rev() {
        let own = if let StatementKind::Data { items } = code.kind(id) { items.len() } else { 0 };
        items_from[id] = items_from[id + 1] + own as u64;
    }
    let report = |id, message: String| {
        code.finding(Rule::ReadWithoutData, id, &code.statement(id).span, message).why(WHY)
    };

    if items_from[0] == 0 {
        let first = code.sound().find(|(_, kind)| matches!(kind, StatementKind::Read { .. }));
        findings.extend(first.map(|(id, _)| {
            report(id, "there is no DATA to READ".into()).help("add the missing DATA lines")
        }));
        return;
    }

    let restores = code.sound().filter_map(|(id, kind)| match kind {
        StatementKind::Command { keyword: Keyword::Restore, arguments } => {
            Some((id + 1, arguments.first().map_or(Some(0), |line| code.line_number(line))?))
        }
        _ => None,
    });
    let mut shortages = BTreeMap::new();
    for (start, line) in restores.chain([(flow.start, 0)]) {
        let stock = items_from[code.destination(line)];
        if let Some((id, wanted)) = first_shortage(code, start, stock) {
            shortages.insert(id, (line, stock, wanted));
        }
    }
    for (id, (line, stock, wanted)) in shortages {
        if !flow.is_meddled_with(code, id) {
            let from = if line == 0 { String::new() } else { format!(" from line {line} on") };
            let wanted = counted(wanted, "item");
            let message = format!("READ needs {wanted} by here, but the DATA{from} has {stock}");
            let help = "look for a missing item, a full stop for a comma, or a wrong RESTORE";
            findings.push(report(id, message).help(help));
        }
    }
}

/// Follows a run for as long as its course is certain, to the `READ` that takes more than `stock`
/// items, and the count by then.
fn first_shortage(code: &Code, mut id: Id, stock: u64) -> Option<(Id, u64)> {
    let (mut taken, mut last_read) = (0u64, id);
    // Each open loop's variable, its passes, and what had been taken before it.
    let mut loops = Vec::new();
    let mut return_to = Vec::new();
    for _ in 0..HORIZON {
        let kind = code.kind(id);
        let mut disturbs_loop = false;
        walk::definitions(kind, &mut |slot| {
            disturbs_loop |= slot.kind == SlotKind::Number
                && loops.iter().any(|&(name, _, _)| name == slot.name);
        });
        if id == code.end() || code.is_nonsense(id) || disturbs_loop {
            return None;
        }
        let mut next = id + 1;
        match kind {
            StatementKind::Read { targets } => {
                (taken, last_read) = (taken + targets.len() as u64, id);
            }
            StatementKind::For { control, .. } => {
                loops.push((&*control.text, passes(code, id).filter(|&it| it > 0)?, taken));
            }
            StatementKind::Next { control } => {
                let (_, passes, before) = loops.pop().filter(|it| it.0 == &*control.text)?;
                taken = before.saturating_add((taken - before).saturating_mul(passes));
            }
            StatementKind::Command { keyword, arguments } => match keyword {
                Keyword::GoTo | Keyword::GoSub => {
                    return_to.extend((*keyword == Keyword::GoSub).then_some(next));
                    next = code.destination(code.line_number(arguments.first()?)?);
                }
                Keyword::Return => next = return_to.pop()?,
                Keyword::Restore | Keyword::Run | Keyword::Clear => return None,
                Keyword::Stop | Keyword::New | Keyword::Continue => return None,
                _ => {}
            },
            StatementKind::If { .. } | StatementKind::OnError { .. } => return None,
            StatementKind::Tape { .. } | StatementKind::RamDisc { .. } => return None,
            _ => {}
        }
        if taken > stock {
            return Some((last_read, taken));
        }
        id = next;
    }
    None
}
