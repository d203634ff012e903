//! What `fix` and `renumber` share: a program's new version, in as much as can be kept of its file.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use zxbasic_syntax::Listing;
use zxbasic_syntax::text::{self, Edit};

use crate::diagnostics::{self, Severity};
use crate::failure::Failure;
use crate::input::extension_of;
use crate::open::{self, OpenOptions, Opened, Origin};
use crate::output;
use crate::write::{self, Target};

/// The file to change.
#[derive(clap::Args)]
pub(crate) struct Original {
    /// A listing, tape or snapshot; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Go on although a listing has syntax errors
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    open: OpenOptions,
}

impl Original {
    pub(crate) fn open(&self) -> Result<Opened, Failure> {
        let opened = open::open(&self.file, &self.open)?;
        if matches!(opened.origin, Origin::Text { .. }) {
            let severity = if self.lenient { Severity::Warning } else { Severity::Error };
            diagnostics::tell_syntax_errors(&opened, severity)?;
        }
        Ok(opened)
    }

    /// Writes the new version in the format that `out` names. `text` is the changed text file.
    pub(crate) fn write(
        &self,
        opened: &Opened,
        listing: &Listing,
        text: Option<&[u8]>,
        out: &Path,
    ) -> Result<(), Failure> {
        let stays_text = matches!(opened.origin, Origin::Text { .. })
            && match Target::of(out) {
                Ok(target) => target
                    .dialect()
                    .is_none_or(|it| target == Target::Zx81Text && it == opened.dialect()),
                Err(_) => extension_of(out) == extension_of(&self.file),
            };
        match text {
            _ if !stays_text => write::program(opened, listing, out),
            Some(text) => write::file(out, text),
            None => {
                let name = &opened.name;
                output::tell(format_args!(
                    "warning: {name}: its layout and comments could not be kept"
                ));
                write::file(out, text::write(listing).as_bytes())
            }
        }
    }
}

/// The bytes of a text file with only these edits made, if they then read as `wanted`.
pub(crate) fn edited(opened: &Opened, edits: &[Edit], wanted: &Listing) -> Option<Vec<u8>> {
    let Origin::Text { source, .. } = &opened.origin else { return None };
    let bytes = source.patched(edits);
    let read = text::read(&bytes, opened.dialect(), Some(source.convention())).ok()?;
    let stored = |listing: &Listing| {
        // Where the text has labels and no numbers, a new line moves the numbers of the rest.
        let evened =
            (!source.is_numbered()).then(|| zxbasic_lint::renumber(listing, 1, 1).ok()).flatten();
        let listing = evened.as_ref().map_or(listing, |evened| &evened.listing);
        (listing.program.to_bytes(), listing.auto_start)
    };
    (stored(read.listing()) == stored(wanted)).then_some(bytes)
}
