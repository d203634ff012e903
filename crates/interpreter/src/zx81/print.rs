//! `PRINT`, `LPRINT`, `COPY`, `PLOT` and `UNPLOT`.

use zxbasic_number::{Number, zx81};
use zxbasic_syntax::{Dialect, Keyword};

use super::display::{self, COLUMNS, Cursor, ROWS};
use super::language::*;
use super::picture;
use super::sysvars::*;
use super::timing::HARDWARE;
use crate::Event;
use crate::report::Fault;
use crate::state::State;

const COMMA_COLUMN: u8 = 16;
const COPIED_ROWS: usize = 22;
const TOP_PIXEL: u8 = 43;
/// Turns the code of a block with its last quarter inked into those four bits, and back.
const INVERSE_BLOCK: u8 = 0x8F;

/// Sends a character or a NEWLINE to the screen or the printer.
pub(super) fn character(state: &mut State, code: u8) -> Result<(), Fault> {
    if code != SPACE {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, false);
    }
    if !state.ram.has(FLAGS, USING_PRINTER) {
        return display::enter(state, code);
    }
    state.spend(HARDWARE.character);
    if code == NEWLINE || printer_column(state) == COLUMNS {
        print_buffer(state);
    }
    if code != NEWLINE {
        let column = printer_column(state);
        state.ram.set(PRBUFF + u16::from(column), code);
        set_printer_column(state, column + 1);
    }
    Ok(())
}

/// Prints any code as a listing shows it. What is neither character nor keyword is `?`.
pub(super) fn spelt(state: &mut State, code: u8) -> Result<(), Fault> {
    if code & NOT_A_CHARACTER == 0 {
        return character(state, code);
    }
    state.spend(HARDWARE.keyword);
    let word = match Keyword::from_code(Dialect::Zx81, code) {
        Some(keyword) => keyword.spelling(Dialect::Zx81),
        None if code == QUOTE_IMAGE => "\"\"",
        None => "?",
    };
    let is_word = word.starts_with(char::is_alphabetic);
    let leads = is_word && Some(code) >= Keyword::Or.code(Dialect::Zx81);
    if leads && !state.ram.has(FLAGS, NO_LEADING_SPACE) {
        character(state, SPACE)?;
    }
    word.bytes().try_for_each(|ascii| character(state, code_of(ascii)))?;
    if is_word && code > QUOTE_IMAGE {
        state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
        character(state, SPACE)?;
    }
    Ok(())
}

pub(super) fn string(state: &mut State, text: &[u8]) -> Result<(), Fault> {
    text.iter().try_for_each(|&code| spelt(state, if code == QUOTE_IMAGE { QUOTE } else { code }))
}

/// What `PRINT` shows for a number.
pub(super) fn digits_of(state: &mut State, number: Number) -> Vec<u8> {
    let digits = zx81::digits(number);
    state.spend(HARDWARE.digits(number, digits.as_bytes().len()));
    digits.as_bytes().iter().copied().map(code_of).collect()
}

/// A number as a report shows its line. Above 9999 the thousands run on into the letters.
pub(super) fn line_number(state: &mut State, number: u16) -> Result<(), Fault> {
    let number = if number < 0x8000 { number } else { 0 };
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    let first = digits[..3].iter().take_while(|&&digit| digit == 0).count();
    digits[first..].iter().try_for_each(|&digit| character(state, ZERO + digit as u8))
}

/// Unlike the Spectrum's, it erases only one character.
pub(super) fn comma(state: &mut State) -> Result<(), Fault> {
    state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
    character(state, SPACE)?;
    let column = if column(state) <= COMMA_COLUMN { COMMA_COLUMN } else { COLUMNS };
    move_to(state, Cursor::read(&state.ram).line, column)
}

pub(super) fn tab(state: &mut State, to: Number) -> Result<(), Fault> {
    let to = byte(zx81::to_u16(to)?)? % COLUMNS;
    let (is_past, mut line) = (column(state) > to, Cursor::read(&state.ram).line);
    if !state.ram.has(FLAGS, USING_PRINTER) {
        line = line.saturating_sub(is_past.into());
        require_upper_screen(state, line)?;
    } else if is_past {
        print_buffer(state);
    }
    state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
    move_to(state, line, to)
}

