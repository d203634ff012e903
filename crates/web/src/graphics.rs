//! How to spell block graphics, and the line that defines a graphic of one's own.

use std::collections::HashSet;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zxbasic_syntax::characters::{self, FIRST_UDG, QUADRANTS};
use zxbasic_syntax::text::Source;
use zxbasic_syntax::{Dialect, Line};

use crate::work::{self, Work};

/// What a listing's machine has for drawing with.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Palette {
    /// Each sign with its quarters as bits: top right, top left, bottom right, bottom left.
    blocks: Vec<(char, usize)>,
    /// The signs for the user-defined graphics, from A.
    graphics: Vec<char>,
    /// The lowest that no line has, so that a graphic is defined before it is used. There is none
    /// if the text has no numbers.
    #[tsify(optional)]
    free_number: Option<u16>,
}

/// A line to add, and the row from 1 that it should be. Without one it goes last.
#[derive(Serialize, Tsify)]
pub struct NewLine {
    text: String,
    #[tsify(optional)]
    row: Option<usize>,
}

/// What this listing's machine has for drawing with.
#[wasm_bindgen]
pub fn palette(work: Ts<Work>) -> Result<Ts<Palette>, JsError> {
    let listing = work::parcel(&work)?.listing()?;
    let (dialect, lines) = (listing.dialect(), listing.listing().program.lines());
    let blocks = QUADRANTS.into_iter().zip(0..).skip(1).collect();
    let graphics = (FIRST_UDG..=u8::MAX).map_while(|code| characters::to_char(dialect, code));
    let graphics = graphics.filter(|_| dialect.base() == Dialect::Spectrum).collect();
    let is_numbered = lines.is_empty() || listing.source().is_some_and(Source::is_numbered);
    let taken: HashSet<_> = lines.iter().map(Line::number).collect();
    let free_number = (1..=Line::HIGHEST_NUMBER).find(|it| is_numbered && !taken.contains(it));
    Ok(Palette { blocks, graphics, free_number }.into_ts()?)
}

/// The `DATA` line for a graphic's eight `rows`, with the loop that loads it if it has a `letter`.
#[wasm_bindgen(js_name = graphicLine)]
pub fn graphic_line(
    work: Ts<Work>,
    number: Option<u16>,
    letter: Option<char>,
    rows: &[u8],
) -> Result<Ts<NewLine>, JsError> {
    let listing = work::parcel(&work)?.listing()?;
    let lines = listing.listing().program.lines();
    if let Some(taken) = number.filter(|&it| lines.iter().any(|line| line.number() == it)) {
        return Err(JsError::new(&format!("There is a line {taken} already")));
    }
    let mut text = format!("DATA {}", Vec::from_iter(rows.iter().map(u8::to_string)).join(","));
    if let Some(letter) = letter {
        text = format!(r#"FOR u=0 TO 7: READ udg: POKE USR "{letter}"+u,udg: NEXT u: {text}"#);
    }
    let Some(number) = number else { return Ok(NewLine { text, row: None }.into_ts()?) };
    let restore = letter.map(|_| format!("RESTORE {number}: ")).unwrap_or_default();
    let following = lines.iter().position(|line| line.number() > number);
    let row = following.and_then(|index| Some(listing.source()?.line_number_place(index)?.line));
    Ok(NewLine { text: format!("{number} {restore}{text}"), row }.into_ts()?)
}
