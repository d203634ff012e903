//! Cuts a file into directives and program lines.

use std::collections::HashMap;
use std::num::NonZeroU16;
use std::ops::Range;

use super::diagnostic::Note;
use super::directives::Directives;
use super::typing::{Style, Typing};
use super::{Convention, ReadError, Severity, doubts, lines};
use crate::{Dialect, Keyword};

/// No listing of a program that fits in memory has more text in its lines than this.
pub(super) const MOST_TEXT: usize = 1 << 20;
const MOST_LINES: usize = 20_000;

/// One program line, which may be continued over several lines of the file.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) number: u16,
    /// Its number in the text. Empty if it has none.
    pub(super) digits: Range<usize>,
    /// The 5 of `500+5`, by which the lines after it are numbered.
    pub(super) step: Option<NonZeroU16>,
    /// Its statements.
    pub(super) parts: Vec<Range<usize>>,
    pub(super) labels: Vec<Range<usize>>,
}

/// A file cut into its directives and its program lines.
pub(super) struct Outline {
    pub(super) rows: Vec<Row>,
    pub(super) directives: Directives,
    pub(super) convention: Convention,
    pub(super) labels: HashMap<String, u16>,
    pub(super) is_numbered: bool,
    pub(super) notes: Vec<Note>,
}

pub(super) fn trim_start(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'))
}

pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The command that `statements` starts with, even if letters run on from it.
pub(super) fn first_command(dialect: Dialect, statements: &str) -> Option<Keyword> {
    let start = trim_start(statements).as_bytes();
    (2..=9)
        .rev()
        .filter_map(|length| Keyword::from_ascii(dialect, start.get(..length)?))
        .find(|keyword| keyword.is_command())
}

impl Row {
    pub(super) fn typing(&self, style: &Style, text: &str) -> Typing {
        Typing::new(style, text, &self.parts).trim_end()
    }
}

impl Outline {
    pub(super) fn new(
        dialect: Dialect,
        text: &str,
        convention: Option<Convention>,
    ) -> Result<Self, ReadError> {
        let mut outline = Self {
            rows: Vec::new(),
            directives: Directives::default(),
            convention: Convention::Plain,
            labels: HashMap::new(),
            is_numbered: true,
            notes: Vec::new(),
        };
        let contents = outline.take_directives(dialect, text)?;
        let Directives { convention: declared, has_basin_header, .. } = outline.directives;
        outline.convention = convention
            .or(declared)
            .unwrap_or_else(|| Convention::detect(dialect, text, has_basin_header));
        if convention.or(declared).is_none() {
            outline.notes.extend(doubts::about(dialect, text, outline.convention));
        }
        outline.notes.append(&mut outline.directives.notes);
        outline.make_rows(dialect, text, &contents);
        outline.number(dialect, text)?;
        outline.gather_labels(text);
        Ok(outline)
    }

    /// Returns the lines that are neither blank, comments nor directives, without their indents.
    /// What looks like a comment after a final backslash is among them: it may be `#1;"text"`.
    fn take_directives(
        &mut self,
        dialect: Dialect,
        text: &str,
    ) -> Result<Vec<Range<usize>>, ReadError> {
        let (mut contents, mut size) = (Vec::new(), 0);
        let mut may_run_on = false;
        for line in lines::all(text) {
            let count = contents.len();
            let content = trim_start(&text[line.clone()]);
            let (start, trimmed) = (line.end - content.len(), content.trim_end());
            if let Some(comment) = trimmed.strip_prefix('#') {
                let is_directive =
                    self.directives.read_comment(dialect, comment, start + trimmed.len());
                if may_run_on && !is_directive {
                    contents.push(start..line.end);
                    size += content.len();
                }
            } else if let Some(outcome) = (digits(content) == 0)
                .then(|| self.directives.read_basin(dialect, trimmed, start + trimmed.len()))
                .flatten()
            {
                self.notes.extend(outcome.err());
            } else if !content.is_empty() && !is_fence(trimmed) {
                contents.push(start..line.end);
                size += content.len();
            }
            may_run_on =
                contents.len() > count && content.ends_with('\\') && !content.ends_with(":\\");
            if size + self.directives.size + self.directives.variables.len() > MOST_TEXT
                || contents.len() + self.notes.len() + self.directives.notes.len() > MOST_LINES
            {
                return Err(ReadError::TooBig);
            }
        }
        Ok(contents)
    }

