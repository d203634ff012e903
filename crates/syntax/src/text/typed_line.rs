//! One line on its own, as typed at a prompt.

use std::ops::Range;

use super::diagnostic::Note;
use super::numbering;
use super::outline;
use super::spacing::{self, Draft};
use super::typing::{Style, Typing};
use super::{Diagnostic, Place, Severity, is_line_end};
use crate::{Dialect, Line};

/// What a typed line asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Nothing: it is empty, a `#` comment, or a fence that was pasted with a listing.
    Blank,
    /// A number alone deletes that line.
    Delete(u16),
    /// A numbered line is to be stored.
    Store(Line),
    /// Any other line is to run at once. Its number is 0.
    Command(Line),
}

/// Reads a line as the ROM's editor would once ENTER is pressed.
///
/// # Errors
/// The first reason for which the editor would refuse it.
pub fn read_line(dialect: Dialect, text: &str) -> Result<Entry, Diagnostic> {
    let text = text.trim_end_matches(is_line_end);
    let content = outline::trim_start(text);
    if content.is_empty() || content.starts_with('#') || outline::is_fence(content.trim_end()) {
        return Ok(Entry::Blank);
    }
    let start = text.len() - content.len();
    let digits = start..start + outline::digits(content);
    let number = text[digits.clone()].parse().ok().filter(|&number| number <= Line::HIGHEST_NUMBER);
    let refusal = |note: Note| {
        let place = Place::new(1, text, note.range.clone());
        Diagnostic { number: number.filter(|&number| number > 0), ..note.placed(place) }
    };
    if number.is_none() && !digits.is_empty() {
        return Err(refusal(numbering::number_too_high(digits)));
    }
    let statements = digits.end..text.len();
    if Typing::new(&Style::native(dialect), text, std::slice::from_ref(&statements)).is_too_long() {
        let message = "this line is too long for the machine's memory";
        return Err(refusal(Note::new(Severity::Error, statements, message)));
    }
    let draft = draft(dialect, number.unwrap_or(0), text, statements);
    if let Some(note) = draft.notes().into_iter().find(|note| note.severity > Severity::Warning) {
        return Err(refusal(note));
    }
    // A listing may have these, but the editor takes only the forms that its own ROM knows.
    if let Some(error) = draft.tokenised.errors().first() {
        let commands = draft.tokenised.line.disk_commands();
        let command = commands.into_iter().find(|it| it.span.contains(&error.span.start));
        let help = command.map(|command| format!("{}, and is not run", command.description));
        let range = draft.tokenised.text_range(&error.span);
        return Err(refusal(Note {
            help,
            ..Note::new(Severity::Syntax, range, error.to_string())
        }));
    }
    // The ROM takes a line numbered 0 for a command.
    Ok(match (number.unwrap_or(0), draft.typing.codes.is_empty()) {
        (0, true) => Entry::Blank,
        (0, false) => Entry::Command(draft.tokenised.line),
        (number, true) => Entry::Delete(number),
        (_, false) => Entry::Store(draft.tokenised.line),
    })
}

/// The line of this number with these statements. Its tree has the syntax errors, and a character
/// that the machine lacks becomes `?`.
pub fn tokenise(dialect: Dialect, number: u16, statements: &str) -> Line {
    draft(dialect, number, statements, 0..statements.len()).tokenised.line
}

fn draft(dialect: Dialect, number: u16, text: &str, statements: Range<usize>) -> Draft {
    let style = Style::native(dialect);
    let has_no_spaces = number > 0
        && statements.start > 0
        && text[statements.clone()].starts_with(char::is_alphabetic);
    let mut drafts =
        [Draft::new(&style, number, Typing::new(&style, text, &[statements]).trim_end())];
    spacing::reconsider(&style, &mut drafts, has_no_spaces);
    let [draft] = drafts;
    draft
}
