//! What `fix` and `renumber` share: a program's new version, in as much as can be kept of its file.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use zxbasic_syntax::Listing;
use zxbasic_syntax::text::{self, Edit};

use crate::diagnostics::{self, Severity};
use crate::failure::Failure;
use crate::input::{Input, extension_of};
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
        let is_text = matches!(opened.origin, Origin::Text { .. });
        let is_same_format = extension_of(out) == extension_of(&self.file);
        // Writing a tape anew would drop what it holds besides its files.
        if !is_text
            && is_same_format
            && out.extension().is_some()
            && stored(listing) == stored(&opened.listing)
        {
            return write::file(out, &Input::read(&self.file)?.bytes);
        }
        let stays_text = is_text
            && match Target::of(out) {
                Ok(target) => target
                    .dialect()
                    .is_none_or(|it| target == Target::Zx81Text && it == opened.dialect()),
                Err(_) => is_same_format,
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
    let is_right = if source.is_numbered() {
        stored(read.listing()) == stored(wanted)
    } else {
        // Where the text has labels and no numbers, a new line moves the numbers of the rest.
        let evened =
            |listing| zxbasic_lint::renumber(listing, 1, 1).ok().map(|it| stored(&it.listing));
        evened(read.listing())? == evened(wanted)?
    };
    is_right.then_some(bytes)
}

/// All that a repair or a renumbering can change.
fn stored(listing: &Listing) -> (Vec<u8>, Option<u16>) {
    (listing.program.to_bytes(), listing.auto_start)
}
