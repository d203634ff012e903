//! `LIST`, and the automatic listing.

use zxbasic_syntax::characters::ENTER;
use zxbasic_syntax::{Dialect, Keyword};

use super::display::{self, Cursor};
use super::print::{print_at_once, spell};
use super::streams;
use super::sysvars::*;
use super::ula::Ula;
use crate::program_area::HEADER;
use crate::state::State;

const UPPER_ROWS: usize = 22;

/// What `LIST from` prints. That line becomes the current one.
pub(super) fn listing(state: &mut State, from: u16) -> Vec<u8> {
    let from = from % 0x4000;
    state.ram.set_word(E_PPC, from);
    lines_from(state, from).flat_map(|(_, text)| text).collect()
}

/// Each line's number and codes. Like the ROM, this goes by ENTER and not by a line's length.
fn lines_from(state: &State, first: u16) -> impl Iterator<Item = (u16, Vec<u8>)> {
    let (ram, program) = (&state.ram, &state.program);
    let (mut address, _) = program.find(first);
    std::iter::from_fn(move || {
        let number = program.number_at(ram, address)?;
        let mut text = line_number(number);
        let mut rest = ram.area(address.saturating_add(HEADER)..program.end);
        let (mut is_command_due, mut is_quoted) = (true, false);
        if number == ram.word(E_PPC) {
            text.push(b'>');
            if let [first, after @ ..] = rest
                && let Some(keyword) = Keyword::from_code(program.dialect, *first)
            {
                text.extend(spell(keyword, false));
                (rest, is_command_due) = (after, keyword == Keyword::OnErr);
            }
        }
        while let Some((&code, after)) = rest.split_first() {
            rest = after;
            let keyword = Keyword::from_code(program.dialect, code);
            match code {
                ENTER => break,
                _ if code == Dialect::Spectrum.number_marker() => {
                    rest = rest.get(5..).unwrap_or_default()
                }
                // The TS2068 lists `{` and its like as keywords only where a command may stand.
                ..128 if is_command_due && let Some(command) = keyword => {
                    let follows_space = text.last().is_some_and(|&last| last == b' ' || last > 127);
                    text.extend(spell(command, !follows_space));
                }
                _ => text.push(code),
            }
            is_quoted ^= code == b'"';
            is_command_due = match keyword {
                Some(Keyword::Then) => true,
                Some(keyword) => keyword == Keyword::OnErr && is_command_due,
                None if code <= b' ' || code.is_ascii_digit() => is_command_due,
                None => code == b':' && !is_quoted,
            };
        }
        text.push(ENTER);
        address = program.end - rest.len() as u16;
        Some((number, text))
    })
}

/// Four columns. The thousands are one character, so line 10000 lists as `:000`.
fn line_number(number: u16) -> Vec<u8> {
    let mut text = format!("{:4}", number % 10_000).into_bytes();
    if number >= 10_000 {
        text = format!("{}{:03}", char::from(b'0' + (number / 1000) as u8), number % 1000)
            .into_bytes();
    }
    text
}

/// Fills the upper screen with lines, from the same one as last time if `current` then shows.
pub(super) fn show_automatic(state: &mut State, ula: &Ula, current: u16) {
    state.ram.set_word(E_PPC, current);
    let top = state.ram.word(S_TOP).min(current);
    let mut lines: Vec<(u16, Vec<u8>)> = lines_from(state, top).collect();
    let up_to_current = lines.partition_point(|&(number, _)| number <= current);
    let mut rows = 0;
    let fitting = lines[..up_to_current].iter().rev().take_while(|(_, text)| {
        rows += rows_of(state.program.dialect, text);
        rows <= UPPER_ROWS
    });
    let skipped = up_to_current.saturating_sub(fitting.count().max(1));
    lines.drain(..skipped);
    if let Some(&(first, _)) = lines.first().filter(|_| skipped > 0) {
        state.ram.set_word(S_TOP, first);
    } else {
        state.ram.set_word(S_TOP, top);
    }
    display::clear_screen(state, ula);
    streams::select_afresh(state, streams::SCREEN);
    // With no lower screen to stop it, a row too many lands there, and is cleared afterwards.
    for code in lines.into_iter().flat_map(|(_, text)| text) {
        state.ram.set(DF_SZ, 0);
        if Cursor::read(&state.ram, S_POSN).line <= 2 || print_at_once(state, ula, &[code]).is_err()
        {
            break;
        }
    }
    state.ram.set(DF_SZ, 2);
    state.ram.switch(FLAGS2, CLEAR_AT_COMMAND, true);
    display::clear_lower_quietly(state);
}

/// At most how many rows a listed line takes.
fn rows_of(dialect: Dialect, text: &[u8]) -> usize {
    let width = |&code: &u8| {
        Keyword::from_code(dialect, code).map_or(1, |keyword| spell(keyword, true).count())
    };
    (text.iter().map(width).sum::<usize>() - 1).div_ceil(32)
}
