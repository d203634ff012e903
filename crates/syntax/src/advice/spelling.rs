//! The keyword that a word nearly spells.

use crate::{Dialect, Keyword};

/// Of the keywords that fit, the one that a slip or two would turn into `word`, which is in capitals.
pub(super) fn nearest(
    dialect: Dialect,
    word: &str,
    fits: impl Fn(Keyword) -> bool,
) -> Option<Keyword> {
    let most_slips = match word.len() {
        2..=5 => 1,
        6..=11 => 2,
        _ => return None,
    };
    let word = word.replace('0', "O").replace('1', "I");
    let distance = |keyword: Keyword| {
        let spelling = keyword.spelling(dialect).replace(' ', "");
        // Between equals, a letter left out or doubled is likelier than a wrong one.
        (
            strsim::osa_distance(&word, &spelling),
            strsim::jaro_winkler(&word, &spelling).mul_add(-1000.0, 1000.0) as u32,
            keyword,
        )
    };
    let words = Keyword::all(dialect).filter(|&keyword| {
        fits(keyword) && keyword.spelling(dialect).starts_with(char::is_alphabetic)
    });
    words.map(distance).min().filter(|nearest| nearest.0 <= most_slips).map(|nearest| nearest.2)
}

/// The command that `word` runs on from.
pub(super) fn command_at_start(dialect: Dialect, word: &str) -> Option<Keyword> {
    let starts = (3..word.len().min(10))
        .rev()
        .filter_map(|end| Keyword::from_spelling(dialect, word.get(..end)?));
    starts.into_iter().find(|keyword| keyword.is_command())
}
