//! The language server, a message at a time.

use serde_json::Value;
use wasm_bindgen::prelude::*;
use zxbasic_editor::lsp::Server;

use crate::work;

/// The language server.
#[wasm_bindgen]
pub struct Language(Server);

#[wasm_bindgen]
impl Language {
    /// One that reads every text for this machine, or else as the text suggests.
    #[wasm_bindgen(constructor)]
    pub fn new(machine: Option<String>) -> Self {
        Self(Server::new(work::options(work::dialect(machine.as_deref()))))
    }

    /// Takes a message as JSON, and gives any reply.
    pub fn take(&mut self, message: &str) -> Result<Option<String>, JsError> {
        Ok(self.0.take(serde_json::from_str(message)?).as_ref().map(Value::to_string))
    }

    /// The notification of a text's diagnostics, if it has changed.
    pub fn publish(&mut self) -> Option<String> {
        self.0.publish().last().map(Value::to_string)
    }
}
