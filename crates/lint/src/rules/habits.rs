//! Notes: things that do no harm in themselves, but may be the trace of a slip.

use zxbasic_syntax::Keyword;

use super::far_jumps::far_jump;
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, pokes_next_line, walk},
};

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    findings.extend(code.ids().filter_map(|id| computed_target(code, id)));
    if !flow.merges {
        let missing = |(id, _)| missing_line(code, id).filter(|_| far_jump(code, id).is_none());
        findings.extend(code.sound().filter_map(missing));
        unreachable_lines(code, flow, findings);
    }
}

pub(crate) fn computed_target(code: &Code, id: Id) -> Option<Finding> {
    let (span, message) = match walk::line_reference(code.kind(id)) {
        Some((keyword, target)) if code.constant(target).is_none() => {
            (&target.span, format!("{} has a computed line number", code.spelling(keyword)))
        }
        None if pokes_next_line(code, id) => {
            (&code.statement(id).span, "this POKE picks the next line to run".to_owned())
        }
        _ => return None,
    };
    let found = code.finding(Rule::ComputedTarget, id, span, message);
    let help = "after renumbering, make it give the new numbers of the lines that it means";
    Some(found.why("renumbering cannot follow it").help(help))
}

fn missing_line(code: &Code, id: Id) -> Option<Finding> {
    let (Keyword::GoTo | Keyword::GoSub | Keyword::Run, target) =
        walk::line_reference(code.kind(id))?
    else {
        return None;
    };
    let number = code.line_number(target).filter(|&line| line != 0 && !code.has_line(line))?;
    let why = match code.lines().get(code.line_from(number)) {
        Some(line) => format!("the run goes on at line {}", line.number()),
        None => "no line follows it, so the run ends".to_owned(),
    };
    let found =
        code.finding(Rule::MissingLine, id, &target.span, format!("there is no line {number}"));
    Some(found.why(why).help("check the number, and that no line has been left out"))
}

/// One note for each stretch of lines that no run comes to.
fn unreachable_lines(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    let reached = flow.reach_from([0, flow.start]);
    let firsts: Vec<_> = (0..code.lines().len())
        .filter_map(|index| code.ids_of_line(index).find(|&id| !code.does_nothing(id)))
        .collect();
    for stretch in firsts.chunk_by(|&a, &b| reached[a] == reached[b]) {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        if reached[first] {
            continue;
        }
        let message = match (code.line(first).number(), code.line(last).number()) {
            (first, last) if first == last => format!("nothing leads to line {first}"),
            (first, last) => format!("nothing leads to lines {first} to {last}"),
        };
        findings.push(
            code.finding(Rule::Unreachable, first, &code.statement(first).span, message)
                .why("only a command typed by hand can run this")
                .help("check the jumps that should come here"),
        );
    }
}
