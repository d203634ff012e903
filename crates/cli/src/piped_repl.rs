//! The REPL over a pipe: standard input's lines go to the console, and its faults to standard error.

use std::io;
use std::process::ExitCode;

use zxbasic_console::{Console, Input, Outcome};
use zxbasic_document::Diagnostic;
use zxbasic_interpreter::Ending;
use zxbasic_screen::{Pipes, Recorders};

use crate::failure::Failure;
use crate::{diagnostics, outcome, output};

/// Obeys standard input line by line. The status is the last command's, or 1 if a line was refused
/// since.
pub(crate) fn run(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<ExitCode, Failure> {
    let status = obey(console, recorders, pipes);
    pipes.attend(console, recorders, Some(Input::Leave))?;
    status
}

fn obey(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<ExitCode, Failure> {
    let mut status = ExitCode::SUCCESS;
    while let Some(typed) = pipes.read_line()? {
        match pipes.attend(console, recorders, Some(Input::Line(typed)))? {
            Outcome::Ended(ending) => {
                outcome::tell(console.machine(), &ending, true);
                status = outcome::status(&ending);
                if matches!(&ending, Ending::Limit)
                    || matches!(&ending, Ending::Report(report) if report.is_break())
                {
                    break;
                }
            }
            Outcome::Refused(fault) => {
                let mut diagnostic = Diagnostic::from(&*fault);
                diagnostic.excerpt.line = pipes.lines_read();
                let colour = output::wants_colour(&io::stderr());
                output::tell_rendered(&diagnostics::render(&diagnostic, "<stdin>", colour));
                status = ExitCode::FAILURE;
            }
            Outcome::NotObeyed(message) => {
                output::tell(message);
                status = ExitCode::FAILURE;
            }
            Outcome::Left => break,
            _ => {}
        }
    }
    Ok(status)
}
