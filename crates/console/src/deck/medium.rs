//! What each machine keeps on its tapes.

use zxbasic_syntax::{ByDialect, Dialect};

/// The form in which a machine saves and loads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A header and a block of data for each file.
    Blocks,
    /// An image of its memory, in one block.
    Image,
}

pub(super) struct Medium {
    pub(super) form: Form,
    /// The extensions that tape commands know. `SAVE` adds the first.
    pub(super) extensions: &'static [&'static str],
}

impl Medium {
    pub(super) fn of(dialect: Dialect) -> &'static Self {
        const MEDIA: ByDialect<Medium> = ByDialect {
            spectrum: Medium { form: Form::Blocks, extensions: &["tap", "tzx", "bas"] },
            zx81: Medium { form: Form::Image, extensions: &["p", "81", "b81", "bas"] },
        };
        &MEDIA[dialect]
    }
}
