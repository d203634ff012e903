//! A program as the page holds it.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zxbasic_document::{Options, Parcel};
use zxbasic_syntax::Dialect;

/// A program as the page holds it.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Work {
    name: String,
    text: String,
    /// The id of a machine. If there is none, the text decides.
    #[tsify(optional)]
    machine: Option<String>,
    #[tsify(optional)]
    original: Option<Original>,
}

/// The tape, disk, archive or snapshot that a program came from.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Original {
    name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
    program: usize,
}

/// A machine that can be chosen.
#[derive(Serialize, Tsify)]
pub struct Model {
    id: String,
    name: String,
}

impl From<Parcel> for Work {
    fn from(Parcel { name, text, machine, original }: Parcel) -> Self {
        let original =
            original.map(|it| Original { name: it.name, bytes: it.bytes, program: it.program });
        Self { name, text, machine: machine.map(|it| it.id().into()), original }
    }
}

pub(crate) fn parcel(work: &Ts<Work>) -> Result<Parcel, JsError> {
    let Work { name, text, machine, original } = work.to_rust()?;
    let original = original.map(|Original { name, bytes, program }| zxbasic_document::Original {
        name,
        bytes,
        program,
    });
    Ok(Parcel { name, text, machine: dialect(machine.as_deref()), original })
}

pub(crate) fn dialect(id: Option<&str>) -> Option<Dialect> {
    Dialect::ALL.iter().copied().find(|dialect| Some(dialect.id()) == id)
}

pub(crate) fn options(machine: Option<Dialect>) -> Options {
    let mut options = Options::default();
    options.machine = machine;
    options
}

/// The machines that can be chosen.
#[wasm_bindgen]
pub fn models() -> Result<Vec<Ts<Model>>, JsError> {
    let model = |it: &Dialect| Model { id: it.id().into(), name: it.name().into() }.into_ts();
    Ok(Dialect::ALL.iter().map(model).collect::<Result<_, _>>()?)
}
