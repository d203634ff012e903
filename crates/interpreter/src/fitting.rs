//! What `examples/fit-costs` needs in order to try other costs without another build.

use crate::{Dialect, spectrum, zx81};

/// Shows `change` each cost of a machine, always in the same order. What it leaves there holds for
/// every machine that is made afterwards. Gives the file that has the figures.
pub fn revise_costs(
    dialect: Dialect,
    mut change: impl FnMut(&'static str, &mut u32),
) -> &'static str {
    match dialect {
        Dialect::Spectrum128 => {
            spectrum::model_128::timing::LANGUAGE.revise(&mut change);
            "src/spectrum/model_128/timing.rs"
        }
        Dialect::Ts2068 => {
            spectrum::ts2068::timing::LANGUAGE.revise(&mut change);
            "src/spectrum/ts2068/timing.rs"
        }
        Dialect::Zx81 => {
            zx81::timing::LANGUAGE.revise(&mut change);
            zx81::timing::HARDWARE.revise(&mut change);
            "src/zx81/timing.rs"
        }
        _ => {
            spectrum::timing::LANGUAGE.revise(&mut change);
            spectrum::timing::HARDWARE.revise(&mut change);
            "src/spectrum/timing.rs"
        }
    }
}
