//! Any bytes as a listing, and messages to the language server about it.
#![no_main]

use serde_json::{Value, json};
use zxbasic_fuzz::editor::{split, stream};

const METHODS: [&str; 13] = [
    "didChange",
    "didClose",
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "formatting",
    "hover",
    "prepareRename",
    "references",
    "rename",
    "semanticTokens/full",
];

/// What any of the methods might want.
fn parameters(line: u8, character: u8, text: &str) -> Value {
    let start = json!({"line": line, "character": character});
    let range = json!({"start": start, "end": {"line": text.len() % 4, "character": text.len()}});
    json!({
        "textDocument": {"uri": "file:///a.bas", "languageId": "", "version": 1, "text": text},
        "position": start,
        "range": range,
        "contentChanges": [{"range": range, "text": text}],
        "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 1},
        "options": {"tabSize": 4, "insertSpaces": true},
        "newName": text,
    })
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (listing, said) = split(input, &METHODS, parameters);
    let said = [("didOpen", parameters(0, 0, &listing))].into_iter().chain(said);
    let messages = said.map(|(method, parameters)| {
        let mut message = json!({"method": format!("textDocument/{method}"), "params": parameters});
        if !method.starts_with("did") {
            message["id"] = 1.into();
        }
        message
    });
    let messages = [json!({"id": 0, "method": "initialize"})].into_iter().chain(messages);
    let _ =
        zxbasic_editor::lsp::serve(stream(messages, input), std::io::sink(), Default::default());
});
