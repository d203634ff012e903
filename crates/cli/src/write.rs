//! Writing what a command made to the file that the user named, which is standard output for `-`.

use std::path::Path;

pub(crate) use zxbasic_console::parts::fits;
use zxbasic_console::parts::lay_out;
use zxbasic_document::{Loss, Target};

use crate::failure::Failure;
use crate::open::OTHER_FILES;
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

/// Says what the file called `name` has that `out` has not.
pub(crate) fn tell_losses(name: &str, out: &Path, losses: &[Loss]) {
    for &loss in losses {
        output::tell(match loss {
            Loss::OtherFiles(others) => format!(
                "note: {} has one program and not the {} with it; {OTHER_FILES}",
                out.display(),
                counted(others, "other file"),
            ),
            _ => format!("warning: {name}: {loss}"),
        });
    }
}
