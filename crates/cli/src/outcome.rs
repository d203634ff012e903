//! How a run ended, for a person and for a script.

use std::process::ExitCode;

use serde_json::{Value, json};
use zxbasic_interpreter::{Ending, Machine};

use crate::diagnostics;
use crate::output::{self, counted};
use crate::variables;

const FAULT: u8 = 1;
const RAN_OUT: u8 = 3;
const BREAK: u8 = 130;

pub(crate) fn status(ending: &Ending) -> ExitCode {
    status_number(ending).into()
}

pub(crate) fn status_number(ending: &Ending) -> u8 {
    match ending {
        Ending::Report(report) if report.is_break() => BREAK,
        Ending::Report(report) if matches!(report.code(), '0' | '9') => 0,
        Ending::Reset => 0,
        Ending::Input | Ending::Keys | Ending::Limit => RAN_OUT,
        _ => FAULT,
    }
}

pub(crate) fn tell(machine: &Machine, ending: &Ending, is_command: bool) {
    account(machine, ending, is_command).iter().for_each(output::tell);
}

/// Why the run ended, unless it simply finished. After a typed command, line 0 is that command.
pub(crate) fn account(machine: &Machine, ending: &Ending, is_command: bool) -> Vec<String> {
    let place = match machine.position() {
        (0, _) if is_command => "the command".to_owned(),
        (line, _) => format!("line {line}"),
    };
    match ending {
        Ending::Report(report)
            if matches!(report.code(), 'C' | 'O' | 'R')
                && let Some(command) = disk_command(machine) =>
        {
            vec![format!("{place}: {command}, and is not run"), report.to_string()]
        }
        Ending::Report(report) if matches!(report.code(), 'C' | '2') => {
            let (line, statement) = machine.position();
            let listing = machine.listing();
            let misspelt =
                || diagnostics::name_hint(&listing, line).filter(|_| report.code() == '2');
            let foreign = || {
                zxbasic_lint::machine_hint(&listing.program, line).filter(|_| report.code() == 'C')
            };
            let hint = zxbasic_lint::val_hint(&listing, line, statement);
            let hint = hint.or_else(foreign).or_else(misspelt);
            [report.to_string()].into_iter().chain(hint.map(|it| format!("help: {it}"))).collect()
        }
        Ending::Report(report) if report.code() != '0' => vec![report.to_string()],
        Ending::Input => vec![format!("{place} is waiting for INPUT, and no keys are left")],
        Ending::Keys => vec![format!("{place} is waiting for a key, and no keys are left")],
        Ending::Limit => vec![format!(
            "stopped at {place} by --max-statements, after {}",
            counted(machine.statements() as usize, "statement")
        )],
        _ => Vec::from_iter(ending.lack().map(|lack| format!("{place}: {lack}"))),
    }
}

/// What the statement at which the run ended is, if it is meant for a disk or a Microdrive.
fn disk_command(machine: &Machine) -> Option<String> {
    let ((number, statement), listing) = (machine.position(), machine.listing());
    let line = listing.program.lines().iter().find(|line| line.number() == number)?;
    let mut commands = line.disk_commands().into_iter();
    commands.find(|it| it.statement == usize::from(statement)).map(|it| it.description)
}

/// The object that `--json` prints. A run that was left in the debugger has no ending.
pub(crate) fn json(machine: &Machine, ending: Option<&Ending>) -> Value {
    let (ended, report) = match ending {
        None => ("quit", None),
        Some(Ending::Report(report)) => ("report", Some(report.to_string())),
        Some(Ending::Input) => ("input", None),
        Some(Ending::Keys) => ("keys", None),
        Some(Ending::Limit) => ("limit", None),
        Some(Ending::Reset) => ("reset", None),
        Some(_) => ("unsupported", None),
    };
    let milliseconds = (machine.clock() as f64 * 1000.0 / machine.clock_hz() as f64).round();
    json!({
        "ended": ended,
        "report": report,
        "statements": machine.statements(),
        "seconds": milliseconds / 1000.0,
        "text": zxbasic_console::screen_text(&machine.picture()),
        "variables": variables::json(machine),
    })
}
