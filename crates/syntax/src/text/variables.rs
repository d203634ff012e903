//! Saved variables as BASin's `Var` lines, such as `a: NumArray(2) = 1, 2`.

use zxbasic_number::Number;

use super::{lister, numbers, typing};
use crate::variables::{self, Control, Kind, NUMBER_SIZE, Variable};
use crate::{Dialect, character_set};

/// The stored form of what follows `Var`.
pub(super) fn read(dialect: Dialect, text: &str) -> Option<Vec<u8>> {
    let (name, rest) = text.split_once(':')?;
    let (kind, value) = rest
        .split_once('=')
        .map(|(kind, value)| (kind.trim().to_ascii_lowercase(), value.trim()))?;
    let (kind, bounds) = kind.split_once('(').unwrap_or((&kind, ""));
    let name = name.replace([' ', '$'], "").to_ascii_lowercase().into_bytes();
    if !name.first()?.is_ascii_alphabetic() || !name.iter().all(u8::is_ascii_alphanumeric) {
        return None;
    }
    let string = || typing::from_text(dialect, value.strip_prefix('"')?.strip_suffix('"')?).ok();
    let (kind, (bounds, body)) = match (kind.trim(), name.len()) {
        ("num", _) => (Kind::Number, (Vec::new(), read_numbers(dialect, [value])?)),
        ("numfor", 1) => (Kind::Loop, (Vec::new(), read_loop(dialect, value)?)),
        ("str", 1) => (Kind::String, (Vec::new(), string()?)),
        ("numarray", 1) => {
            let elements = read_numbers(dialect, value.split(','))?;
            (Kind::NumberArray, array(bounds, elements, NUMBER_SIZE, 0)?)
        }
        ("strarray", 1) => {
            let space = character_set::from_ascii(dialect, b' ')?;
            (Kind::CharacterArray, array(bounds, string()?, 1, space)?)
        }
        _ => return None,
    };
    Variable { kind, name, bounds, body: &body }.to_bytes(dialect)
}

fn read_numbers<'a>(dialect: Dialect, texts: impl IntoIterator<Item = &'a str>) -> Option<Vec<u8>> {
    let numbers =
        texts.into_iter().map(|text| numbers::read(dialect, text.trim()).map(Number::to_bytes));
    Some(numbers.collect::<Option<Vec<_>>>()?.concat())
}

/// Value, limit, step and looping line; on the Spectrum, the looping statement too.
fn read_loop(dialect: Dialect, text: &str) -> Option<Vec<u8>> {
    let mut fields = text.split(',').map(str::trim);
    let mut number = || numbers::read(dialect, fields.next()?);
    let (value, limit, step) = (number()?, number()?, number()?);
    let line = fields.next()?.parse().ok()?;
    let statement =
        if Control::keeps_statement(dialect) { fields.next()?.parse().ok()? } else { 0 };
    let mut body = value.to_bytes().to_vec();
    Control { limit, step, line, statement }.write(dialect, &mut body);
    Some(body)
}

/// The bounds, and all the elements that they call for.
fn array(
    bounds: &str,
    mut elements: Vec<u8>,
    element_size: usize,
    padding: u8,
) -> Option<(Vec<u16>, Vec<u8>)> {
    let bounds: Vec<u16> = bounds
        .strip_suffix(')')?
        .split(',')
        .map(|bound| bound.trim().parse().ok())
        .collect::<Option<_>>()?;
    let size =
        bounds.iter().try_fold(element_size, |size, &bound| size.checked_mul(bound.into()))?;
    // BASin cuts some arrays short.
    if elements.len() > size || size > u16::MAX.into() {
        return None;
    }
    elements.resize(size, padding);
    Some((bounds, elements))
}

/// The text of the first variable in `stored` and how many bytes it takes, if it reads back.
pub(super) fn write(dialect: Dialect, stored: &[u8]) -> Option<(String, usize)> {
    let (bytes, variable) = variables::split(dialect, stored).next()?;
    let text = spell(dialect, &variable?)?;
    (read(dialect, &text)? == bytes).then_some((text, bytes.len()))
}

fn spell(dialect: Dialect, variable: &Variable) -> Option<String> {
    let name = str::from_utf8(&variable.name).ok()?;
    let bounds = variable.bounds.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
    let string = || lister::escaped(dialect, variable.body);
    let list = || {
        let numbers = variable.numbers().map(|number| numbers::write(dialect, number));
        numbers.collect::<Vec<_>>().join(", ")
    };
    Some(match variable.kind {
        Kind::Number => format!("{name}: Num = {}", list()),
        Kind::Loop => {
            let Control { line, statement, .. } = variable.control()?;
            let text = format!("{name}: NumFOR = {}, {line}", list());
            if Control::keeps_statement(dialect) { format!("{text}, {statement}") } else { text }
        }
        Kind::String => format!("{name}$: Str = \"{}\"", string()),
        Kind::NumberArray => format!("{name}: NumArray({bounds}) = {}", list()),
        Kind::CharacterArray => format!("{name}$: StrArray({bounds}) = \"{}\"", string()),
    })
}
