//! From a plainly spelt listing to the codes that a person would type into the ZX81's editor.

use crate::Error;

/// In the order of their codes.
pub(super) const CHARACTERS: &str =
    " ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The graphics from code 128.
pub(super) const INVERSE_GRAPHICS: &str = "█▟▙▄▜▐▚▗🮐🮑🮒";
/// How zxtext2p draws the graphics after a backslash, and then their inverses.
const DRAWINGS: [[&str; 11]; 2] = [
    ["  ", "' ", " '", "''", ". ", ": ", ".'", ":'", "##", ",,", "~~"],
    ["::", ".:", ":.", "..", "':", " :", "'.", " .", "@@", ";;", "!!"],
];
const INVERSE: u8 = 128;
const QUOTE: u8 = 11;
const QUOTE_IMAGE: u8 = 192;
const THEN: u8 = 222;
const FIRST_COMMAND: u8 = 225;
const REM: u8 = 234;
/// The ROM's spellings of the tokens from 192 up, and then of those from 64.
const TOKEN_TABLE: usize = 0x0112;

/// The codes of a line as typed: keywords become tokens, and spaces outside strings are dropped.
pub(super) fn tokenise(rom: &[u8], line: &str) -> Result<Vec<u8>, Error> {
    let keywords = keywords(rom);
    let mut typed = Vec::new();
    let (mut rest, mut wants_command, mut is_quoted) = (line, true, false);
    while !rest.is_empty() {
        let follows_letter = line[..line.len() - rest.len()].ends_with(char::is_alphabetic);
        let found = keywords.iter().find_map(|(word, token)| {
            let after = rest.strip_prefix(word.as_str())?;
            let is_in_name = word.ends_with(char::is_alphabetic)
                && (follows_letter || after.starts_with(char::is_alphabetic));
            let fits = match *token {
                QUOTE_IMAGE => is_quoted,
                FIRST_COMMAND.. => !is_quoted && wants_command,
                _ => !is_quoted && !wants_command && !is_in_name,
            };
            fits.then_some((*token, after))
        });
        let (code, after) = found.map_or_else(|| character(rest), Ok)?;
        if code == REM && !is_quoted {
            return Ok(
                [typed, vec![REM], codes(after.strip_prefix(' ').unwrap_or(after))?].concat()
            );
        }
        typed.extend((is_quoted || !rest.starts_with(' ')).then_some(code));
        wants_command = found.map_or(wants_command, |_| code == THEN);
        (rest, is_quoted) = (after, is_quoted ^ (code == QUOTE));
    }
    Ok(typed)
}

/// Longest first.
fn keywords(rom: &[u8]) -> Vec<(String, u8)> {
    let sign = |code: &u8| CHARACTERS.chars().nth(usize::from(code & 63));
    let words = rom[TOKEN_TABLE..].split_inclusive(|code| code & INVERSE != 0);
    let words = words.map(|word| word.iter().filter_map(sign).collect::<String>());
    let mut keywords: Vec<_> = words.zip((QUOTE_IMAGE..=255).chain(64..=66)).collect();
    // One token has no keyword.
    keywords.retain(|(word, _)| word != "?");
    keywords.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    keywords
}

/// The codes of text with no keywords in it.
pub(super) fn codes(mut text: &str) -> Result<Vec<u8>, Error> {
    let mut codes = Vec::new();
    while !text.is_empty() {
        let (code, rest) = character(text)?;
        codes.push(code);
        text = rest;
    }
    Ok(codes)
}

/// The first character's code, and the rest. `%A` is inverse, and `\7E` is any code.
fn character(text: &str) -> Result<(u8, &str), Error> {
    let mut signs = text.chars();
    let plain = |sign: char| CHARACTERS.chars().position(|it| it == sign.to_ascii_uppercase());
    let code = match signs.next() {
        Some('\n') => Some(super::NEWLINE),
        Some('%') => signs.next().and_then(plain).map(|code| INVERSE + code as u8),
        Some('\\') => {
            let pair: String = signs.by_ref().take(2).collect();
            let drawn = DRAWINGS.as_flattened().iter().position(|drawing| *drawing == pair);
            let drawn = drawn.map(|index| (index / 11) as u8 * INVERSE + (index % 11) as u8);
            drawn.or(u8::from_str_radix(&pair, 16).ok())
        }
        sign => sign.and_then(plain).map(|code| code as u8),
    };
    Ok((code.ok_or_else(|| Error::Untypeable(text.into()))?, signs.as_str()))
}
