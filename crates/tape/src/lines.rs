//! The framing of a stored program, which both machines share.

use zxbasic_syntax::{Dialect, Listing, Program};

use crate::cursor::word_at;

/// The number of each whole line of a stored program, and the bytes that the line spans.
pub(crate) fn spans(program: &[u8]) -> impl Iterator<Item = (u16, std::ops::Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let number = word_at(program, start)?.swap_bytes();
        let span = start..start + 4 + usize::from(word_at(program, start + 2)?);
        start = span.end;
        (span.end <= program.len()).then_some((number, span))
    })
}

/// The whole lines at the start of a program that has been cut short.
pub(crate) fn salvage(dialect: Dialect, program: &[u8], auto_start: Option<u16>) -> Listing {
    let end = spans(program).last().map_or(0, |(_, span)| span.end);
    listing(dialect, &program[..end], &[], auto_start)
}

pub(crate) fn listing(
    dialect: Dialect,
    program: &[u8],
    variables: &[u8],
    auto_start: Option<u16>,
) -> Listing {
    Listing {
        program: Program::from_bytes(dialect, program),
        variables: variables.to_vec(),
        auto_start,
    }
}
