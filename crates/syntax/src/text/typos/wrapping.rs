//! Joins the rows that a line was broken into.
//!
//! The listing is joined in each [`Layout`] that it may have, and the cheapest result is taken.

use std::collections::HashSet;
use std::ops::Range;

use super::layout::{Break, Breaks, Layout, UNLIKELY};
use super::reader::Reader;
use super::rows::{self, Row, Start};
use super::{Typo, TypoKind};
use crate::text::Source;
use crate::text::outline::MOST_TEXT;

/// The cost of a line with a syntax error, and of a row that is part of no line.
const FAULTY: f32 = 10.0;
/// The cost of a line whose number does not rise.
const OUT_OF_ORDER: f32 = 12.0;
/// The cost of a row ending in a space of its own, where every row ends in one.
const TRAILING_SPACE: f32 = 1.0;
/// The grammar is not asked about each row of a line that is longer than this.
const LONGEST_TRIED: usize = 2048;

/// No string has a longer run of spaces than would fill the screen twice.
const MOST_SPACES: usize = 2 * 24 * 32;

pub(super) fn find(source: &Source) -> Vec<Typo> {
    let rows = Row::all(source);
    let numbers = rows.iter().filter_map(|row| row.start.number());
    let is_clean = source.diagnostics.is_empty() && numbers.is_sorted();
    if is_clean || !rows.iter().any(|it| matches!(it.start, Start::Line(_) | Start::Slipped(_))) {
        return Vec::new();
    }
    let (reader, ceilings) = (Reader::of(source), rows::ceilings(&rows));
    let targets = jump_targets(source.text.as_str());
    let likeliest = |rows: &[Row]| {
        let readings = Layout::candidates(&source.style, rows).into_iter().filter_map(|layout| {
            Joiner { reader, layout, rows, ceilings: &ceilings, targets: &targets }.read()
        });
        readings.min_by(|a, b| a.bits.total_cmp(&b.bits))
    };
    let as_they_are = likeliest(&rows);
    let by_chance =
        TRAILING_SPACE * rows.iter().filter(|it| it.start != Start::Blank).count() as f32;
    let most_bits = as_they_are.as_ref().map_or(f32::MAX, |it| it.bits + by_chance);
    let (best, rows) = match Row::unpadded(&rows).map(|rows| (likeliest(&rows), rows)) {
        Some((Some(reading), unpadded)) if reading.bits < most_bits => (Some(reading), unpadded),
        _ => (as_they_are, rows),
    };
    let lines = best.filter(|it| it.is_convincing(source)).map_or(Vec::new(), |it| it.lines);
    if source.is_sound() && lines.iter().all(|line| line.first == line.last) {
        return Vec::new();
    }
    let is_carried_on = |index: usize| {
        let after = lines.partition_point(|line| line.first < index);
        after > 0 && lines[after - 1].last >= index
    };
    let cursors =
        rows.iter().enumerate().filter(|(index, it)| it.cursor > 0 && !is_carried_on(*index));
    let joins = lines.iter().filter(|line| line.first < line.last);
    let mut typos: Vec<_> = joins.map(|line| line.typo(source, &rows)).collect();
    typos.extend(cursors.map(|(_, row)| cursor(source, row)));
    typos.sort_by_key(|typo| typo.suggestions[0].start);
    typos
}

fn cursor(source: &Source, row: &Row) -> Typo {
    let space = if row.text[row.statements()..].starts_with(' ') { "" } else { " " };
    let range = row.at + row.number.end..row.at + row.statements();
    Typo::replacing(&source.text, (TypoKind::Cursor, row.start.number()), range, space.to_owned())
}

