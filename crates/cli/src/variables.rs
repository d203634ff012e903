//! The variables, as `--json` gives them.

use serde_json::Value as Json;
use zxbasic_interpreter::{Machine, Value};
use zxbasic_number::Number;
use zxbasic_syntax::characters;

/// Deeper than this, which JSON readers refuse, an array's remaining dimensions are one list.
const MOST_DIMENSIONS: usize = 64;

/// An object with each variable under its name. An array's name ends in `()`.
pub(crate) fn json(machine: &Machine) -> Json {
    let text = |codes: &[u8]| Json::from(characters::to_text(machine.dialect(), codes));
    let entry = |(name, value): (String, Value)| {
        Some(match value {
            Value::Number(value) | Value::Loop { value, .. } => (name, number(value)),
            Value::String(codes) => (name, text(&codes)),
            Value::Numbers { bounds, values } => {
                (name + "()", nested(values.into_iter().map(number).collect(), &bounds))
            }
            // `DIM a$(5)` is used as one string, of a fixed length.
            Value::Characters { bounds, values } => match bounds.split_last()? {
                (_, []) => (name, text(&values)),
                (&length, rows) => {
                    let strings = values.chunks(usize::from(length).max(1)).map(text);
                    (name + "()", nested(strings.collect(), rows))
                }
            },
            _ => return None,
        })
    };
    Json::Object(machine.variables().into_iter().filter_map(entry).collect())
}

/// The shortest decimal that is within the number's last bit, so that the ROM's tenth is `0.1`.
fn number(number: Number) -> Json {
    let exact = number.to_f64();
    if exact.fract() == 0.0 && exact.abs() < 1e15 {
        return (exact as i64).into();
    }
    let is_same = |short: &f64| (short - exact).abs() <= exact.abs() / f64::from(1_u32 << 31);
    let mut roundings = (0..11).filter_map(|digits| format!("{exact:.digits$e}").parse().ok());
    roundings.find(is_same).unwrap_or(exact).into()
}

fn nested(elements: Vec<Json>, bounds: &[u16]) -> Json {
    let mut rows = elements;
    let (outer, inner) = bounds.split_at(bounds.len().min(MOST_DIMENSIONS));
    let mut folded = inner.iter().fold(1_usize, |size, &bound| size.saturating_mul(bound.into()));
    for &bound in outer.iter().skip(1).rev() {
        let length = std::mem::replace(&mut folded, 1).saturating_mul(bound.into()).max(1);
        rows = rows.chunks(length).map(Json::from).collect();
    }
    rows.into()
}
