//! Mending what printing, scanning and typing did to a listing.

mod account;

use std::collections::HashSet;

use zxbasic_lint::Finding;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Convention, Severity, Source, Typo, TypoKind};

pub use self::account::Proofreading;
use crate::document::Origin;
use crate::{Diagnostic, Document, Input, Options};

/// Each looks at the text that the one before has mended.
const PASSES: [fn(&Source) -> Vec<Typo>; 4] =
    [Source::wraps, Source::misspelt_numbers, |source| source.slips(|_| false), misspelt_names];

/// A text on its way through the passes.
struct Proof {
    source: Source,
    bytes: Vec<u8>,
    convention: Option<Convention>,
    account: Proofreading,
}

impl Document {
    /// Joins wrapped lines and mends slips. Where a repair is not certain, `choose` may give the
    /// index of the suggestion to take. Unless `options` name the machine, it may turn out another.
    pub fn mend_typos(
        &mut self,
        options: &Options,
        mut choose: impl FnMut(&Typo) -> Option<usize>,
    ) -> Proofreading {
        let (bytes, convention) = match (self.source(), &self.origin) {
            (Some(_), &Origin::Text { convention, .. }) => (self.input.bytes.clone(), convention),
            _ => (self.text().into_bytes(), None),
        };
        let is_open = self.source().is_some_and(|source| !source.is_sound())
            && options.machine.or(self.input.dialect()).is_none();
        let Some(mut proof) = Proof::new(bytes, self.dialect(), convention) else {
            return Proofreading::default();
        };
        if is_open {
            proof = proof.on_likeliest_machine();
        }
        // A stored line was checked by the editor, so what is odd in it is meant.
        let passes = if self.is_text() { &PASSES[..] } else { &PASSES[PASSES.len() - 1..] };
        let Proof { source, bytes, account, .. } = proof.through(passes, &mut choose);
        if account.mended.is_empty() {
            return account;
        }
        match Input::new(self.name(), bytes) {
            Ok(input) if self.source().is_some() => {
                self.is_machine_guessed |= source.listing().program.dialect() != self.dialect();
                (self.input, self.listing) = (input.into(), source.listing().clone());
                self.origin =
                    Origin::Text { source: Box::new(source), convention, suits_no_machine: false };
            }
            _ => self.substitute(source.into_listing()),
        }
        account
    }

    /// The text of a listing, or the program as it would be listed.
    pub fn text(&self) -> String {
        match self.source() {
            Some(_) => String::from_utf8(self.input.bytes.clone())
                .ok()
                .filter(|text| !text.contains('\0'))
                .unwrap_or_else(|| text::decode(&self.input.bytes)),
            None => text::write(&self.listing),
        }
    }

    /// Gives each fault of the text the typo that explains it.
    pub(crate) fn explain_faults(&self, diagnostics: &mut [Diagnostic]) {
        let Some(source) = self.source() else { return };
        if diagnostics.is_empty() || self.other_basic().is_some() {
            return;
        }
        let mut wraps = source.wraps();
        wraps.retain(|it| it.kind != TypoKind::Cursor);
        let wrap_at = |line: usize| {
            let wrap = wraps.get(wraps.partition_point(|it| it.suggestions[0].end.line < line));
            wrap.filter(|it| it.place.line <= line)
        };
        let numbers = source.misspelt_numbers();
        let number_at = |line| {
            numbers
                .binary_search_by_key(&line, |it| it.place.line)
                .ok()
                .map(|index| &numbers[index])
        };
        let slips = source.slips(|line| wrap_at(line).or(number_at(line)).is_some());
        let mut copied = 0;
        for found in diagnostics {
            let (line, column) = (found.excerpt.line, found.excerpt.column());
            let slip = || {
                let start = slips.partition_point(|it| it.place.line < line);
                let in_line = slips[start..].iter().take_while(|it| it.place.line == line);
                // A slip in what parts two statements is the fault of both.
                let distance = |it: &&Typo| it.place.column.abs_diff(column);
                in_line.min_by_key(distance).filter(|it| distance(it) <= NEAR && found.is_error())
            };
            let typo =
                number_at(line).or(wrap_at(line)).or_else(slip).filter(|_| copied < MOST_COPIED);
            copied +=
                typo.map_or(0, |it| it.suggestions[0].old.len() + it.suggestions[0].new.len());
            found.suggest(typo.cloned());
        }
    }
}

