//! The tokeniser, the grammar and the lister, through the crate's public face.

mod advice;
mod conventions;
mod encodings;
mod patching;
mod people;
mod rom;
mod round_trip;
mod trees;
mod variables;
mod zx81;

use zxbasic_syntax::text::{self, Source};
use zxbasic_syntax::{Dialect, Line, Listing};

fn line(statements: &str) -> Line {
    text::tokenise(Dialect::Spectrum, 10, statements)
}

fn source(file: impl AsRef<[u8]>) -> Source {
    text::read(file.as_ref(), Dialect::Spectrum, None).unwrap()
}

/// The program in a file that has no faults.
#[track_caller]
fn listing(file: impl AsRef<[u8]>) -> Listing {
    let source = source(file);
    assert!(source.is_sound(), "{:#?}", source.diagnostics());
    source.into_listing()
}

/// Asserts that each file is the same program as the plainly spelt text beside it.
#[track_caller]
fn assert_same(pairs: &[(&str, &str)]) {
    for (file, plain) in pairs {
        assert_eq!(listing(file), listing(plain), "{file}");
    }
}
