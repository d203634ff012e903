//! A program's new version, in as much as can be kept of its file.

use std::ops::RangeInclusive;

use zxbasic_lint::{RenumberError, Renumbered, Repaired, Rule};
use zxbasic_syntax::Listing;
use zxbasic_syntax::text::{self, Edit};
use zxbasic_tape::Format;

use crate::editing::verify;
use crate::{Diagnostic, Document, Error, Loss, Severity, Target, Written, name};

/// The steps that are tried in turn, until the last line fits.
const USUAL_STEPS: [u16; 4] = [10, 5, 2, 1];

/// A version of a document's program, ready to be written.
#[derive(Debug)]
pub struct Revision<'d> {
    original: &'d Document,
    listing: Listing,
    /// The original's text with only the changes made, if it can say them.
    text: Option<Vec<u8>>,
}

impl Document {
    /// The program with what these rules are certain of mended, and an account of that.
    pub fn repaired(&self, rules: &[Rule]) -> (Revision<'_>, Repaired) {
        let repaired = zxbasic_lint::repair(&self.listing, rules);
        let text = self.edited(&repaired.edits, &repaired.listing);
        (Revision { original: self, listing: repaired.listing.clone(), text }, repaired)
    }

    /// The program with evenly spaced numbers, and a warning for each thing that may name a line
    /// and could not be made to follow. Without a `step` it is 10, or less if that would not fit.
    pub fn renumbered(
        &self,
        start: u16,
        step: Option<u16>,
    ) -> Result<(Revision<'_>, Vec<Diagnostic>), RenumberError> {
        self.renumbered_by(step, |step| zxbasic_lint::renumber(&self.listing, start, step))
    }

    /// The same for just the lines whose numbers are in `part`.
    pub fn part_renumbered(
        &self,
        part: RangeInclusive<u16>,
        start: u16,
        step: Option<u16>,
    ) -> Result<(Revision<'_>, Vec<Diagnostic>), RenumberError> {
        self.renumbered_by(step, |step| {
            zxbasic_lint::renumber_part(&self.listing, part.clone(), start, step)
        })
    }

    fn renumbered_by(
        &self,
        step: Option<u16>,
        by: impl Fn(u16) -> Result<Renumbered, RenumberError>,
    ) -> Result<(Revision<'_>, Vec<Diagnostic>), RenumberError> {
        let renumbered = match step {
            Some(step) => by(step),
            None => USUAL_STEPS.into_iter().map(&by).find(Result::is_ok).unwrap_or_else(|| by(1)),
        }?;
        let warnings = renumbered.unfollowed.iter().map(|found| {
            let old = self.listing.program.lines()[found.line_index].number();
            let message = format!("line {old}, now line {}: {}", found.line, found.message);
            Diagnostic { severity: Severity::Warning, message, ..self.describe(found) }
        });
        let numbered = self.source().filter(|source| source.is_numbered());
        let text = numbered.and_then(|_| self.edited(&renumbered.edits, &renumbered.listing));
        Ok((Revision { original: self, listing: renumbered.listing, text }, warnings.collect()))
    }

    /// The document as it stands, written as a [revision](Revision::write) is.
    pub fn write(
        &self,
        target: &Target,
        fits: impl FnOnce(&Listing) -> bool,
    ) -> Result<Written, Error> {
        let text = self.source().map(|_| self.input.bytes.clone());
        Revision { original: self, listing: self.listing.clone(), text }.write(target, fits)
    }

    /// The bytes of a text file with only these edits made, if they then read as `wanted`.
    fn edited(&self, edits: &[Edit], wanted: &Listing) -> Option<Vec<u8>> {
        let source = self.source()?;
        let bytes = source.patched(edits);
        let read = text::read(&bytes, self.dialect(), Some(source.convention())).ok()?;
        verify(read.listing(), wanted, source.is_numbered()).ok().map(|()| bytes)
    }
}

impl Revision<'_> {
    /// The original's text with only the changes made, if it can say them.
    pub fn patched_text(&self) -> Option<&str> {
        str::from_utf8(self.text.as_ref()?).ok()
    }

    /// The text before and after. What is not UTF-8 text is given as it would be listed.
    pub fn texts(&self) -> (String, String) {
        let old = &self.original.input.bytes;
        match self.text.as_deref().map(|new| (str::from_utf8(old), str::from_utf8(new))) {
            Some((Ok(old), Ok(new))) if !old.contains('\0') => (old.to_owned(), new.to_owned()),
            _ => (text::write(&self.original.listing), text::write(&self.listing)),
        }
    }

    /// The new version in the target's format. A name with the original's extension keeps the
    /// original's format. `fits` says whether a machine has room for a program that was text.
    pub fn write(
        &self,
        target: &Target,
        fits: impl FnOnce(&Listing) -> bool,
    ) -> Result<Written, Error> {
        let original = self.original;
        let is_same_format = name::extension(&target.name) == name::extension(original.name());
        // Such a file is often named as a listing is.
        let is_plus3dos = is_same_format && original.input.format() == Some(Format::Plus3Dos);
        let target = if is_plus3dos && name::has_extension(&target.name) {
            &target.as_plus3dos()
        } else {
            target
        };
        let is_unchanged =
            || !original.is_substituted && stored(&self.listing) == stored(&original.listing);
        let is_for_text = match target.writer() {
            Ok(_) => target.is_text() && target.suits(original.dialect()),
            Err(_) => is_same_format,
        };
        let (bytes, losses) = if original.is_text() && is_for_text {
            match &self.text {
                Some(text) => (text.clone(), Vec::new()),
                None => (text::write(&self.listing).into_bytes(), vec![Loss::Layout]),
            }
        } else if !original.is_text()
            && is_same_format
            && name::has_extension(&target.name)
            && !original.input.is_recording()
            && is_unchanged()
        {
            (original.input.bytes.clone(), Vec::new())
        } else {
            let mut losses = target.losses_of(original);
            losses.extend((is_same_format && original.input.is_recording()).then_some(Loss::Sound));
            (target.encode(original, &self.listing, fits)?, losses)
        };
        Ok(Written { bytes, losses })
    }
}

/// All that a repair or a renumbering can change.
fn stored(listing: &Listing) -> (Vec<u8>, Option<u16>) {
    (listing.program.to_bytes(), listing.auto_start)
}
