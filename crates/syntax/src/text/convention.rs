//! The ways of spelling in text what a keyboard lacks, and telling them apart.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use thiserror::Error;

use super::{brackets, escapes, is_line_end, lines};
use crate::Dialect;
use crate::dialect::CharacterSet;

/// How a listing spells graphics, control codes and the like. Unicode is understood in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// Backslash escapes, as zmakebas reads them and as listbasic and this crate write them.
    Zmakebas,
    /// The same escapes, with BASin's labels and its `$1F` and `%101` numbers.
    Basin,
    /// Sequences in braces, such as `{A}`, `{+8}` and `{INK 2}`.
    Bas2tap,
    /// SkoolKit's `{UDG-A}` and `{0x1002}`.
    Tapinfo,
    /// The ZX81's: backslash escapes, and `%A` for an inverse letter.
    Zxtext2p,
    /// No escapes: every character stands for itself.
    Plain,
    /// EightyOne's: `\_A` for a user-defined graphic, and `\10` for a code in hexadecimal.
    EightyOne,
    /// zxtext2p's, with zx81-bastop's `[PRINT]` for a token and `[118]` for a code.
    Bastop,
    /// zxtext2p's, with p2txt's `[A]` for an inverse character.
    P2txt,
}

/// A name that is not a [`Convention`]'s.
#[derive(Clone, Debug, Error)]
#[error("expected one of {}", Convention::ALL.iter().map(|each| each.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownConvention;

impl Convention {
    /// Every convention.
    pub const ALL: &[Self] = &[
        Self::Zmakebas,
        Self::Basin,
        Self::Bas2tap,
        Self::Tapinfo,
        Self::Zxtext2p,
        Self::Plain,
        Self::EightyOne,
        Self::Bastop,
        Self::P2txt,
    ];

    /// Its name in lower case, which [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Zmakebas => "zmakebas",
            Self::Basin => "basin",
            Self::Bas2tap => "bas2tap",
            Self::Tapinfo => "tapinfo",
            Self::Zxtext2p => "zxtext2p",
            Self::Plain => "plain",
            Self::EightyOne => "eightyone",
            Self::Bastop => "bastop",
            Self::P2txt => "p2txt",
        }
    }

    /// The one that this crate writes.
    pub(super) fn native(dialect: Dialect) -> Self {
        match dialect.character_set() {
            CharacterSet::Spectrum => Self::Zmakebas,
            CharacterSet::Zx81 => Self::Zxtext2p,
        }
    }

    pub(super) fn has_backslashes(self) -> bool {
        !matches!(self, Self::Bas2tap | Self::Tapinfo | Self::Plain)
    }

    /// Whether `%A` is an inverse letter, and on a ZX81 `#` is the pound sign.
    pub(super) fn extends_zxtext2p(self, dialect: Dialect) -> bool {
        matches!(self, Self::Zxtext2p | Self::Bastop | Self::P2txt)
            || self == Self::EightyOne && dialect.character_set().has_inverse_letters()
    }

    /// The convention that the escapes in `text` point to.
    pub(super) fn detect(dialect: Dialect, text: &str, has_basin_header: bool) -> Self {
        match dialect.character_set() {
            CharacterSet::Spectrum if has_basin_header => Self::Basin,
            CharacterSet::Spectrum => detect_spectrum(dialect, text),
            CharacterSet::Zx81 => detect_zx81(dialect, text),
        }
    }
}

/// Each line that is not a comment, and where it starts.
fn program_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = lines::all(text).map(|line| (line.start, &text[line]));
    lines.filter(|(_, line)| !line.trim_start().starts_with('#'))
}

/// The offset of each `sign` that is not in a comment, and the rest of its line.
pub(super) fn each(text: &str, sign: char) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.contains(sign).then(|| program_lines(text)).into_iter().flatten();
    lines.flat_map(move |(start, line)| {
        line.match_indices(sign).map(move |(at, _)| (start + at, &line[at + 1..]))
    })
}

fn after_each(text: &str, sign: char) -> impl Iterator<Item = &str> {
    each(text, sign).map(|(_, rest)| rest)
}

/// The same for backslashes, but not for the second of a pair.
pub(super) fn each_backslash(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut second = None;
    each(text, '\\').filter(move |&(at, rest)| {
        let is_first = second != Some(at);
        second = (is_first && rest.starts_with('\\')).then_some(at + 1);
        is_first
    })
}

/// Whether the program has `USR "`, as one does that defines graphics.
pub(super) fn defines_graphics(text: &str) -> bool {
    program_lines(text)
        .any(|(_, line)| line.to_ascii_lowercase().replace(' ', "").contains("usr\""))
}

/// Whether more escapes can only be EightyOne's than cannot be.
pub(super) fn has_eightyones_escapes(dialect: Dialect, text: &str) -> bool {
    let vote = |(_, rest)| {
        let is_in = |convention| escapes::backslash(dialect, convention, rest).is_some();
        let is_stray = !is_in(Convention::EightyOne) && !rest.is_empty();
        i32::from(is_in(Convention::EightyOne) && !is_in(Convention::Zmakebas))
            - i32::from(is_stray)
    };
    each_backslash(text).map(vote).sum::<i32>() > 0
}

