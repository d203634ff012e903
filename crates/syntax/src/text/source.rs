//! A listing that was read, with the map both ways between its stored lines and its text.

use std::ops::Range;

use super::decoded::Text;
use super::keywords::Found;
use super::outline::Row;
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
    /// Where each line that gave variables ends, and which of their bytes it gave.
    pub(super) variable_lines: Vec<(usize, Range<usize>)>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) repeats: Vec<(u16, Place, Place)>,
    pub(super) deletions: Vec<(u16, Place, Place)>,
    pub(super) name: Option<String>,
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

    /// Whether at least half of its lines are sound, counting those that were left out. Any text
    /// can be read as a listing with errors, so this is what tells one from prose.
    #[doc(hidden)]
    pub fn is_mostly_sound(&self) -> bool {
        let lines = self.listing.program.lines();
        let sound = lines.iter().filter(|line| line.slips().is_empty()).count();
        let left_out = self.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
        sound > 0 && sound * 2 >= lines.len() + left_out
    }

    /// Whether the line numbers are in the text. If not, they were made up in reading it.
    pub fn is_numbered(&self) -> bool {
        self.is_numbered
    }

    /// Each line number that came again: where its line was replaced, and by which.
    pub fn repeats(&self) -> &[(u16, Place, Place)] {
        &self.repeats
    }

    /// Each line that was deleted by its number standing alone: where the line is, and that number.
    pub fn deletions(&self) -> &[(u16, Place, Place)] {
        &self.deletions
    }

    /// The name that the text gives the program for a tape.
    pub fn program_name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of the line that has this label, which is given without its `@`.
    pub fn line_labelled(&self, label: &str) -> Option<u16> {
        self.style.labels.get(label).copied()
    }

    /// The text that gave some stored bytes of the program's line at this index.
    pub fn locate(&self, line: usize, span: Span) -> Option<Place> {
        Some(self.text.place(self.tokenised(line)?.text_range(&span)))
    }

    /// The number of the program's line at this index, or where its number would be.
    pub fn line_number_place(&self, line: usize) -> Option<Place> {
        Some(self.text.place(self.passages.get(line)?.row.digits.clone()))
    }

    /// The index of the program's line, and the offset in its stored bytes, that the text gave at
    /// a line and column as a [`Place`] counts them. What gave no byte, such as a line's number or
    /// a space by a keyword, counts as the next that did. `None` outside the program's lines.
    pub fn stored_at(&self, line: usize, column: usize) -> Option<(usize, usize)> {
        let around = self.text.line_around(self.text.line_start(line.checked_sub(1)?)?);
        let mut characters = self.text.as_str()[around.clone()].char_indices();
        let at =
            characters.nth(column.checked_sub(1)?).map_or(around.end, |(at, _)| around.start + at);
        let index = self.passages.iter().position(|Passage { row, .. }| {
            row.digits.start < around.end
                && row.parts.last().is_some_and(|last| last.end >= around.start)
        })?;
        let tokenised = self.tokenised(index)?;
        let last = tokenised.line.bytes().len().saturating_sub(1);
        let offset = (0..last).find(|&offset| tokenised.text_range(&(offset..offset + 1)).end > at);
        Some((index, offset.unwrap_or(last)))
    }

    /// The program's line at this index, with the place in the text of each of its bytes.
    pub(super) fn tokenised(&self, line: usize) -> Option<Tokenised> {
        let Passage { row, keywords, .. } = self.passages.get(line)?;
        let typing = row.typing(&self.style, self.text.as_str());
        Some(match keywords {
            Some(keywords) => Tokenised::new(&self.style, row.number, &typing, keywords.clone()),
            None => Tokenised::plain(&self.style, row.number, &typing),
        })
    }
}
