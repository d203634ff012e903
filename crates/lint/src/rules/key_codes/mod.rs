//! A Spectrum program that still compares its keys with the ZX81's character codes.

mod keys;
mod translate;
mod uses;
mod verdict;

use std::collections::BTreeMap;

use self::{keys::Keys, uses::Narrower, verdict::Key};
use crate::{
    Finding,
    analysis::{Code, Flow, Id, walk},
};

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    if !code.machine().has_ascii_key_codes {
        return;
    }
    let mut keys = Keys::new(code, flow);
    if !uses::any_suspect(code, &keys) {
        return;
    }
    keys.join_neighbours();
    let mut all_uses = Vec::new();
    for (id, kind) in code.sound() {
        walk::expressions(kind, &mut |expr| all_uses.extend(uses::of(code, &mut keys, id, expr)));
    }
    let mut narrower = Narrower { code, keys: &mut keys, telling: Vec::new() };
    all_uses.chunk_by(|a, b| a.id == b.id).for_each(|uses| narrower.statement(uses[0].id));
    let telling = narrower.telling;

    let mut by_key: BTreeMap<Id, Key> = BTreeMap::new();
    for found in all_uses {
        by_key.entry(keys.key(found.keyed.read_at)).or_default().uses.push(found);
    }
    for found in telling {
        by_key.entry(found.key).or_default().telling.push(found);
    }
    for read_at in std::mem::take(&mut keys.mixed) {
        by_key.entry(keys.key(read_at)).or_default().is_mixed = true;
    }
    for key in by_key.values_mut() {
        key.is_mixed |= keys.has_given_up;
    }
    findings.extend(by_key.iter().filter_map(|(&read_at, key)| key.judge(code, flow, read_at)));
}
