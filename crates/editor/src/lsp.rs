//! The language server.

mod actions;
mod buffer;
mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod outline;
mod positions;
mod rename;
mod tokens;

use std::collections::HashMap;
use std::io::{self, Read, Write};

use lsp_types::notification::{self as told, Notification};
use lsp_types::request::{self as asked, Request};
use lsp_types::{PublishDiagnosticsParams, TextDocumentIdentifier, Uri};
use serde_json::{Value, json};
use zxbasic_document::Options;

use self::buffer::{Buffer, Program};
use crate::framing;

/// An error's code, from JSON-RPC or the protocol, and its message.
type Refusal = (i32, String);

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;
const REQUEST_FAILED: i32 = -32803;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

/// The server, for a face that carries its messages in some other way.
#[doc(hidden)]
pub struct Server {
    options: Options,
    stage: Stage,
    /// By their addresses.
    buffers: HashMap<String, Buffer>,
    /// Those whose diagnostics the editor has yet to be given.
    changed: Vec<Uri>,
}

/// Serves one editor until it says `exit` or its input ends. Returns whether it had asked for a
/// shutdown first, as the protocol wants. `options` say how to read every file.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    options: Options,
) -> io::Result<bool> {
    let mut server = Server::new(options);
    let messages = framing::listen(input);
    // A file is checked only when no message is waiting, so that fast typing builds up no queue.
    loop {
        let waiting = messages.try_recv().ok();
        if waiting.is_none() {
            server.publish().iter().try_for_each(|message| framing::write(&mut output, message))?;
        }
        let reply = match waiting.or_else(|| messages.recv().ok()) {
            Some(Ok(message)) if message["method"] != told::Exit::METHOD => server.take(message),
            Some(Err(cause)) => Some(reply(Value::Null, Err((PARSE_ERROR, cause)))),
            _ => return Ok(server.stage == Stage::ShutDown),
        };
        reply.iter().try_for_each(|reply| framing::write(&mut output, reply))?;
    }
}

fn reply(id: Value, result: Result<Value, Refusal>) -> Value {
    match result {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err((code, message)) => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
        }
    }
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": lsp_types::TextDocumentSyncKind::FULL,
        "completionProvider": {"triggerCharacters": ["@"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": true,
        "semanticTokensProvider": {"legend": tokens::legend(), "full": true},
    })
}

