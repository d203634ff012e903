//! The file that `--profile` writes.

use std::path::Path;

use serde_json::json;
use zxbasic_console::Console;
use zxbasic_console::debug::LineCost;

use crate::atomic;
use crate::failure::Failure;

pub(crate) fn write(path: &Path, console: &Console) -> Result<(), Failure> {
    let Some(profile) = console.debugger().profile() else { return Ok(()) };
    let machine = console.machine();
    let text = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
        let lines = profile.lines(machine).into_iter().map(|LineCost { line, count, runs, seconds }| {
            json!({ "line": line.number(), "count": count, "runs": runs, "seconds": seconds })
        });
        format!(
            "{:#}\n",
            json!({ "lines": Vec::from_iter(lines), "advice": profile.advice(machine) })
        )
    } else {
        profile.annotated_listing(machine)
    };
    atomic::write(path, text.as_bytes())
}
