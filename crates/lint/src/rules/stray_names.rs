//! A variable that is set and never read, beside one that looks like it and is read.

use std::collections::{BTreeMap, BTreeSet};

use zxbasic_syntax::tree::{ExprKind, Name, StatementKind};

use super::near_names;
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, Slot, SlotKind, walk},
};

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    let (mut read, mut set) = (BTreeMap::new(), BTreeMap::<&str, Vec<(Id, &Name)>>::new());
    // `VAL` may read what a string names, and a faulty statement whatever it mentions.
    let mut mentioned: BTreeSet<_> = code.ids().flat_map(|id| code.words_in_nonsense(id)).collect();
    for (id, kind) in code.sound() {
        walk::reads(kind, &mut |variable| {
            if Slot::of(variable).kind == SlotKind::Number {
                read.entry(&*variable.name.text).or_insert((id, &variable.name));
            }
        });
        walk::targets(kind, &mut |target| {
            if Slot::of(target).kind == SlotKind::Number && target.name.text.len() > 1 {
                set.entry(&target.name.text).or_default().push((id, &target.name));
            }
        });
        walk::expressions(kind, &mut |expr| {
            if matches!(expr.kind, ExprKind::String(_)) {
                let text = code.text(id, &expr.span);
                let is_formula = !text.contains(' ') && text.contains(['+', '-', '*', '/']);
                let words = text.split(|c: char| !c.is_ascii_alphanumeric());
                mentioned.extend(words.filter(|_| is_formula).map(str::to_ascii_lowercase));
            }
        });
    }
    // Where the other is never set, that is the fault to report.
    let used: Vec<_> = read.iter().filter(|(other, _)| set.contains_key(*other)).collect();
    for (&name, places) in set.iter().filter(|_| !flow.merges) {
        // One slip is not made twice.
        let &[(id, target)] = &places[..] else { continue };
        if read.contains_key(name) || mentioned.contains(name) {
            continue;
        }
        let near = used.iter().filter(|(other, _)| is_likely_for(name, other, code.kind(id)));
        let meant: Vec<_> = near.map(|(_, (id, other))| code.text(*id, &other.span)).collect();
        if meant.is_empty() {
            continue;
        }
        let (spelt, others) = (code.text(id, &target.span), meant.join("` or `"));
        let message = format!("{spelt} is set but never used");
        let found = code.finding(Rule::MisspeltVariable, id, &target.span, message);
        let found = found.why("a variable with nearly this name is used, and misses the value");
        findings.push(found.help(format!("did you mean `{others}`?")).meaning(meant));
    }
}

/// Whether `name`, which `statement` sets, is a slip for `other`, and not one of a family with it.
fn is_likely_for(name: &str, other: &str, statement: &StatementKind) -> bool {
    if near_names::as_printed(name).eq(near_names::as_printed(other)) {
        return true;
    }
    if !near_names::is_one_slip(name, other) {
        return false;
    }
    let mut is_updated = false;
    walk::reads(statement, &mut |variable| is_updated |= *variable.name.text == *other);
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    // As `oldx` and `oldy`, or `xpos` and `ypos`, are.
    let differs_at_an_end = name.len() == other.len()
        && (name[1..] == other[1..] || name[..name.len() - 1] == other[..name.len() - 1]);
    // As `count` and `jcount` are.
    let has_prefix = name[1..] == *other || other[1..] == *name;
    let least_length = if is_updated { 3 } else { 5 };
    letters(name) != letters(other)
        && (is_updated || !has_prefix)
        && !differs_at_an_end
        && name.len().max(other.len()) >= least_length
}
