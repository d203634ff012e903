//! What the page shows of the machine, besides its screen.

use serde::Serialize;
use tsify::Tsify;
use zxbasic_console::Console;
use zxbasic_console::debug::{self, Cause, Panes, Profile};
use zxbasic_interpreter::debug::Place;
use zxbasic_interpreter::{Ending, Machine};

use super::sheet::Sheet;

const NOT_RUNNING: &str = "Not running";

/// What the machine is doing.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Running,
    Paused,
    Stopped,
}

/// The machine as a debugger sees it. While it runs, most of this is empty.
#[derive(Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    activity: Activity,
    machine: String,
    /// Where it is paused, or its last report if the program has not been changed since.
    caption: String,
    /// Whether the text has been edited since the machine was given it.
    is_behind: bool,
    /// Whether its last report, such as BREAK, may have left something for `CONTINUE`.
    is_cut_short: bool,
    here: Option<Spot>,
    /// Each as `x = 1`, with whether the last move changed it.
    variables: Vec<(String, bool)>,
    stack: Vec<String>,
    /// The debugger's answers, and then any long one.
    messages: Vec<String>,
    page: Vec<String>,
    heat: Option<Vec<Heat>>,
}

/// A statement in the text. Its row and column count from 1.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub struct Spot {
    row: usize,
    column: usize,
    text: String,
}

/// A line's part in the profile.
#[derive(Clone, PartialEq, Serialize, Tsify)]
pub struct Heat {
    row: usize,
    runs: f64,
    seconds: f64,
}

impl Status {
    pub(super) fn of(
        console: &Console,
        panes: Option<&Panes>,
        sheet: &Sheet,
        is_report_outdated: bool,
    ) -> Self {
        let (machine, debugger) = (console.machine(), console.debugger());
        let running = Self {
            machine: machine.dialect().name().into(),
            caption: "Running".into(),
            is_behind: sheet.is_edited(),
            ..Self::default()
        };
        if console.is_busy() {
            return running;
        }
        let (caption, here) = match (panes, debugger.ending()) {
            _ if is_report_outdated => (NOT_RUNNING.into(), None),
            (Some(panes), _) => (panes.status.clone(), sheet.locate(debug::place(machine))),
            (None, Some(Ending::Report(report))) => (report.to_string(), None),
            (None, _) => (NOT_RUNNING.into(), None),
        };
        Self {
            activity: if machine.has_ended() { Activity::Stopped } else { Activity::Paused },
            caption,
            is_cut_short: matches!(debugger.ending(), Some(Ending::Report(it)) if it.code() != '0'),
            here: here.map(|(row, column, text)| Spot { row, column, text }),
            variables: panes.map_or_else(|| variables(machine), |panes| panes.variables.clone()),
            stack: debug::stack(machine),
            messages: panes.map(|panes| panes.messages.clone()).unwrap_or_default(),
            page: panes.map(|panes| panes.page.clone()).unwrap_or_default(),
            heat: match debugger.cause() {
                Some(Cause::Surveyed(profile)) => Some(heat(profile, machine, sheet)),
                _ => None,
            },
            ..running
        }
    }
}

fn variables(machine: &Machine) -> Vec<(String, bool)> {
    let all = machine.variables();
    all.iter().map(|(name, it)| (debug::variable(machine.dialect(), name, it), false)).collect()
}

fn heat(profile: &Profile, machine: &Machine, sheet: &Sheet) -> Vec<Heat> {
    let lines = profile.lines(machine).into_iter().filter_map(|cost| {
        let (row, ..) = sheet.locate(Place { line: cost.line.number(), statement: 1 })?;
        Some(Heat { row, runs: cost.runs as f64, seconds: cost.seconds })
    });
    lines.collect()
}
