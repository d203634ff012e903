//! The REPL over a pipe: standard input's lines go to the console, and its faults to standard error.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use zxbasic_console::debug::{Alarms, Motion};
use zxbasic_console::{Console, Input, Outcome};
use zxbasic_document::Diagnostic;
use zxbasic_interpreter::Ending;
use zxbasic_screen::{Pipes, Recorders};
use zxbasic_syntax::Keyword;

use crate::failure::Failure;
use crate::{diagnostics, outcome, output};

/// Obeys standard input line by line. The status is the last command's, or 1 if a line was refused
/// since.
pub(crate) fn run(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<ExitCode, Failure> {
    let session = obey(console, recorders, pipes);
    pipes.attend(console, recorders, Some(Input::Leave))?;
    Ok(session?.status)
}

/// The same, for a program that has come to a breakpoint. When the lines run out, it goes on to its
/// end, and that is the outcome, which has been told.
pub(crate) fn debug(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<Outcome, Failure> {
    let last = match obey(console, recorders, pipes)?.end {
        End::RanOut if let Outcome::Ended(ending) = run_to_end(console, recorders, pipes)? => {
            outcome::tell(console.machine(), &ending, false);
            Some(ending)
        }
        End::Stopped(ending) => Some(ending),
        End::RanOut | End::Quit => None,
    };
    pipes.attend(console, recorders, Some(Input::Leave))?;
    let earlier = console.debugger().ending();
    let earlier = earlier.filter(|ending| console.machine().has_ended() && !is_break(ending));
    Ok(last.or(earlier.cloned()).map_or(Outcome::Left, Outcome::Ended))
}

/// The user's BREAK ends the session, so one that a session outlives is the debugger's own, which
/// made way for a line.
fn is_break(ending: &Ending) -> bool {
    matches!(ending, Ending::Report(report) if report.is_break())
}

fn run_to_end(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<Outcome, Failure> {
    let (debugger, machine) = console.debugging();
    debugger.alarms = Alarms::default();
    let input = match debugger.ending() {
        Some(ending) if is_break(ending) && machine.has_ended() => {
            Some(Input::Line(Keyword::Continue.spelling(machine.dialect()).into()))
        }
        _ => match console.go(Duration::ZERO, Motion::Continue) {
            Ok(()) => None,
            Err(_) => return Ok(Outcome::Ready),
        },
    };
    Ok(pipes.attend(console, recorders, input)?)
}

struct Session {
    status: ExitCode,
    end: End,
}

enum End {
    /// There were no more lines.
    RanOut,
    Quit,
    /// By BREAK or the limit.
    Stopped(Ending),
}

fn obey(
    console: &mut Console,
    recorders: &mut Recorders,
    pipes: &mut Pipes,
) -> Result<Session, Failure> {
    let mut status = ExitCode::SUCCESS;
    while let Some(typed) = pipes.read_line()? {
        match pipes.attend(console, recorders, Some(Input::Line(typed)))? {
            Outcome::Ended(ending) => {
                outcome::tell(console.machine(), &ending, true);
                status = outcome::status(&ending);
                if ending == Ending::Limit || is_break(&ending) {
                    return Ok(Session { status, end: End::Stopped(ending) });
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
            Outcome::Left => return Ok(Session { status, end: End::Quit }),
            _ => {}
        }
    }
    Ok(Session { status, end: End::RanOut })
}
