//! Programs in and out: files, links and pages.

use std::io::BufReader;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zxbasic_console::parts::{fits, lay_out};
use zxbasic_document::{Document, Input, Options, Parcel, Target, counted};

use crate::browser::Pieces;
use crate::work::{self, Work};

/// Each read crosses to JavaScript, and waits for the disk.
const PIECE: usize = 1 << 20;
const MOST_WARNINGS: usize = 5;

/// A file that has been read.
#[wasm_bindgen]
pub struct Opening(Input);

/// One of the files in a container.
#[derive(Serialize, Tsify)]
pub struct Entry {
    /// If it is a program, the number that opens it.
    number: Option<usize>,
    name: String,
    /// Its size, where it is in an archive, and any damage.
    details: String,
}

/// A program, and what is wrong with its file.
#[derive(Serialize, Tsify)]
pub struct Opened {
    work: Work,
    warnings: Vec<String>,
}

/// A file to download, and what it lacks.
#[derive(Serialize, Tsify)]
pub struct Made {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Opening {
    /// Reads a file of `size` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, size: f64, pieces: Pieces) -> Result<Self, JsError> {
        let source = BufReader::with_capacity(PIECE, pieces);
        let read = Input::read(name, source, Some(size as u64), |_, _| {});
        Ok(Self(read.map_err(|cause| JsError::new(&format!("{name}: {cause}")))??))
    }

    /// What it holds, if it is a container.
    pub fn entries(&self) -> Result<Vec<Ts<Entry>>, JsError> {
        let contents = self.0.format().map(|_| self.0.contents()).transpose()?;
        let entries = contents.into_iter().flat_map(|it| it.entries).map(|entry| {
            let damage = entry.damage.as_ref().map(|damage| format!("damaged: {damage}"));
            let details = [entry.member, Some(counted(entry.length, "byte")), damage];
            let details = Vec::from_iter(details.into_iter().flatten()).join(", ");
            Entry { number: entry.program, name: entry.name, details }.into_ts()
        });
        Ok(entries.collect::<Result<_, _>>()?)
    }

    /// The program of this number, or else the first. Of a damaged one, what is sound.
    pub fn open(&self, number: Option<usize>) -> Result<Ts<Opened>, JsError> {
        let mut options = Options::default();
        options.program = number.map(|number| number.to_string());
        let document = Document::salvage(self.0.clone(), &options)?;
        let damage = document.damage().into_iter().chain(document.other_damage());
        let warnings = damage.take(MOST_WARNINGS).map(|it| format!("{}: {it}", self.0.name()));
        let work = Parcel::new(&self.0, &document)?.into();
        Ok(Opened { work, warnings: warnings.collect() }.into_ts()?)
    }
}

/// The program as a file in the format of `name`'s extension.
#[wasm_bindgen]
pub fn convert(work: Ts<Work>, name: &str) -> Result<Ts<Made>, JsError> {
    let (parcel, target) = (work::parcel(&work)?, Target::named(name).with_machine(lay_out));
    // The text goes as it was written, even if no machine would take it.
    if target.is_text() {
        return Ok(Made { bytes: parcel.text.into_bytes(), warnings: Vec::new() }.into_ts()?);
    }
    let listing = parcel.listing()?;
    let in_original = parcel.in_original(&listing);
    let document = in_original.as_ref().unwrap_or(&listing);
    let written = document.write(&target, fits)?;
    let apart = (document.files_apart() > 0)
        .then(|| format!("left out {}", counted(document.files_apart(), "other file")));
    let losses = written.losses.iter().map(ToString::to_string).chain(apart);
    let losses = losses.map(|loss| format!("{name}: {loss}"));
    let warnings = losses.chain(syntax_errors(&listing)).collect();
    Ok(Made { bytes: written.bytes, warnings }.into_ts()?)
}

/// The extensions of the formats that hold a program for this one's machine.
#[wasm_bindgen]
pub fn formats(work: Ts<Work>, extensions: Vec<String>) -> Result<Vec<String>, JsError> {
    let parcel = work::parcel(&work)?;
    let dialect = parcel.listing().map_or(parcel.machine.unwrap_or_default(), |it| it.dialect());
    let suits = |extension: &String| Target::named(&format!("file.{extension}")).suits(dialect);
    Ok(extensions.into_iter().filter(suits).collect())
}

/// What follows the `#` in a link to the program.
#[wasm_bindgen(js_name = toLink)]
pub fn to_link(work: Ts<Work>) -> Result<String, JsError> {
    Ok(work::parcel(&work)?.to_link())
}

/// The program in such a link.
#[wasm_bindgen(js_name = fromLink)]
pub fn from_link(link: &str) -> Result<Ts<Work>, JsError> {
    Ok(Work::from(Parcel::from_link(link)?).into_ts()?)
}

/// A page that plays the program.
#[wasm_bindgen(js_name = toPage)]
pub fn to_page(work: Ts<Work>, template: &str, engine: &[u8]) -> Result<String, JsError> {
    Ok(work::parcel(&work)?.to_page(template, engine))
}

/// What to tell someone who runs or converts a listing that has syntax errors.
pub(crate) fn syntax_errors(listing: &Document) -> Option<String> {
    let diagnostics = listing.source()?.diagnostics().iter();
    let mut errors = diagnostics.filter(|it| it.severity > zxbasic_syntax::text::Severity::Warning);
    let first = errors.next()?;
    let count = counted(errors.count() + 1, "syntax error");
    let place = first.number.map_or(format!("Row {}", first.place.line), |it| format!("Line {it}"));
    Some(format!("The listing has {count}. {place}: {}", first.message))
}