/// The numbers that follow `GO TO` and `GO SUB`.
fn jump_targets(text: &str) -> HashSet<u16> {
    let rests = text.split("GO").skip(1).map(str::trim_start);
    let rests = rests.filter_map(|it| it.strip_prefix("TO").or(it.strip_prefix("SUB")));
    rests
        .filter_map(|it| it.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
        .collect()
}

/// Rows that are taken for one line.
#[derive(Clone, Default)]
struct Joined {
    first: usize,
    last: usize,
    /// All after the line's number.
    text: String,
    /// Where in that each break was, and how many spaces were put there.
    seams: Vec<(usize, usize)>,
    is_in_string: bool,
    is_in_remark: bool,
    has_guessed_spaces: bool,
    is_faulty: bool,
    /// Whether its last row could as well be a line that lost its number.
    may_be_two: bool,
    bits: f32,
}

impl Joined {
    fn push(&mut self, more: &str) {
        for character in more.chars() {
            let is_escaped =
                character == '"' && self.text.ends_with('\\') && !self.text.ends_with("\\\\");
            self.text.push(character);
            self.is_in_string ^=
                matches!(character, '"' | '“' | '”') && !self.is_in_remark && !is_escaped;
            let end = self.text.as_bytes().last_chunk::<3>();
            self.is_in_remark |=
                !self.is_in_string && end.is_some_and(|it| it.eq_ignore_ascii_case(b"REM")) && {
                    let before = &self.text[..self.text.len() - 3];
                    !before.ends_with(char::is_alphanumeric)
                };
        }
    }

    fn typo(&self, source: &Source, rows: &[Row]) -> Typo {
        let (first, last) = (&rows[self.first], &rows[self.last]);
        let kind = if self.has_guessed_spaces { TypoKind::WrapAtSpaces } else { TypoKind::Wrap };
        let rest = self.text[first.text.len() - first.statements()..].to_owned();
        Typo::replacing(&source.text, (kind, first.start.number()), first.end()..last.end(), rest)
    }
}

/// The whole listing, joined in one layout.
struct Reading {
    lines: Vec<Joined>,
    is_as_listed: bool,
    bits: f32,
}

impl Reading {
    /// Whether the listing was wrapped at all, and does not just have a stray row.
    fn is_convincing(&self, source: &Source) -> bool {
        let joined = || self.lines.iter().filter(|line| line.first < line.last);
        if source.is_sound() {
            return self.is_as_listed && joined().all(|line| !line.is_faulty && line.bits <= 2.0);
        }
        joined().any(|line| {
            !line.is_faulty && !line.may_be_two || self.is_as_listed && line.bits <= 2.0
        })
    }
}

struct Joiner<'a> {
    reader: Reader<'a>,
    layout: Layout<'a>,
    rows: &'a [Row<'a>],
    ceilings: &'a [u16],
    targets: &'a HashSet<u16>,
}

