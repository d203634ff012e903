//! From a plainly spelt listing to the bytes that a person would type into the ROM's editor.

use std::sync::LazyLock;

use zxbasic_rom::ROM;

use crate::{Error, Model};

const FIRST_TOKEN: u8 = 165;
const REM: u8 = 234;
pub(crate) const QUADRANTS: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";

/// The ROM's own spellings with their tokens, longest first.
static KEYWORDS: LazyLock<Vec<(String, u8)>> = LazyLock::new(|| {
    let mut keywords: Vec<_> = rom_strings(0x0096).zip(FIRST_TOKEN..=255).collect();
    keywords.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
    keywords
});

/// A table in the ROM, where bit 7 marks the last character of each entry.
pub(crate) fn rom_strings(address: usize) -> impl Iterator<Item = String> {
    strings_in(&ROM[address..])
}

pub(crate) fn strings_in(table: &[u8]) -> impl Iterator<Item = String> {
    table
        .split_inclusive(|byte| byte & 0x80 != 0)
        .map(|entry| entry.iter().map(|byte| char::from(byte & 0x7F)).collect())
}

/// The bytes of a line as typed: keywords become tokens, and numbers stay as digits.
///
/// Escapes are zmakebas's: block graphics, `\a` to `\u`, `\*`, `\\`, `\@` and `\{n}`.
pub fn tokenise(line: &str) -> Result<Vec<u8>, Error> {
    tokenise_for(&Model::Spectrum48, line)
}

pub(crate) fn tokenise_for(model: &Model, line: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let (mut rest, mut quoted, mut remark) = (line, false, false);
    while !rest.is_empty() {
        let word = rest.trim_start_matches(' ');
        let after_letter = line[..line.len() - word.len()].ends_with(is_letter);
        if !quoted
            && !remark
            && let Some((token, after)) = keyword(model, word, after_letter)
        {
            bytes.push(token);
            remark = token == REM;
            rest = after.strip_prefix(' ').unwrap_or(after);
        } else {
            quoted ^= rest.starts_with('"');
            let (code, after) = character(rest).ok_or_else(|| Error::Untypeable(rest.into()))?;
            bytes.push(code);
            rest = after;
        }
    }
    Ok(bytes)
}

fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
}

fn keyword<'a>(model: &Model, text: &'a str, after_letter: bool) -> Option<(u8, &'a str)> {
    let usual = KEYWORDS.iter().map(|(spelling, token)| (spelling.as_str(), *token));
    model.own_keywords().iter().copied().chain(usual).find_map(|(spelling, token)| {
        let after = spelling.chars().try_fold(text, |rest, wanted| {
            let next = rest.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted));
            next.or((wanted == ' ').then_some(rest))
        })?;
        let inside_a_name = after_letter && spelling.starts_with(is_letter)
            || spelling.ends_with(is_letter) && after.starts_with(|c| is_letter(c) || c == '$');
        (!inside_a_name).then_some((token, after))
    })
}

fn character(text: &str) -> Option<(u8, &str)> {
    if let Some(escaped) = text.strip_prefix('\\').and_then(escape) {
        return Some(escaped);
    }
    let mut characters = text.chars();
    let code = match characters.next()? {
        plain @ ' '..='~' => plain as u8,
        '↑' => 94,
        '£' => 96,
        '©' => 127,
        other => 128 + QUADRANTS.chars().position(|quadrant| quadrant == other)? as u8,
    };
    Some((code, characters.as_str()))
}

fn escape(text: &str) -> Option<(u8, &str)> {
    // The quadrants of a block's right half; those of its left half are worth double.
    let half =
        |sign| [(b' ', 0), (b'\'', 1), (b'.', 4), (b':', 5)].into_iter().find(|h| h.0 == sign);
    match *text.as_bytes() {
        [b'{', ..] => {
            let (number, after) = text[1..].split_once('}')?;
            let hexadecimal = number.strip_prefix("0x").map(|hex| u8::from_str_radix(hex, 16));
            Some((hexadecimal.unwrap_or_else(|| number.parse()).ok()?, after))
        }
        [udg @ (b'a'..=b'u' | b'A'..=b'U'), ..] => Some((143 + udg % 32, &text[1..])),
        [b'*', ..] => Some((127, &text[1..])),
        [sign @ (b'\\' | b'@'), ..] => Some((sign, &text[1..])),
        [left, right, ..] => Some((128 + 2 * half(left)?.1 + half(right)?.1, &text[2..])),
        _ => None,
    }
}

/// Every line of a listing but the blank ones and the `#` comments.
pub(crate) fn lines(listing: &str) -> Vec<String> {
    let lines = listing.lines().map(str::trim);
    let zx81_escapes = lines.clone().any(|line| line == "# escapes: zx81");
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| if zx81_escapes { spell_inverse(line) } else { line.into() })
        .collect()
}

/// Puts each run such as `%A%B` between INVERSE codes, except in the name of a file being saved.
fn spell_inverse(line: &str) -> String {
    let saves =
        line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with("SAVE");
    let (mut spelt, mut inverse) = (String::new(), false);
    let mut characters = line.chars();
    loop {
        let next = characters.next();
        let marked = if next == Some('%') { characters.next() } else { None };
        if inverse != marked.is_some() && !saves {
            inverse = !inverse;
            spelt += if inverse { r"\{20}\{1}" } else { r"\{20}\{0}" };
        }
        match marked.or(next) {
            Some(character) => spelt.push(character),
            None => return spelt,
        }
    }
}
