//! Reads a whole listing.

use std::cmp::Reverse;
use std::ops::Range;

use super::decoded::Text;
use super::diagnostic::Note;
use super::directives::UNSET_AUTO_START;
use super::order::{self, Loss};
use super::outline::{Outline, Row};
use super::source::{Passage, Source};
use super::spacing::{self, Draft};
use super::typing::{MOST_BYTES, Style};
use super::{Convention, ReadError, Severity, binary, numbers};
use crate::{Dialect, Listing, Program, advice};

/// With the lines that later ones replace.
const MOST_BYTES_TYPED: usize = 3 * MOST_BYTES;
const MOST_DIAGNOSTICS: usize = 1000;

/// Whether a file is text in an encoding that [`read`] knows.
pub fn is_text(bytes: &[u8]) -> bool {
    binary::text_of(bytes).is_some()
}

/// The machine that a listing is for, if just one of them would take it, or one and those that add
/// to it.
pub fn dialect_of(bytes: &[u8]) -> Option<Dialect> {
    let takes =
        |&dialect: &Dialect| read(bytes, dialect, None).is_ok_and(|source| source.is_sound());
    let mut takers = Dialect::ALL.iter().copied().filter(takes);
    takers.next().filter(|first| takers.all(|other| other.base() == first.base()))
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
    let (encoding, text) = binary::text_of(bytes).ok_or(ReadError::Binary)?;
    let Outline { rows, directives, convention, labels, is_numbered, mut notes } =
        Outline::new(dialect, &text, convention)?;
    let style = Style { dialect, convention, labels, habits: directives.habits };

    let mut passages = passages(&style, &text, rows, directives.is_verbatim, &mut notes)?;
    let text = Text::new(encoding, text);
    let index_after =
        |passages: &[Passage], offset| passages.partition_point(|it| it.row.digits.start < offset);
    for &(end, length) in &directives.false_lengths {
        let index = index_after(&passages, end);
        if let Some(Passage { line, .. }) = passages.get_mut(index) {
            *line = line.claiming(Some(length));
        }
    }
    let auto_start_text = directives.auto_start;
    let auto_start = auto_start_text.clone().and_then(|range| {
        let next = passages.get(index_after(&passages, range.end)).map(|next| next.row.number);
        auto_start(&style, &text, range, next, &mut notes)
    });

    let (mut losses, idle) = if directives.is_verbatim {
        Default::default()
    } else {
        order::store_as_typed(&mut passages)
    };
    losses.truncate(MOST_DIAGNOSTICS);
    notes.extend(losses.iter().map(|loss| loss.note(&text)));
    notes.extend(idle.into_iter().filter(|_| is_numbered).map(order::idle_number));
    let placed = |is_deletion| {
        let place = |loss: &Loss| {
            (loss.number, text.place(loss.lost.clone()), text.place(loss.later.clone()))
        };
        losses.iter().filter(|loss| loss.is_deletion == is_deletion).map(place).collect()
    };
    let (repeats, deletions) = (placed(false), placed(true));

    let mut program =
        Program::from_lines(dialect, passages.iter().map(|passage| passage.line.clone()));
    program.tail = directives.tail;
    if !directives.parameters.is_empty() {
        let mut values = directives.parameters.as_chunks().0.iter().copied();
        program.lines.iter_mut().for_each(|line| {
            *line = numbers::fill_slots(line, &mut values).claiming(line.false_length())
        });
    }
    if program.size() + directives.variables.len() > MOST_BYTES {
        return Err(ReadError::TooBig);
    }

    let is_unset = |&line: &u16| {
        line == UNSET_AUTO_START
            && directives.has_basin_header
            && !program.lines.iter().any(|each| each.number() == line)
    };
    let auto_start = auto_start.filter(|line| !is_unset(line));

    // No number of warnings may crowd out an error.
    notes.sort_by_key(|note| (Reverse(note.severity), note.range.start));
    notes.truncate(MOST_DIAGNOSTICS);
    notes.sort_by_key(|note| note.range.start);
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
        deletions,
        name: directives.name,
    })
}

/// Tokenises and checks each row.
fn passages(
    style: &Style,
    text: &str,
    rows: Vec<Row>,
    is_verbatim: bool,
    notes: &mut Vec<Note>,
) -> Result<Vec<Passage>, ReadError> {
    // The size is known before a line is parsed, which is what takes the memory.
    let drafts = || {
        let mut size = 0;
        rows.iter().map(move |row| {
            let typing = Some(row.typing(style, text)).filter(|typing| !typing.is_too_long())?;
            let draft = Draft::new(style, row.number, typing);
            size += draft.tokenised.line.bytes().len();
            (size <= MOST_BYTES_TYPED).then_some(draft)
        })
    };
    // Drafts are big, and most listings need no second thoughts.
    let plain_line = |draft: Draft| {
        (draft.typing.oddities.is_empty() && draft.tokenised.errors().is_empty())
            .then_some(draft.tokenised.line)
    };
    if let Some(lines) = drafts().map(|draft| plain_line(draft?)).collect::<Option<Vec<_>>>() {
        return Ok(rows
            .into_iter()
            .zip(lines)
            .map(|(row, line)| Passage { row, line, keywords: None })
            .collect());
    }
    let mut drafts = drafts().collect::<Option<Vec<_>>>().ok_or(ReadError::TooBig)?;
    if !is_verbatim {
        let runs_on = |row: &Row| {
            !row.digits.is_empty() && text[row.digits.end..].starts_with(char::is_alphabetic)
        };
        spacing::reconsider(style, &mut drafts, rows.iter().any(runs_on));
    }
    let faults = drafts.iter().flat_map(Draft::notes).scan(0, |faults, note| {
        *faults += usize::from(note.severity > Severity::Warning);
        (*faults <= MOST_DIAGNOSTICS).then_some(note)
    });
    notes.extend(faults);
    let passage = |(row, Draft { tokenised, .. })| Passage {
        row,
        line: tokenised.line,
        keywords: Some(tokenised.keywords),
    };
    Ok(rows.into_iter().zip(drafts).map(passage).collect())
}

fn auto_start(
    style: &Style,
    text: &Text,
    range: Range<usize>,
    next_line: Option<u16>,
    notes: &mut Vec<Note>,
) -> Option<u16> {
    let value = &text.as_str()[range.clone()];
    if value.is_empty() {
        let message = "no line follows this, so it is ignored";
        notes.extend(next_line.is_none().then(|| Note::new(Severity::Warning, range, message)));
        return next_line;
    }
    let line = value
        .strip_prefix('@')
        .map_or_else(|| value.parse().ok(), |label| style.labels.get(label).copied());
    if line.is_none() {
        notes.push(Note::new(Severity::Error, range, "no line has this label"));
    }
    line
}
