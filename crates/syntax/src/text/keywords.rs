//! Finds the keywords of a plainly spelt line: those that are not part of a longer word.

use std::ops::Range;

use logos::Logos;

use crate::{Dialect, Keyword};

/// A keyword, and the characters that spell it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Found {
    pub(super) keyword: Keyword,
    pub(super) range: Range<usize>,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(utf8 = false, skip " +")]
enum Lexeme {
    #[regex(r"[A-Za-z]+\$?")]
    Word,
    #[regex(r"<=|>=|<>|\*\*")]
    Sign,
    #[token("\"")]
    Quote,
    #[token(":")]
    Colon,
}

/// The keywords of a line, as far as the end of the line or `REM`.
pub(super) fn in_line(dialect: Dialect, ascii: &[u8]) -> Vec<Found> {
    let mut found = Vec::with_capacity(8);
    let mut lexer = Lexeme::lexer(ascii);
    let mut at_start = true;
    while let Some(lexeme) = lexer.next() {
        let word = lexer.span();
        let keyword = match lexeme {
            Ok(Lexeme::Word | Lexeme::Sign) if word.len() > 1 => {
                spelt_at(dialect, ascii, word.clone(), at_start)
            }
            Ok(Lexeme::Quote) => {
                lexer.bump(string_end(ascii, word.start) - word.end);
                None
            }
            // Colour codes may come before a command.
            Err(()) if lexer.slice() == [super::typing::OPAQUE] => continue,
            _ => None,
        };
        at_start = lexeme == Ok(Lexeme::Colon);
        if let Some(Found { keyword, range }) = keyword {
            lexer.bump(range.end - word.end);
            found.push(Found { keyword, range });
            at_start = keyword == Keyword::Then;
            if keyword == Keyword::Rem {
                break;
            }
        }
    }
    found
}

/// The keyword that starts with this word, which may be only its first half: `GO TO`, `OPEN #`.
fn spelt_at(dialect: Dialect, ascii: &[u8], word: Range<usize>, at_start: bool) -> Option<Found> {
    let spelling = |range: Range<usize>| {
        Some(Found { keyword: Keyword::from_ascii(dialect, &ascii[range.clone()])?, range })
    };
    let is_first_half = [&b"GO"[..], b"DEF", b"OPEN", b"CLOSE", b"ON"]
        .iter()
        .any(|half| ascii[word.clone()].eq_ignore_ascii_case(half));
    let found = if is_first_half {
        let rest = ascii[word.end..].trim_ascii_start();
        let letters =
            rest.iter().take_while(|&&next| next.is_ascii_alphabetic() || next == b'$').count();
        spelling(word.start..(ascii.len() - rest.len() + letters.max(1)).min(ascii.len()))?
    } else {
        spelling(word)?
    };
    // Elsewhere `rand` and `cont` are names on a Spectrum, as every command's word is on a ZX81.
    let is_own_spelling = found.range.len() + 1 >= found.keyword.spelling(dialect).len()
        && !ascii[found.range.clone()].eq_ignore_ascii_case(b"RANDOMISE");
    let is_reserved =
        !found.keyword.is_command() || dialect.description().reserves_commands && is_own_spelling;
    (at_start || is_reserved).then_some(found)
}

/// Just past the quote that closes the string which opens at `start`, or the end of the line.
pub(super) fn string_end(ascii: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(quote) = ascii[at..].iter().position(|&character| character == b'"') {
        at += quote + 1;
        if ascii.get(at) != Some(&b'"') {
            return at;
        }
        at += 1;
    }
    ascii.len()
}

/// Adds the keywords of the strings in each argument of `VAL` and `VAL$`. Those must be tokens for
/// the string to be worked out, and text has no other way to say so.
pub(super) fn add_those_in_val(dialect: Dialect, ascii: &[u8], found: &mut Vec<Found>) {
    if !dialect.description().spells_keywords_in_val {
        return;
    }
    let mut more = Vec::new();
    let mut searched = 0;
    for val in
        found.iter().filter(|found| matches!(found.keyword, Keyword::Val | Keyword::ValString))
    {
        let (mut at, mut depth) = (val.range.end, 0);
        while at >= searched && at < ascii.len() {
            let start = at;
            at += 1;
            match ascii[start] {
                b' ' => continue,
                b'(' => depth += 1,
                b')' => depth -= 1,
                b'"' => {
                    at = string_end(ascii, start);
                    if depth == 0 || !is_only_examined(ascii, start..at) {
                        in_string(dialect, ascii, start + 1..at, &mut more);
                    }
                }
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        searched = searched.max(at.saturating_sub(1));
    }
    if !more.is_empty() {
        found.append(&mut more);
        found.sort_by_key(|found| found.range.start);
        found.dedup();
    }
}

/// Whether a string is compared or measured, and so does not become part of the argument.
fn is_only_examined(ascii: &[u8], string: Range<usize>) -> bool {
    let (before, after) =
        (ascii[..string.start].trim_ascii_end(), ascii[string.end..].trim_ascii_start());
    let follows = |word: &[u8]| {
        before.len() >= word.len() && before[before.len() - word.len()..].eq_ignore_ascii_case(word)
    };
    [before.last(), after.first()].into_iter().flatten().any(|sign| b"=<>".contains(sign))
        || follows(b"LEN")
        || follows(b"CODE")
}

/// The keywords of an expression inside a string, where its own strings have doubled quotes.
fn in_string(dialect: Dialect, ascii: &[u8], inside: Range<usize>, found: &mut Vec<Found>) {
    let mut start = inside.start;
    for (quotes, piece) in ascii[inside].split(|&character| character == b'"').enumerate() {
        if quotes % 4 == 0 {
            let keywords =
                in_line(dialect, piece).into_iter().filter(|found| !found.keyword.is_command());
            found.extend(keywords.map(|Found { keyword, range }| Found {
                keyword,
                range: start + range.start..start + range.end,
            }));
        }
        start += piece.len() + 1;
    }
}
