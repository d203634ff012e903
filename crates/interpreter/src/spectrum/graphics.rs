//! Pixels and straight lines, and reading the screen back.

use zxbasic_number::Number;

use super::colours;
use super::sysvars::{CHARS, COORDS, INVERSE, OVER, P_FLAG};
use super::timing::HARDWARE;
use crate::report::Fault;
use crate::state::State;

const TOP: u8 = 175;

/// A distance of up to 255 and its direction.
fn offset(number: Number) -> Result<(u8, i8), Fault> {
    let (magnitude, is_negative) = number.rounded().ok_or(Fault::INTEGER_OUT_OF_RANGE)?;
    let magnitude = magnitude.try_into().or(Err(Fault::INTEGER_OUT_OF_RANGE))?;
    Ok((magnitude, if is_negative { -1 } else { 1 }))
}

/// Coordinates lose their signs: `PLOT -5,-5` is `PLOT 5,5`.
pub(super) fn magnitude(number: Number) -> Result<u8, Fault> {
    Ok(offset(number)?.0)
}

/// The address of a pixel's byte, and its bit.
#[inline]
fn locate(x: u8, y: u8) -> Result<(u16, u8), Fault> {
    let line = u16::from(TOP.checked_sub(y).ok_or(Fault::INTEGER_OUT_OF_RANGE)?);
    let address =
        0x4000 | (line & 0xC0) << 5 | (line & 7) << 8 | (line & 0x38) << 2 | u16::from(x >> 3);
    Ok((address, 0x80 >> (x & 7)))
}

#[inline]
fn plot_pixel(state: &mut State, x: u8, y: u8) -> Result<(), Fault> {
    state.spend(HARDWARE.pixel);
    let ram = &mut state.ram;
    ram.write(COORDS, &[x, y]);
    let (address, bit) = locate(x, y)?;
    let kept = if ram.has(P_FLAG, OVER) { ram[address] } else { ram[address] & !bit };
    ram.set(address, if ram.has(P_FLAG, INVERSE) { kept } else { kept ^ bit });
    colours::paint(ram, address);
    Ok(())
}

pub(super) fn plot(state: &mut State, x: Number, y: Number) -> Result<(), Fault> {
    plot_pixel(state, magnitude(x)?, magnitude(y)?)?;
    colours::reset_temporary(&mut state.ram);
    Ok(())
}

pub(super) fn draw(state: &mut State, across: Number, up: Number) -> Result<(), Fault> {
    line(state, across, up)?;
    colours::reset_temporary(&mut state.ram);
    Ok(())
}

/// Draws from the last point plotted, without plotting that again.
pub(super) fn line(state: &mut State, across: Number, up: Number) -> Result<(), Fault> {
    let ((width, right), (height, upward)) = (offset(across)?, offset(up)?);
    let (long, short, straight) = match width >= height {
        true => (u16::from(width), u16::from(height), (right, 0)),
        false => (u16::from(height), u16::from(width), (0, upward)),
    };
    let [mut x, mut y] = state.ram.array(COORDS);
    let mut error = long / 2;
    for _ in 0..long {
        error += short;
        let (step_x, step_y) = if error >= long { (right, upward) } else { straight };
        error -= if error >= long { long } else { 0 };
        x = x.checked_add_signed(step_x).ok_or(Fault::INTEGER_OUT_OF_RANGE)?;
        y = y.wrapping_add_signed(step_y);
        plot_pixel(state, x, y)?;
    }
    Ok(())
}

pub(super) fn point(state: &State, x: Number, y: Number) -> Result<bool, Fault> {
    let (address, bit) = locate(magnitude(x)?, magnitude(y)?)?;
    Ok(state.ram.has(address, bit))
}

/// The ROM checks neither row nor column, and mixes their bits: `ATTR (0,32)` is `ATTR (1,0)`.
fn low_byte_of_cell(row: u8, column: u8) -> u8 {
    row << 5 ^ column
}

pub(super) fn attribute(state: &mut State, row: Number, column: Number) -> Result<u8, Fault> {
    let (row, column) = (magnitude(row)?, magnitude(column)?);
    let address = u16::from_le_bytes([low_byte_of_cell(row, column), row >> 3 & 3 ^ 0x58]);
    Ok(state.ram[address])
}

/// What `SCREEN$` found, and what the ROM had in its registers, which shows in its fault.
pub(super) struct Reading {
    pub(super) character: Option<u8>,
    pub(super) address: u16,
    pub(super) accumulator: u8,
}

/// Looks for a cell's shape, or its inverse, among the characters from space to `©`.
pub(super) fn read_cell(state: &mut State, row: Number, column: Number) -> Result<Reading, Fault> {
    let (row, column) = (magnitude(row)?, magnitude(column)?);
    let address = u16::from_le_bytes([low_byte_of_cell(row, column), row & 0x18 ^ 0x40]);
    let ram = &state.ram;
    let cell = u64::from_le_bytes(std::array::from_fn(|line| ram[address + 256 * line as u16]));
    let difference = |code: u8| {
        cell ^ u64::from_le_bytes(ram.array(ram.word(CHARS).wrapping_add(8 * u16::from(code))))
    };
    let character = (b' '..128).find(|&code| matches!(difference(code), 0 | u64::MAX));
    let accumulator = character.unwrap_or_else(|| match difference(127).to_le_bytes() {
        [first @ (0 | 0xFF), rest @ ..] => {
            rest.into_iter().map(|line| line ^ first).find(|&line| line != 0).unwrap_or(0)
        }
        [first, ..] => first + 1,
    });
    state.spend(HARDWARE.glyph_tried * u32::from(character.unwrap_or(128) - b' '));
    state.spend(character.map_or(0, |_| HARDWARE.glyph_found));
    Ok(Reading { character, address, accumulator })
}
