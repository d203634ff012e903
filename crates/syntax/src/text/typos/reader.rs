//! Reads a piece of a line in the way that its listing is read, to see what is wrong with it.

use std::ops::Range;

use crate::text::Source;
use crate::text::spacing::{self, Draft};
use crate::text::typing::{Style, Typing};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) style: &'a Style,
    /// Whether keywords may run into their neighbours. If they may, many a slip passes for a name.
    pub(super) is_crunched: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn of(source: &'a Source) -> Self {
        const SAMPLE: usize = 100;
        let plain = Self { style: &source.style, is_crunched: false };
        let sound = source.passages.iter().filter(|it| it.line.slips().is_empty()).take(SAMPLE);
        let needs_more: Vec<_> = sound
            .map(|it| !plain.is_sound(&source.text.as_str()[it.row.parts[0].clone()]))
            .collect();
        let count = needs_more.iter().filter(|&&it| it).count();
        Self { is_crunched: count * 5 > needs_more.len(), ..plain }
    }

    pub(super) fn read(&self, statements: &str) -> Draft {
        let whole = 0..statements.len();
        let typing = Typing::new(self.style, statements, std::slice::from_ref(&whole));
        let mut drafts = [Draft::new(self.style, 0, typing.trim_end())];
        if self.is_crunched {
            spacing::reconsider(self.style, &mut drafts, true);
        }
        let [draft] = drafts;
        draft
    }

    pub(super) fn faults(&self, statements: &str) -> Vec<Range<usize>> {
        self.read(statements).faults()
    }

    pub(super) fn is_sound(&self, statements: &str) -> bool {
        self.faults(statements).is_empty()
    }
}

impl Draft {
    /// The text of each syntax error.
    pub(super) fn faults(&self) -> Vec<Range<usize>> {
        let slips = self.tokenised.line.slips().into_iter();
        slips.map(|error| self.tokenised.text_range(&error.span)).collect()
    }

    /// Where in the text each statement starts.
    pub(super) fn statement_starts(&self) -> Vec<usize> {
        let statements = self.tokenised.line.tree().statements.iter();
        statements.map(|it| self.tokenised.text_range(&it.span).start).collect()
    }
}
