//! Lines entered before.

use super::line::Line;

#[derive(Debug, Default)]
pub(super) struct History {
    lines: Vec<String>,
    /// The line being shown, and the unfinished one that it displaced.
    browsing: Option<(usize, Line)>,
}

impl History {
    pub(super) fn new(lines: Vec<String>) -> Self {
        Self { lines, browsing: None }
    }

    pub(super) fn add(&mut self, text: &str) {
        if !text.trim().is_empty() && self.lines.last().is_none_or(|last| last != text) {
            self.lines.push(text.into());
        }
    }

    pub(super) fn rewind(&mut self) {
        self.browsing = None;
    }

    pub(super) fn earlier(&mut self, line: &mut Line) {
        self.go_back(line, "");
    }

    /// Goes back to the next line that contains what was typed, in either case.
    pub(super) fn search(&mut self, line: &mut Line) {
        let typed = self.browsing.as_ref().map_or(&*line, |(_, draft)| draft).text();
        self.go_back(line, &typed.to_lowercase());
    }

    pub(super) fn later(&mut self, line: &mut Line) {
        let Some((index, draft)) = self.browsing.take() else { return };
        match self.lines.get(index + 1) {
            Some(text) => (*line, self.browsing) = (Line::of(text), Some((index + 1, draft))),
            None => *line = draft,
        }
    }

    fn go_back(&mut self, line: &mut Line, wanted: &str) {
        let end = self.browsing.as_ref().map_or(self.lines.len(), |&(index, _)| index);
        let Some(index) =
            self.lines[..end].iter().rposition(|text| text.to_lowercase().contains(wanted))
        else {
            return;
        };
        let shown = std::mem::replace(line, Line::of(&self.lines[index]));
        self.browsing = Some((index, self.browsing.take().map_or(shown, |(_, draft)| draft)));
    }
}
