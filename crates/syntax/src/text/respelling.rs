//! Spells a stored line for a listing that exists, in its convention and with its labels.

use std::ops::Range;

use super::lister::{self, Listed};
use super::tokeniser::Tokenised;
use super::typing::{Style, Typing};
use super::{Convention, numbers};
use crate::character_set::{self, FIRST_UDG};
use crate::parse::scan::{Scanner, Stage, SymbolKind};
use crate::tree::Span;
use crate::{Keyword, Line};

/// The keywords that a label may follow.
const BEFORE_LINE_NUMBER: [Keyword; 5] =
    [Keyword::GoTo, Keyword::GoSub, Keyword::Restore, Keyword::Run, Keyword::Line];

/// A stored line, and the text that says it.
pub(super) struct Respelling<'a> {
    style: &'a Style,
    line: &'a Line,
    listed: Listed,
    /// What stands in for parts of the listed text, in order.
    swaps: Vec<(Range<usize>, String)>,
}

impl<'a> Respelling<'a> {
    pub(super) fn new(style: &'a Style, line: &'a Line) -> Self {
        let native = Style { convention: Convention::native(style.dialect), ..style.clone() };
        let listed = lister::list(&native, line).exact;
        let mut swaps = labels(style, line, &listed);
        if style.convention != native.convention {
            swaps.extend(line.bytes().iter().enumerate().filter_map(|(at, &code)| {
                let range = listed.range(at..at + 1);
                let is_escape =
                    range.len() > 1 && listed.text[range.clone()].starts_with(['\\', '%']);
                Some((range, is_escape.then(|| foreign_escape(style, code))??))
            }));
        }
        swaps.sort_by_key(|(range, _)| range.start);
        Self { style, line, listed, swaps }
    }

    /// All its statements, for a line of the file that shows no number.
    pub(super) fn alone(&self) -> String {
        self.text(0..self.listed.text.len()).trim_start().to_owned()
    }

    /// All its statements, with any space that should part them from the line's number.
    pub(super) fn after_number(&self) -> String {
        let numbered = self.listed.numbered(self.line);
        let gap = self.line.number().to_string().len()..numbered.len() - self.listed.text.len();
        numbered[gap].to_owned() + &self.text(0..self.listed.text.len())
    }

    /// The text of some stored bytes, with the spaces that part them from those on either side.
    pub(super) fn between(&self, span: Span) -> String {
        let end = self.listed.range(span.end..span.end).start;
        self.text(self.listed.range(0..span.start).end.min(end)..end)
    }

    /// Whether these statements are read as the line.
    pub(super) fn is_said_by(&self, text: &str) -> bool {
        let typing = Typing::new(self.style, text, std::slice::from_ref(&(0..text.len())));
        let read = Tokenised::plain(self.style, self.line.number(), &typing.trim_end()).line;
        let unfilled = |line: &Line| numbers::fill_slots(line, &mut std::iter::repeat([0; 5]));
        unfilled(&read) == unfilled(self.line)
    }

    fn text(&self, range: Range<usize>) -> String {
        let (mut text, mut done) = (String::new(), range.start);
        for (swapped, new) in &self.swaps {
            if swapped.start >= done && swapped.end <= range.end {
                text.extend([&self.listed.text[done..swapped.start], new]);
                done = swapped.end;
            }
        }
        text + &self.listed.text[done..range.end]
    }
}

/// The label that a line has, spelt as a jump to it would be.
pub(super) fn label_of(style: &Style, number: u16) -> Option<String> {
    let names = style.labels.iter().filter(|&(_, &line)| line == number).map(|(name, _)| name);
    names.min().map(|name| format!("@{name}"))
}

/// Each line number in the listed text that has a label, with that label.
fn labels(style: &Style, line: &Line, listed: &Listed) -> Vec<(Range<usize>, String)> {
    let symbols: Vec<_> = Scanner::new(line.dialect(), line.bytes(), Stage::Stored).collect();
    let label = |index: usize| {
        let SymbolKind::Keyword(keyword) = symbols[index - 1].kind else { return None };
        let is_last = symbols.get(index + 1).is_none_or(|next| next.kind == SymbolKind::Sign(b':'));
        let range = listed.range(symbols[index].span.clone());
        let number = listed.text[range.clone()].parse().ok();
        let number = number.filter(|_| is_last && BEFORE_LINE_NUMBER.contains(&keyword))?;
        Some((range, label_of(style, number)?))
    };
    (1..symbols.len()).filter_map(label).collect()
}

/// How a convention that is not ours spells a code which needs an escape, if it differs and can.
fn foreign_escape(style: &Style, code: u8) -> Option<String> {
    let udg = code.checked_sub(FIRST_UDG).and_then(|index| ('A'..='U').nth(index.into()));
    match (style.convention, udg) {
        (Convention::Basin, _) => None,
        (Convention::Bas2tap, Some(letter)) => Some(format!("{{{letter}}}")),
        (Convention::Bas2tap, None) => Some(format!("{{{code:02X}}}")),
        (Convention::EightyOne, Some(letter)) => Some(format!(r"\_{letter}")),
        (Convention::EightyOne, None) => Some(format!(r"\{code:02X}")),
        (Convention::Tapinfo, Some(letter)) => Some(format!("{{UDG-{letter}}}")),
        (Convention::Tapinfo, None) => Some(format!("{{0x{code:02X}}}")),
        (
            Convention::Zmakebas
            | Convention::Zxtext2p
            | Convention::Bastop
            | Convention::P2txt
            | Convention::Plain,
            _,
        ) => character_set::to_char(style.dialect, code).map(String::from),
    }
}

/// How many stored bytes at the start and at the end two lines share, in whole symbols.
pub(super) fn shared_ends(old: &Line, new: &Line) -> (usize, usize) {
    let spans = |line: &Line| -> Vec<Span> {
        Scanner::new(line.dialect(), line.bytes(), Stage::Stored).map(|it| it.span).collect()
    };
    let (old_spans, new_spans) = (spans(old), spans(new));
    let (dialect, old, new) = (old.dialect(), old.bytes(), new.bytes());
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let starts = old_spans.iter().zip(&new_spans);
    let head = starts.take_while(|(old, new)| old == new && old.end <= same_start).last();
    let head = head.map_or(0, |(span, _)| span.end);
    let is_space = |&&code: &&u8| character_set::to_char(dialect, code) == Some(' ');
    let head = head + old[head..same_start].iter().take_while(is_space).count();

    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let same_end = ends.take_while(|(old, new)| old == new).count();
    let tails = old_spans.iter().rev().zip(new_spans.iter().rev());
    let tails = tails.map(|(one, other)| (old.len() - one.start, new.len() - other.start));
    let tail = tails.take_while(|&(one, other)| one == other && one <= same_end).last();
    // With no symbol in common, there is still the ENTER.
    (head, tail.map_or(same_end.min(1), |(length, _)| length))
}
