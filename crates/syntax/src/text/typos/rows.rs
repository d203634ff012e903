//! The rows of a file, and how much each looks like the start of a line.

use std::ops::Range;

use super::looks::{self, Word};
use crate::Line;
use crate::text::outline::{digits, first_command, is_fence, trim_start};
use crate::text::{Source, lines};
use crate::{Dialect, Keyword};

/// The cursor, as each machine's listings show it.
const CURSORS: [&str; 3] = [">", "%>", "[>]"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Blank,
    /// A comment, a directive, a fence or a lone label.
    Aside,
    /// A number and a command.
    Line(u16),
    /// Nearly that: there is a slip in one of them.
    Slipped(u16),
    /// A number, and nothing that rules out a line.
    Number(u16),
    /// Nothing that a line starts with.
    Other,
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    /// Where it is in the file.
    pub(super) at: usize,
    pub(super) text: &'a str,
    pub(super) start: Start,
    /// The bytes of `text` that are meant as its number.
    pub(super) number: Range<usize>,
    /// The length of the cursor after that.
    pub(super) cursor: usize,
}

impl Start {
    pub(super) fn number(self) -> Option<u16> {
        match self {
            Self::Line(number) | Self::Slipped(number) | Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl<'a> Row<'a> {
    /// Every row, unless the listing leaves its lines to be numbered.
    pub(super) fn all(source: &'a Source) -> Vec<Self> {
        /// More than any program makes, even with a blank row after each.
        const MOST_ROWS: usize = 50_000;
        let (dialect, text) = (source.style.dialect, source.text.as_str());
        if !source.is_numbered && !source.style.labels.is_empty() {
            return Vec::new();
        }
        lines::all(text).take(MOST_ROWS).map(|it| Self::new(dialect, it.start, &text[it])).collect()
    }

    /// The rows without the spaces that every one of them ends in, if there are any.
    pub(super) fn unpadded(rows: &[Self]) -> Option<Vec<Self>> {
        let spaces = |row: &Self| row.text.len() - row.text.trim_end_matches(' ').len();
        let filled = rows.iter().filter(|it| !matches!(it.start, Start::Blank | Start::Aside));
        let padding = filled.map(spaces).min().filter(|&it| it > 0)?;
        let cut = |row: &Self| Self {
            text: &row.text[..(row.text.len() - spaces(row).min(padding)).max(row.statements())],
            ..row.clone()
        };
        Some(rows.iter().map(cut).collect())
    }

    fn new(dialect: Dialect, at: usize, text: &'a str) -> Self {
        let content = trim_start(text);
        let (start, length) = classify(dialect, content);
        let indent = text.len() - content.len();
        let cursor = if length == 0 { 0 } else { cursor(&content[length..]) };
        Self { at, text, start, number: indent..indent + length, cursor }
    }

    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    /// Where in `text` the statements start, if it starts a line.
    pub(super) fn statements(&self) -> usize {
        self.number.end + self.cursor
    }

    /// Whether it starts as a line would whose number is lost or ruined, and whose command has a slip.
    pub(super) fn is_like_code(&self, dialect: Dialect) -> bool {
        let content = self.text.trim_start();
        let is_number = |word: &str| word.len() <= 4 && word.contains(|c: char| c.is_ascii_digit());
        let rest = content.split_once(' ').filter(|it| is_number(it.0)).map_or(content, |it| it.1);
        // Too many short words are a slip away from a command.
        let has_long_word = rest.split([' ', '"', ':']).next().is_some_and(|it| it.len() > 4);
        has_long_word && nearly_commands(dialect, rest)
            || rest.len() < content.len() && first_command(dialect, rest).is_some()
    }

    pub(super) fn indent(&self) -> usize {
        self.text[..self.number.start].chars().count()
    }
}

fn cursor(text: &str) -> usize {
    CURSORS.iter().find(|it| text.starts_with(**it)).map_or(0, |it| it.len())
}

fn is_label(content: &str) -> bool {
    let name = content.trim_end().strip_prefix('@').and_then(|it| it.strip_suffix(':'));
    name.is_some_and(|it| !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

/// Whether a command is only the start of a word, as in `20 moves`.
fn is_prose(command: Keyword, statements: &str) -> bool {
    let word = statements.bytes().skip(1).take_while(u8::is_ascii_lowercase);
    statements.starts_with(' ') && word.count() > command.full_spelling().len()
}

/// The text without the colour codes that may come before a command.
fn without_codes(mut text: &str) -> &str {
    while let Some((_, rest)) =
        text.trim_start().strip_prefix("\\{").and_then(|it| it.split_once('}'))
    {
        text = rest;
    }
    text
}

/// What a row starts with, and the length of its number.
fn classify(dialect: Dialect, content: &str) -> (Start, usize) {
    let is_basin = ["Auto ", "Check ", "Var "].iter().any(|word| content.starts_with(word));
    if content.is_empty() {
        return (Start::Blank, 0);
    } else if content.starts_with('#')
        || is_fence(content.trim_end())
        || is_basin
        || is_label(content)
    {
        return (Start::Aside, 0);
    }
    let after = |length: usize| without_codes(&content[length + cursor(&content[length..])..]);
    let value = |word: &str| {
        let (digits, _) = looks::number(&word.replace(' ', ""))?;
        digits.parse().ok().filter(|&number| number <= Line::HIGHEST_NUMBER)
    };
    let length = digits(content);
    let number = value(&content[..length]);
    if let Some(number) = number
        && first_command(dialect, after(length)).is_some_and(|it| !is_prose(it, after(length)))
    {
        return (Start::Line(number), length);
    }
    let ends = content.char_indices().skip(1).take(5).map(|(end, _)| end);
    let mut ends = ends.filter(|&end| !content[..end].ends_with(' '));
    let misspelt = |end: usize| {
        let (word, rest) = (&content[..end], after(end));
        let is_apart = rest.starts_with(' ') || rest.len() < content.len() - end;
        // In `10 5TOP` and `10 OVER 1` the number ends at the space.
        let is_whole = !word.contains(' ') || is_apart;
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_command = || first_command(dialect, rest).is_some() && (is_apart || has_digit);
        let is_near =
            || is_apart && has_digit && !word.contains(' ') && nearly_commands(dialect, rest);
        let is_like = |it: char| looks::digit(it).is_some_and(|it| it.1 <= looks::CLOSE);
        let is_number = word
            .chars()
            .all(|it| is_like(it) || has_digit && (it.is_alphanumeric() || " []@".contains(it)));
        let number =
            value(word).filter(|_| is_whole && is_number && (is_command() || is_near()))?;
        Some((Start::Slipped(number), end))
    };
    let may_be_line = after(length).chars().next().is_none_or(|next| " :\\{".contains(next));
    let bare = || number.filter(|_| may_be_line).map(|number| (Start::Number(number), length));
    ends.find_map(misspelt).or_else(bare).unwrap_or((Start::Other, 0))
}

/// Whether the first word, or the first two, are a slip away from a command.
fn nearly_commands(dialect: Dialect, statements: &str) -> bool {
    let statements = statements.trim_start();
    let ends = statements.match_indices([' ', '"', ':']).map(|it| it.0).chain([statements.len()]);
    ends.take(2).filter(|end| (2..=12).contains(end)).any(|end| {
        let word = &statements[..end];
        let commands = || Keyword::all(dialect).filter(|it| it.is_command());
        let seen = Word::new(word);
        Keyword::from_spelling(dialect, word).is_none()
            && commands().any(|it| seen.cost_as(it.spelling(dialect)).is_some())
    })
}

/// For each row, the number of the next line among the most that rise in order.
pub(super) fn ceilings(rows: &[Row]) -> Vec<u16> {
    // The first row of the best run of each length, and the row after each row in its run. Going
    // backwards favours the higher of two numbers: the tail of one that was cut is lower.
    let (mut starts, mut after) = (Vec::<(u16, usize)>::new(), vec![None; rows.len()]);
    for (index, row) in rows.iter().enumerate().rev() {
        let Start::Line(number) = row.start else { continue };
        let length = starts.partition_point(|start| start.0 > number);
        after[index] = length.checked_sub(1).map(|shorter| starts[shorter]);
        match starts.get_mut(length) {
            Some(start) => *start = (number, index),
            None => starts.push((number, index)),
        }
    }
    let mut ceilings = Vec::with_capacity(rows.len());
    for (number, index) in std::iter::successors(starts.last().copied(), |it| after[it.1]) {
        ceilings.resize(index, number);
    }
    ceilings.resize(rows.len(), Line::HIGHEST_NUMBER + 1);
    ceilings
}