/// The first code, if all are of printable characters, which EightyOne would not have spelt so, or
/// could be a date's, like `25\12`.
pub(super) fn doubtful_code(text: &str) -> Option<Range<usize>> {
    let is_doubtful = |(at, rest): (usize, &str)| {
        rest.starts_with(['2', '3', '4', '5', '6', '7'])
            || text[..at].ends_with(|c: char| c.is_ascii_digit())
    };
    let (first, _) = each_backslash(text).next()?;
    each_backslash(text).all(is_doubtful).then_some(first..first + 1)
}

fn detect_spectrum(dialect: Dialect, text: &str) -> Convention {
    let (mut backslashes, mut is_basin) = (0, false);
    for rest in after_each(text, '\\') {
        if escapes::backslash(dialect, Convention::Zmakebas, rest).is_some() {
            backslashes += 1;
            let colours = rest.strip_prefix('{').and_then(escapes::braced);
            is_basin |=
                rest.starts_with(['#', '`']) || colours.and_then(escapes::basin_colours).is_some();
        }
    }
    let (mut tapinfo, mut bas2tap, mut doubtful) = (0, 0, 0);
    for inside in after_each(text, '{').filter_map(escapes::braced) {
        tapinfo += usize::from(escapes::tapinfo(inside).is_some());
        match escapes::bas2tap(inside).as_deref() {
            Some(_) if inside.len() == 1 && inside != inside.to_ascii_uppercase() => doubtful += 1,
            Some(&[code]) if code < 127 => doubtful += 1,
            Some(_) => bas2tap += 1,
            None => {}
        }
    }
    // `{a}` and `{16}` may well be meant as they stand, unless the program defines graphics.
    if doubtful > 0 && backslashes == 0 && defines_graphics(text) {
        bas2tap += doubtful;
    }
    if tapinfo > backslashes.max(bas2tap) || backslashes + bas2tap == 0 && shows_hidden_value(text)
    {
        Convention::Tapinfo
    } else if bas2tap > backslashes {
        Convention::Bas2tap
    } else if has_eightyones_escapes(dialect, text) && doubtful_code(text).is_none() {
        Convention::EightyOne
    } else if is_basin {
        Convention::Basin
    } else {
        Convention::Zmakebas
    }
}

/// Whether a number outside any string or remark is followed by another in braces.
fn shows_hidden_value(text: &str) -> bool {
    let lines = text.contains('{').then(|| text.split(is_line_end)).into_iter().flatten();
    let code = lines.filter(|line| line.contains('{') && !line.contains("REM"));
    code.flat_map(|line| line.split('"').step_by(2)).any(|code| {
        let is_value = |at: usize| {
            escapes::braced(&code[at + 1..]).is_some_and(|inside| inside.parse::<f64>().is_ok())
        };
        code.match_indices('{').any(|(at, _)| {
            code[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.') && is_value(at)
        })
    })
}

fn detect_zx81(dialect: Dialect, text: &str) -> Convention {
    let only_in = |one, other| {
        let is_escape = |convention, rest| escapes::backslash(dialect, convention, rest).is_some();
        after_each(text, '\\')
            .filter(|rest| is_escape(one, rest) && !is_escape(other, rest))
            .count()
    };
    let zmakebas =
        only_in(Convention::Zmakebas, Convention::Zxtext2p) + after_each(text, '`').count();
    let zxtext2p =
        only_in(Convention::Zxtext2p, Convention::Zmakebas) + after_each(text, '%').count();
    if zmakebas > zxtext2p {
        return Convention::Zmakebas;
    }
    let has_digits = || after_each(text, '[').any(brackets::is_digit);
    bracket_convention(dialect, text)
        .unwrap_or_else(|| if has_digits() { Convention::P2txt } else { Convention::Zxtext2p })
}

/// Whose square brackets a ZX81 listing has, if anything in it tells.
pub(super) fn bracket_convention(dialect: Dialect, text: &str) -> Option<Convention> {
    let certain = || after_each(text, '[').filter(|rest| !brackets::is_digit(rest));
    let has_header =
        text.contains('[') && ["#!basic-", "#!dfile"].iter().any(|it| text.contains(it));
    if has_header || certain().any(|rest| brackets::bastop(dialect, rest).is_some()) {
        return Some(Convention::Bastop);
    }
    certain().any(|rest| brackets::inverse(dialect, rest).is_some()).then_some(Convention::P2txt)
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Convention {
    type Err = UnknownConvention;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "listbasic" => Ok(Self::Zmakebas),
            "zx81" => Ok(Self::Zxtext2p),
            "zx81-bastop" => Ok(Self::Bastop),
            name => {
                Self::ALL.iter().copied().find(|each| each.name() == name).ok_or(UnknownConvention)
            }
        }
    }
}
