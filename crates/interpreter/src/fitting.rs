//! What `examples/fit-costs` needs in order to try other costs without another build.

use crate::{Dialect, spectrum, zx81};

/// Shows `change` each cost of a machine, always in the same order. What it leaves there holds for
/// every machine that is made afterwards.
pub fn revise_costs(dialect: Dialect, mut change: impl FnMut(&'static str, &mut u32)) {
    if dialect == Dialect::Zx81 {
        zx81::timing::LANGUAGE.revise(&mut change);
    } else {
        spectrum::timing::LANGUAGE.revise(&mut change);
        spectrum::timing::HARDWARE.revise(&mut change);
    }
}
