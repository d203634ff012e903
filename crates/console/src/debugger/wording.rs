//! Statements, values and causes as text, for any face.

use std::ops::Range;

use zxbasic_interpreter::debug::{OpenLoop, Place};
use zxbasic_interpreter::{Machine, Value};
use zxbasic_syntax::{Dialect, Keyword, Line, characters, list_line};

use super::{Cause, Change, Reading};

/// Of a long array or string only the start is shown; PRINT can show the rest.
const MOST_ELEMENTS: usize = 20;
const MOST_CHARACTERS: usize = 200;
/// A program that never returns has thousands.
const MOST_CALLERS: usize = 20;

/// The statement that is about to run, or else the one that is half done or ran last.
pub fn place(machine: &Machine) -> Place {
    let (line, statement) = machine.position();
    machine.upcoming().map_or(Place { line, statement }, |upcoming| upcoming.place)
}

/// A line's statements as text, and which bytes of that are one of them.
pub(crate) fn listed(line: &Line, statement: u8) -> (String, Range<usize>) {
    let listed = list_line(line);
    let statement = line.tree().statements.get(usize::from(statement).wrapping_sub(1));
    let range = statement.map_or(0..0, |statement| listed.range(statement.span.clone()));
    (listed.text, range)
}

/// Such as `20:2 PRINT x`.
pub(crate) fn statement(place: Place, line: &Line) -> String {
    let (text, range) = listed(line, place.statement);
    let text = text.get(range).unwrap_or_default().trim();
    let end = text.char_indices().nth(MOST_CHARACTERS).map(|(end, _)| end);
    format!("{place} {}{}", &text[..end.unwrap_or(text.len())], end.map_or("", |_| "..."))
}

/// The same for the machine's own place.
pub(crate) fn here(machine: &Machine) -> String {
    let place = place(machine);
    let text =
        machine.line_in_hand().map_or("The typed command".into(), |line| statement(place, &line));
    if machine.upcoming().is_some() || machine.has_ended() { text } else { text + " (half done)" }
}

/// What there is to say of a cause, besides where the machine is.
pub fn cause(dialect: Dialect, cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Step | Cause::Surveyed(_) => return None,
        Cause::Asked => "Paused".into(),
        Cause::Breakpoint => "Breakpoint".into(),
        Cause::Doubt(why) => format!("Breakpoint, whose condition has no value: {why}"),
        Cause::Changed(it, place) => format!("{place} changed {}", change(dialect, it)),
        Cause::WillChange(it) => format!("This statement changes {}", change(dialect, it)),
        Cause::Unchanged(name) => format!("{name} has not changed so far"),
        Cause::Beginning => "The history begins here".into(),
        Cause::End(zxbasic_interpreter::Ending::Report(report)) => {
            format!("The run ended: {report}")
        }
        Cause::End(_) => "The run ended".into(),
    })
}

/// Of an array, it names the first element that differs.
fn change(dialect: Dialect, Change { name, from, to }: &Change) -> String {
    if let (Ok(from), Ok(to)) = (from, to)
        && let (Some((bounds, before)), Some((new_bounds, after))) = (elements(from), elements(to))
        && bounds == new_bounds
        && !bounds.is_empty()
        && let Some(mut index) = before.iter().zip(&after).position(|(old, new)| old != new)
    {
        let (from, to) = (value(dialect, &before[index]), value(dialect, &after[index]));
        let mut subscripts = Vec::new();
        for &bound in bounds.iter().rev() {
            subscripts.insert(0, (index % usize::from(bound) + 1).to_string());
            index /= usize::from(bound);
        }
        return format!(
            "{}({}) from {from} to {to}",
            name.trim_end_matches("()"),
            subscripts.join(",")
        );
    }
    format!("{name} from {} to {}", reading(dialect, from), reading(dialect, to))
}

/// An array's numbers or strings, with their bounds.
fn elements(value: &Value) -> Option<(&[u16], Vec<Value>)> {
    match value {
        Value::Numbers { bounds, values } => {
            Some((bounds, values.iter().copied().map(Value::Number).collect()))
        }
        Value::Characters { bounds, values } => {
            let (&length, rows) = bounds.split_last()?;
            let strings = values.chunks(usize::from(length).max(1));
            Some((rows, strings.map(|string| Value::String(string.into())).collect()))
        }
        _ => None,
    }
}

pub(crate) fn reading(dialect: Dialect, reading: &Reading) -> String {
    reading.as_ref().map_or("nothing".into(), |it| value(dialect, it))
}

/// A value, or the start of a long one.
pub fn value(dialect: Dialect, it: &Value) -> String {
    match it {
        Value::Number(number) => number.to_string(),
        Value::Loop { value, limit, step } => format!("{value} (TO {limit} STEP {step})"),
        Value::String(bytes) => quoted(dialect, bytes),
        array => {
            let all = elements(array).map(|(_, all)| all).unwrap_or_default();
            let shown = all.iter().take(MOST_ELEMENTS).map(|element| value(dialect, element));
            let rest = (all.len() > MOST_ELEMENTS).then(|| "...".into());
            Vec::from_iter(shown.chain(rest)).join(", ")
        }
    }
}

/// Such as `a(2) = 0, 7`.
pub fn variable(dialect: Dialect, name: &str, it: &Value) -> String {
    match it {
        Value::Numbers { bounds, .. } | Value::Characters { bounds, .. } => {
            let bounds = Vec::from_iter(bounds.iter().map(u16::to_string)).join(",");
            format!("{name}({bounds}) = {}", value(dialect, it))
        }
        _ => format!("{name} = {}", value(dialect, it)),
    }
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

/// The `GO SUB`s that have yet to return, the latest first, and then the open loops.
pub fn stack(machine: &Machine) -> Vec<String> {
    let go_sub = Keyword::GoSub.spelling(machine.dialect());
    let callers = machine.callers().take(MOST_CALLERS).map(|place| format!("{go_sub} at {place}"));
    let rest =
        machine.depth().checked_sub(MOST_CALLERS + 1).map(|more| format!("and {} more", more + 1));
    let loops =
        machine.open_loops().into_iter().map(|OpenLoop { name, value, limit, step, place }| {
            let step = if step.to_f64() == 1.0 { String::new() } else { format!(" STEP {step}") };
            format!("FOR {name}={value} TO {limit}{step} at {place}")
        });
    callers.chain(rest).chain(loops).collect()
}

/// Every variable, under a heading.
pub(crate) fn variables(machine: &Machine) -> String {
    let all = machine.variables();
    let rows = all.iter().map(|(name, value)| variable(machine.dialect(), name, value));
    let rows = rows.chain(all.is_empty().then(|| "There are none.".into()));
    format!("Variables\n{}", Vec::from_iter(rows).join("\n"))
}
