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

#[derive(Clone, Copy)]
pub(super) struct Medium {
    pub(super) form: Form,
    /// The extensions that tape commands know. `SAVE` adds the first.
    pub(super) extensions: &'static [&'static str],
    /// Those that only `LOAD` knows, which it tries next.
    pub(super) read_only: &'static [&'static str],
}

impl Medium {
    pub(super) fn of(dialect: Dialect) -> &'static Self {
        const MEDIA: ByDialect<Medium> = ByDialect::of_bases(
            Medium {
                form: Form::Blocks,
                extensions: &["tap", "tzx", "bas"],
                read_only: &[
                    "pzx", "csw", "wav", "p3d", "dsk", "trd", "scl", "mdr", "z80", "szx", "sna",
                    "zip", "tap.gz", "tzx.gz", "gz",
                ],
            },
            Medium {
                form: Form::Image,
                extensions: &["p", "81", "b81", "bas", "tzx"],
                read_only: &["p81", "wav", "zip", "p.gz", "gz"],
            },
        );
        &MEDIA[dialect]
    }
}
