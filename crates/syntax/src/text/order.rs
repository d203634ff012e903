//! Leaves what the editor would have after each line of a listing had been typed in.

use std::ops::Range;

use super::Severity;
use super::decoded::Text;
use super::diagnostic::Note;
use super::numbering::WRAPPED;
use super::source::Passage;

/// A line that a later one of the same number did away with.
pub(super) struct Loss {
    pub(super) number: u16,
    /// Where each has its number.
    pub(super) lost: Range<usize>,
    pub(super) later: Range<usize>,
    /// Whether the later one is that number alone.
    pub(super) is_deletion: bool,
}

/// Lines are put in order, a line replaces one of the same number, and a number alone deletes.
/// Line 0 cannot be typed, so a listing that has several was made from a program that does.
///
/// Returns the losses, and where each number stands that is alone and deletes nothing.
pub(super) fn store_as_typed(passages: &mut Vec<Passage>) -> (Vec<Loss>, Vec<Range<usize>>) {
    let is_blank = |passage: &Passage| passage.line.bytes() == [passage.line.dialect().enter()];
    let (mut losses, mut idle, mut stored) = (Vec::new(), Vec::new(), Vec::<Passage>::new());
    passages.sort_by_key(|passage| passage.row.number);
    for passage in passages.drain(..) {
        let (number, later) = (passage.row.number, passage.row.digits.clone());
        let is_deletion = is_blank(&passage);
        if is_deletion && later.is_empty() {
            continue;
        }
        match stored.pop_if(|earlier| earlier.row.number == number && number != 0) {
            Some(earlier) => {
                losses.push(Loss { number, lost: earlier.row.digits, later, is_deletion })
            }
            None if is_deletion && passage.row.labels.is_empty() => idle.push(later),
            None => {}
        }
        if !is_deletion {
            stored.push(passage);
        }
    }
    *passages = stored;
    (losses, idle)
}

impl Loss {
    pub(super) fn note(&self, text: &Text) -> Note {
        let (number, file_line) = (self.number, text.line_at(self.lost.start).0 + 1);
        let warning = |message| Note::new(Severity::Warning, self.later.clone(), message);
        let note = if self.is_deletion {
            warning(format!(
                "this number alone deletes line {number}, on line {file_line} of the file"
            ))
            .with_help(WRAPPED)
        } else {
            warning(format!(
                "line {number} comes again, so this replaces the one on line {file_line} of the file"
            ))
        };
        Note { number: Some(number), ..note }
    }
}

pub(super) fn idle_number(digits: Range<usize>) -> Note {
    Note::new(Severity::Warning, digits, "this number has no statements, and is left out")
        .with_help(WRAPPED)
}
