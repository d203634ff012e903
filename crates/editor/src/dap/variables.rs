//! Variables as a tree, in which an array opens a dimension at a time.

use std::fmt;

use serde_json::{Value as Json, json};
use zxbasic_console::Console;
use zxbasic_console::debug::{self, Probe};
use zxbasic_interpreter::{Machine, Value};
use zxbasic_syntax::text::{self, Entry};
use zxbasic_syntax::tree::StatementKind;

/// The reference of the one scope. Those after it are indexes into [`Tree::opened`].
pub(super) const ALL_VARIABLES: u64 = 1;

/// A variable, or a row or an element of an array. It displays as BASIC names it.
#[derive(Clone, PartialEq)]
struct Part {
    name: String,
    is_array_of_numbers: bool,
    subscripts: Vec<u16>,
}

impl Part {
    fn whole(name: String, value: &Value) -> Self {
        Self {
            name,
            is_array_of_numbers: matches!(value, Value::Numbers { .. }),
            subscripts: Vec::new(),
        }
    }

    fn value(&self, machine: &Machine) -> Option<Value> {
        let whole = machine.variable(&self.name, self.is_array_of_numbers)?;
        self.subscripts.iter().try_fold(whole, |array, &subscript| row(&array, subscript))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        match Vec::from_iter(self.subscripts.iter().map(u16::to_string)).join(",") {
            none if none.is_empty() && !self.is_array_of_numbers => Ok(()),
            subscripts => write!(f, "({subscripts})"),
        }
    }
}

/// How many rows a value opens into. The last dimension of characters is a string.
fn rows(value: &Value) -> u16 {
    match value {
        Value::Numbers { bounds, .. } => bounds.first().copied().unwrap_or(0),
        Value::Characters { bounds, .. } if bounds.len() > 1 => bounds[0],
        _ => 0,
    }
}

fn row(array: &Value, subscript: u16) -> Option<Value> {
    fn cut<T: Clone>(bounds: &[u16], values: &[T], subscript: u16) -> Option<(Vec<u16>, Vec<T>)> {
        let rest = bounds.get(1..)?;
        let size = rest.iter().map(|&bound| usize::from(bound)).product::<usize>().max(1);
        Some((rest.to_vec(), values.chunks(size).nth(usize::from(subscript) - 1)?.to_vec()))
    }
    Some(match array {
        Value::Numbers { bounds, values } => match cut(bounds, values, subscript)? {
            (bounds, values) if bounds.is_empty() => Value::Number(values[0]),
            (bounds, values) => Value::Numbers { bounds, values },
        },
        Value::Characters { bounds, values } => cut(bounds, values, subscript)
            .map(|(bounds, values)| Value::Characters { bounds, values })?,
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Tree {
    /// The arrays that the editor has been given a reference to, since the run last moved.
    opened: Vec<Part>,
}

impl Tree {
    /// Answers `variables`.
    pub(super) fn list(&mut self, machine: &Machine, arguments: &Json) -> Result<Json, String> {
        let number =
            |name: &str| arguments[name].as_u64().filter(|&it| it > 0).map(|it| it as usize);
        let mut children = self.children(machine, arguments)?;
        // An array has only indexed children, and the scope only named ones.
        let kind =
            if arguments["variablesReference"] == ALL_VARIABLES { "named" } else { "indexed" };
        children.retain(|_| arguments["filter"].as_str().is_none_or(|wanted| wanted == kind));
        let page = children
            .into_iter()
            .skip(number("start").unwrap_or(0))
            .take(number("count").unwrap_or(usize::MAX));
        let variables = page.map(|(part, value)| {
            let mut shown = self.show(machine, "value", &value, Some(&part));
            (shown["name"], shown["evaluateName"]) =
                (part.to_string().into(), part.to_string().into());
            shown
        });
        Ok(json!({"variables": Vec::from_iter(variables)}))
    }

    fn children(&self, machine: &Machine, arguments: &Json) -> Result<Vec<(Part, Value)>, String> {
        let reference = arguments["variablesReference"].as_u64().unwrap_or(0);
        if reference == ALL_VARIABLES {
            let mut all = machine.variables();
            all.sort_by(|(a, _), (b, _)| a.cmp(b));
            return Ok(all
                .into_iter()
                .map(|(name, value)| (Part::whole(name, &value), value))
                .collect());
        }
        let part = self.opened.get(reference.wrapping_sub(ALL_VARIABLES + 1) as usize);
        let (part, array) =
            part.and_then(|it| Some((it, it.value(machine)?))).ok_or("There is no such array")?;
        let children = (1..=rows(&array)).filter_map(|subscript| {
            let subscripts = [&part.subscripts[..], &[subscript]].concat();
            Some((Part { subscripts, ..part.clone() }, row(&array, subscript)?))
        });
        Ok(children.collect())
    }

    /// A value under the name `field`, with the reference that opens it.
    fn show(&mut self, machine: &Machine, field: &str, value: &Value, part: Option<&Part>) -> Json {
        let plain =
            if let Value::Loop { value, .. } = *value { &Value::Number(value) } else { value };
        let mut shown =
            json!({field: debug::value(machine.dialect(), plain), "variablesReference": 0});
        if let Value::Loop { limit, step, .. } = value {
            shown["type"] = format!("FOR ... TO {limit} STEP {step}").into();
        }
        if let (count @ 1.., Some(part)) = (rows(value), part) {
            self.opened.push(part.clone());
            shown["variablesReference"] = (ALL_VARIABLES + self.opened.len() as u64).into();
            shown["indexedVariables"] = count.into();
        }
        shown
    }

    /// The value of an expression or a whole array, under the name `field`.
    pub(super) fn evaluate(
        &mut self,
        machine: &Machine,
        field: &str,
        text: &str,
    ) -> Result<Json, String> {
        let value = Probe::new(machine.dialect(), text)?.read(machine)?;
        let name = text.trim().trim_end_matches("()").to_ascii_lowercase();
        Ok(self.show(machine, field, &value, Some(&Part::whole(name, &value))))
    }
}

/// Carries out `LET` and the rest of `text`, and gives the text of its target.
pub(super) fn assign<'a>(console: &mut Console, text: &'a str) -> Result<&'a str, String> {
    let (debugger, machine) = console.debugging();
    let entry =
        text::read_line(machine.dialect(), &format!("LET {text}")).map_err(|it| it.message)?;
    if let Entry::Command(line) = entry
        && let [statement] = &line.tree().statements[..]
        && let StatementKind::Let { target, value } = &statement.kind
    {
        debugger.assign(machine, target, value)?;
        // A subscript may have a `=` of its own.
        let is_closed = |it: &&str| it.matches('(').count() == it.matches(')').count();
        let mut targets = text.match_indices('=').map(|(at, _)| &text[..at]);
        return Ok(targets.find(is_closed).unwrap_or(text));
    }
    Err("One assignment is wanted".to_owned())
}
