//! The page that `VARS` shows.

use zxbasic_interpreter::{Machine, Value};
use zxbasic_syntax::{Dialect, characters};

use crate::editor::Page;

/// Of a long array or string only the start is shown; PRINT can show the rest.
const MOST_ELEMENTS: usize = 20;
const MOST_CHARACTERS: usize = 200;

pub(super) fn page(machine: &Machine) -> Page {
    let mut page = Page::titled("Variables");
    let variables = machine.variables();
    if variables.is_empty() {
        page.text("There are none.");
    }
    for (name, value) in &variables {
        page.text(&describe(machine.dialect(), name, value));
    }
    page
}

fn describe(dialect: Dialect, name: &str, value: &Value) -> String {
    let array = |bounds: &[u16]| {
        format!("{name}({})", listed(bounds.iter().map(u16::to_string), usize::MAX, ","))
    };
    match value {
        Value::Number(number) => format!("{name} = {number}"),
        Value::Loop { value, limit, step } => format!("{name} = {value} (TO {limit} STEP {step})"),
        Value::String(bytes) => format!("{name} = {}", quoted(dialect, bytes)),
        Value::Numbers { bounds, values } => {
            format!(
                "{} = {}",
                array(bounds),
                listed(values.iter().map(ToString::to_string), MOST_ELEMENTS, ", ")
            )
        }
        Value::Characters { bounds, values } => {
            let length = bounds.last().map_or(1, |&length| usize::from(length).max(1));
            let strings = values.chunks(length).map(|string| quoted(dialect, string));
            format!("{} = {}", array(bounds), listed(strings, MOST_ELEMENTS, ", "))
        }
        _ => name.into(),
    }
}

fn listed(mut items: impl Iterator<Item = String>, most: usize, separator: &str) -> String {
    let mut shown: Vec<String> = items.by_ref().take(most).collect();
    shown.extend(items.next().map(|_| "...".into()));
    shown.join(separator)
}

fn quoted(dialect: Dialect, bytes: &[u8]) -> String {
    let shown = &bytes[..bytes.len().min(MOST_CHARACTERS)];
    let rest = if shown.len() < bytes.len() {
        format!("... (LEN {})", bytes.len())
    } else {
        String::new()
    };
    format!("\"{}\"{rest}", characters::to_text(dialect, shown))
}
