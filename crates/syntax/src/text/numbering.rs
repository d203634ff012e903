//! Gives each row its number, and leaves out those that are no part of the program.

use std::ops::Range;

use super::diagnostic::Note;
use super::outline::{Outline, Row, digits, first_command, starts_line};
use super::{Convention, ReadError, Severity, read_line};
use crate::program::HIGHEST_STORED_NUMBER;
use crate::{Dialect, Keyword, Line};

pub(super) const WRAPPED: &str = "if the listing was wrapped, join this to the line above";

pub(super) fn number_too_high(digits: Range<usize>) -> Note {
    Note::new(Severity::Error, digits, format!("line numbers go up to {}", Line::HIGHEST_NUMBER))
}

impl Outline {
    pub(super) fn number(&mut self, dialect: Dialect, text: &str) -> Result<(), ReadError> {
        let is_command = |row: &Row| first_command(dialect, &text[row.parts[0].clone()]).is_some();
        let has_numbers = self.rows.iter().any(|row| !row.digits.is_empty());
        let has_labels = self.rows.iter().any(|row| !row.labels.is_empty());
        let has_steps = !self.directives.counts.is_empty()
            || self.convention == Convention::EightyOne
            || self.rows.iter().any(|row| row.step.is_some() && is_command(row));
        let has_bare_command = self.rows.iter().any(|row| row.digits.is_empty() && is_command(row));
        self.is_numbered =
            self.rows.is_empty() || has_numbers && !((has_labels || has_steps) && has_bare_command);
        if self.is_numbered {
            self.keep_numbered(dialect, text);
            return Ok(());
        }
        let is_in_tens = matches!(self.convention, Convention::Basin | Convention::EightyOne);
        let usual_step = if has_labels && !is_in_tens { 2 } else { 10 };
        let Some(index) = self.count(text, usual_step) else { return Ok(()) };
        if !has_numbers && !has_steps {
            return Err(ReadError::TooBig);
        }
        let row = &self.rows[index];
        self.notes.push(number_too_high(row.digits.start..row.parts[0].end));
        self.rows.truncate(index);
        Ok(())
    }

    /// Numbers the rows from 10, or as the text says. Returns the first that comes out too high.
    fn count(&mut self, text: &str, usual_step: usize) -> Option<usize> {
        let mut step =
            usual_step.min(usize::from(Line::HIGHEST_NUMBER - 10) / self.rows.len()).max(1);
        let mut counts = self.directives.counts.iter().peekable();
        let mut next = 10;
        for (index, row) in self.rows.iter_mut().enumerate() {
            while let Some(&(_, first, by)) = counts.next_if(|count| count.0 < row.digits.start) {
                (next, step) = (first.into(), by.get().into());
            }
            step = row.step.map_or(step, |by| by.get().into());
            let number = if row.digits.is_empty() {
                Some(next)
            } else {
                text[row.digits.clone()].parse().ok()
            };
            let number = number.and_then(|number| u16::try_from(number).ok());
            let Some(number @ ..=Line::HIGHEST_NUMBER) = number else { return Some(index) };
            row.number = number;
            // A number with no statements is that of the next line.
            next = usize::from(number) + if row.parts[0].is_empty() { 0 } else { step };
        }
        None
    }

    fn keep_numbered(&mut self, dialect: Dialect, text: &str) {
        let highest =
            if self.directives.is_verbatim { HIGHEST_STORED_NUMBER } else { Line::HIGHEST_NUMBER };
        let rows = std::mem::take(&mut self.rows);
        let last_numbered = rows.iter().rposition(|row| !row.digits.is_empty());
        let mut rows = rows.into_iter().enumerate().peekable();
        while let Some((index, mut row)) = rows.next() {
            if row.step.is_some() {
                // Among numbered lines it is more likely the end of a sum that was wrapped.
                row.parts[0].start = row.digits.end;
            }
            let whole = row.digits.start..row.parts[0].end;
            let number = text[row.digits.clone()].parse().ok().filter(|&number| number <= highest);
            let next_number =
                rows.peek().and_then(|(_, next)| text[next.digits.clone()].parse().ok());
            let may_be_title =
                self.rows.is_empty() && !self.directives.is_verbatim && Some(index) < last_numbered;
            if may_be_title && is_title(dialect, &text[whole.clone()], number, next_number) {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for a title, and left out",
                ));
            } else if row.digits.is_empty() {
                self.notes.extend((!whole.is_empty()).then(|| {
                    unnumbered(dialect, &text[whole.clone()], whole, Some(index) > last_numbered)
                }));
            } else if Some(index) == last_numbered && is_report(&text[whole.clone()]) {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for the machine's report, and left out",
                ));
            } else if let Some(number) = number {
                let is_early = self.rows.last().is_some_and(|last| last.number > number);
                if is_early && text[row.parts[0].clone()].starts_with(':') {
                    let message =
                        format!("this is taken for line {number}, though it is out of order");
                    self.notes.push(
                        Note::new(Severity::Warning, row.digits.clone(), message)
                            .with_help(WRAPPED),
                    );
                }
                row.number = number;
                self.rows.push(row);
            } else if is_past_program(dialect, &text[whole.clone()]) && !self.rows.is_empty() {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for saved variables that were listed as a line, and left out",
                ));
            } else {
                self.notes.push(number_too_high(row.digits));
            }
        }
    }
}

/// Whether a line above the program is prose. It must not look like a mistyped first line,
/// as `1O PRINT` does and `3D Maze` does not.
fn is_title(dialect: Dialect, line: &str, number: Option<u16>, next_number: Option<u16>) -> bool {
    let words = &line[digits(line)..];
    let (first, rest) = line.split_once(' ').unwrap_or_default();
    if first.contains(|c: char| c.is_ascii_digit())
        && first_command(dialect, rest)
            .is_some_and(|command| rest.starts_with(command.spelling(dialect)))
    {
        return false;
    }
    if words.len() == line.len() {
        let has_signs = line.contains(|c: char| !c.is_alphabetic() && c != ' ');
        let is_statement =
            |command| command != Keyword::Rem && has_signs && read_line(dialect, line).is_ok();
        return !first_command(dialect, line).is_some_and(is_statement);
    }
    let is_out_of_place = !words.starts_with(' ')
        || number.is_none()
        || next_number.is_none()
        || number > next_number;
    is_out_of_place
        && words.contains(char::is_alphabetic)
        && !words.contains(['=', '"', '\\'])
        && first_command(dialect, words).is_none()
}

/// A listing that was copied off the screen ends with the report of its `LIST`.
fn is_report(line: &str) -> bool {
    line.trim_end() == "0 OK, 0:1"
}

/// Some listers run on into the variables, whose first bytes make numbers that no line can have.
fn is_past_program(dialect: Dialect, line: &str) -> bool {
    line[..digits(line)].parse::<u16>().is_ok_and(|number| number > HIGHEST_STORED_NUMBER)
        && !starts_line(dialect, line)
}

fn unnumbered(dialect: Dialect, line: &str, range: Range<usize>, is_after_program: bool) -> Note {
    match first_command(dialect, line) {
        Some(Keyword::Rem) => Note::new(Severity::Warning, range, "this remark has no line number, and is left out"),
        Some(Keyword::Run | Keyword::List | Keyword::Save) if is_after_program && read_line(dialect, line).is_ok() => Note::new(Severity::Warning, range, "this command has no line number, and is left out"),
        _ => Note::new(Severity::Error, range, "this line has no line number").with_help(
            "if the listing was wrapped, join it to the line above; if it is a comment, start it with #",
        ),
    }
}
