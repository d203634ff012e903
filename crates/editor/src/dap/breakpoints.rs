//! What the editor wants a run to stop for. It may say so before it names the program.

use serde_json::{Value, json};
use zxbasic_console::debug::{Alarms, Breakpoint, Probe};
use zxbasic_syntax::Dialect;

use super::sheet::Sheet;
use crate::places;

/// Whether the editor counts lines, and columns, from 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Counting {
    lines: bool,
    columns: bool,
}

impl Counting {
    pub(super) fn of(initialize: &Value) -> Self {
        Self {
            lines: initialize["linesStartAt1"] == false,
            columns: initialize["columnsStartAt1"] == false,
        }
    }

    /// The fields that give a place which is counted from 1.
    pub(super) fn fields(self, line: usize, column: usize) -> Value {
        json!({"line": line - usize::from(self.lines), "column": column - usize::from(self.columns)})
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn verdicts(results: impl Iterator<Item = Result<Value, String>>) -> Value {
    let verdict = |result: Result<Value, String>| {
        let is_verified = result.is_ok();
        let mut verdict = result.unwrap_or_else(|why| json!({"message": why}));
        verdict["verified"] = is_verified.into();
        verdict
    };
    json!({"breakpoints": Vec::from_iter(results.map(verdict))})
}

/// Answers `setBreakpoints`. With no sheet, the file is not the program's, and nothing changes.
pub(super) fn set(
    alarms: &mut Alarms,
    sheet: Result<&Sheet, String>,
    counting: Counting,
    arguments: &Value,
) -> Value {
    if sheet.is_ok() {
        alarms.take_breakpoints(|_| true);
    }
    verdicts(list(&arguments["breakpoints"]).iter().map(|wanted| {
        let sheet = sheet.clone()?;
        let number = |name: &str, from_0| {
            wanted[name].as_u64().map(|it| (it as usize).saturating_add(usize::from(from_0)))
        };
        let line = number("line", counting.lines).ok_or("A breakpoint needs a line")?;
        let place = places::statement_from(
            sheet.source(),
            line,
            number("column", counting.columns).unwrap_or(1),
        );
        let place = place.ok_or("There is no statement here or below")?;
        let condition = wanted["condition"].as_str().filter(|it| !it.trim().is_empty());
        let condition =
            condition.map(|text| Probe::condition(sheet.dialect(), text)).transpose()?;
        alarms.set_breakpoint(Breakpoint { place, condition });
        let (line, column, _) =
            places::locate(sheet.source(), place).unwrap_or((line, 1, String::new()));
        let mut fields = counting.fields(line, column);
        // An editor draws a second mark for a column that it did not ask for.
        if let Some(fields) = fields.as_object_mut().filter(|_| wanted["column"].is_null()) {
            fields.remove("column");
        }
        Ok(fields)
    }))
}

/// Answers `setDataBreakpoints`. Each one's identity is the expression to watch.
pub(super) fn watch(alarms: &mut Alarms, dialect: Dialect, arguments: &Value) -> Value {
    alarms.unwatch(|_| true);
    verdicts(list(&arguments["breakpoints"]).iter().map(|wanted| {
        alarms.watch(Probe::for_watching(dialect, wanted["dataId"].as_str().unwrap_or_default())?);
        Ok(json!({}))
    }))
}
