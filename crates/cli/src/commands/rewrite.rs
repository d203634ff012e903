//! What `fix` and `renumber` share: the file to change, and writing its new version.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use zxbasic_document::{Document, Options, Revision, Severity, Written};
use zxbasic_tape::Format;

use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{atomic, diagnostics, overwriting, write};

// The file to change.
#[derive(clap::Args)]
pub(super) struct Original {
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
    pub(super) fn open(&self) -> Result<Document, Failure> {
        open::open_checked(&self.file, &self.open, self.lenient)
    }

    /// Opens it whatever its syntax errors, and gives the options that it was read with.
    pub(super) fn open_faulty(&self) -> Result<(Document, Options), Failure> {
        Ok((open::open(&self.file, &self.open)?, self.open.for_document()))
    }

    /// Writes a document as it now stands. Only text can keep what is not yet part of the program.
    pub(super) fn write_mended(&self, document: &Document, out: &Path) -> Result<(), Failure> {
        let target = write::target(out);
        let written = document.write(&target, write::fits)?;
        if document.source().is_some() && written.bytes != document.file().bytes() {
            let severity = if self.lenient { Severity::Warning } else { Severity::Error };
            diagnostics::tell_syntax_errors(document, severity)?;
        }
        save(document, &written, out)
    }
}

/// Writes a document's new version in the format that `out` names.
pub(super) fn write(document: &Document, revision: &Revision, out: &Path) -> Result<(), Failure> {
    save(document, &revision.write(&write::target(out), write::fits)?, out)
}

fn save(document: &Document, written: &Written, out: &Path) -> Result<(), Failure> {
    write::tell_losses(document.name(), out, &written.losses);
    write::tell_files_apart(document, &written.losses);
    // A file that is changed in place, and only as was asked, needs no backup. One whose name
    // belies its format would be changed in that too.
    let keeps_format = Format::recognise(&written.bytes) == document.file().format();
    let loses_nothing =
        keeps_format && written.losses.is_empty() && document.other_damage().is_empty();
    if loses_nothing && overwriting::is_same_file(Path::new(document.name()), out) {
        return atomic::write(out, &written.bytes);
    }
    write::file(out, &written.bytes)
}
