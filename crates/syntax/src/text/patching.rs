//! Changes a listing's text by its stored lines, and leaves every other byte alone.

use std::collections::HashMap;
use std::ops::Range;

use super::is_line_end;
use super::outline::Row;
use super::respelling::{self, Respelling};
use super::source::{Passage, Source};
use super::typing::Style;
use super::write::variable_rows;
use crate::Line;
use crate::tree::Span;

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
    /// Makes a line into `new`, number and all, by respelling only the part that differs.
    Store { line: usize, new: Line },
    /// Adds a stored line, so that it has the index `line`, which may be past the last.
    Insert { line: usize, new: Line },
    /// Takes a line out. Its labels stay, and so name the next.
    Delete { line: usize },
    /// Adds, changes or removes the directive that gives the auto-start line.
    DeclareAutoStart(Option<u16>),
    /// Makes the lines that give variables give these, in their stored form.
    DeclareVariables(Vec<u8>),
}

/// A part of the text, and what to put there.
type Change = (Range<usize>, String);

impl Source {
    /// The file with these changes, and otherwise byte for byte as it was. An edit that overlaps
    /// an earlier one is left out. Not all text can say every change, so read the result back.
    pub fn patched(&self, edits: &[Edit]) -> Vec<u8> {
        let (text, style) = (self.text.as_str(), self.style_after(edits));
        let mut changes: Vec<_> =
            edits.iter().flat_map(|edit| self.changes(edit, &style)).collect();
        changes.sort_by_key(|(range, new)| (range.start, range.end, new.starts_with(is_line_end)));
        let added: usize = changes.iter().map(|(_, new)| new.len()).sum();
        let (mut patched, mut done) = (String::with_capacity(text.len() + added), 0);
        for (range, new) in changes {
            if range.start >= done {
                patched.extend([&text[done..range.start], &new]);
                done = range.end;
            }
        }
        patched.push_str(&text[done..]);
        self.text.encode(&patched)
    }

    /// The style with each label standing for the number that the edits give its line.
    fn style_after(&self, edits: &[Edit]) -> Style {
        let old = |line: usize| Some(self.passages.get(line)?.row.number);
        let moves: HashMap<u16, Option<u16>> = edits
            .iter()
            .filter_map(|edit| match edit {
                Edit::Store { line, new } => Some((old(*line)?, Some(new.number()))),
                Edit::Renumber { line, number } => Some((old(*line)?, Some(*number))),
                Edit::Delete { line } => Some((old(*line)?, None)),
                _ => None,
            })
            .collect();
        let last = self.passages.last().map_or(0, |passage| passage.row.number);
        let past_end = moves.values().flatten().max().map_or(0, |last| last.saturating_add(1));
        let moved = |number: u16| match moves.get(&number) {
            Some(&moved) => moved,
            // A label after the last line stays after it.
            None if number > last => Some(number.max(past_end)),
            None => Some(number),
        };
        let labels = self.style.labels.iter();
        let labels = labels.filter_map(|(name, &number)| Some((name.clone(), moved(number)?)));
        Style { labels: labels.collect(), ..self.style.clone() }
    }

    fn changes(&self, edit: &Edit, style: &Style) -> Vec<Change> {
        let change = match edit {
            Edit::Replace { line, span, text } => {
                self.tokenised(*line).map(|old| (old.text_range(span), text.clone()))
            }
            Edit::Renumber { line, number } => self.renumber(*line, *number),
            Edit::InsertAfter { line, number, text } => self.insert_after(*line, *number, text),
            Edit::AutoStart(number) => (self.auto_start_text.clone())
                .filter(|range| self.text.as_str()[range.clone()].parse::<u16>().is_ok())
                .map(|range| (range, number.to_string())),
            Edit::Store { line, new } => {
                let is_moved =
                    self.passages.get(*line).is_some_and(|old| old.row.number != new.number());
                let number = self.renumber(*line, new.number()).filter(|_| is_moved);
                return number.into_iter().chain(self.store(*line, new, style)).collect();
            }
            Edit::Insert { line, new } => Some(self.insert(*line, new, style)),
            Edit::Delete { line } => self.passages.get(*line).map(|old| self.delete(&old.row)),
            Edit::DeclareAutoStart(number) => self.declare_auto_start(*number, style),
            Edit::DeclareVariables(stored) => return self.declare_variables(stored),
        };
        change.into_iter().collect()
    }

    fn renumber(&self, line: usize, number: u16) -> Option<Change> {
        let digits = &self.passages.get(line)?.row.digits;
        (!digits.is_empty()).then(|| self.aligned(digits, number))
    }

    fn insert_after(&self, line: usize, number: u16, text: &str) -> Option<Change> {
        let row = &self.passages.get(line)?.row;
        let (range, number) = self.aligned(&row.digits, number);
        let head =
            if self.is_numbered { &format!("{number} ") } else { &self.text.as_str()[range] };
        let end = statements(row).end;
        Some((end..end, format!("{}{head}{text}", self.text.line_end())))
    }

    /// The least change that is read as `new`: none, the middle of the line, or all of it.
    fn store(&self, line: usize, new: &Line, style: &Style) -> Option<Change> {
        let Passage { row, line: old, .. } = self.passages.get(line)?;
        if old.bytes() == new.bytes() && style.labels == self.style.labels {
            return None;
        }
        let (tokenised, respelling) = (self.tokenised(line)?, Respelling::new(style, new));
        let keeping = |(head, tail): (usize, usize)| {
            let rest = old.bytes().len() - tail;
            let (start, end) =
                (tokenised.text_range(&(0..head)).end, tokenised.text_range(&(rest..rest)).start);
            (start..end.max(start), respelling.between(head..new.bytes().len() - tail))
        };
        let whole = statements(row);
        let (head, tail) = respelling::shared_ends(old, new);
        let none = (whole.end..whole.end, String::new());
        let mut tries = [none, keeping((head, tail)), keeping((0, tail.min(1)))].into_iter();
        tries.find(|change| respelling.is_said_by(&self.statements_after(row, change))).or_else(
            || {
                let follows_number = !row.digits.is_empty() && row.digits.end == whole.start;
                let text =
                    if follows_number { respelling.after_number() } else { respelling.alone() };
                (old.bytes() != new.bytes()).then_some((whole, text))
            },
        )
    }

