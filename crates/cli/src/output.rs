//! Standard output and standard error. Nothing here panics when they are closed.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
pub(crate) use zxbasic_document::counted;

use crate::failure::Failure;

/// The exit status for a bad call or an unusable file.
const UNUSABLE: u8 = 2;

impl Failure {
    /// Tells the user, and gives the exit status.
    pub(crate) fn report(&self) -> ExitCode {
        match self {
            Self::Quiet(status) => ExitCode::from(*status),
            Self::Unusable { message, help } => {
                tell(format_args!("error: {message}"));
                if let Some(help) = help {
                    tell(format_args!("help: {help}"));
                }
                ExitCode::from(UNUSABLE)
            }
        }
    }
}

/// Writes to standard output. A closed pipe ends the command quietly.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_ref()).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::of_io("standard output", &error))
}

/// Writes a file's bytes to standard output: as they are, unless that is a terminal.
pub(crate) fn print_file(bytes: &[u8]) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return print(bytes);
    }
    let text = String::from_utf8_lossy(bytes);
    print(text.lines().map(|line| harmless_but_tabs(line) + "\n").collect::<String>())
}

/// Writes JSON to standard output. JSON itself lets DEL and the C1 control codes through.
pub(crate) fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    let mut text = String::new();
    for character in format!("{value:#}\n").chars() {
        match character {
            '\u{7F}'..='\u{9F}' => text += &format!("\\u{:04x}", u32::from(character)),
            _ => text.push(character),
        }
    }
    print(text)
}

/// Writes one line to standard error. It may quote a file, so control codes are made harmless.
pub(crate) fn tell(message: impl Display) {
    tell_rendered(&harmless(&message.to_string()));
}

/// Writes text that is already fit for a terminal to standard error, and ends the line.
pub(crate) fn tell_rendered(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// `text` with each control code spelt out, so that no terminal obeys it.
pub(crate) fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A line of a file, made [`harmless`] but for the tabs that lay it out.
pub(crate) fn harmless_but_tabs(line: &str) -> String {
    line.split('\t').map(harmless).collect::<Vec<_>>().join("\t")
}

/// Whether what goes to `stream` should be in colour.
pub(crate) fn wants_colour<S: RawStream>(stream: &S) -> bool {
    // anstream would colour a dumb terminal wherever `CI` or `CLICOLOR` is set.
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    AutoStream::choice(stream) != ColorChoice::Never && !is_dumb
}
