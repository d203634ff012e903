//! A jump past the last line, to a number that is a slip away from that of a line.

use zxbasic_syntax::{Keyword, Line, tree::ExprKind};

use super::near_names::is_one_slip;
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, walk},
};

/// How many lines are suggested.
const MOST_MEANT: usize = 3;

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    findings.extend(code.sound().filter(|_| !flow.merges).filter_map(|(id, _)| far_jump(code, id)));
}

pub(super) fn far_jump(code: &Code, id: Id) -> Option<Finding> {
    let (keyword @ (Keyword::GoTo | Keyword::GoSub), target) = walk::line_reference(code.kind(id))?
    else {
        return None;
    };
    let (number, last) = (code.line_number(target)?, code.lines().last()?.number());
    let digits = number.to_string();
    // Programs end themselves by going to 999, 9999 or 10000, or to where a next line would be.
    let is_way_out = digits.bytes().all(|digit| digit == b'9')
        || number == Line::HIGHEST_NUMBER + 1
        || number <= last.saturating_add(10)
        || Some(number) == last.checked_next_multiple_of(100);
    if code.line_from(number) < code.lines().len() || is_way_out && keyword == Keyword::GoTo {
        return None;
    }
    // Most numbers differ from some line's in one digit, so a wrong one must look like the right.
    let is_likely = |line: &String| {
        let mut differences = line.bytes().zip(digits.bytes()).filter(|(a, b)| a != b);
        let is_alike = |(a, b): (u8, u8)| {
            matches!(&[a.min(b), a.max(b)], b"17" | b"38" | b"56" | b"68" | b"08")
        };
        let is_replaced = line.len() == digits.len() && differences.clone().count() == 1;
        is_one_slip(line, &digits) && (!is_replaced || differences.all(is_alike))
    };
    let lines = code.lines().iter().map(|line| line.number().to_string());
    let meant: Vec<_> = lines.filter(is_likely).take(MOST_MEANT).collect();
    if meant.is_empty() {
        return None;
    }
    let message = format!("there is no line {number}: the last is {last}");
    let found = code.finding(Rule::JumpPastEnd, id, &target.span, message);
    let found =
        found.why("the run ends here").help(format!("did you mean {}?", meant.join(" or ")));
    Some(found.meaning(if matches!(target.kind, ExprKind::Number(_)) { meant } else { Vec::new() }))
}
