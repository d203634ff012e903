//! Writing a program as a web page that plays it.

use std::path::Path;

use zxbasic_document::{Document, Input, Parcel};

use crate::failure::Failure;

/// The player's template and its engine, if they had been built when the command was.
const PLAYER: Option<(&str, &[u8])> = include!(concat!(env!("OUT_DIR"), "/player.rs"));

pub(crate) fn is_wanted(out: &Path) -> bool {
    out.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
}

/// The page to be written to `out`, for a document that was opened from `input`.
pub(crate) fn of(input: &Input, document: &Document, out: &Path) -> Result<String, Failure> {
    let (template, engine) = PLAYER.ok_or_else(|| {
        Failure::about(out.display(), "this zxbasic was built without the web page").with_help(
            "in a clone of zxbasic, run `crates/web/build` and then `cargo install --path crates/cli`",
        )
    })?;
    Ok(Parcel::new(input, document)?.to_page(template, engine))
}
