//! Any bytes as a listing, and requests to the debug adapter about it.
#![no_main]

use std::path::Path;

use serde_json::{Value, json};
use zxbasic_console::{Console, Deck, MemoryStorage, Setup, Speed};
use zxbasic_document::{Document, Input, Options};
use zxbasic_editor::dap::{self, Host, Launch};
use zxbasic_fuzz::editor::{split, stream};
use zxbasic_interpreter::{Ending, Keyboard, Machine};

const COMMANDS: [&str; 21] = [
    "continue",
    "dataBreakpointInfo",
    "evaluate",
    "exceptionInfo",
    "initialize",
    "next",
    "pause",
    "reverseContinue",
    "scopes",
    "setBreakpoints",
    "setDataBreakpoints",
    "setExpression",
    "setVariable",
    "source",
    "stackTrace",
    "stepBack",
    "stepIn",
    "stepOut",
    "terminate",
    "threads",
    "variables",
];

/// What any of the commands might want.
fn arguments(one: u8, other: u8, text: &str) -> Value {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    json!({
        "source": {"path": "a.bas"},
        "breakpoints": [{"line": one, "column": other, "condition": text, "dataId": text}],
        "line": one,
        "variablesReference": one,
        "start": other,
        "startFrame": other,
        "count": text.len(),
        "expression": text,
        "context": if one.is_multiple_of(2) { "repl" } else { "hover" },
        "name": name,
        "value": value,
    })
}

struct Listing(String);

impl Host for Listing {
    fn open(&self, _: &Path, _: &[String]) -> Result<Document, String> {
        let input = Input::new("a.bas", self.0.as_bytes());
        input.and_then(|it| Document::open(it, &Options::default())).map_err(|it| it.to_string())
    }

    fn start(&mut self, launch: &Launch) -> Result<Console, String> {
        let document = self.open(&launch.program, &[])?;
        let mut machine = Machine::new(document.dialect(), Keyboard::Scripted);
        zxbasic_console::load(&mut machine, &document).map_err(|it| it.to_string())?;
        machine.set_statement_limit(Some(200));
        let deck = Deck::new(document.dialect(), MemoryStorage::default());
        let mut console = Console::for_script(machine, deck, &Setup::at(Speed::MAX));
        console.start(0);
        Ok(console)
    }

    fn verdict(&self, _: &Machine, _: &Ending) -> (u8, Vec<String>) {
        (0, Vec::new())
    }

    fn command_for_terminal(&self) -> Option<Vec<String>> {
        None
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (listing, said) = split(input, &COMMANDS, arguments);
    let launch = json!({"program": "a.bas", "keys": "1\n", "stopOnEntry": true});
    let start = [("initialize", json!({})), ("launch", launch), ("configurationDone", json!({}))];
    let request = |(command, arguments)| json!({"command": command, "arguments": arguments});
    let requests = start.into_iter().chain(said).map(request);
    dap::serve(stream(requests, input), std::io::sink(), Listing(listing));
});
