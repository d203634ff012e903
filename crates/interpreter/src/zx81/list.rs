//! `LIST`, and the automatic listing.

use zxbasic_syntax::Dialect;

use super::language::*;
use super::sysvars::*;
use super::{display, print};
use crate::program_area::HEADER;
use crate::report::Fault;
use crate::state::State;

const UPPER_ROWS: usize = 22;

/// Lists from the line `from`, which becomes the current one. A full screen is report 5.
pub(super) fn list(state: &mut State, from: u16) -> Result<(), Fault> {
    let from = from % 0x4000;
    state.ram.set_word(E_PPC, from);
    print_lines(state, from, &mut 0)
}

/// `reached` follows the number after that of the last line to be printed whole.
fn print_lines(state: &mut State, from: u16, reached: &mut u16) -> Result<(), Fault> {
    let (mut address, _) = state.program.find(from);
    while let Some(number) = state.program.number_at(&state.ram, address) {
        print_number(state, number)?;
        let is_current = number == state.ram.word(E_PPC);
        print::character(state, if is_current { code_of(b'>') | INVERSE } else { SPACE })?;
        state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
        address += HEADER;
        // Like the ROM, this goes by NEWLINE and not by a line's length.
        while address < state.program.end && state.ram[address] != NEWLINE {
            match state.ram[address] {
                code if code == Dialect::Zx81.number_marker() => address += 5,
                code => print::spelt(state, code)?,
            }
            address += 1;
        }
        address += 1;
        print::character(state, NEWLINE)?;
        *reached = number + 1;
    }
    Ok(())
}

/// Four columns. The thousands are one character, so line 10000 lists as `A000`.
fn print_number(state: &mut State, number: u16) -> Result<(), Fault> {
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    digits.into_iter().zip([1000, 100, 10, 0]).try_for_each(|(digit, least)| {
        print::character(state, if number < least { SPACE } else { ZERO + digit as u8 })
    })
}

/// Fills the upper screen with lines, from the same one as last time if `current` then shows.
pub(super) fn show_automatic(state: &mut State, current: u16) {
    state.ram.set_word(E_PPC, current);
    display::clear_screen(state);
    let (clock, number_at) =
        (state.clock.now(), |state: &State, address| state.program.number_at(&state.ram, address));
    let wanted = state.program.find(current).1;
    let mut top = state.ram.word(S_TOP).min(current);
    loop {
        let (address, passed) = state.program.find(top);
        let mut reached = 0;
        let may_show = passed + UPPER_ROWS > wanted;
        let shows = may_show && {
            display::clear_rows(state, display::ROWS);
            print_lines(state, top, &mut reached).is_ok() || reached > current
        };
        match number_at(state, address) {
            Some(first) if !shows && first < current => top = first + 1,
            _ => break,
        }
    }
    state.ram.set_word(S_TOP, top);
    state.clock.set(clock);
}