pub(super) fn at(state: &mut State, row: Number, column: Number) -> Result<(), Fault> {
    move_to_cell(state, magnitude(row)?, magnitude(column)?)
}

/// Rewrites a whole character, so the print position is left after it.
pub(super) fn plot(state: &mut State, x: Number, y: Number, ink: bool) -> Result<(), Fault> {
    let (x, y) = (magnitude(x)?, magnitude(y)?);
    state.ram.write(COORDS, &[x, y]);
    let down = TOP_PIXEL.checked_sub(y).ok_or(Fault::INTEGER_OUT_OF_RANGE)?;
    move_to_cell(state, down / 2, x / 2)?;
    let quarters = match state.ram[state.ram.word(DF_CC)] {
        code @ 0..8 => code,
        code @ 128..136 => code ^ INVERSE_BLOCK,
        _ => 0,
    };
    let quarter = 1 << (down % 2 * 2 + x % 2);
    let quarters = if ink { quarters | quarter } else { quarters & !quarter };
    character(state, if quarters < 8 { quarters } else { quarters ^ INVERSE_BLOCK })
}

fn move_to_cell(state: &mut State, row: u8, column: u8) -> Result<(), Fault> {
    if row >= ROWS {
        return Err(Fault::INTEGER_OUT_OF_RANGE);
    }
    require_upper_screen(state, ROWS - row)?;
    if column >= COLUMNS {
        return Err(Fault::INTEGER_OUT_OF_RANGE);
    }
    move_to(state, ROWS - row, column)
}

fn require_upper_screen(state: &State, line: u8) -> Result<(), Fault> {
    if line > state.ram[DF_SZ] { Ok(()) } else { Err(Fault::OUT_OF_SCREEN) }
}

fn move_to(state: &mut State, line: u8, column: u8) -> Result<(), Fault> {
    if !state.ram.has(FLAGS, USING_PRINTER) {
        return Cursor::at(line, column).set(state);
    }
    set_printer_column(state, column);
    Ok(())
}

fn column(state: &State) -> u8 {
    if state.ram.has(FLAGS, USING_PRINTER) {
        printer_column(state)
    } else {
        Cursor::read(&state.ram).column()
    }
}

/// Coordinates ignore their signs.
fn magnitude(number: Number) -> Result<u8, Fault> {
    byte(zx81::to_u16(number.abs())?)
}

fn byte(word: u16) -> Result<u8, Fault> {
    word.try_into().map_err(|_| Fault::INTEGER_OUT_OF_RANGE)
}

fn printer_column(state: &State) -> u8 {
    (state.ram[PR_CC] & !BUFFER_EMPTY).wrapping_sub(PRBUFF as u8).min(COLUMNS)
}

fn set_printer_column(state: &mut State, column: u8) {
    state.ram.set(PR_CC, PRBUFF as u8 + column);
}

fn printed(row: &[u8]) -> Event {
    let mut pixels = Box::new([0; 256]);
    pixels.copy_from_slice(picture::pixels_of(row).as_flattened());
    Event::Printed(pixels)
}

pub(super) fn print_buffer(state: &mut State) {
    if state.events.has_printer() {
        state.events.push(printed(state.ram.bytes(PRBUFF, COLUMNS.into())));
    }
    empty_buffer(state);
}

/// `COPY`.
pub(super) fn copy(state: &mut State) {
    if state.events.has_printer() {
        let rows: Vec<Event> = display::rows(state).take(COPIED_ROWS).map(printed).collect();
        rows.into_iter().for_each(|row| state.events.push(row));
    }
    empty_buffer(state);
}

pub(super) fn empty_buffer(state: &mut State) {
    state.ram.write(PRBUFF, &[SPACE; COLUMNS as usize]);
    state.ram.set(PRBUFF + u16::from(COLUMNS), NEWLINE);
    state.ram.set(PR_CC, PRBUFF as u8 | BUFFER_EMPTY);
}
