//! Runs the user's own text editor.

use std::io::{self, Write};
use std::process::Command;

const USUAL_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

/// `text` as the user left it. An error is a sentence for them.
pub(super) fn edit(text: &str) -> Result<String, String> {
    let mut choices = ["VISUAL", "EDITOR"].into_iter().map(super::variable);
    let editor = choices.find(|it| !it.trim().is_empty()).unwrap_or(USUAL_EDITOR.into());
    run(&editor, text).map_err(|error| format!("The editor, {editor}, failed: {error}"))
}

fn run(editor: &str, text: &str) -> io::Result<String> {
    // There a backslash is part of a path, not an escape.
    let editor = if cfg!(windows) { &editor.replace('\\', "/") } else { editor };
    let words = shlex::split(editor).unwrap_or_default();
    let (name, arguments) = words.split_first().ok_or(io::Error::other("it is not a command"))?;
    let mut file = tempfile::Builder::new().prefix("zxbasic-").suffix(".bas").tempfile()?;
    file.write_all(text.as_bytes())?;
    // Closed, so that the editor may replace it.
    let path = file.into_temp_path();
    let status = Command::new(name).args(arguments).arg(&path).status()?;
    let edited = String::from_utf8_lossy(&std::fs::read(&path)?).into_owned();
    // What was saved counts, however the editor then ended.
    if status.success() || edited != text {
        Ok(edited)
    } else {
        Err(io::Error::other(status.to_string()))
    }
}
