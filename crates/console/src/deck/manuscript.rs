//! Saving a program as text, in its author's own listing where there is one.

use std::collections::HashSet;

use zxbasic_document::{Document, Input, Options};
use zxbasic_syntax::{Line, Listing, text};

/// A listing that was opened, and a few that were merged into it.
const MOST_REMEMBERED: usize = 4;

/// The listings that this run has read, the latest last.
#[derive(Default)]
pub(super) struct Manuscripts(Vec<Input>);

impl Manuscripts {
    pub(super) fn remember(&mut self, input: &Input) {
        if input.format().is_none() {
            self.0.retain(|known| known.name() != input.name());
            self.0.drain(..self.0.len().saturating_sub(MOST_REMEMBERED - 1));
            self.0.push(input.clone());
        }
    }

    /// The text for `listing`, in the place of `old`, and anything that the user should know.
    ///
    /// A person who types `SAVE` means the program, and the variables that the last run left are
    /// litter in their text. A program that saves itself needs them.
    pub(super) fn write(
        &self,
        listing: &Listing,
        old: Option<&Input>,
        is_typed: bool,
    ) -> (Vec<u8>, Option<String>) {
        let anew = || text::write(listing).into_bytes();
        let Some(mut document) = self.closest(listing, old) else { return (anew(), None) };
        let mut wanted = listing.clone();
        let has_no_variables = document.listing().variables.is_empty();
        let leaves_variables = is_typed && has_no_variables && !wanted.variables.is_empty();
        if leaves_variables {
            wanted.variables.clear();
        }
        wanted.auto_start = wanted.auto_start.or(document.listing().auto_start);
        match document.set_listing(&wanted) {
            Ok(()) => {
                let remark = leaves_variables.then(|| "without the variables".to_owned());
                (document.file().bytes().to_vec(), remark)
            }
            Err(why) => (anew(), Some(format!("without its comments and layout, because {why}"))),
        }
    }

    /// The text that has most of the program's lines. One with none of them is another program's,
    /// unless it was read in this run and is now being replaced.
    fn closest(&self, listing: &Listing, old: Option<&Input>) -> Option<Document> {
        let mut options = Options::default();
        options.machine = Some(listing.program.dialect());
        let was_read = |old: &Input| self.0.iter().any(|known| known.bytes() == old.bytes());
        let candidates = self.0.iter().chain(old).filter_map(|input| {
            let document = Document::open(input.clone(), &options).ok()?;
            let theirs = document.source()?.listing().program.lines();
            let theirs: HashSet<_> = theirs.iter().map(Line::bytes).collect();
            let shared =
                listing.program.lines().iter().filter(|it| theirs.contains(it.bytes())).count();
            let is_own = old.is_some_and(|old| std::ptr::eq(old, input) && was_read(old));
            (shared > 0 || is_own).then_some((shared, document))
        });
        candidates.max_by_key(|&(shared, _)| shared).map(|(_, document)| document)
    }
}
