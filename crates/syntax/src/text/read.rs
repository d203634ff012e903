//! Reads a whole listing.

use std::collections::BTreeMap;
use std::ops::Range;

use super::diagnostic::Note;
use super::directives::UNSET_AUTO_START;
use super::encoding::Encoding;
use super::layout::{Layout, Row};
use super::source::{Passage, Source, Text};
use super::spacing::{self, Draft};
use super::typing::{Style, Typing};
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
    let takes = |dialect| read(bytes, dialect, None).is_ok_and(|source| source.is_sound());
    match (takes(Dialect::Spectrum), takes(Dialect::Zx81)) {
        (true, false) => Some(Dialect::Spectrum),
        (false, true) => Some(Dialect::Zx81),
        _ => None,
    }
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
    let Layout { rows, directives, convention, labels, is_numbered, mut notes } =
        Layout::new(dialect, &text, convention)?;
    let style = Style { dialect, convention, labels, habits: directives.habits };

    let draft = |row: &Row| {
        Draft::new(&style, row.number, Typing::new(&style, &text, &row.parts).trim_end())
    };
    let mut drafts: Vec<_> = rows.iter().map(draft).collect();
    if !directives.is_verbatim {
        let runs_on = |row: &Row| {
            !row.digits.is_empty() && text[row.digits.end..].starts_with(char::is_alphabetic)
        };
        spacing::reconsider(&style, &mut drafts, rows.iter().any(runs_on));
    }
    let (order, repeats) = if directives.is_verbatim {
        ((0..rows.len()).collect(), Vec::new())
    } else {
        as_if_typed(&rows, &drafts)
    };

    let text = Text::new(encoding, text);
    notes.extend(drafts.iter().flat_map(Draft::notes).take(MOST_DIAGNOSTICS));
    notes.extend(repeats.iter().map(|&(lost, kept)| repeated(&text, &rows[lost], &rows[kept])));
    let repeats = repeats.iter().take(MOST_DIAGNOSTICS).map(|&(lost, kept)| {
        (
            rows[kept].number,
            text.place(rows[lost].digits.clone()),
            text.place(rows[kept].digits.clone()),
        )
    });
    let repeats = repeats.collect();

    let mut passages: Vec<_> =
        rows.into_iter().zip(drafts).map(|(row, draft)| Some(Passage::new(row, draft))).collect();
    let passages: Vec<_> =
        order.into_iter().filter_map(|index: usize| passages[index].take()).collect();
    let mut program =
        Program::from_lines(dialect, passages.iter().map(|passage| passage.tokenised.line.clone()));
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
        listing,
        convention,
        is_numbered,
        passages,
        auto_start_text,
        diagnostics,
        repeats,
    })
}

/// The rows that are left, in order, once each has been typed in; and each pair of a row that was
/// replaced and the row that replaced it. A number alone deletes its line.
fn as_if_typed(rows: &[Row], drafts: &[Draft]) -> (Vec<usize>, Vec<(usize, usize)>) {
    let (mut stored, mut repeats) = (BTreeMap::new(), Vec::new());
    for (index, (row, draft)) in rows.iter().zip(drafts).enumerate() {
        if draft.typing.codes.is_empty() && !draft.typing.is_raw {
            stored.remove(&row.number);
        } else if let Some(lost) = stored.insert(row.number, index) {
            repeats.push((lost, index));
        }
    }
    (stored.into_values().collect(), repeats)
}

fn repeated(text: &Text, lost: &Row, kept: &Row) -> Note {
    let message = format!(
        "line {} comes again, so this replaces the one on line {} of the file",
        kept.number,
        text.line_at(lost.digits.start) + 1
    );
    Note { number: Some(kept.number), ..Note::new(Severity::Warning, kept.digits.clone(), message) }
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
