//! Documents, from names and bytes alone.

mod editing;
mod files;
mod map;
mod parcels;
mod typos;

use zxbasic_document::{Document, Input, Options, Target};

fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Document {
    Document::open(Input::new(name, bytes).unwrap(), &Options::default()).unwrap()
}

/// The document as a file of this name.
fn written(document: &Document, name: &str) -> Vec<u8> {
    document.write(&Target::named(name), |_| true).unwrap().bytes
}