impl Joiner<'_> {
    /// `None` if it puts in so many spaces that the result could not be read.
    fn read(&self) -> Option<Reading> {
        let (mut lines, mut bits) = (Vec::new(), self.layout.rarity());
        let (mut index, mut previous, mut room) = (0, None, MOST_TEXT);
        while let Some(row) = self.rows.get(index) {
            index += 1;
            if row.start == Start::Blank || row.start == Start::Other && lines.is_empty() {
                continue;
            }
            if row.start.number().is_some_and(|number| number < self.ceilings[index - 1]) {
                previous = row.start.number();
            }
            let line = self.line_from(index - 1, previous, &mut room)?;
            let is_stray = matches!(row.start, Start::Other | Start::Number(_));
            let is_too_wide =
                self.layout.room_after(&self.rows[line.last], line.first == line.last) < 0;
            bits += line.bits + FAULTY * f32::from(u8::from(line.is_faulty) + u8::from(is_stray));
            bits += f32::from(is_too_wide && self.layout.breaks == Breaks::Anywhere) / 2.0;
            index = line.last + 1;
            lines.push(line);
        }
        Some(Reading { lines, is_as_listed: self.layout.is_as_listed(), bits })
    }

    /// The line that starts in this row. `number` is the highest so far that is in order. The
    /// spaces that it puts in are taken from `room`.
    fn line_from(&self, first: usize, number: Option<u16>, room: &mut usize) -> Option<Joined> {
        let mut line = self.start(first);
        while let Some(next) = self.next_after(&line) {
            if !self.is_forced(&line, next) && !self.is_better_joined(&line, next, number) {
                break;
            }
            *room = room.checked_sub(self.add(&mut line, next))?;
        }
        if line.first < line.last {
            self.respace(&mut line);
            line.may_be_two = line.is_in_remark && self.reader.is_sound(self.rows[line.last].text);
        }
        Some(line)
    }

    fn start(&self, first: usize) -> Joined {
        let row = &self.rows[first];
        let is_in_remark = row.start == Start::Aside;
        let mut line = Joined { first, last: first, is_in_remark, ..Joined::default() };
        line.push(&row.text[row.statements()..]);
        line
    }

    /// The next row that is not blank, unless a backslash already joins it on.
    fn next_after(&self, line: &Joined) -> Option<usize> {
        let next =
            (line.last + 1..self.rows.len()).find(|&it| self.rows[it].start != Start::Blank)?;
        let is_full =
            || self.layout.may_break_after(&self.rows[line.last], line.first == line.last);
        let is_escape = line.is_in_string
            || line.is_in_remark
            || self.layout.content(&self.rows[next]).starts_with('{');
        let is_continued = line.text.ends_with('\\') && !(is_escape && is_full());
        (!is_continued).then_some(next)
    }

    /// The spaces that were dropped before a row, and the cost of a break there.
    fn gap(&self, line: &Joined, next: usize) -> (usize, f32) {
        let is_in_literal = line.is_in_string || line.is_in_remark;
        let (spaces, bits) = self.layout.mend(&Break {
            above: &self.rows[line.last],
            is_first: line.first == line.last,
            below: &self.rows[next],
            joined: &line.text
                [line.text.floor_char_boundary(line.text.len().saturating_sub(1024))..],
            is_in_literal,
            is_in_string: line.is_in_string,
        });
        let blanks = &self.rows[line.last + 1..next];
        let is_double_spaced =
            self.rows.iter().skip(1).step_by(2).take(16).all(|it| it.start == Start::Blank);
        match blanks {
            [_, ..] if is_in_literal && !is_double_spaced => {
                let more = blanks.len() * self.layout.blank_row().min(MOST_SPACES);
                (spaces + more, bits + if line.is_in_string { 0.0 } else { 5.0 })
            }
            _ => (spaces, bits),
        }
    }

    /// Returns how many spaces it put before the row.
    fn add(&self, line: &mut Joined, next: usize) -> usize {
        let (spaces, bits) = self.gap(line, next);
        let spaces = spaces.min(MOST_SPACES);
        line.has_guessed_spaces |= line.is_in_string && self.layout.breaks == Breaks::AtSpaces;
        line.seams.push((line.text.len(), spaces));
        line.push(&" ".repeat(spaces));
        line.push(self.layout.content(&self.rows[next]));
        (line.last, line.bits) = (next, line.bits + bits);
        spaces
    }

    /// Whether a row can start no line, and the layout would make a break before it.
    fn is_forced(&self, line: &Joined, next: usize) -> bool {
        let row = &self.rows[next];
        // One that lost its number, or a final `RUN`, stands apart unless the line needs it.
        let may_stand_alone = || {
            let end = line.text.trim_end();
            !line.is_in_string
                && !end.ends_with(':')
                && !end.ends_with("THEN")
                && row.text.trim_start().starts_with(char::is_alphabetic)
                && self.reader.is_sound(row.text)
        };
        row.start == Start::Other && self.gap(line, next).1 < UNLIKELY && !may_stand_alone()
    }

    /// The line with the rows after it that can only be its own.
    fn completed(&self, mut line: Joined) -> Joined {
        while let Some(next) = self
            .next_after(&line)
            .filter(|&next| self.is_forced(&line, next) && line.text.len() < 2 * LONGEST_TRIED)
        {
            self.add(&mut line, next);
        }
        line
    }

    fn is_faulty(&self, line: &Joined) -> bool {
        self.rows[line.first].start != Start::Aside
            && !self.reader.is_sound(line.text.trim_end_matches('\\'))
    }

    /// Weighs a row as the start of a line against the same as the rest of this one.
    fn is_better_joined(&self, line: &Joined, next: usize, previous: Option<u16>) -> bool {
        let row = &self.rows[next];
        let is_in_order = |number| Some(number) > previous && number < self.ceilings[next];
        let order = match row.start.number() {
            Some(number)
                if !is_in_order(number) || self.layout.indents(row, &self.rows[line.first]) =>
            {
                OUT_OF_ORDER
            }
            Some(number) if self.targets.contains(&number) => -3.0,
            _ => 0.0,
        };
        let has_word = row.text[row.statements()..]
            .strip_prefix(' ')
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
        // How odd the row is as a start, and as what follows a break.
        let (as_start, as_rest) = match row.start {
            Start::Line(_) if order <= 0.0 && !line.is_in_string => return false,
            Start::Line(_) => (order, 13.0),
            Start::Slipped(_) => (order - FAULTY + 4.0, 6.0),
            Start::Number(_) if order <= 0.0 && has_word && !line.is_in_string => {
                (order - FAULTY, 0.0)
            }
            Start::Number(_) => (order + 8.0, 0.0),
            Start::Aside
                if !is_comment(row.text) && self.rows[line.first].start != Start::Aside =>
            {
                (8.0, 0.0)
            }
            Start::Aside => (0.0, 5.0),
            Start::Other | Start::Blank => (8.0, 0.0),
        };
        let at_break = self.gap(line, next).1;
        if line.text.len() > LONGEST_TRIED {
            return at_break + as_rest < as_start + FAULTY * f32::from(line.is_in_string);
        }
        let cost = |line: &Joined| FAULTY * f32::from(self.is_faulty(line));
        let mut joined = line.clone();
        self.add(&mut joined, next);
        let (joined, own) = (self.completed(joined), self.completed(self.start(next)));
        // A later row that looks like a start may be all that the joined line lacks.
        let may_go_on = |it: usize| matches!(self.rows[it].start, Start::Number(_) | Start::Aside);
        let is_at_end = |fault: &Range<usize>| fault.end >= joined.text.trim_end().len();
        let is_cut_short = self.next_after(&joined).is_some_and(may_go_on)
            && self.reader.faults(&joined.text).iter().all(is_at_end);
        let apart = cost(line) + cost(&own) + as_start;
        let is_faulty = !is_cut_short && self.is_faulty(&joined);
        let is_hopeless = at_break >= UNLIKELY && (is_faulty || line.is_in_remark);
        !is_hopeless && FAULTY * f32::from(is_faulty) + at_break + as_rest < apart
    }

    /// Where a line is faulty, tries each break with a space if it has none, or else without.
    fn respace(&self, line: &mut Joined) {
        line.is_faulty = self.is_faulty(line);
        if !line.is_faulty || line.text.len() > LONGEST_TRIED {
            return;
        }
        let mut faults = self.reader.faults(&line.text);
        for &(at, spaces) in line.seams.iter().rev() {
            let is_near = |fault: &Range<usize>| fault.start <= at + 12 && at <= fault.end + 12;
            let is_in_string = line.text[..at].matches('"').count() % 2 == 1;
            if is_in_string || !faults.iter().any(is_near) {
                continue;
            }
            let mut other = line.text.clone();
            other.replace_range(at..at + spaces, if spaces == 0 { " " } else { "" });
            let left = self.reader.faults(&other);
            if left.len() < faults.len() {
                (line.text, faults, line.bits) = (other, left, line.bits + 8.0);
            }
        }
        line.is_faulty = !faults.is_empty();
    }
}

/// Whether a row goes on as a comment or a directive does, and not as `#0;` or `#####` does.
fn is_comment(row: &str) -> bool {
    let Some(rest) = row.trim_start().strip_prefix('#') else { return true };
    let mut letters = rest.trim_start_matches([' ', '!']).bytes().take(2);
    letters.all(|it| it.is_ascii_alphabetic())
        && !["NOT ", "SGN ", "VAL "].iter().any(|it| rest.starts_with(it))
}
