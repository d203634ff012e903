//! A Spectrum program that still compares its keys with the ZX81's character codes.

mod keys;
mod translate;
mod uses;

use std::collections::{BTreeMap, HashSet};

use zxbasic_syntax::{Dialect, Keyword, tree::StatementKind};

use self::{
    keys::Keys,
    translate::{CURSOR_KEYS, DIGIT_SHIFT, DIGITS},
    uses::{Narrower, Role, Telling, Use},
};
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, walk},
    finding::Cure,
    patch::Patch,
};

/// All that a program does with one key.
#[derive(Default)]
struct Key<'a> {
    uses: Vec<Use<'a>>,
    telling: Vec<Telling<'a>>,
    /// Whether its variable may hold something else, for which the codes may be right.
    is_mixed: bool,
}

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    if code.dialect != Dialect::Spectrum {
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
    findings.extend(by_key.iter().filter_map(|(&read_at, key)| key.judge(code, flow, read_at)));
}

impl Key<'_> {
    fn judge(&self, code: &Code, flow: &Flow, read_at: Id) -> Option<Finding> {
        // A program for both machines tests for the Spectrum's digit beside the ZX81's.
        let twins: HashSet<_> =
            self.uses.iter().map(|it| (code.line_index(it.id), it.role)).collect();
        let twin_of = |test: &Telling| match test.codes.start() + DIGIT_SHIFT {
            first if test.codes.start() == test.codes.end() => Role::Is(first),
            first => Role::Boundary(first),
        };
        let mut lone = self
            .telling
            .iter()
            .filter(|it| !twins.contains(&(code.line_index(it.id), twin_of(it))));

        let (found, is_plain) = if let Some(test) = lone.next() {
            let (first, last) = (*test.codes.start(), *test.codes.end());
            let which = if first == last {
                format!("code {first}, the ZX81's {}", first - DIGITS.start())
            } else {
                format!(
                    "codes {first} to {last}, the ZX81's {} to {}",
                    first - DIGITS.start(),
                    last - DIGITS.start()
                )
            };
            let found = code
                .finding(
                    Rule::KeyCodes,
                    test.id,
                    &test.test.span,
                    format!("a key is tested for {which}"),
                )
                .why("a Spectrum's digits are 48 to 57, and none of its keys gives 28 to 31");
            let roles: HashSet<_> = twins.iter().map(|&(_, role)| role).collect();
            (found, !self.telling.iter().all(|test| roles.contains(&twin_of(test))))
        } else {
            let is_digit_base = |it: &&Use| it.role == Role::Base(*DIGITS.start());
            let base = self.uses.iter().find(is_digit_base).filter(|_| self.telling.is_empty())?;
            let found = code
                .finding(
                    Rule::KeyCodes,
                    base.id,
                    &base.whole.span,
                    "28, the ZX81's code for 0, is taken from a key's code",
                )
                .why("a Spectrum's digits start at 48, so the result is 20 too high");
            // With no test to go by, the text of an INPUT may as well be hexadecimal.
            let is_typed =
                matches!(code.kind(read_at), StatementKind::Print { keyword: Keyword::Input, .. });
            let fits = |it: &Use| match it.role {
                Role::Is(at) => at <= 0 || DIGITS.contains(&at) || at == 118,
                Role::Boundary(at) => at <= 1 || (DIGITS.contains(&at) && at != 32) || at == 38,
                Role::Base(at) => at == *DIGITS.start(),
            };
            if self.uses.iter().any(|it| {
                it.role.code() >= DIGITS.start() + DIGIT_SHIFT
                    && it.role.code() < 64
                    && it.keyed.offset == 0
                    && it.role != Role::Boundary(64)
            }) {
                return None;
            }
            (found, !is_typed && self.uses.iter().all(fits))
        };

        let changes = self.changes();
        let is_certain = is_plain
            && !self.is_mixed
            && self.uses.iter().any(|it| flow.is_reachable(it.id))
            && changes.iter().all(|(it, _)| code.constant(it.constant).is_some())
            && changes.iter().all(|(it, new)| {
                // Machine code that is kept in a later line must not move.
                new.to_string().len() == it.value.to_string().len()
                    || !flow.is_meddled_with(code, it.id)
            });
        if !is_certain || changes.is_empty() {
            return Some(
                found.help("add 20 to the code of each digit, or run it with --machine zx81"),
            );
        }

        let mut pairs: Vec<_> = changes.iter().map(|(it, new)| (it.value, *new)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let list = |verb| {
            pairs
                .iter()
                .map(|(old, new)| format!("{old} {verb} {new}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let patches = changes.iter().map(|(it, new)| Patch::Expression {
            line: code.line_index(it.id),
            span: it.constant.span.clone(),
            text: new.to_string(),
        });
        let mut lines: Vec<_> = changes.iter().map(|(it, _)| code.line(it.id).number()).collect();
        lines.dedup();
        let elsewhere = match &lines[..] {
            [only] if *only == found.line => String::new(),
            [only] => format!(" in line {only}"),
            _ => format!(
                " in lines {}",
                lines.iter().map(u16::to_string).collect::<Vec<_>>().join(", ")
            ),
        };
        let read_in = code.line(read_at).number();
        let cure = Cure {
            patches: patches.collect(),
            told: format!("{}{elsewhere}", list("is now")),
            lines: read_in.min(found.line)..=read_in.max(found.line),
        };
        Some(
            found
                .help(format!("change {}, or run it with --machine zx81", list("to")))
                .cured_by(cure),
        )
    }

    /// Each constant that must change, with its new value.
    fn changes(&self) -> Vec<(&Use<'_>, i64)> {
        // Where someone has begun to convert the codes, only the digits are surely the ZX81's.
        let is_half_converted = self
            .uses
            .iter()
            .any(|it| matches!(it.role, Role::Is(at) if translate::is_spectrum_only(at)));
        let cursor_keys =
            CURSOR_KEYS.filter(|&at| self.uses.iter().any(|it| it.role == Role::Is(at))).count();
        let bounds_letters: HashSet<_> = self
            .uses
            .iter()
            .filter(|it| matches!(it.role, Role::Boundary(39..=64)))
            .map(|it| it.id)
            .collect();
        let new_code = |it: &Use| match it.role {
            Role::Is(at) if is_half_converted && (!DIGITS.contains(&at) || at == 32) => None,
            Role::Is(at) if CURSOR_KEYS.contains(&at) && cursor_keys == 1 => None,
            Role::Is(at) => translate::key(at),
            Role::Boundary(39..) if is_half_converted => None,
            Role::Boundary(at) => translate::boundary(at, bounds_letters.contains(&it.id)),
            Role::Base(at) => translate::base(at),
        };
        let changed = self.uses.iter().filter_map(|it| {
            let shift = new_code(it)? - it.role.code() - it.keyed.moved;
            (shift != 0).then_some((it, it.value + shift))
        });
        changed.collect()
    }
}
