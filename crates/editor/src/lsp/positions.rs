//! Between offsets in a text and the protocol's positions, whose columns count UTF-16.

use std::sync::Arc;
use std::time::Duration;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextEdit};
use similar::{DiffTag, TextDiff};

/// After this long, a coarser edit will do.
const LONGEST_DIFF: Duration = Duration::from_millis(50);

/// A text, and where its lines start. As the protocol says, only LF, CR and CR LF end one.
pub(super) struct Lines {
    pub(super) text: Arc<str>,
    starts: Vec<usize>,
}

impl Lines {
    pub(super) fn new(text: Arc<str>) -> Self {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        Self { starts: [0].into_iter().chain(ends.map(|at| at + 1)).collect(), text }
    }

    /// A line, without its end. One past the last is empty.
    pub(super) fn line(&self, number: usize) -> std::ops::Range<usize> {
        let start_of = |number| self.starts.get(number).copied().unwrap_or(self.text.len());
        let (start, end) = (start_of(number), start_of(number.saturating_add(1)));
        start..start + self.text[start..end].trim_end_matches(['\n', '\r']).len()
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let (offset, line) = (self.text.floor_char_boundary(offset), self.line_of(offset));
        let before = &self.text[self.starts[line]..offset];
        let column = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, column as u32)
    }

    pub(super) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line is at that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let (line, mut column) = (self.line(position.line as usize), 0);
        let is_past = |&(_, character): &(usize, char)| {
            column += character.len_utf16();
            column > position.character as usize
        };
        self.text[line.clone()]
            .char_indices()
            .find(is_past)
            .map_or(line.end, |(at, _)| line.start + at)
    }

    /// The edits, a run of lines each, that make this text into `new`.
    pub(super) fn edits_to(&self, new: &str) -> Vec<TextEdit> {
        let diff = TextDiff::configure().timeout(LONGEST_DIFF).diff_lines(&*self.text, new);
        let start_of = |line| self.line(line).start;
        let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
        let edits = changes.map(|change| {
            let old = start_of(change.old_range().start)..start_of(change.old_range().end);
            TextEdit::new(self.range(&old), diff.new_slices()[change.new_range()].concat())
        });
        edits.collect()
    }
}

/// Whole texts are asked for, but a change to a part is taken too.
pub(super) fn apply(mut text: String, change: TextDocumentContentChangeEvent) -> String {
    let Some(range) = change.range else { return change.text };
    let lines = Lines::new(text.as_str().into());
    let start = lines.offset(range.start);
    text.replace_range(start..lines.offset(range.end).max(start), &change.text);
    text
}