/// How far apart, in characters, two readings of a line may place one fault.
const NEAR: usize = 12;
/// Each row of a wrapped line has a fault, and each fault a copy of the whole line.
const MOST_COPIED: usize = 16 << 20;

fn misspelt_names(source: &Source) -> Vec<Typo> {
    doubts(source, zxbasic_lint::check(source.listing()).iter())
}

/// The typos behind what the rules found: names that are never set, and what else they find odd.
pub(crate) fn doubts<'a>(
    source: &Source,
    findings: impl Iterator<Item = &'a Finding> + Clone,
) -> Vec<Typo> {
    let unset = findings.clone().filter(|found| found.is_never_set);
    let unset: Vec<_> = unset.map(|found| (found.line_index, found.span.clone())).collect();
    let doubts = findings.filter_map(|it| source.doubt(it.line_index, it.span.clone(), &it.meant));
    source.misspelt_names(&unset).into_iter().chain(doubts).collect()
}

impl Proof {
    fn new(bytes: Vec<u8>, dialect: Dialect, convention: Option<Convention>) -> Option<Self> {
        let source = text::read(&bytes, dialect, convention).ok()?;
        Some(Self { source, bytes, convention, account: Proofreading::default() })
    }

    fn dialect(&self) -> Dialect {
        self.source.listing().program.dialect()
    }

    /// In lines, since a ZX81 finds only one fault in each.
    fn faults(&self) -> usize {
        let faults = self.source.diagnostics().iter().filter(|it| it.severity != Severity::Warning);
        faults.map(|it| it.place.line).collect::<HashSet<_>>().len()
    }

    fn through(
        mut self,
        passes: &[fn(&Source) -> Vec<Typo>],
        choose: &mut dyn FnMut(&Typo) -> Option<usize>,
    ) -> Self {
        for pass in passes {
            let mut taken = Vec::new();
            for mut typo in pass(&self.source) {
                let choice = if typo.is_certain { Some(0) } else { choose(&typo) };
                match choice.and_then(|index| typo.suggestions.get(index)).cloned() {
                    Some(suggestion) => {
                        typo.suggestions = vec![suggestion];
                        taken.push(typo);
                    }
                    None => self.account.left.push(typo),
                }
            }
            if taken.is_empty() {
                continue;
            }
            let edits: Vec<_> = taken.iter().map(|typo| typo.suggestions[0].clone()).collect();
            let bytes = self.source.with_suggestions(&edits);
            if let Some(next) = Self::new(bytes, self.dialect(), self.convention) {
                self.account.mended.append(&mut taken);
                self = Self { account: self.account, ..next };
            }
        }
        self
    }

    /// A listing with typos is sound on no machine, so it is for the one where least is wrong.
    fn on_likeliest_machine(self) -> Self {
        let after = |dialect, passes| {
            let proof = Self::new(self.bytes.clone(), dialect, self.convention)?;
            Some(proof.through(passes, &mut |_| None))
        };
        let Some(unwrapped) = after(self.dialect(), &PASSES[..1]).filter(|it| it.faults() > 0)
        else {
            return self;
        };
        let is_rival = |&dialect: &Dialect| {
            dialect != self.dialect()
                && Self::new(unwrapped.bytes.clone(), dialect, self.convention)
                    .is_some_and(|other| other.faults() < unwrapped.faults())
        };
        let rivals: Vec<_> = Dialect::ALL.iter().copied().filter(is_rival).collect();
        if rivals.is_empty() {
            return self;
        }
        let wrongs = |dialect| {
            let proof = after(dialect, &PASSES[..])?;
            let unset = zxbasic_lint::check(proof.source.listing());
            let unset = unset.iter().filter(|it| it.is_never_set).count();
            Some((proof.faults() + unset, proof.account.mended.len()))
        };
        let all = [self.dialect()].into_iter().chain(rivals);
        let best = all.filter_map(|it| Some((wrongs(it)?, it))).min_by_key(|it| it.0);
        best.and_then(|(_, it)| after(it, &[])).unwrap_or(self)
    }
}
