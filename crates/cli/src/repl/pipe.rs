//! The REPL over a pipe: no prompt and no echo.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;

use zxbasic_document::Diagnostic;
use zxbasic_interpreter::{Ending, Machine};
use zxbasic_screen::{Devices, Headless, Keys, Speed};

use super::workspace::{Response, Workspace};
use crate::failure::Failure;
use crate::{diagnostics, outcome, output};

const SOURCE: &str = "<stdin>";
/// More than fits in the machine, even spelt out.
const LONGEST_LINE: u64 = 1 << 20;

/// Obeys standard input line by line. Without `keys`, a program takes its keys from there too.
/// The status is the last command's, or 1 if a line was refused since.
pub(crate) fn over_pipe(
    machine: &mut Machine,
    devices: &mut Devices,
    keys: Option<Keys>,
    speed: Speed,
) -> Result<ExitCode, Failure> {
    let mut headless = Headless::new(keys.unwrap_or_else(Keys::standard_input), speed, true);
    let mut workspace = Workspace::new(machine);
    let mut status = ExitCode::SUCCESS;
    for number in 1.. {
        let Some(typed) = read_line()? else { break };
        match workspace.enter(&typed) {
            Response::List(None) => {}
            Response::List(Some(message)) => {
                headless.end_line()?;
                output::tell(message);
            }
            Response::Run => {
                let ending = headless.run_command(workspace.machine, devices)?;
                if !matches!(&ending, Ending::Report(report) if report.code() == '0') {
                    headless.end_line()?;
                }
                outcome::tell(workspace.machine, &ending, true);
                status = outcome::status(&ending);
                if matches!(&ending, Ending::Limit)
                    || matches!(&ending, Ending::Report(report) if report.is_break())
                {
                    break;
                }
            }
            Response::Show(page) => headless.say(&page.to_string())?,
            Response::Edit(text) => headless.say(&text)?,
            Response::Refuse(fault) => {
                headless.end_line()?;
                let mut diagnostic = Diagnostic::from(&*fault);
                diagnostic.excerpt.line = number + headless.lines_taken();
                let colour = output::wants_colour(&io::stderr());
                output::tell_rendered(&diagnostics::render(&diagnostic, SOURCE, colour));
                status = ExitCode::FAILURE;
            }
            Response::Fail(message) => {
                headless.end_line()?;
                output::tell(message);
                status = ExitCode::FAILURE;
            }
            Response::Quit => break,
        }
    }
    headless.end_line()?;
    Ok(status)
}

/// The next line without its ending. What is not UTF-8 is taken as Latin-1, where `£` and `©` are.
fn read_line() -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
    match length.map_err(|error| Failure::of_io(SOURCE, &error))? as u64 {
        0 => return Ok(None),
        LONGEST_LINE => return Err(Failure::about(SOURCE, "a line is longer than 1 MB")),
        _ => {}
    }
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    Ok(Some(text.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']).to_owned()))
}
