//! Changing a document's program, and with it only as much of its text as must change.

use zxbasic_syntax::text::{self, Edit};
use zxbasic_syntax::{Line, Listing};

use crate::alignment::{self, gist, say_the_same};
use crate::document::Origin;
use crate::{Document, Input};

/// Why a document's text cannot say a change. The document is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The new program is for another machine.
    #[error("the listing is for another machine")]
    OtherMachine,
    /// The line of this number would not be read back as it is wanted, or would not go away.
    #[error("the listing cannot say line {0} as it should be")]
    Line(u16),
    /// A jump would lead elsewhere, because it names by number a line whose number the text only
    /// implies, or by a label a line that has moved.
    #[error("the listing's lines would be numbered so that a jump goes astray")]
    Numbering,
    /// The auto-start line would not be read back.
    #[error("the listing cannot say where the program starts")]
    AutoStart,
    /// The variables, or the bytes after the last line, would not be read back.
    #[error("the listing gives other variables or data")]
    Variables,
    /// The text would be past what can be read.
    #[error("the listing would be too big")]
    TooBig,
}

impl Document {
    /// Stores a line as the editor does: in order, or in the place of the one with its number.
    /// See [`set_listing`](Self::set_listing).
    pub fn store_line(&mut self, line: Line) -> Result<(), Refusal> {
        if line.dialect() != self.dialect() {
            return Err(Refusal::OtherMachine);
        }
        let mut listing = self.listing.clone();
        listing.program.insert(line);
        self.set_listing(&listing)
    }

    /// Deletes the line of this number, if there is one. Its labels stay, and name the next line.
    /// See [`set_listing`](Self::set_listing).
    pub fn delete_line(&mut self, number: u16) -> Result<(), Refusal> {
        let mut listing = self.listing.clone();
        listing.program.remove(number);
        self.set_listing(&listing)
    }

    /// Takes a new version of the program. Of a text file, only the lines that differ, the
    /// auto-start line and the variables change, and the result is read back to be sure of it.
    ///
    /// The document's [listing](Self::listing) is then what its text says. That does the same as
    /// `wanted`, but has other numbers where the text leaves them to be made up.
    pub fn set_listing(&mut self, wanted: &Listing) -> Result<(), Refusal> {
        if wanted.program.dialect() != self.dialect() {
            return Err(Refusal::OtherMachine);
        }
        let (Some(source), &Origin::Text { convention, .. }) = (self.source(), &self.origin) else {
            self.substitute(wanted.clone());
            return Ok(());
        };
        let start = (wanted.auto_start != self.listing.auto_start)
            .then_some(Edit::DeclareAutoStart(wanted.auto_start));
        let lines = alignment::edits(self.listing.program.lines(), wanted.program.lines());
        let variables = (wanted.variables != self.listing.variables)
            .then(|| Edit::DeclareVariables(wanted.variables.clone()));
        let edits: Vec<_> = start.into_iter().chain(lines).chain(variables).collect();
        let bytes = source.patched(&edits);

        let input = Input::new(self.name(), bytes).map_err(|_| Refusal::TooBig)?;
        let read =
            text::read(&input.bytes, self.dialect(), convention).map_err(|_| Refusal::TooBig)?;
        verify(read.listing(), wanted, source.is_numbered())?;
        (self.input, self.listing) = (input.into(), read.listing().clone());
        self.origin = Origin::Text { source: Box::new(read), convention, suits_no_machine: false };
        Ok(())
    }
}

/// Fails unless the program that was `read` does just what the `wanted` one does.
pub(crate) fn verify(read: &Listing, wanted: &Listing, is_numbered: bool) -> Result<(), Refusal> {
    if (&read.variables, read.program.tail()) != (&wanted.variables, wanted.program.tail()) {
        return Err(Refusal::Variables);
    }
    let is_alike = |read: &Line, wanted: &Line| {
        (!is_numbered || read.number() == wanted.number())
            && gist(read) == gist(wanted)
            && read.false_length() == wanted.false_length()
    };
    if let Some(number) = first_difference(read, wanted, is_alike) {
        return Err(Refusal::Line(number));
    }
    if read.auto_start.is_some() != wanted.auto_start.is_some() {
        return Err(Refusal::AutoStart);
    }
    let is_same = |read: &Listing, wanted: &Listing| {
        read.auto_start == wanted.auto_start
            && first_difference(read, wanted, say_the_same).is_none()
    };
    let has_same_numbers =
        first_difference(read, wanted, |a, b| a.number() == b.number()).is_none();
    if has_same_numbers && is_same(read, wanted) {
        return Ok(());
    }
    // A label follows its line, so jumps may have other numbers and still lead to the same places.
    match (evened(read), evened(wanted)) {
        (Some((read, _)), Some((wanted, is_whole)))
            if (is_whole || has_same_numbers) && is_same(&read, &wanted) =>
        {
            Ok(())
        }
        _ => Err(Refusal::Numbering),
    }
}

/// The number of the first line that is in only one of them, or is not alike in both.
fn first_difference(
    read: &Listing,
    wanted: &Listing,
    is_alike: impl Fn(&Line, &Line) -> bool,
) -> Option<u16> {
    let (read, wanted) = (read.program.lines(), wanted.program.lines());
    let index = read.iter().zip(wanted).take_while(|(read, wanted)| is_alike(read, wanted)).count();
    let longer = if read.len() > wanted.len() { read } else { wanted };
    longer.get(index).map(Line::number)
}

/// The program numbered from 1 in ones, and whether all that names a line could be made to follow.
fn evened(listing: &Listing) -> Option<(Listing, bool)> {
    // A line after all the others gives every jump past the end one place to lead to.
    const HIGHEST_STORED_NUMBER: u16 = 0x3FFF;
    let mut listing = listing.clone();
    listing.program.insert(text::tokenise(listing.program.dialect(), HIGHEST_STORED_NUMBER, "REM"));
    let renumbered = zxbasic_lint::renumber(&listing, 1, 1).ok()?;
    Some((renumbered.listing, renumbered.unfollowed.is_empty()))
}
