//! The ways in which lines are broken into rows, and what each drops at a break.

use super::rows::{Row, Start};
use crate::text::typing::{Style, Typing};
use crate::{Dialect, Keyword};

/// The width of both machines' screens and printers.
const SCREEN_WIDTH: usize = 32;
/// The columns in which the machines list a line's number.
const NUMBER_WIDTH: usize = 4;
/// Nothing is wrapped to less than this.
const LEAST_WIDTH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breaks {
    /// At the last column.
    Anywhere,
    /// At a space, which is dropped.
    AtSpaces,
    /// After a space, which is still there.
    AfterSpaces,
}

/// How the width of a row is counted.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Characters,
    /// As the machine showed it, with each escape one character and the number in its columns.
    Listed,
    /// Without the indent of a row that carries on.
    Unindented,
}

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    style: &'a Style,
    pub(super) breaks: Breaks,
    width: usize,
    measure: Measure,
    /// That of the rows which carry on a line.
    indent: usize,
    has_trailing_spaces: bool,
    /// Whether a word that is longer than a row is cut, and not left to stick out.
    cuts_words: bool,
    /// Whether each row has as many words as fit, so that a short one tells of more spaces.
    is_tight: bool,
}

/// The place between two rows of one line.
pub(super) struct Break<'a> {
    pub(super) above: &'a Row<'a>,
    pub(super) is_first: bool,
    pub(super) below: &'a Row<'a>,
    /// The line so far.
    pub(super) joined: &'a str,
    /// Whether that ends inside a string or a remark.
    pub(super) is_in_literal: bool,
    pub(super) is_in_string: bool,
}

impl<'a> Layout<'a> {
    /// Those that are worth trying, going by the rows that cannot start a line.
    pub(super) fn candidates(style: &'a Style, rows: &[Row]) -> Vec<Self> {
        let mut program: Vec<_> =
            rows.iter().skip_while(|it| it.start.number().is_none()).collect();
        program.retain(|it| it.start != Start::Blank);
        let is_stray = |row: &Row| matches!(row.start, Start::Other | Start::Number(_));
        let pairs = program.windows(2).filter(|pair| is_stray(pair[1]));
        let (above, below): (Vec<&Row>, Vec<&Row>) = pairs.map(|pair| (pair[0], pair[1])).unzip();
        let sure = || below.iter().filter(|it| it.start == Start::Other);
        let indent =
            sure().map(|it| it.indent()).min().or(below.iter().map(|it| it.indent()).min());
        let with_space = above.iter().filter(|it| it.text.ends_with(' ')).count();
        let plain = Self {
            style,
            breaks: Breaks::Anywhere,
            width: SCREEN_WIDTH,
            measure: Measure::Characters,
            // A few rows may all start with a space by chance.
            indent: indent.filter(|&it| it > 1 || below.len() > 3).unwrap_or(0),
            has_trailing_spaces: with_space * 12 > above.len(),
            cuts_words: true,
            is_tight: false,
        };
        let width = |row: &&Row| row.text.chars().count();
        let mut widths: Vec<_> = above.iter().map(width).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|it| it.len()).map(|it| it[0]);
        let widest = widths.last().copied().unwrap_or(SCREEN_WIDTH);
        let mut widths = vec![SCREEN_WIDTH, widest, commonest.unwrap_or(widest)];
        widths.extend((plain.indent > 0).then(|| widest.saturating_sub(plain.indent)));
        widths.sort_unstable();
        widths.dedup();

