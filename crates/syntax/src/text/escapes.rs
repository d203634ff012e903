//! What each convention's escapes stand for.

use super::{Convention, numbers};
use crate::character_set::{
    self, COPYRIGHT, FIRST_UDG, POUND, ZX81_INVERSE, ZX81_POUND, ZX81_QUOTE_IMAGE,
};
use crate::dialect::CharacterSet;
use crate::{Dialect, Keyword};

const INK: u8 = 16;
pub(super) const INVERSE: u8 = 20;
const AT: u8 = 22;
const TAB: u8 = 23;

/// The ZX81's six greys: each code, with its spelling in zxtext2p and in zmakebas.
pub(super) const GREYS: [(u8, &str, &str); 6] = [
    (8, "##", "!:"),
    (9, ",,", "!."),
    (10, "~~", "!'"),
    (136, "@@", "|:"),
    (137, ";;", "|."),
    (138, "!!", "|'"),
];

/// The codes of the escape that follows a backslash, and how many bytes of `rest` it takes.
pub(super) fn backslash(
    dialect: Dialect,
    convention: Convention,
    rest: &str,
) -> Option<(Vec<u8>, usize)> {
    if let Some(inside) =
        rest.strip_prefix('{').and_then(braced).filter(|_| convention != Convention::EightyOne)
    {
        return Some((in_braces(dialect, inside)?, inside.len() + 2));
    }
    let block =
        rest.as_bytes().first_chunk().and_then(|&columns| character_set::block(dialect, columns));
    let (code, length) = match (block, dialect.character_set()) {
        (Some(block), _) => (block, 2),
        (None, CharacterSet::Spectrum) if convention == Convention::EightyOne => {
            eightyone_sign(rest)?
        }
        (None, CharacterSet::Spectrum) => spectrum_sign(rest)?,
        (None, CharacterSet::Zx81) if convention == Convention::Zmakebas => {
            zmakebas_zx81_sign(dialect, rest)?
        }
        (None, CharacterSet::Zx81) => zxtext2p_sign(rest)?,
    };
    Some((vec![code], length))
}

fn spectrum_sign(rest: &str) -> Option<(u8, usize)> {
    Some(match *rest.as_bytes().first()? {
        b'#' => (digits(rest.get(1..4)?, 10)?, 4),
        b'*' => (COPYRIGHT, 1),
        sign @ (b'\\' | b'@' | POUND) => (sign, 1),
        letter => (udg(letter)?, 1),
    })
}

fn eightyone_sign(rest: &str) -> Option<(u8, usize)> {
    Some(match *rest.as_bytes() {
        [b'\\', ..] => (b'\\', 1),
        [b'_', letter @ b'A'..=b'U', ..] => (udg(letter)?, 2),
        _ => (digits(rest.get(..2)?, 16)?, 2),
    })
}

fn zxtext2p_sign(rest: &str) -> Option<(u8, usize)> {
    if rest.starts_with('"') {
        return Some((ZX81_QUOTE_IMAGE, 1));
    }
    let pair = rest.get(..2)?;
    let grey = GREYS.iter().find(|grey| grey.1 == pair).map(|grey| grey.0);
    Some((grey.or_else(|| digits(pair, 16))?, 2))
}

fn zmakebas_zx81_sign(dialect: Dialect, rest: &str) -> Option<(u8, usize)> {
    if let Some(grey) = GREYS.iter().find(|grey| rest.starts_with(grey.2)) {
        return Some((grey.0, 2));
    }
    Some(match *rest.as_bytes().first()? {
        b'\\' => (ZX81_POUND, 1),
        b'@' => (ZX81_POUND + ZX81_INVERSE, 1),
        ascii => (character_set::from_ascii(dialect, ascii)? + ZX81_INVERSE, 1),
    })
}

/// What stands before the closing brace, if that comes soon enough for an escape.
pub(super) fn braced(rest: &str) -> Option<&str> {
    rest.bytes().take(48).position(|byte| byte == b'}').map(|end| &rest[..end])
}

