//! Line numbers with a slip in them, as in `1O REM` and `l10 FOR`.

use super::reader::Reader;
use super::rows::{self, Row, Start};
use super::{Suggestion, Typo, TypoKind, looks};
use crate::text::Source;

pub(super) fn find(source: &Source) -> Vec<Typo> {
    let (rows, reader) = (Row::all(source), Reader::of(source));
    let (mut typos, mut previous) = (Vec::new(), None);
    for (row, ceiling) in rows.iter().zip(rows::ceilings(&rows)) {
        let (Start::Line(number) | Start::Slipped(number)) = row.start else { continue };
        let is_in_order = |number: u16| Some(number) > previous && number < ceiling;
        let word = &row.text[row.number.clone()];
        // A title may start as `SO LET US` does.
        let is_prose = || source.is_sound() && !reader.is_sound(&row.text[row.statements()..]);
        if word.bytes().all(|it| it.is_ascii_digit()) || is_prose() {
            previous = if number < ceiling { Some(number) } else { previous };
            continue;
        }
        let mut fitting = readings(word);
        fitting.retain(|it| it.parse().is_ok_and(is_in_order));
        let is_certain = fitting.len() == 1 || is_in_order(number);
        if is_in_order(number) || fitting.is_empty() {
            fitting = Vec::from_iter(looks::number(&word.replace(' ', "")).map(|it| it.0));
        }
        let number = fitting.first().and_then(|it| it.parse().ok());
        let range = row.at + row.number.start..row.at + row.number.end;
        let suggestion = |new| Suggestion::new(&source.text, range.clone(), new);
        typos.push(Typo {
            kind: TypoKind::LineNumber,
            number,
            place: source.text.place(range.clone()),
            suggestions: fitting.into_iter().map(suggestion).collect(),
            is_certain,
        });
        previous = if is_certain { number } else { previous };
    }
    typos
}

/// Every number that a word may stand for.
fn readings(word: &str) -> Vec<String> {
    let mut all = vec![String::new()];
    for seen in word.chars().filter(|&it| it != ' ') {
        let others = looks::alike(seen).map(|it| it.0).filter(|_| !seen.is_ascii_digit());
        let digits: Vec<_> = others.chain([seen]).filter(char::is_ascii_digit).collect();
        all = all
            .iter()
            .flat_map(|it| digits.iter().map(move |digit| format!("{it}{digit}")))
            .collect();
    }
    all.sort();
    all.dedup();
    all
}
