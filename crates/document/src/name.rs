//! What a file's name says. It may have folders before it.

use zxbasic_syntax::{Dialect, characters};

/// Without the folders.
pub(crate) fn file(name: &str) -> &str {
    let is_separator = |character| character == '/' || cfg!(windows) && character == '\\';
    name.rsplit(is_separator).find(|part| !matches!(*part, "" | ".")).unwrap_or("")
}

/// The stem and the extension. A dot at the start only hides a file.
fn split(name: &str) -> (&str, Option<&str>) {
    let file = file(name);
    match file.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && file != ".." => (stem, Some(extension)),
        _ => (file, None),
    }
}

pub(crate) fn stem(name: &str) -> &str {
    split(name).0
}

/// With no control codes.
pub(crate) fn shown(name: &str) -> String {
    name.replace(char::is_control, "?")
}

pub(crate) fn has_extension(name: &str) -> bool {
    split(name).1.is_some()
}

/// In lower case, without the dot.
pub(crate) fn extension(name: &str) -> String {
    split(name).1.unwrap_or_default().to_ascii_lowercase()
}

/// The name that the file's program gets on a tape, in the Spectrum's characters.
pub(crate) fn on_tape(name: &str) -> Vec<u8> {
    in_codes(split(name).0)
}

pub(crate) fn in_codes(name: &str) -> Vec<u8> {
    let code = |character| characters::from_char(Dialect::Spectrum, character).unwrap_or(b'?');
    name.chars().map(code).collect()
}

/// A name in the Spectrum's characters, as nearly as the ZX81's can spell it.
pub(crate) fn for_zx81(name: &[u8]) -> Vec<u8> {
    let code = |&code: &u8| characters::from_char(Dialect::Zx81, code.to_ascii_uppercase().into());
    name.iter().filter_map(code).collect()
}
