//! Saved variables as BASin's `Var` lines, such as `a: NumArray(2) = 1, 2`.

use zxbasic_number::Number;

use super::{lister, numbers};
use crate::{Dialect, characters};

// The top three bits of a stored variable's first byte.
const STRING: u8 = 0b010;
const NUMBER: u8 = 0b011;
const NUMBER_ARRAY: u8 = 0b100;
const LONG_NAMED: u8 = 0b101;
const STRING_ARRAY: u8 = 0b110;
const LOOP: u8 = 0b111;
/// Marks the last character of a long name.
const LAST: u8 = 0x80;

/// The stored form of what follows `Var`.
pub(super) fn read(dialect: Dialect, text: &str) -> Option<Vec<u8>> {
    let (name, rest) = text.split_once(':')?;
    let (kind, value) = rest
        .split_once('=')
        .map(|(kind, value)| (kind.trim().to_ascii_lowercase(), value.trim()))?;
    let (kind, bounds) = kind.split_once('(').unwrap_or((&kind, ""));
    let name = name.replace([' ', '$'], "").to_ascii_lowercase();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.bytes().all(|c| c.is_ascii_alphanumeric())
    {
        return None;
    }
    let mut name = characters::from_text(dialect, &name).ok()?;
    let string =
        || characters::from_text(dialect, value.strip_prefix('"')?.strip_suffix('"')?).ok();
    let (tag, body) = match (kind.trim(), name.len()) {
        ("num", 1) => (NUMBER, read_numbers(dialect, [value])?),
        ("num", _) => {
            *name.last_mut()? |= LAST;
            (LONG_NAMED, read_numbers(dialect, [value])?)
        }
        ("numfor", 1) => (LOOP, read_loop(dialect, value)?),
        ("str", 1) => (STRING, with_length(string()?)?),
        ("numarray", 1) => {
            (NUMBER_ARRAY, array(bounds, read_numbers(dialect, value.split(','))?, 5, 0)?)
        }
        ("strarray", 1) => {
            (STRING_ARRAY, array(bounds, string()?, 1, characters::from_ascii(dialect, b' ')?)?)
        }
        _ => return None,
    };
    name[0] = tag << 5 | name[0] & 31;
    Some([name, body].concat())
}

fn read_numbers<'a>(dialect: Dialect, texts: impl IntoIterator<Item = &'a str>) -> Option<Vec<u8>> {
    let numbers =
        texts.into_iter().map(|text| numbers::read(dialect, text.trim()).map(Number::to_bytes));
    Some(numbers.collect::<Option<Vec<_>>>()?.concat())
}

/// Value, limit, step and looping line; on the Spectrum, the looping statement too.
fn read_loop(dialect: Dialect, text: &str) -> Option<Vec<u8>> {
    let mut fields = text.split(',').map(str::trim);
    let mut body = read_numbers(dialect, fields.by_ref().take(3))?;
    body.extend(fields.next()?.parse::<u16>().ok()?.to_le_bytes());
    if dialect == Dialect::Spectrum {
        body.push(fields.next()?.parse().ok()?);
    }
    Some(body)
}

fn array(bounds: &str, mut elements: Vec<u8>, element_size: usize, padding: u8) -> Option<Vec<u8>> {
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
    let mut body = vec![u8::try_from(bounds.len()).ok()?];
    body.extend(bounds.iter().flat_map(|bound| bound.to_le_bytes()));
    body.append(&mut elements);
    with_length(body)
}

fn with_length(body: Vec<u8>) -> Option<Vec<u8>> {
    Some([&u16::try_from(body.len()).ok()?.to_le_bytes()[..], &body].concat())
}

/// The text of the first variable in `stored` and how many bytes it takes, if it is well formed.
pub(super) fn write(dialect: Dialect, stored: &[u8]) -> Option<(String, usize)> {
    let (&first, rest) = stored.split_first()?;
    let letter_bits = characters::from_ascii(dialect, b'a')? & !31;
    let name = |codes: &[u8]| {
        let codes =
            [letter_bits | first & 31].into_iter().chain(codes.iter().map(|code| code & !LAST));
        let ascii = codes.map(|code| {
            characters::to_ascii(dialect, code).map(|ascii| char::from(ascii.to_ascii_lowercase()))
        });
        ascii.collect::<Option<String>>()
    };
    let list = |bytes: &[u8]| {
        let numbers = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| numbers::write(dialect, Number::from_bytes(bytes)));
        numbers.collect::<Vec<_>>().join(", ")
    };
    let word = |bytes: &[u8]| Some(usize::from(u16::from_le_bytes(*bytes.first_chunk()?)));
    let (letter, tag) = (name(&[])?, first >> 5);
    let (text, size) = match tag {
        NUMBER => (format!("{letter}: Num = {}", list(rest.get(..5)?)), 5),
        LONG_NAMED => {
            let length = rest.iter().position(|code| code & LAST != 0)? + 1;
            (
                format!(
                    "{}: Num = {}",
                    name(&rest[..length])?,
                    list(rest.get(length..length + 5)?)
                ),
                length + 5,
            )
        }
        LOOP => {
            let text =
                format!("{letter}: NumFOR = {}, {}", list(rest.get(..15)?), word(&rest[15..])?);
            match dialect {
                Dialect::Spectrum => (format!("{text}, {}", rest.get(17)?), 18),
                Dialect::Zx81 => (text, 17),
            }
        }
        _ => {
            let body = rest.get(2..2 + word(rest)?)?;
            let text = if tag == STRING {
                format!("{letter}$: Str = \"{}\"", lister::escaped(dialect, body))
            } else {
                let (bounds, elements) =
                    body.get(1..)?.split_at_checked(2 * usize::from(body[0]))?;
                let bounds: Vec<_> =
                    bounds.chunks(2).filter_map(word).map(|bound| bound.to_string()).collect();
                match tag {
                    NUMBER_ARRAY => {
                        format!("{letter}: NumArray({}) = {}", bounds.join(", "), list(elements))
                    }
                    _ => format!(
                        "{letter}$: StrArray({}) = \"{}\"",
                        bounds.join(", "),
                        lister::escaped(dialect, elements)
                    ),
                }
            };
            (text, 2 + body.len())
        }
    };
    (read(dialect, &text)? == stored[..=size]).then_some((text, size + 1))
}