    /// A row's statements with a change made, and without the breaks between its lines.
    fn statements_after(&self, row: &Row, (range, new): &Change) -> String {
        let within = |start: usize, end: usize| -> String {
            let parts = row.parts.iter().map(|part| part.start.max(start)..part.end.min(end));
            parts.filter_map(|part| self.text.as_str().get(part)).collect()
        };
        within(0, range.start) + new + &within(range.end, usize::MAX)
    }

    /// A new line goes straight after the one before it, since a comment is about what follows.
    fn insert(&self, line: usize, new: &Line, style: &Style) -> Change {
        let before = self.passages[..line.min(self.passages.len())].last();
        let neighbour = before.or(self.passages.first()).map(|passage| &passage.row);
        let respelling = Respelling::new(style, new);
        let text = match neighbour {
            Some(row) if self.is_numbered => {
                self.aligned(&row.digits, new.number()).1 + &respelling.after_number()
            }
            Some(row) => self.indent(row).to_owned() + &respelling.alone(),
            None => new.number().to_string() + &respelling.after_number(),
        };
        let after = |passage: &Passage| self.text.line_around(statements(&passage.row).end).end;
        self.new_line(before.map_or_else(|| self.program_start(), after), &text)
    }

    fn delete(&self, row: &Row) -> Change {
        let start = self.text.line_around(row.digits.start).start;
        let (indent, line_end) = (self.indent(row), self.text.line_end());
        let labels = row.labels.iter().filter(|label| label.start >= start);
        let kept = labels
            .map(|label| format!("{indent}@{}:{line_end}", &self.text.as_str()[label.clone()]));
        (start..self.text.line_around(statements(row).end).end, kept.collect())
    }

    fn declare_auto_start(&self, number: Option<u16>, style: &Style) -> Option<Change> {
        let spelt = |number| respelling::label_of(style, number).unwrap_or(number.to_string());
        match (self.auto_start_text.clone(), number) {
            (None, None) => None,
            (None, Some(number)) => {
                Some(self.new_line(self.program_start(), &format!("#autostart {}", spelt(number))))
            }
            (Some(range), None) => Some((self.text.line_around(range.start), String::new())),
            (Some(range), Some(number)) if range.is_empty() => {
                Some((range, format!(" {}", spelt(number))))
            }
            (Some(range), Some(number)) => {
                match self.text.as_str()[range.clone()].strip_prefix('@') {
                    Some(label) if style.labels.get(label) == Some(&number) => None,
                    None if self.is_numbered => Some((range, number.to_string())),
                    _ => Some((range, spelt(number))),
                }
            }
        }
    }

    /// The new lines stand where the first old one did, and an unchanged variable keeps its text.
    fn declare_variables(&self, stored: &[u8]) -> Vec<Change> {
        let text = self.text.as_str();
        let old: Vec<_> = (self.variable_lines.iter())
            .map(|(end, bytes)| {
                (&self.listing.variables[bytes.clone()], self.text.line_around(end - 1))
            })
            .collect();
        let spelt: HashMap<_, _> =
            old.iter().map(|(bytes, line)| (*bytes, text[line.clone()].trim_end())).collect();
        let is_basins =
            old.first().is_some_and(|(_, line)| !text[line.clone()].trim_start().starts_with('#'));
        let rows = variable_rows(self.style.dialect, stored, |bytes, new| match spelt.get(bytes) {
            Some(&old) => old.to_owned(),
            None => format!("{}Var {new}", if is_basins { "" } else { "#" }),
        });
        let at = old.first().map_or(self.text.end(), |(_, line)| line.start);
        let added = (!rows.is_empty()).then(|| self.new_line(at, &rows.join(self.text.line_end())));
        added.into_iter().chain(old.into_iter().map(|(_, line)| (line, String::new()))).collect()
    }

    /// Where the first line starts, with its labels.
    fn program_start(&self) -> usize {
        let Some(Passage { row, .. }) = self.passages.first() else { return self.text.end() };
        let label = row.labels.first().map_or(usize::MAX, |label| label.start);
        self.text.line_around(row.digits.start.min(label)).start
    }

    /// Adds a line of text at the start of another, or at the end of the file.
    fn new_line(&self, at: usize, text: &str) -> Change {
        let before = self.text.as_str()[..at].trim_start_matches('\u{FEFF}');
        let is_line_start = before.is_empty() || before.ends_with(is_line_end);
        let line_end = self.text.line_end();
        (at..at, if is_line_start { [text, line_end] } else { [line_end, text] }.concat())
    }

    fn indent(&self, row: &Row) -> &str {
        let line = &self.text.as_str()[self.text.line_around(row.digits.start)];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// A line number with the spaces before it, and `number` set right in as much room.
    fn aligned(&self, digits: &Range<usize>, number: u16) -> Change {
        let start = self.text.as_str()[..digits.start].trim_end_matches(' ').len();
        let width = if start < digits.start { digits.end - start } else { 0 };
        (start..digits.end, format!("{number:width$}"))
    }
}

/// From the start of a row's first part to the end of its last. It always has one.
fn statements(row: &Row) -> Range<usize> {
    row.parts[0].start..row.parts[row.parts.len() - 1].end
}
