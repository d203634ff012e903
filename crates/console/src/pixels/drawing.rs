//! Draws on a copy of the screen, for what the host shows but the machine never holds.

use zxbasic_interpreter::{Picture, SCREEN_BYTES};
use zxbasic_syntax::characters::{FIRST_BLOCK, FIRST_UDG};

use super::reading::{COLUMNS, Shape, block_shape, code_of, rom_font, shape_at};

const ATTRIBUTES: usize = 6144;
pub const BLACK_ON_WHITE: u8 = 0b00_111_000;
pub const FLASH: u8 = 0x80;
pub const BRIGHT: u8 = 0x40;

pub fn blank_picture() -> Picture {
    let mut bytes = [0; SCREEN_BYTES];
    bytes[ATTRIBUTES..].fill(BLACK_ON_WHITE);
    Picture::from_bytes(bytes)
}

pub fn set_cell(picture: &mut Picture, row: usize, column: usize, shape: Shape, attribute: u8) {
    let top = row / 8 * 2048 + row % 8 * COLUMNS + column;
    for (line, pixels) in shape.to_be_bytes().into_iter().enumerate() {
        picture.bytes[top + line * 256] = pixels;
    }
    picture.bytes[ATTRIBUTES + row * COLUMNS + column] = attribute;
}

/// The shape of `sign` in the ROM's font. `graphics` holds the UDGs; one that it lacks is drawn as
/// its letter, and any other unknown sign as `?`.
pub(crate) fn shape_of(sign: char, graphics: &[u8]) -> Shape {
    let nth = |font: &[u8], index: u8| {
        font.as_chunks().0.get(usize::from(index)).copied().map(Shape::from_be_bytes)
    };
    let standard = |code: u8| nth(rom_font(), code - b' ').unwrap_or_default();
    match code_of(sign).unwrap_or(b'?') {
        code @ ..FIRST_BLOCK => standard(code),
        code @ FIRST_BLOCK..FIRST_UDG => block_shape(code),
        code => nth(graphics, code - FIRST_UDG).unwrap_or(standard(code - FIRST_UDG + b'A')),
    }
}

/// Fills a row with `text`, cut or padded to fit.
pub fn write_row(picture: &mut Picture, row: usize, text: &str, attribute: u8) {
    for (column, sign) in (0..COLUMNS).zip(text.chars().chain(std::iter::repeat(' '))) {
        set_cell(picture, row, column, shape_of(sign, &[]), attribute);
    }
}

pub fn is_blank_row(picture: &Picture, row: usize) -> bool {
    (0..COLUMNS).all(|column| shape_at(picture, row, column) == 0)
}

/// A screen with these rows at its top, and the print position below them.
pub fn picture_of(rows: &[&str]) -> Picture {
    let mut picture = blank_picture();
    for (row, text) in rows.iter().enumerate() {
        write_row(&mut picture, row, text, BLACK_ON_WHITE);
    }
    picture.print_position = (rows.len() as u8, 0);
    picture
}
