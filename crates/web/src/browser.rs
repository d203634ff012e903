//! The little that is asked of JavaScript.

use std::io::{self, Read};
use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;

    /// A file that is read a piece at a time, since a recording may not fit in memory.
    #[wasm_bindgen(typescript_type = "{ next(most: number): Uint8Array }")]
    pub type Pieces;

    #[wasm_bindgen(method, catch)]
    fn next(this: &Pieces, most: usize) -> Result<Vec<u8>, JsValue>;
}

pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub(crate) fn entropy() -> u16 {
    (random() * 65536.0) as u16
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.next(buffer.len()).map_err(|_| io::Error::other("it cannot be read"))?;
        piece.as_slice().read(buffer)
    }
}
