//! A listing that was read, with the way back from its stored lines to its text.

use std::ops::Range;
use std::sync::OnceLock;

use super::encoding::Encoding;
use super::keywords::Found;
use super::layout::{self, Row};
use super::tokeniser::Tokenised;
use super::typing::Style;
use super::{Convention, Diagnostic, Place, Severity};
use crate::tree::Span;
use crate::{Line, Listing};

/// A text file, and the program in it.
#[derive(Debug)]
pub struct Source {
    pub(super) text: Text,
    pub(super) listing: Listing,
    pub(super) style: Style,
    pub(super) is_numbered: bool,
    /// One for each line of the program.
    pub(super) passages: Vec<Passage>,
    pub(super) auto_start_text: Option<Range<usize>>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) repeats: Vec<(u16, Place, Place)>,
}

/// A change to a listing. Each `line` is an index into its program's lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Edit {
    /// Puts `text` in place of what gave the stored bytes at `span`, which may be empty.
    Replace { line: usize, span: Span, text: String },
    /// Gives a line another number.
    Renumber { line: usize, number: u16 },
    /// Adds a line of this number, whose statements are `text`.
    InsertAfter { line: usize, number: u16, text: String },
    /// Changes the auto-start line, if the listing gives it as a number.
    AutoStart(u16),
}

/// The text of one stored line.
#[derive(Debug)]
pub(super) struct Passage {
    pub(super) row: Row,
    pub(super) line: Line,
    /// `None` if they are plainly spelt.
    pub(super) keywords: Option<Vec<Found>>,
}

impl Source {
    /// The program, with its variables and auto-start line.
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// The same, without the text.
    pub fn into_listing(self) -> Listing {
        self.listing
    }

    /// The convention that it was read in.
    pub fn convention(&self) -> Convention {
        self.style.convention
    }

    /// Its faults and doubts in the order of the file, up to a thousand of them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether nothing worse than a warning was found.
    pub fn is_sound(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Warning)
    }

    /// Whether the line numbers are in the text. If not, they were made up in reading it.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    /// Each line number that came again: where its line was replaced, and by which.
    pub fn repeats(&self) -> &[(u16, Place, Place)] {
        &self.repeats
    }

    /// The text that gave some stored bytes of the program's line at this index.
    pub fn locate(&self, line: usize, span: Span) -> Option<Place> {
        Some(self.text.place(self.text_range(line, &span)?))
    }

    /// The number of the program's line at this index, or where its number would be.
    pub fn line_number_place(&self, line: usize) -> Option<Place> {
        Some(self.text.place(self.passages.get(line)?.row.digits.clone()))
    }

    /// The file with these changes, and otherwise byte for byte as it was. An edit that overlaps
    /// an earlier one is left out.
    pub fn patched(&self, edits: &[Edit]) -> Vec<u8> {
        let text = self.text.as_str();
        let mut changes: Vec<_> = edits.iter().filter_map(|edit| self.change(edit)).collect();
        changes.sort_by_key(|(range, new)| (range.start, range.end, new.starts_with(['\n', '\r'])));
        let (mut patched, mut done) = (String::with_capacity(text.len()), 0);
        for (range, new) in changes {
            if range.start >= done {
                patched.extend([&text[done..range.start], &new]);
                done = range.end;
            }
        }
        patched.push_str(&text[done..]);
        self.text.encoding.encode(&patched)
    }

    fn text_range(&self, line: usize, span: &Span) -> Option<Range<usize>> {
        let Passage { row, keywords, .. } = self.passages.get(line)?;
        let typing = row.typing(&self.style, self.text.as_str());
        let tokenised = match keywords {
            Some(keywords) => Tokenised::new(&self.style, row.number, &typing, keywords.clone()),
            None => Tokenised::plain(&self.style, row.number, &typing),
        };
        Some(tokenised.text_range(span))
    }

    fn change(&self, edit: &Edit) -> Option<(Range<usize>, String)> {
        let whole = self.text.as_str();
        match edit {
            Edit::Replace { line, span, text } => {
                Some((self.text_range(*line, span)?, text.clone()))
            }
            Edit::Renumber { line, number } => {
                let digits = self
                    .passages
                    .get(*line)
                    .map(|passage| &passage.row.digits)
                    .filter(|digits| !digits.is_empty())?;
                Some(self.aligned(digits, *number))
            }
            Edit::InsertAfter { line, number, text } => {
                let Row { digits, parts, .. } = &self.passages.get(*line)?.row;
                let end = parts.last()?.end;
                let (range, number) = self.aligned(digits, *number);
                let head =
                    if self.is_numbered { format!("{number} ") } else { whole[range].to_owned() };
                Some((end..end, format!("{}{head}{text}", self.text.line_end())))
            }
            Edit::AutoStart(number) => {
                let range = self
                    .auto_start_text
                    .clone()
                    .filter(|range| !whole[range.clone()].starts_with('@'))?;
                Some((range, number.to_string()))
            }
        }
    }

    /// A line number with the spaces before it, and `number` set right in as much room.
    fn aligned(&self, digits: &Range<usize>, number: u16) -> (Range<usize>, String) {
        let start = self.text.as_str()[..digits.start].trim_end_matches(' ').len();
        let width = if start < digits.start { digits.end - start } else { 0 };
        (start..digits.end, format!("{number:width$}"))
    }
}

/// A decoded file.
#[derive(Debug)]
pub(super) struct Text {
    encoding: Encoding,
    text: String,
    /// Where each line starts.
    starts: OnceLock<Vec<usize>>,
}

impl Text {
    pub(super) fn new(encoding: Encoding, text: String) -> Self {
        Self { encoding, text, starts: OnceLock::new() }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    fn starts(&self) -> &[usize] {
        self.starts.get_or_init(|| layout::lines(&self.text).map(|line| line.start).collect())
    }

    /// The index of the line that an offset is in.
    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.starts().partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub(super) fn place(&self, range: Range<usize>) -> Place {
        let index = self.line_at(range.start);
        let start = self.starts().get(index).map_or(0, |&start| start.min(range.start));
        let source = self.text[start..].split(['\n', '\r']).next().unwrap_or_default();
        Place::new(index + 1, source, range.start - start..range.end - start)
    }

    fn line_end(&self) -> &'static str {
        ["\r\n", "\n", "\r"].into_iter().find(|end| self.text.contains(end)).unwrap_or("\n")
    }
}
