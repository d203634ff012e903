//! Reads a whole listing.

use std::ops::Range;

use super::diagnostic::Note;
use super::directives::UNSET_AUTO_START;
use super::encoding::Encoding;
use super::outline::{Outline, Row};
use super::source::{Passage, Source, Text};
use super::spacing::{self, Draft};
use super::typing::Style;
use super::{Convention, ReadError, Severity, numbers};
use crate::{Dialect, Listing, Program, advice};

/// No program area can be bigger, on any machine.
const MOST_BYTES: usize = 0xFFFF;
const MOST_DIAGNOSTICS: usize = 1000;

/// Whether a file is text in an encoding that [`read`] knows.
pub fn is_text(bytes: &[u8]) -> bool {
    Encoding::decode(bytes).is_some()
}

/// The machine that a listing is for, if just one of them would take it.
pub fn dialect_of(bytes: &[u8]) -> Option<Dialect> {
    let takes =
        |&dialect: &Dialect| read(bytes, dialect, None).is_ok_and(|source| source.is_sound());
    let mut takers = Dialect::ALL.iter().copied().filter(takes);
    takers.next().filter(|_| takers.next().is_none())
}

/// Reads a text file as a program, in the convention given or else the one that it seems to use.
/// Faults in the program are among the source's [diagnostics](Source::diagnostics).
///
/// # Errors
/// If the file is not text, or is far too big.
pub fn read(
    bytes: &[u8],
    dialect: Dialect,
    convention: Option<Convention>,
) -> Result<Source, ReadError> {
    let (encoding, text) = Encoding::decode(bytes).ok_or(ReadError::Binary)?;
    let Outline { rows, directives, convention, labels, is_numbered, mut notes } =
        Outline::new(dialect, &text, convention)?;
    let style = Style { dialect, convention, labels, habits: directives.habits };

    let mut passages = passages(&style, &text, rows, directives.is_verbatim, &mut notes);
    let repeats = if directives.is_verbatim { Vec::new() } else { store_as_typed(&mut passages) };

    let text = Text::new(encoding, text);
    notes.extend(repeats.iter().map(|repeat| repeated(&text, repeat)));
    let repeats = repeats
        .into_iter()
        .map(|(number, lost, kept)| (number, text.place(lost), text.place(kept)))
        .collect();

    let mut program =
        Program::from_lines(dialect, passages.iter().map(|passage| passage.line.clone()));
    program.tail = directives.tail;
    if !directives.parameters.is_empty() {
        let mut values = directives.parameters.as_chunks().0.iter().copied();
        program.lines.iter_mut().for_each(|line| *line = numbers::fill_slots(line, &mut values));
    }
    if program.size() + directives.variables.len() > MOST_BYTES {
        return Err(ReadError::TooBig);
    }

    let auto_start_text = directives.auto_start;
    let auto_start =
        auto_start_text.clone().and_then(|range| auto_start(&style, &text, range, &mut notes));
    let is_unset = |&line: &u16| {
        line == UNSET_AUTO_START
            && directives.has_basin_header
            && !program.lines.iter().any(|each| each.number() == line)
    };
    let auto_start = auto_start.filter(|line| !is_unset(line));

    notes.sort_by_key(|note| note.range.start);
    notes.truncate(MOST_DIAGNOSTICS);
    if let Some(first) = notes.iter_mut().find(|note| note.severity > Severity::Warning) {
        first.help = advice::other_language(text.as_str()).map(str::to_owned).or(first.help.take());
    }
    let diagnostics = notes
        .into_iter()
        .map(|note| (text.place(note.range.clone()), note))
        .map(|(place, note)| note.placed(place))
        .collect();
    let listing = Listing { program, variables: directives.variables, auto_start };
    Ok(Source {
        text,
        style,
        listing,
        is_numbered,
        passages,
        auto_start_text,
        variable_lines: directives.variable_lines,
        diagnostics,
        repeats,
    })
}

/// Tokenises and checks each row.
fn passages(
    style: &Style,
    text: &str,
    rows: Vec<Row>,
    is_verbatim: bool,
    notes: &mut Vec<Note>,
) -> Vec<Passage> {
    let draft = |row: &Row| Draft::new(style, row.number, row.typing(style, text));
    // Drafts are big, and most listings need no second thoughts.
    let plain_line = |draft: Draft| {
        (draft.typing.oddities.is_empty() && draft.tokenised.errors().is_empty())
            .then_some(draft.tokenised.line)
    };
    if let Some(lines) = rows.iter().map(draft).map(plain_line).collect::<Option<Vec<_>>>() {
        return rows
            .into_iter()
            .zip(lines)
            .map(|(row, line)| Passage { row, line, keywords: None })
            .collect();
    }
    let mut drafts: Vec<_> = rows.iter().map(draft).collect();
    if !is_verbatim {
        let runs_on = |row: &Row| {
            !row.digits.is_empty() && text[row.digits.end..].starts_with(char::is_alphabetic)
        };
        spacing::reconsider(style, &mut drafts, rows.iter().any(runs_on));
    }
    notes.extend(drafts.iter().flat_map(Draft::notes).take(MOST_DIAGNOSTICS));
    let passage = |(row, Draft { tokenised, .. })| Passage {
        row,
        line: tokenised.line,
        keywords: Some(tokenised.keywords),
    };
    rows.into_iter().zip(drafts).map(passage).collect()
}

/// A line number, where it was, and where it came again.
type Repeat = (u16, Range<usize>, Range<usize>);

/// Leaves what the editor would have after each line had been typed in: lines are in order, a line
/// replaces one of the same number, and a number alone deletes. Line 0 cannot be typed, so a
/// listing that has several was made from a program that does.
fn store_as_typed(passages: &mut Vec<Passage>) -> Vec<Repeat> {
    let is_blank = |passage: &Passage| passage.line.bytes() == [passage.line.dialect().enter()];
    let mut repeats = Vec::new();
    if !passages.is_sorted_by_key(|passage| passage.row.number) {
        passages.sort_by_key(|passage| passage.row.number);
    }
    passages.dedup_by(|later, earlier| {
        let replaces = later.row.number == earlier.row.number && later.row.number != 0;
        if replaces {
            if !is_blank(earlier) && !is_blank(later) && repeats.len() < MOST_DIAGNOSTICS {
                repeats.push((
                    later.row.number,
                    earlier.row.digits.clone(),
                    later.row.digits.clone(),
                ));
            }
            std::mem::swap(later, earlier);
        }
        replaces
    });
    passages.retain(|passage| !is_blank(passage));
    repeats
}

fn repeated(text: &Text, (number, lost, kept): &Repeat) -> Note {
    let file_line = text.line_at(lost.start) + 1;
    let message = format!(
        "line {number} comes again, so this replaces the one on line {file_line} of the file"
    );
    Note { number: Some(*number), ..Note::new(Severity::Warning, kept.clone(), message) }
}

fn auto_start(
    style: &Style,
    text: &Text,
    range: Range<usize>,
    notes: &mut Vec<Note>,
) -> Option<u16> {
    let value = &text.as_str()[range.clone()];
    let line = value
        .strip_prefix('@')
        .map_or_else(|| value.parse().ok(), |label| style.labels.get(label).copied());
    if line.is_none() {
        notes.push(Note::new(Severity::Error, range, "no line has this label"));
    }
    line
}
