//! `fix` and `fix --typos`, for the text in the editor.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zxbasic_lint::Rule;

use crate::files::syntax_errors;
use crate::work::{self, Work};

/// A listing's new text, and an account of it.
#[derive(Serialize, Tsify)]
pub struct Mended {
    text: String,
    account: Vec<String>,
}

/// Mends the faults that have a certain cure.
#[wasm_bindgen]
pub fn repair(work: Ts<Work>) -> Result<Ts<Mended>, JsError> {
    let listing = work::parcel(&work)?.listing()?;
    let (revision, repaired) = listing.repaired(&Rule::REPAIRS);
    let account = repaired.changes.iter().map(ToString::to_string).collect();
    Ok(Mended { text: revision.texts().1, account }.into_ts()?)
}

/// Joins wrapped lines, and mends the slips that are certain.
#[wasm_bindgen(js_name = mendTypos)]
pub fn mend_typos(work: Ts<Work>) -> Result<Ts<Mended>, JsError> {
    let parcel = work::parcel(&work)?;
    let mut listing = parcel.listing()?;
    let mut account = listing.mend_typos(&work::options(parcel.machine), |_| None).rows();
    account.extend(syntax_errors(&listing));
    Ok(Mended { text: listing.text(), account }.into_ts()?)
}