/// The parameters of a request of this type, and its answer.
fn typed<R: Request>(
    parameters: Value,
    answer: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Result<Value, Refusal> {
    let parameters =
        serde_json::from_value(parameters).map_err(|it| (INVALID_PARAMS, it.to_string()))?;
    answer(parameters).map(|result| json!(result)).map_err(|cause| (REQUEST_FAILED, cause))
}

impl Server {
    /// `options` say how to read every file.
    pub fn new(options: Options) -> Self {
        Self { options, stage: Stage::Starting, buffers: HashMap::new(), changed: Vec::new() }
    }

    /// Takes a message, and gives the reply if it needs one.
    pub fn take(&mut self, mut message: Value) -> Option<Value> {
        let mut field = |name| message.get_mut(name).map(Value::take);
        let is_response = field("result").or(field("error")).is_some();
        let (id, parameters) = (field("id"), field("params").unwrap_or_default());
        match (field("method"), id) {
            (Some(Value::String(method)), Some(id)) => {
                Some(reply(id, self.answer(&method, parameters)))
            }
            (Some(Value::String(method)), None) => {
                // A notification has no reply in which to say that it was malformed.
                _ = self.note(&method, parameters);
                None
            }
            _ if is_response => None,
            (_, id) => {
                Some(reply(id.unwrap_or_default(), Err((INVALID_REQUEST, "no method".into()))))
            }
        }
    }

    fn note(&mut self, method: &str, parameters: Value) -> serde_json::Result<()> {
        let (uri, text, version) = match method {
            told::DidOpenTextDocument::METHOD => {
                let lsp_types::DidOpenTextDocumentParams { text_document: file } =
                    serde_json::from_value(parameters)?;
                self.buffers.remove(file.uri.as_str());
                (file.uri, Some(file.text), file.version)
            }
            told::DidChangeTextDocument::METHOD => {
                let change: lsp_types::DidChangeTextDocumentParams =
                    serde_json::from_value(parameters)?;
                let file = change.text_document;
                let Some(buffer) = self.buffers.get(file.uri.as_str()) else { return Ok(()) };
                let text = change
                    .content_changes
                    .into_iter()
                    .fold(buffer.text().to_owned(), positions::apply);
                (file.uri, Some(text), file.version)
            }
            told::DidCloseTextDocument::METHOD => {
                let lsp_types::DidCloseTextDocumentParams { text_document: file } =
                    serde_json::from_value(parameters)?;
                (file.uri, None, 0)
            }
            _ => return Ok(()),
        };
        let earlier = self.buffers.remove(uri.as_str());
        if let Some(text) = text {
            let buffer = Buffer::new(uri.clone(), text, version, &self.options, earlier);
            self.buffers.insert(uri.to_string(), buffer);
        }
        self.changed.retain(|other| *other != uri);
        self.changed.push(uri);
        Ok(())
    }

    /// The diagnostics of each file that has changed since this was last called.
    pub fn publish(&mut self) -> Vec<Value> {
        let message = |uri: Uri| {
            let buffer = self.buffers.get(uri.as_str());
            let diagnostics = buffer.map(diagnostics::of).unwrap_or_default();
            let parameters =
                PublishDiagnosticsParams::new(uri, diagnostics, buffer.map(|it| it.version));
            json!({"jsonrpc": "2.0", "method": told::PublishDiagnostics::METHOD, "params": parameters})
        };
        std::mem::take(&mut self.changed).into_iter().map(message).collect()
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, Refusal> {
        match (self.stage, method) {
            (Stage::Starting, asked::Initialize::METHOD) => {
                self.stage = Stage::Serving;
                let about = json!({"name": "zxbasic", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": capabilities(), "serverInfo": about}))
            }
            (Stage::Starting, _) => Err((NOT_INITIALIZED, "initialize comes first".into())),
            (Stage::ShutDown, _) => Err((INVALID_REQUEST, "the server has shut down".into())),
            (_, asked::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ => self.answer_about_file(method, parameters),
        }
    }

    fn program(&self, file: &TextDocumentIdentifier) -> Option<&Program> {
        self.buffers.get(file.uri.as_str())?.program().ok()
    }

    /// The program, and the offset in its text.
    fn at(&self, place: &lsp_types::TextDocumentPositionParams) -> Option<(&Program, usize)> {
        self.program(&place.text_document)
            .map(|program| (program, program.lines.offset(place.position)))
    }

    fn answer_about_file(&self, method: &str, given: Value) -> Result<Value, Refusal> {
        match method {
            asked::Completion::METHOD => typed::<asked::Completion>(given, |it| {
                Ok(self
                    .at(&it.text_document_position)
                    .map(|(file, at)| completion::at(file, at).into()))
            }),
            asked::HoverRequest::METHOD => typed::<asked::HoverRequest>(given, |it| {
                Ok(self
                    .at(&it.text_document_position_params)
                    .and_then(|(file, at)| hover::at(file, at)))
            }),
            asked::GotoDefinition::METHOD => typed::<asked::GotoDefinition>(given, |it| {
                let place = self.at(&it.text_document_position_params);
                Ok(place.map(|(file, at)| navigation::definitions(file, at).into()))
            }),
            asked::References::METHOD => typed::<asked::References>(given, |it| {
                let place = self.at(&it.text_document_position);
                Ok(place.map(|(file, at)| {
                    navigation::references(file, at, it.context.include_declaration)
                }))
            }),
            asked::DocumentHighlightRequest::METHOD => {
                typed::<asked::DocumentHighlightRequest>(given, |it| {
                    Ok(self
                        .at(&it.text_document_position_params)
                        .map(|(file, at)| navigation::highlights(file, at)))
                })
            }
            asked::PrepareRenameRequest::METHOD => {
                typed::<asked::PrepareRenameRequest>(given, |it| {
                    Ok(self.at(&it).and_then(|(file, at)| rename::prepare(file, at)))
                })
            }
            asked::Rename::METHOD => typed::<asked::Rename>(given, |it| {
                let place = self.at(&it.text_document_position);
                place.map(|(file, at)| rename::to(file, at, it.new_name.trim())).transpose()
            }),
            asked::CodeActionRequest::METHOD => typed::<asked::CodeActionRequest>(given, |it| {
                Ok(self
                    .program(&it.text_document)
                    .map(|file| actions::within(file, it.range, &it.context)))
            }),
            asked::Formatting::METHOD => typed::<asked::Formatting>(given, |it| {
                self.program(&it.text_document).map(actions::format).transpose()
            }),
            asked::DocumentSymbolRequest::METHOD => {
                typed::<asked::DocumentSymbolRequest>(given, |it| {
                    Ok(self.program(&it.text_document).map(|file| outline::of(file).into()))
                })
            }
            asked::SemanticTokensFullRequest::METHOD => {
                typed::<asked::SemanticTokensFullRequest>(given, |it| {
                    Ok(self.program(&it.text_document).map(|file| tokens::of(file).into()))
                })
            }
            _ => Err((METHOD_NOT_FOUND, format!("there is no method {method}"))),
        }
    }
}
