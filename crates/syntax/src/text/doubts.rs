//! Warns where a listing that names no convention could as well be read in another.

use std::ops::Range;

use super::convention::{
    bracket_convention, defines_graphics, doubtful_code, each, each_backslash,
    has_eightyones_escapes,
};
use super::diagnostic::Note;
use super::{Convention, Severity, brackets, escapes};
use crate::Dialect;

/// The doubts about reading `text` in the convention that it seems to use.
pub(super) fn about(dialect: Dialect, text: &str, taken: Convention) -> Vec<Note> {
    let doubt = |range: Option<Range<usize>>, message: &str, other: Convention| {
        let help =
            format!("a line `# escapes: {taken}` or `# escapes: {other}` says which is meant");
        Some(Note::new(Severity::Warning, range?, message).with_help(help))
    };
    let doubts = match taken {
        Convention::Bas2tap => vec![doubt(
            lone_braces(text),
            "this is taken for one of bas2tap's escapes, and not for characters in braces",
            Convention::Plain,
        )],
        Convention::Zmakebas if !dialect.character_set().has_inverse_letters() => vec![
            doubt(
                drawn_backslash(dialect, text),
                "this is taken for one of zmakebas's escapes, and not for a backslash",
                Convention::Plain,
            )
            .or_else(|| {
                let message = "this is no escape, so its backslash is kept; zmakebas would drop it";
                doubt(stray_among_escapes(dialect, text), message, Convention::Plain)
            }),
            doubt(
                doubtful_code(text).filter(|_| has_eightyones_escapes(dialect, text)),
                "this is taken for a backslash and digits, and not for one of EightyOne's codes",
                Convention::EightyOne,
            ),
            doubt(
                outvoted_braces(text),
                "this is taken for characters in braces, and not for one of bas2tap's escapes",
                Convention::Bas2tap,
            ),
        ],
        Convention::P2txt if bracket_convention(dialect, text).is_none() => vec![doubt(
            each(text, '[').find(|(_, rest)| brackets::is_digit(rest)).map(|(at, _)| at..at + 3),
            "this is taken for an inverse digit, and not for a code",
            Convention::Bastop,
        )],
        _ => Vec::new(),
    };
    doubts.into_iter().flatten().collect()
}

fn bas2tap_sequences(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    each(text, '{').filter_map(|(at, rest)| {
        let inside = escapes::braced(rest).filter(|inside| escapes::bas2tap(inside).is_some())?;
        Some((at..at + inside.len() + 2, inside))
    })
}

/// The first of bas2tap's sequences, if all are like `{E}` and `{16}`, which could be ordinary text,
/// and there are too few kinds to be sure.
fn lone_braces(text: &str) -> Option<Range<usize>> {
    let mut sequences = bas2tap_sequences(text);
    let (range, first) =
        sequences.next().filter(|(_, first)| first.len() <= 2 && !first.starts_with(['+', '-']))?;
    sequences.all(|(_, other)| other == first).then_some(range)
}

/// The first sequence that would have been bas2tap's, but for the backslashes elsewhere.
fn outvoted_braces(text: &str) -> Option<Range<usize>> {
    let is_telling =
        |inside: &str| inside.starts_with(|c: char| c.is_ascii_uppercase() || "+-(".contains(c));
    bas2tap_sequences(text)
        .find(|(range, inside)| is_telling(inside) && !text[..range.start].ends_with('\\'))
        .map(|(range, _)| range)
}

/// Each of zmakebas's escapes, with the text from after its backslash.
fn zmakebas_escapes(dialect: Dialect, text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    each_backslash(text).filter_map(move |(at, rest)| {
        let (_, length) = escapes::backslash(dialect, Convention::Zmakebas, rest)?;
        Some((at..at + 1 + length, rest))
    })
}

/// The first escape, if all could be part of a drawing, like `/\  `, or of a word, like `C:\games`.
fn drawn_backslash(dialect: Dialect, text: &str) -> Option<Range<usize>> {
    let escapes = || zmakebas_escapes(dialect, text).filter(|(_, rest)| !rest.starts_with('\\'));
    let (first, _) = escapes().next()?;
    let has_graphics = defines_graphics(text);
    let is_word = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2;
    escapes()
        .all(|(_, rest)| rest.starts_with("  ") || is_word(rest) && !has_graphics)
        .then_some(first)
}

/// The first backslash that starts no escape, if others do.
fn stray_among_escapes(dialect: Dialect, text: &str) -> Option<Range<usize>> {
    zmakebas_escapes(dialect, text).next()?;
    let is_stray = |rest: &str| {
        !rest.is_empty()
            && !rest.starts_with("{raw}")
            && escapes::backslash(dialect, Convention::Zmakebas, rest).is_none()
    };
    each_backslash(text).find(|(_, rest)| is_stray(rest)).map(|(at, _)| at..at + 1)
}