/// `\{16}`, `\{p6i2}`, and our own `\{PRINT}` and `\{=23760}`.
fn in_braces(dialect: Dialect, inside: &str) -> Option<Vec<u8>> {
    if let Some(value) = inside.strip_prefix('=') {
        return hidden_value(dialect, value);
    }
    let code = match inside.as_bytes() {
        [b'0', b'x' | b'X', ..] => digits(&inside[2..], 16),
        [b'0', _, ..] => digits(inside, 8).or_else(|| digits(inside, 10)),
        [b'0'..=b'9', ..] => digits(inside, 10),
        _ => Keyword::from_spelling(dialect, inside).and_then(|keyword| keyword.code(dialect)),
    };
    code.map(|code| vec![code])
        .or_else(|| basin_colours(inside).filter(|_| dialect.character_set().has_colour_codes()))
}

/// A number's marker and hidden bytes.
pub(super) fn hidden_value(dialect: Dialect, value: &str) -> Option<Vec<u8>> {
    let bytes = numbers::read(dialect, value)?.to_bytes();
    Some([dialect.number_marker()].into_iter().chain(bytes).collect())
}

/// BASin's run of control codes, such as `p6i2vi` or `a3,5`.
pub(super) fn basin_colours(mut rest: &str) -> Option<Vec<u8>> {
    let mut codes = Vec::new();
    while !rest.is_empty() || codes.is_empty() {
        let (letter, after) = rest.split_at_checked(1)?;
        if letter == "v" {
            let (state, after) = after.split_at_checked(1)?;
            codes.extend([INVERSE, u8::try_from("ni".find(state)?).ok()?]);
            rest = after;
            continue;
        }
        let code = INK + u8::try_from("ipfbvoat".find(letter)?).ok()?;
        let end = after.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(after.len());
        codes.extend(control(code, &after[..end])?);
        rest = &after[end..];
    }
    Some(codes)
}

/// A control code with its comma-separated parameters. `TAB` may leave out its high byte.
fn control(code: u8, parameters: &str) -> Option<Vec<u8>> {
    let parameters = parameters.split(',').map(|number| digits(number.trim(), 10));
    let mut codes: Vec<u8> = [Some(code)].into_iter().chain(parameters).collect::<Option<_>>()?;
    if code == TAB && codes.len() == 2 {
        codes.push(0);
    }
    (codes.len() == 1 + character_set::parameters(Dialect::Spectrum, code)).then_some(codes)
}

/// The codes of what bas2tap finds between braces.
pub(super) fn bas2tap(inside: &str) -> Option<Vec<u8>> {
    let code = match *inside.as_bytes() {
        [letter] => udg(letter),
        [b'-', key @ b'1'..=b'8'] => Some(128 + (key - b'0') % 8),
        [b'+', key @ b'1'..=b'8'] => Some(143 - (key - b'0') % 8),
        [b'(', b'C' | b'c', b')'] => Some(COPYRIGHT),
        [_, _] => digits(inside, 16),
        _ => return bas2tap_word(inside),
    };
    code.map(|code| vec![code])
}

fn bas2tap_word(inside: &str) -> Option<Vec<u8>> {
    let end = inside.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(inside.len());
    let (word, parameters) = inside.split_at(end);
    match Keyword::from_spelling(Dialect::Spectrum, word)? {
        token @ (Keyword::Code | Keyword::Cat) if parameters.is_empty() => {
            Some(vec![token.code(Dialect::Spectrum)?])
        }
        Keyword::At => control(AT, parameters),
        Keyword::Tab => control(TAB, parameters),
        colour if colour.is_colour() => {
            control(INK + (colour as u8 - Keyword::Ink as u8), parameters)
        }
        _ => None,
    }
}

/// The codes of what tapinfo puts between braces.
pub(super) fn tapinfo(inside: &str) -> Option<Vec<u8>> {
    match inside.strip_prefix("UDG-").map(str::as_bytes) {
        Some(&[letter]) => Some(vec![udg(letter)?]),
        _ => numbers::read_hex(inside.strip_prefix("0x")?).filter(|codes| !codes.is_empty()),
    }
}

fn udg(letter: u8) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    matches!(letter, b'a'..=b'u').then(|| FIRST_UDG + (letter - b'a'))
}

fn digits(text: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(text, radix).ok().filter(|_| !text.starts_with('+'))
}
