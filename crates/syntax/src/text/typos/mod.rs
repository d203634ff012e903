//! Finds what printing, scanning and typing did to a listing, and the edits that undo it.
//!
//! `wrapping` joins the `rows` of a broken line as their `layout` says. `numbers` mends line
//! numbers. `slips` and `names` try `guesses`, each of which costs by how alike it `looks` and by
//! how ill it fits the program's `usage`. Every cost is in bits: one more is half as likely.

mod guesses;
mod layout;
mod looks;
mod names;
mod numbers;
mod ranking;
mod reader;
mod rows;
mod slips;
mod symbols;
mod usage;
mod wrapping;

use std::ops::Range;

use super::decoded::Text;
use super::{Place, Source};
use crate::tree::Span;

pub use slips::typos_in_line;

/// How many bytes before a sign are quoted with it.
const SURROUNDINGS: usize = 10;

/// A place between two characters of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line of the file, from 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

/// An edit that an editor can apply: the text from `start` up to `end` becomes `new`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// Where the text to replace starts.
    pub start: Position,
    /// Where it ends.
    pub end: Position,
    /// The text that is there.
    pub old: String,
    /// The text to put there.
    pub new: String,
    range: Range<usize>,
    /// The text on each side, where a sign alone would not show which one is meant.
    surroundings: [String; 2],
}

/// What happened to a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypoKind {
    /// A line was broken into rows.
    Wrap,
    /// The same, at spaces in a string, so that nothing says how many those were.
    WrapAtSpaces,
    /// The machine's mark on its current line was copied.
    Cursor,
    /// A line's number is misspelt.
    LineNumber,
    /// A statement has a syntax error.
    Slip,
    /// A name or a number is sound, but seems not to be the one that was meant.
    Name,
}

/// A fault in the copying of a listing, with what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typo {
    /// What happened.
    pub kind: TypoKind,
    /// The number of the program line, if the text gives it one.
    pub number: Option<u16>,
    /// Where it shows.
    pub place: Place,
    /// The ways to mend it, the likeliest first. There is at least one.
    pub suggestions: Vec<Suggestion>,
    /// Whether there is just one, which is likely enough to be applied unasked.
    pub is_certain: bool,
}

impl Suggestion {
    fn new(text: &Text, range: Range<usize>, new: String) -> Self {
        let position = |at| {
            let (index, line) = text.line_at(at);
            let before = &text.as_str()[line.start.min(at)..at];
            Position { line: index + 1, column: before.chars().count() + 1 }
        };
        let old = text.as_str()[range.clone()].to_owned();
        let is_sign = !old.contains(char::is_alphanumeric) && !new.contains(char::is_alphanumeric);
        let reach = if is_sign { SURROUNDINGS } else { 0 };
        let (all, line) = (text.as_str(), text.line_at(range.start).1);
        let start = all.floor_char_boundary(
            range.start.saturating_sub(reach).max(line.start).min(range.start),
        );
        let is_in_word = |it: char| reach > 0 && it.is_ascii_alphabetic();
        let half_word = all[..start].chars().rev().take(reach).take_while(|&it| is_in_word(it));
        let start = start - half_word.count();
        let end = all.ceil_char_boundary((range.end + reach / 2).min(line.end).max(range.end));
        let surroundings = [&all[start..range.start], &all[range.end..end]].map(str::to_owned);
        Self {
            start: position(range.start),
            end: position(range.end),
            old,
            new,
            range,
            surroundings,
        }
    }

    /// The old text and the new as a message should quote them, with enough round them to be found.
    pub fn quoted(&self) -> (String, String) {
        let [before, after] = &self.surroundings;
        let quoted = |text: &str| format!("`{}`", [before, text, after].concat().trim());
        (quoted(&self.old), quoted(&self.new))
    }
}