        let mut all: Vec<_> = widths.iter().map(|&width| Self { width, ..plain }).collect();
        all.push(Self { measure: Measure::Listed, ..plain });
        if plain.indent > 0 {
            all.extend(widths.iter().map(|&width| Self {
                width,
                measure: Measure::Unindented,
                ..plain
            }));
        }
        let by_words = Self { indent: indent.unwrap_or(0), ..plain }.by_words(&above, &below);
        all.push(by_words);
        all.extend((with_space > 0).then_some(Self { breaks: Breaks::AfterSpaces, ..by_words }));
        all.retain(|it| it.width >= LEAST_WIDTH);
        all
    }

    /// The same with breaks at spaces, given the rows on each side of those.
    fn by_words(self, above: &[&Row], below: &[&Row]) -> Self {
        let width = |row: &&Row| row.text.chars().count();
        let widest = above.iter().map(width).max().unwrap_or(0);
        let has_words = |row: &&&Row| row.text.trim().contains(' ');
        let of_words = above.iter().filter(has_words).map(width).max().unwrap_or(0);
        // Words that stick out do so by different amounts.
        let fullest = above.iter().filter(|it| width(it) == widest).count();
        let cuts_words = of_words == widest || fullest > 1 && widest <= of_words + 4;
        let most = if cuts_words || of_words < LEAST_WIDTH { widest } else { of_words };
        let is_loose = |(above, below): &(&&Row, &&Row)| {
            let next = below.text.split_whitespace().next().unwrap_or_default();
            width(above) + 1 + next.chars().count() < most
        };
        Self {
            breaks: Breaks::AtSpaces,
            width: most,
            cuts_words: cuts_words && below.iter().all(|it| width(it) <= most + self.indent),
            is_tight: above.iter().zip(below).filter(is_loose).count() * 5 < above.len(),
            ..self
        }
    }

    /// Whether it is that of the machine's own listings.
    pub(super) fn is_as_listed(&self) -> bool {
        self.breaks == Breaks::Anywhere && self.width == SCREEN_WIDTH
    }

    /// The cost of a listing being laid out so. Of a few rows, some width will always fit.
    pub(super) fn rarity(&self) -> f32 {
        let is_round = self.width.is_multiple_of(8) || self.width.is_multiple_of(10);
        match self.breaks {
            _ if self.is_as_listed() => 0.0,
            Breaks::Anywhere if !is_round => 6.0,
            _ => 2.0,
        }
    }

    fn cells(&self, text: &str) -> usize {
        Typing::new(self.style, text, std::slice::from_ref(&(0..text.len()))).codes.len()
    }

    fn width_of(&self, row: &Row, is_first: bool) -> usize {
        let characters = row.text.chars().count();
        match self.measure {
            Measure::Characters => characters,
            Measure::Unindented => {
                characters.saturating_sub(if is_first { 0 } else { self.indent })
            }
            Measure::Listed => {
                let number = if is_first { row.number.end } else { 0 };
                let cells = self.cells(&row.text[number..]);
                if number > 0 { cells + NUMBER_WIDTH } else { cells.saturating_sub(self.indent) }
            }
        }
    }

    /// How many columns are left after a row. Negative if it is too wide.
    pub(super) fn room_after(&self, row: &Row, is_first: bool) -> isize {
        self.width as isize - self.width_of(row, is_first) as isize
    }

    /// Whether a row is as full as those that were broken are.
    pub(super) fn may_break_after(&self, row: &Row, is_first: bool) -> bool {
        self.is_tight || (0..=2).contains(&self.room_after(row, is_first))
    }

    /// Whether a row's number stands further in than that of the line above, as no line's would.
    pub(super) fn indents(&self, row: &Row, first: &Row) -> bool {
        self.indent > 0
            && row.indent() >= self.indent.max(first.indent() + 1)
            && row.number.end > first.number.end.max(NUMBER_WIDTH) + 1
    }

    /// A row that carries on a line, without its indent.
    pub(super) fn content<'r>(&self, row: &Row<'r>) -> &'r str {
        let indent = row.text.char_indices().nth(row.indent().min(self.indent));
        &row.text[indent.map_or(row.text.len(), |it| it.0)..]
    }

    /// The spaces that a row stands for, if they were all that it had.
    pub(super) fn blank_row(&self) -> usize {
        match (self.breaks, self.measure) {
            (Breaks::Anywhere, Measure::Unindented) => self.width,
            (Breaks::Anywhere, _) => self.width.saturating_sub(self.indent),
            _ => 0,
        }
    }

    /// How many spaces were dropped at a break, and the cost of there being such a break.
    pub(super) fn mend(&self, at: &Break) -> (usize, f32) {
        let room = self.room_after(at.above, at.is_first);
        let next = self.content(at.below);
        let unindented = if at.below.indent() < self.indent { 6.0 } else { 0.0 };
        let (spaces, bits) = match (self.breaks, room) {
            (Breaks::Anywhere, 0) => (0, 0.0),
            (Breaks::Anywhere, ..0) => (1, UNLIKELY),
            (Breaks::Anywhere, _) if self.has_trailing_spaces => (1, UNLIKELY),
            (Breaks::Anywhere, 1) => (1, 2.0),
            (Breaks::Anywhere, _) if at.is_in_literal => (room as usize, 5.0),
            (Breaks::Anywhere, 2) => (2, 7.0),
            (Breaks::Anywhere, _) if next.starts_with(' ') => (room as usize, UNLIKELY - 1.0),
            (Breaks::Anywhere, _) => (1, UNLIKELY),
            _ => self.between_words(at, room, next),
        };
        // A remark takes any row without a fault to show for it, so a short one must not hide code.
        let is_in_remark = at.is_in_literal && !at.is_in_string;
        let is_short = room > next.split(' ').next().unwrap_or_default().len() as isize;
        if is_in_remark && is_short && at.below.is_like_code(self.style.dialect) {
            return (spaces, UNLIKELY);
        }
        (spaces, bits + unindented)
    }

    /// A run of at least so many spaces in a string, which most often fills up a row of the screen.
    fn padding(&self, at: &Break, least: usize) -> usize {
        let shown = self.cells(at.joined.rsplit('"').next().unwrap_or_default());
        (SCREEN_WIDTH - shown % SCREEN_WIDTH).max(least)
    }

    fn between_words(&self, at: &Break, room: isize, next: &str) -> (usize, f32) {
        let last = at.joined.rsplit(' ').next().unwrap_or_default();
        let first = next.trim_start().split(' ').next().unwrap_or_default();
        let length = |word: &str| word.chars().take(self.width + 1).count();
        let is_gap = last.is_empty() || next.starts_with(' ');
        let is_natural = || !at.is_in_literal && takes_space(self.style.dialect, last, first);
        let is_overlong = length(last) + length(first) + self.indent > self.width;
        if self.cuts_words && room == 0 && is_overlong && !is_gap && !is_natural() {
            return (0, 1.0);
        }
        // A typesetter's rows are ragged, since letters differ in width.
        let spare = room - 1 - length(first) as isize;
        let bits = match spare {
            _ if next.starts_with(' ') => 6.0,
            ..=0 => 2.5,
            _ if at.is_in_literal || spare * 4 <= self.width as isize => 5.0,
            _ => UNLIKELY,
        };
        let is_hyphenated =
            last.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic))
                && first.starts_with(char::is_alphabetic);
        match self.breaks {
            Breaks::AfterSpaces if last.is_empty() || room == 0 => {
                (0, if bits < UNLIKELY { 1.5 } else { bits })
            }
            Breaks::AfterSpaces => (1, bits.max(UNLIKELY - 1.0)),
            _ if last.is_empty() => (1, bits.max(6.0)),
            _ if is_hyphenated && !is_gap && !is_natural() => (0, bits + 2.0),
            _ if at.is_in_string && self.is_tight && spare > 0 && !is_gap => {
                (self.padding(at, spare as usize + 2), bits)
            }
            _ if at.is_in_literal || is_gap || is_natural() => (1, bits),
            _ => (1, (bits + 4.0).min(bits.max(UNLIKELY - 1.0))),
        }
    }
}

/// The cost of a break that a layout would not make.
pub(super) const UNLIKELY: f32 = 12.0;

/// Whether the machine's own listing has a space between two words.
fn takes_space(dialect: Dialect, last: &str, first: &str) -> bool {
    let is_sign = |it: char| !it.is_ascii_alphabetic() && it != '$';
    let keyword = |word: Option<&str>| Keyword::from_spelling(dialect, word?);
    let before = last.rsplit(is_sign).next();
    let ends_keyword = keyword(before)
        .is_some_and(|it| !matches!(it, Keyword::Rnd | Keyword::Pi | Keyword::Inkey));
    let starts_spaced = keyword(first.split(is_sign).next()).is_some_and(|it| it >= Keyword::Or);
    let is_half = matches!(before, Some("GO" | "DEF" | "SUB"));
    let is_number = last.len() <= NUMBER_WIDTH && last.bytes().all(|it| it.is_ascii_digit());
    ends_keyword
        || starts_spaced
        || is_half
        || last.ends_with(':')
        || is_number && first.starts_with(char::is_alphabetic)
}
