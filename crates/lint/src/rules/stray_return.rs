//! A `RETURN` that a run can meet with nothing on the GO SUB stack.

use zxbasic_syntax::{Keyword, tree::StatementKind};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Graph, Id},
    finding::Cure,
    patch::Patch,
};

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    if flow.merges {
        return;
    }
    // A computed jump may pass over a subroutine that nothing calls, unless there are no calls.
    let is_known =
        |from, to| !code.is_nonsense(from) && (to != flow.anywhere || flow.calls.is_empty());
    let steps = Graph::new(flow.size, flow.steps.iter().copied());
    let entries = flow.entries().filter(|&entry| is_known(code.end(), entry));
    let in_main = steps.reach_by(entries, is_known);

    for (id, _) in code.sound() {
        if code.command(id) == Some(Keyword::Return) && in_main[id] && !flow.in_subroutine[id] {
            findings.push(stray(code, flow, id));
        }
    }
    fallen_into(code, flow, &in_main, findings);
}

fn stray(code: &Code, flow: &Flow, id: Id) -> Finding {
    let span = &code.statement(id).span;
    let go_sub = code.spelling(Keyword::GoSub);
    let found = code
        .finding(Rule::StrayReturn, id, span, format!("no {go_sub} leads to this RETURN"))
        .why("the run stops here with report 7");
    if flow.is_meddled_with(code, id) {
        return found
            .help("use STOP, unless machine code or a POKE gives it somewhere to return to");
    }
    let line = code.line(id).number();
    found.help("use STOP, if the program is meant to end here").cured_by(Cure {
        patches: vec![Patch::Statements {
            line: code.line_index(id),
            span: span.clone(),
            text: "STOP".into(),
        }],
        told: "RETURN is now STOP".into(),
        lines: line..=line,
    })
}

/// Subroutines that the main program runs on into, and that have no way out but `RETURN`. That
/// `RETURN` is needed, and what should come before it is anyone's guess, so there is no repair.
fn fallen_into(code: &Code, flow: &Flow, in_main: &[bool], findings: &mut Vec<Finding>) {
    let mut entries: Vec<_> = (flow.calls.iter())
        .filter(|&&(call, entry)| !code.is_nonsense(call) && (1..code.end()).contains(&entry))
        .map(|&(_, entry)| entry)
        .filter(|&entry| in_main[entry])
        .collect();
    if entries.is_empty() {
        return;
    }
    entries.sort_unstable();
    entries.dedup();
    let before = Graph::backwards(flow.size, flow.steps.iter().copied());
    let other_ends = (0..=code.end()).filter(|&id| !flow.can_return[id]).chain([flow.anywhere]);
    let can_escape = before.reach(other_ends);
    for entry in entries.into_iter().filter(|&entry| !can_escape[entry]) {
        let falls_from = |id: Id| in_main[id] && before.from(id + 1).contains(&id);
        // An IF that jumps away may be the last of several that cover every case between them.
        let last = (0..entry).rev().find(|&id| !falls_from(id) || !code.does_nothing(id));
        let Some(last) = last.filter(|&id| falls_from(id) && !flow.in_subroutine[id]) else {
            continue;
        };
        // A loop just before may always be left by a jump.
        let mut straight = (0..=last).rev().take_while(|&id| falls_from(id));
        let loop_end = straight.find(|&id| matches!(code.kind(id), StatementKind::Next { .. }));
        if loop_end.is_some_and(|next| can_escape[next])
            || code.is_nonsense(last)
            || flow.is_meddled_with(code, last)
        {
            continue;
        }
        let line = code.line(entry).number();
        let message = format!("the program runs on into the subroutine at line {line}");
        findings.push(
            code.finding(Rule::StrayReturn, last, &code.statement(last).span, message)
                .why("the subroutine's RETURN then stops the run with report 7")
                .help(format!("put a STOP or a {} after this", code.spelling(Keyword::GoTo))),
        );
    }
}