impl Typo {
    /// One that is mended by replacing just the text in which it shows.
    fn replacing(
        text: &Text,
        (kind, number): (TypoKind, Option<u16>),
        range: Range<usize>,
        new: String,
    ) -> Self {
        let suggestions = vec![Suggestion::new(text, range.clone(), new)];
        Self { kind, number, place: text.place(range), suggestions, is_certain: true }
    }

    /// What to tell the user: a question that names each suggestion.
    pub fn help(&self) -> String {
        match self.kind {
            TypoKind::Wrap | TypoKind::WrapAtSpaces => {
                let Suggestion { start, end, .. } = self.suggestions[0];
                format!("the line was wrapped: join rows {} to {}", start.line, end.line)
            }
            TypoKind::Cursor => "this is the listing's cursor: leave it out".to_owned(),
            _ => {
                let all: Vec<_> = self.suggestions.iter().map(|it| it.quoted().1).collect();
                format!("did you mean {}?", all.join(" or "))
            }
        }
    }

    /// The same after the advice that its fault had, where that says why: a keyword that is left
    /// out, or a name that may just lack its `LET`.
    pub fn help_with(&self, advice: Option<String>) -> String {
        let Suggestion { old, new, .. } = &self.suggestions[0];
        let is_addition =
            new.len() > old.len() + 2 && new.contains(old) && self.kind == TypoKind::Slip;
        match advice {
            Some(advice) if is_addition => advice,
            Some(advice) if self.kind == TypoKind::Name => {
                let otherwise = advice.rsplit("If not, ").next().unwrap_or_default();
                format!("{} If not, {otherwise}", self.help())
            }
            _ => self.help(),
        }
    }
}

impl Source {
    /// The lines that were broken into rows, and the cursor.
    pub fn wraps(&self) -> Vec<Typo> {
        wrapping::find(self)
    }

    /// The line numbers that have other characters for digits.
    pub fn misspelt_numbers(&self) -> Vec<Typo> {
        numbers::find(self)
    }

    /// The syntax errors that a small change would cure, but for those in these lines of the file.
    pub fn slips(&self, is_left_out: impl Fn(usize) -> bool) -> Vec<Typo> {
        slips::find(self, &is_left_out)
    }

    /// Each use of these names, which are never set, that looks like something else. A name is
    /// given by the index of a line and stored bytes there, in which it is the first.
    pub fn misspelt_names(&self, unset: &[(usize, Span)]) -> Vec<Typo> {
        names::find(self, unset)
    }

    /// A doubt whether some stored bytes of the line at this index should be one of `others`.
    pub fn doubt(&self, line: usize, span: Span, others: &[String]) -> Option<Typo> {
        if others.is_empty() {
            return None;
        }
        let range = self.tokenised(line)?.text_range(&span);
        let suggestion = |new: &String| Suggestion::new(&self.text, range.clone(), new.clone());
        Some(Typo {
            kind: TypoKind::Name,
            number: self.written(self.passages[line].row.number),
            place: self.text.place(range.clone()),
            suggestions: others.iter().map(suggestion).collect(),
            is_certain: false,
        })
    }

    /// A line's number, unless it was given automatically, and so is nowhere in the text.
    fn written(&self, number: u16) -> Option<u16> {
        self.is_numbered.then_some(number)
    }

    /// The file with these of its own suggestions applied, and all else kept byte for byte. One that
    /// overlaps an earlier one is left out.
    pub fn with_suggestions(&self, suggestions: &[Suggestion]) -> Vec<u8> {
        let mut in_order: Vec<_> = suggestions.iter().collect();
        in_order.sort_by_key(|it| it.range.start);
        let (old, mut new, mut copied) = (self.text.as_str(), String::new(), 0);
        for it in in_order {
            if it.range.start >= copied && old.get(it.range.clone()) == Some(&it.old) {
                new.extend([&old[copied..it.range.start], &it.new]);
                copied = it.range.end;
            }
        }
        self.text.encode(&(new + &old[copied..]))
    }
}