    fn make_rows(&mut self, dialect: Dialect, text: &str, contents: &[Range<usize>]) {
        let mut labels = Vec::new();
        let mut contents = contents.iter().cloned().peekable();
        while let Some(mut part) = contents.find(|line| !text[line.clone()].starts_with('#')) {
            labels.extend(take_label(text, &mut part));
            let digits = part.start..part.start + digits(&text[part.clone()]);
            // The machine's own listing marks the current line with `>`.
            part.start =
                digits.end + usize::from(!digits.is_empty() && text[digits.end..].starts_with('>'));
            let step = if digits.is_empty() { None } else { take_step(dialect, text, &mut part) };
            labels.extend(take_label(text, &mut part));
            if digits.is_empty() && part.is_empty() {
                continue;
            }
            let mut parts = Vec::with_capacity(1);
            while self.is_continued(&text[part.clone()])
                && let Some(next) = contents.next_if(|next| {
                    lines::are_adjacent(&text[part.end..next.start])
                        && !starts_line(dialect, &text[next.clone()])
                })
            {
                parts.push(part.start..part.end - 1);
                // In a string, the next line's indent counts.
                let quotes: usize = parts
                    .iter()
                    .rev()
                    .take(64)
                    .map(|part| text[part.clone()].matches('"').count())
                    .sum();
                let indent = next.start - text[..next.start].trim_end_matches(' ').len();
                part = next.start - if quotes % 2 == 1 { indent } else { indent.min(1) }..next.end;
            }
            // BASin ends a line so even when nothing follows.
            if self.is_continued(&text[part.clone()])
                && (self.convention == Convention::Basin
                    || text[part.clone()].ends_with(":\\") && !text[part.clone()].contains("REM"))
            {
                part.end -= 1;
            } else if self.is_continued(&text[part.clone()])
                && contents
                    .peek()
                    .is_some_and(|next| lines::are_adjacent(&text[part.end..next.start]))
            {
                let message =
                    "this backslash is kept, though zmakebas would join the next line to it";
                let note = Note::new(Severity::Warning, part.end - 1..part.end, message);
                self.notes.push(note.with_help(r"\\ is a backslash to both"));
            }
            parts.push(part);
            self.rows.push(Row {
                number: 0,
                digits,
                step,
                parts,
                labels: std::mem::take(&mut labels),
            });
        }
        // A label at the very end still needs a number to stand for.
        if let Some(end) = labels.last().map(|label| label.end) {
            self.rows.push(Row {
                number: 0,
                digits: end..end,
                step: None,
                parts: vec![end..end; 1],
                labels,
            });
        }
    }

    fn is_continued(&self, part: &str) -> bool {
        self.convention.has_backslashes()
            && (part.len() - part.trim_end_matches('\\').len()) % 2 == 1
    }

    fn gather_labels(&mut self, text: &str) {
        for row in &self.rows {
            for label in &row.labels {
                if self.labels.insert(text[label.clone()].to_owned(), row.number).is_some() {
                    self.notes.push(Note::new(
                        Severity::Error,
                        label.clone(),
                        "an earlier line has this label",
                    ));
                }
            }
        }
    }
}

/// Whether a line opens or closes a block of code in Markdown or on a forum.
pub(super) fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
        || ["[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}

/// Takes the `+5` of `500+5` off the front of `part`.
fn take_step(dialect: Dialect, text: &str, part: &mut Range<usize>) -> Option<NonZeroU16> {
    let rest = text[part.clone()].strip_prefix('+')?;
    let (step, statements) = rest.split_at(digits(rest));
    let (step, statements) = (step.parse().ok()?, trim_start(statements));
    let starts_well = statements.is_empty()
        || statements.starts_with('@')
        || first_command(dialect, statements).is_some();
    starts_well.then(|| {
        part.start = part.end - statements.len();
        step
    })
}

/// Takes `@name:` off the front of `part`, and returns the name.
fn take_label(text: &str, part: &mut Range<usize>) -> Option<Range<usize>> {
    let rest = trim_start(&text[part.clone()]).strip_prefix('@')?;
    let (name, statements) =
        rest.split_once(':').filter(|(name, _)| !name.is_empty() && !name.contains(' '))?;
    let start = part.end - rest.len();
    part.start = part.end - trim_start(statements).len();
    Some(start..start + name.len())
}

pub(super) fn starts_line(dialect: Dialect, content: &str) -> bool {
    let digits = digits(content);
    digits > 0 && first_command(dialect, &content[digits..]).is_some()
}
