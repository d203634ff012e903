//! Orders the ways to mend a piece of text, and says which are worth showing.

use std::collections::HashSet;
use std::ops::Range;

use super::symbols::{self, Class, Symbol, key};
use super::usage::{self, Usage};
use crate::text::spacing::Draft;

/// A repair is certain if the next costs this much more.
pub(super) const CLEAR_LEAD: f32 = 1.5;
/// One program is too little to learn from for its usage to count in full.
const TRUST: f32 = 0.7;
const MOST_SHOWN: usize = 4;

/// A piece of text as it may have been meant.
pub(super) struct Repair {
    pub(super) text: String,
    /// The cost of the slips that it undoes.
    pub(super) slip_bits: f32,
    /// That, and the cost of the text itself.
    pub(super) bits: f32,
    /// Whether it puts what looks like BASIC inside a string.
    pub(super) quotes_code: bool,
    /// How many of its names the rest of the program does not have.
    pub(super) strangers: usize,
    /// The same for all that differ only in spaces and case.
    meaning: u64,
}

impl Repair {
    pub(super) fn new(text: String, draft: &Draft, slip_bits: f32, usage: &Usage) -> Self {
        let symbols = symbols::of(&draft.tokenised.line);
        let meaning = key(symbols.iter().map(Symbol::key).collect::<Vec<_>>());
        let quotes_code =
            symbols.iter().any(|it| it.class == Class::String && usage::signs_of_code(it) > 1);
        Self {
            text,
            slip_bits,
            bits: slip_bits + TRUST * usage.bits(&symbols),
            quotes_code,
            strangers: usage.strangers(&symbols),
            meaning,
        }
    }

    /// The signs or whole words of `old` that it changes, and what they become.
    pub(super) fn change(&self, old: &str) -> (Range<usize>, String) {
        let new = &self.text;
        let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum()
        };
        let head = common(&mut old.chars().zip(new.chars()));
        let tail = common(&mut old[head..].chars().rev().zip(new[head..].chars().rev()));
        let is_in_word = |it: char| it.is_alphanumeric() || it == '$';
        let is_word = new[head..new.len() - tail].contains(is_in_word)
            || old[head..old.len() - tail].contains(is_in_word);
        let is_taken_in = |it| is_word && is_in_word(it);
        let head = old[..head].trim_end_matches(is_taken_in).len();
        let tail = old[old.len() - tail..].trim_start_matches(is_taken_in).len();
        (head..old.len() - tail, new[head..new.len() - tail].to_owned())
    }
}

/// The cheapest repair of each meaning, the cheapest first. Equals stay in their order, which a
/// hash would not make the same on every platform.
pub(super) fn in_order(mut repairs: Vec<Repair>) -> Vec<Repair> {
    repairs.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    let mut meanings = HashSet::new();
    repairs.retain(|it| meanings.insert(it.meaning));
    repairs
}

/// Keeps the first repair, and the first few of those that are its rivals.
pub(super) fn keep_rivals(repairs: &mut Vec<Repair>, is_rival: impl Fn(&Repair, &Repair) -> bool) {
    let mut rest = repairs.split_off(repairs.len().min(1));
    rest.retain(|it| is_rival(&repairs[0], it));
    repairs.extend(rest.into_iter().take(MOST_SHOWN - 1));
}
