//! Whether the codes that one key is tested for are the ZX81's, and what they should be.

use std::collections::HashSet;

use zxbasic_syntax::{Keyword, tree::StatementKind};

use super::{
    translate::{self, CURSOR_KEYS, DIGIT_SHIFT, DIGITS, NEWLINE, SPECTRUM_DIGITS},
    uses::{Role, Telling, Use},
};
use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id},
    finding::Cure,
    patch::Patch,
};

/// On the ZX81 this is the code of 4.
const SPACE: i64 = 32;

const OTHER_WAY: &str = "or choose the ZX81 (in a shell, --machine zx81)";

/// All that a program does with one key.
#[derive(Default)]
pub(super) struct Key<'a> {
    pub(super) uses: Vec<Use<'a>>,
    pub(super) telling: Vec<Telling<'a>>,
    /// Whether its variable may hold something else, for which the codes may be right.
    pub(super) is_mixed: bool,
}

/// A constant, and the value that it should have.
type Change<'k, 'a> = (&'k Use<'a>, i64);

impl<'a> Key<'a> {
    pub(super) fn judge(&self, code: &Code, flow: &Flow, read_at: Id) -> Option<Finding> {
        let (found, is_plain) = if self.telling.is_empty() {
            self.digit_made_by_subtraction(code, read_at)?
        } else {
            self.digit_singled_out(code)?
        };
        let changes = self.changes();
        let can_be_made = |&(it, new): &Change| {
            // Machine code that is kept in a later line must not move.
            let keeps_size = new.to_string().len() == it.value.to_string().len();
            code.constant(it.constant).is_some()
                && (keeps_size || !flow.is_meddled_with(code, it.id))
        };
        let is_certain = is_plain
            && !self.is_mixed
            && self.uses.iter().any(|it| flow.is_reachable(it.id))
            && !changes.is_empty()
            && changes.iter().all(can_be_made);
        Some(if is_certain {
            cured(code, found, read_at, &changes)
        } else {
            found.help(format!("add 20 to the code of each digit, {OTHER_WAY}"))
        })
    }

    /// The first telling test, and whether the other tests leave no doubt.
    fn digit_singled_out(&self, code: &Code) -> Option<(Finding, bool)> {
        // A program for both machines tests for the Spectrum's digit beside the ZX81's.
        let twin_of = |test: &Telling| match test.codes.start() + DIGIT_SHIFT {
            first if test.codes.start() == test.codes.end() => Role::Is(first),
            first => Role::Boundary(first),
        };
        let by_line: HashSet<_> =
            self.uses.iter().map(|it| (code.line_index(it.id), it.role)).collect();
        let anywhere: HashSet<_> = self.uses.iter().map(|it| it.role).collect();
        let is_lone =
            |test: &&Telling| !by_line.contains(&(code.line_index(test.id), twin_of(test)));
        let test = self.telling.iter().find(is_lone)?;

        let (first, last) = (test.codes.start(), test.codes.end());
        let (low, high) = (first - DIGITS.start(), last - DIGITS.start());
        let message = if first == last {
            format!("a key is tested for code {first}, the ZX81's {low}")
        } else {
            format!("a key is tested for codes {first} to {last}, the ZX81's {low} to {high}")
        };
        let found = code.finding(Rule::KeyCodes, test.id, &test.test.span, message);
        let why = "a Spectrum's digits are 48 to 57, and none of its keys gives 28 to 31";
        Some((found.why(why), self.telling.iter().any(|test| !anywhere.contains(&twin_of(test)))))
    }

    /// The same for `CODE k$-28`, where no test tells.
    fn digit_made_by_subtraction(&self, code: &Code, read_at: Id) -> Option<(Finding, bool)> {
        let zero = Role::Base(*DIGITS.start());
        let base = self.uses.iter().find(|it| it.role == zero)?;
        let knows_better =
            |it: &Use| it.keyed.offset == 0 && SPECTRUM_DIGITS.contains(&it.role.code());
        if self.uses.iter().any(knows_better) {
            return None;
        }
        let agrees = |it: &Use| match it.role {
            Role::Is(at) => at <= 0 || DIGITS.contains(&at) || at == NEWLINE,
            Role::Boundary(at) => {
                at <= 1 || at != SPACE && translate::boundary(at, false) == Some(at + DIGIT_SHIFT)
            }
            Role::Base(_) => it.role == zero,
        };
        // What is typed at an INPUT may as well be hexadecimal, which no one number converts.
        let is_typed =
            matches!(code.kind(read_at), StatementKind::Print { keyword: Keyword::Input, .. });
        let message = "28, the ZX81's code for 0, is taken from a key's code";
        let found = code.finding(Rule::KeyCodes, base.id, &base.whole.span, message);
        let why = "a Spectrum's digits start at 48, so the result is 20 too high";
        Some((found.why(why), !is_typed && self.uses.iter().all(agrees)))
    }

    fn changes(&self) -> Vec<Change<'_, 'a>> {
        let tested = || self.uses.iter().filter(|it| matches!(it.role, Role::Is(_)));
        // Where someone has begun to convert the codes, only the digits are surely the ZX81's.
        let is_half_converted = tested().any(|it| translate::is_spectrum_only(it.role.code()));
        let cursor_keys = CURSOR_KEYS.filter(|&at| tested().any(|it| it.role.code() == at)).count();
        let letter_bounds =
            self.uses.iter().filter(|it| matches!(it.role, Role::Boundary(39..=64)));
        let bounds_letters: HashSet<_> = letter_bounds.map(|it| it.id).collect();
        let new_code = |it: &Use| match it.role {
            // No key is 0 on both machines, and so no longer -28 once 48 is taken from it.
            Role::Is(0) | Role::Boundary(0 | 1) => Some(it.role.code()),
            Role::Is(at) if is_half_converted && (!DIGITS.contains(&at) || at == SPACE) => None,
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

fn cured(code: &Code, found: Finding, read_at: Id, changes: &[Change]) -> Finding {
    let mut pairs: Vec<_> = changes.iter().map(|(it, new)| (it.value, *new)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let list = |verb| {
        let each: Vec<_> = pairs.iter().map(|(old, new)| format!("{old} {verb} {new}")).collect();
        each.join(", ")
    };
    let mut lines: Vec<_> =
        changes.iter().map(|(it, _)| code.line(it.id).number().to_string()).collect();
    lines.dedup();
    let elsewhere = match &lines[..] {
        [only] if *only == found.line.to_string() => String::new(),
        [only] => format!(" in line {only}"),
        _ => format!(" in lines {}", lines.join(", ")),
    };
    let patches = changes.iter().map(|(it, new)| Patch::Expression {
        line: code.line_index(it.id),
        span: it.constant.span.clone(),
        text: new.to_string(),
    });
    let read_in = code.line(read_at).number();
    let cure = Cure {
        patches: patches.collect(),
        told: format!("{}{elsewhere}", list("is now")),
        lines: read_in.min(found.line)..=read_in.max(found.line),
    };
    found.help(format!("change {}{elsewhere}, {OTHER_WAY}", list("to"))).cured_by(cure)
}
