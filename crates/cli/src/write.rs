//! Writing what a command made to the file that the user named, which is standard output for `-`.

use std::path::Path;

use zxbasic_document::{Loss, Target};
use zxbasic_interpreter::{Keyboard, Machine};
use zxbasic_syntax::Listing;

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

/// Whether its machine has room for a program and its variables.
pub(crate) fn fits(listing: &Listing) -> bool {
    Machine::new(listing.program.dialect(), Keyboard::Scripted).load(listing).is_ok()
}

fn lay_out(listing: &Listing, memory: Option<&[u8]>) -> Option<Vec<u8>> {
    let mut machine = Machine::new(listing.program.dialect(), Keyboard::Scripted);
    memory.inspect(|memory| machine.restore(memory));
    machine.load(listing).ok().map(|()| machine.memory())
}

/// Says what the file called `name` has that `out` has not.
pub(crate) fn tell_losses(name: &str, out: &Path, losses: &[Loss]) {
    for &loss in losses {
        output::tell(match loss {
            Loss::Layout => format!("warning: {name}: its layout and comments could not be kept"),
            Loss::Recordings(blocks) => {
                format!("warning: {name}: left out {} of recorded sound", counted(blocks, "block"))
            }
            Loss::Extras(extra, count) => {
                format!("warning: {name}: left out {}", counted(count, extra.name()))
            }
            Loss::Sound => format!("warning: {name}: its sound is made afresh from its blocks"),
            Loss::State => format!(
                "warning: {name}: left out where the machine had stopped, and any memory beyond 48K"
            ),
            Loss::OtherFiles(others) => format!(
                "note: {} has one program and not the {} with it; see `zxbasic list --contents`",
                out.display(),
                counted(others, "other file"),
            ),
            _ => format!("warning: {name}: not all of it could be kept"),
        });
    }
}
