//! The ways of spelling in text what a keyboard lacks, and telling them apart.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use thiserror::Error;

use super::escapes;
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
}

/// A name that is not a [`Convention`]'s.
#[derive(Clone, Debug, Error)]
#[error("expected one of {}", Convention::ALL.iter().map(|each| each.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownConvention;

impl Convention {
    /// Every convention.
    pub const ALL: &[Self] =
        &[Self::Zmakebas, Self::Basin, Self::Bas2tap, Self::Tapinfo, Self::Zxtext2p, Self::Plain];

    /// Its name in lower case, which [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Zmakebas => "zmakebas",
            Self::Basin => "basin",
            Self::Bas2tap => "bas2tap",
            Self::Tapinfo => "tapinfo",
            Self::Zxtext2p => "zxtext2p",
            Self::Plain => "plain",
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
        matches!(self, Self::Zmakebas | Self::Basin | Self::Zxtext2p)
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

/// The text after each `sign` that is not in a comment.
fn after_each(text: &str, sign: char) -> impl Iterator<Item = &str> {
    let lines = text.contains(sign).then(|| text.split(['\n', '\r'])).into_iter().flatten();
    let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(move |line| line.match_indices(sign).map(|(at, _)| &line[at + 1..]))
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
    if doubtful > 0
        && backslashes == 0
        && text.to_ascii_lowercase().replace(' ', "").contains("usr\"")
    {
        bas2tap += doubtful;
    }
    if tapinfo > backslashes.max(bas2tap) || backslashes + bas2tap == 0 && shows_hidden_value(text)
    {
        Convention::Tapinfo
    } else if bas2tap > backslashes {
        Convention::Bas2tap
    } else if is_basin {
        Convention::Basin
    } else {
        Convention::Zmakebas
    }
}

/// The first of bas2tap's sequences, if all are like `{E}` and `{16}`, which could be ordinary text,
/// and there are too few kinds to be sure.
pub(super) fn doubtful_braces(text: &str) -> Option<Range<usize>> {
    let mut sequences = after_each(text, '{')
        .filter_map(escapes::braced)
        .filter(|inside| escapes::bas2tap(inside).is_some());
    let first =
        sequences.next().filter(|first| first.len() <= 2 && !first.starts_with(['+', '-']))?;
    let start = text.find(&format!("{{{first}}}"))?;
    sequences.all(|other| other == first).then_some(start..start + first.len() + 2)
}

/// Whether a number outside any string or remark is followed by another in braces.
fn shows_hidden_value(text: &str) -> bool {
    let code = text.lines().filter(|line| line.contains('{') && !line.contains("REM"));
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
    if zmakebas > zxtext2p { Convention::Zmakebas } else { Convention::Zxtext2p }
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
            name => {
                Self::ALL.iter().copied().find(|each| each.name() == name).ok_or(UnknownConvention)
            }
        }
    }
}
