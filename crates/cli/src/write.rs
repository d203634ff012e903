//! Writing what a command made to the file that the user named, which is standard output for `-`.

use std::path::Path;

pub(crate) use zxbasic_console::parts::fits;
use zxbasic_console::parts::lay_out;
use zxbasic_document::{Document, Loss, Target};

use crate::failure::Failure;
use crate::output::{self, counted};
use crate::overwriting;

pub(crate) fn target(out: &Path) -> Target {
    if out == Path::new("-") {
        Target::text("-")
    } else {
        Target::named(&out.to_string_lossy()).with_machine(lay_out)
    }
}

pub(crate) fn file(out: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if out == Path::new("-") { output::print_file(bytes) } else { overwriting::write(out, bytes) }
}

/// Says how much of an archive or disk was not written with its program, and how to get at any
/// other program that this or the `losses` have left out.
pub(crate) fn tell_files_apart(document: &Document, losses: &[Loss]) {
    let (name, apart) = (document.outer_name(), document.files_apart());
    if apart > 0 {
        let files = counted(apart, "other file");
        output::tell(format_args!("note: {name}: left out {files}; see `zxbasic list --contents`"));
    }
    if (apart > 0 || losses.iter().any(|it| matches!(it, Loss::OtherFiles(_))))
        && let programs @ 2.. = document.program_count()
    {
        output::tell(format_args!("help: --program picks one of its {programs} programs"));
    }
}

/// Says what the file called `name` has that `out` has not.
pub(crate) fn tell_losses(name: &str, out: &Path, losses: &[Loss]) {
    for &loss in losses {
        output::tell(match loss {
            Loss::OtherFiles(others) => format!(
                "note: {} has one program and not the {} with it; see `zxbasic list --contents`",
                out.display(),
                counted(others, "other file"),
            ),
            _ => format!("warning: {name}: {loss}"),
        });
    }
}
