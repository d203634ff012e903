//! Reads the characters on a screen by their shapes.

use std::sync::LazyLock;

use zxbasic_interpreter::Picture;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::characters::{self, QUADRANTS};

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;

/// What stands for a cell that is no character.
pub(crate) const UNREADABLE: char = '▒';

/// A cell's pixels: the top line in the highest byte, the left pixel in each byte's highest bit.
pub type Shape = u64;

/// The text of one row of the screen.
pub(crate) type Row = [char; COLUMNS];

pub(crate) const BLANK_ROW: Row = [' '; COLUMNS];

/// A character recognised by its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub sign: char,
    pub inverse: bool,
}

/// The ROM's characters, plain and inverse, and the block graphics, sorted by shape.
static KNOWN_SHAPES: LazyLock<Vec<(Shape, Reading)>> = LazyLock::new(|| {
    let blocks = (0..).zip(QUADRANTS);
    let blocks = blocks.map(|(bits, sign)| (block_shape(bits), Reading { sign, inverse: false }));
    let mut shapes: Vec<_> = blocks.chain(readings(rom_font())).collect();
    shapes.sort_unstable_by_key(|&(shape, _)| shape);
    shapes
});

pub(crate) fn rom_font() -> &'static [u8] {
    &zxbasic_rom::ROM[0x3D00..]
}

/// Every character of a font but the space, plain and inverse.
fn readings(font: &[u8]) -> impl Iterator<Item = (Shape, Reading)> {
    (b' '..).zip(font.as_chunks().0).skip(1).flat_map(|(code, &lines)| {
        let (shape, sign) = (Shape::from_be_bytes(lines), sign_of(code));
        [(shape, Reading { sign, inverse: false }), (!shape, Reading { sign, inverse: true })]
    })
}

/// The shape of the block graphic whose code ends in these four bits.
pub fn block_shape(bits: u8) -> Shape {
    let half = |bits: u8| [0, 0x0F0F_0F0F, 0xF0F0_F0F0, 0xFFFF_FFFF][usize::from(bits & 3)];
    half(bits) << 32 | half(bits >> 2)
}

pub fn shape_at(picture: &Picture, row: usize, column: usize) -> Shape {
    Shape::from_be_bytes(picture.shape(row, column))
}

/// The Unicode for a character, a block graphic or a UDG. A picture is a Spectrum's screen,
/// whichever machine made it.
pub(crate) fn sign_of(code: u8) -> char {
    characters::to_char(Dialect::Spectrum, code).unwrap_or('?')
}

/// The code of the character, block graphic or UDG that `sign` stands for.
pub(crate) fn code_of(sign: char) -> Option<u8> {
    characters::from_char(Dialect::Spectrum, sign)
}

/// Recognises one of the ROM's characters or a block graphic.
pub fn read_standard(shape: Shape) -> Option<Reading> {
    if shape == 0 {
        return Some(Reading { sign: ' ', inverse: false });
    }
    let found = KNOWN_SHAPES.binary_search_by_key(&shape, |&(shape, _)| shape).ok()?;
    Some(KNOWN_SHAPES[found].1)
}

/// Recognises what [`read_standard`] does, and the characters of a program's own font.
pub fn read(shape: Shape, font: &[u8]) -> Option<Reading> {
    read_standard(shape)
        .or_else(|| readings(font).find(|&(known, _)| known == shape).map(|(_, reading)| reading))
}

/// Whether a solid cell is a space in inverse text, which has the same pixels as a block graphic.
pub fn is_inverse_space(picture: &Picture, row: usize, column: usize) -> bool {
    is_beside_inverse(|column| shape_at(picture, row, column), column)
}

fn is_beside_inverse(shape_in_column: impl Fn(usize) -> Shape, column: usize) -> bool {
    let is_letter = |column: usize| {
        column < COLUMNS
            && read_standard(shape_in_column(column)).is_some_and(|found| found.inverse)
    };
    is_letter(column.wrapping_sub(1)) || is_letter(column + 1)
}

/// One row as a person would read it, in whatever font the program has.
pub(crate) fn read_row(picture: &Picture, row: usize) -> Row {
    read_shapes(|column| shape_at(picture, row, column), &picture.font)
}

pub(crate) fn read_shapes(shape_in_column: impl Fn(usize) -> Shape, font: &[u8]) -> Row {
    // Every UDG on the screen would be sought in it in vain.
    let font = if font == rom_font() { &[] } else { font };
    std::array::from_fn(|column| match shape_in_column(column) {
        0 => ' ',
        Shape::MAX if is_beside_inverse(&shape_in_column, column) => ' ',
        shape => read(shape, font).map_or(UNREADABLE, |found| found.sign),
    })
}

/// `signs` without their trailing spaces.
pub(crate) fn trimmed(signs: &[char]) -> &[char] {
    &signs[..signs.iter().rposition(|&sign| sign != ' ').map_or(0, |last| last + 1)]
}

/// A row of shapes as text, by the ROM's font alone.
pub fn standard_text(shape_in_column: impl Fn(usize) -> Shape) -> String {
    let row: Row = std::array::from_fn(|column| {
        read_standard(shape_in_column(column)).map_or(UNREADABLE, |reading| reading.sign)
    });
    trimmed(&row).iter().collect()
}

/// The 24 rows of the screen, without trailing spaces. Inverse video reads as plain, block graphics
/// as Unicode quadrants, and a cell that is none of the ROM's characters as `▒`.
pub fn screen_text(picture: &Picture) -> Vec<String> {
    (0..ROWS).map(|row| standard_text(|column| shape_at(picture, row, column))).collect()
}

#[cfg(test)]
mod tests {
    use zxbasic_syntax::characters::{FIRST_BLOCK, FIRST_UDG};

    use super::*;
    use crate::pixels::drawing::{picture_of, set_cell};

    #[test]
    fn every_character_and_block_reads_back() {
        for code in (b' '..FIRST_UDG).filter(|&code| code != FIRST_BLOCK) {
            let sign = sign_of(code);
            assert_eq!(code_of(sign), Some(code));
            assert_eq!(screen_text(&picture_of(&[&format!("{sign}x")]))[0], format!("{sign}x"));
        }
    }

    #[test]
    fn inverse_reads_as_plain_and_drawings_as_shade() {
        let mut picture = picture_of(&["A"]);
        let inverse = !shape_at(&picture, 0, 0);
        set_cell(&mut picture, 0, 1, inverse, 56);
        set_cell(&mut picture, 0, 2, 1, 56);
        assert_eq!(screen_text(&picture)[0], "AA▒");
    }

    #[test]
    fn a_person_reads_a_block_beside_inverse_text_as_a_space() {
        let mut picture = picture_of(&["A█A█"]);
        let inverse = !shape_at(&picture, 0, 0);
        set_cell(&mut picture, 0, 0, inverse, 56);
        assert_eq!(read_row(&picture, 0)[..4], ['A', ' ', 'A', '█']);
        assert_eq!(screen_text(&picture)[0], "A█A█");
    }

    #[test]
    fn a_programs_own_font_is_read_by_people_only() {
        let mut picture = picture_of(&[]);
        picture.font[8 * usize::from(b'Q' - b' ')..][..8].fill(0x11);
        set_cell(&mut picture, 0, 0, 0x1111_1111_1111_1111, 56);
        assert_eq!(read_row(&picture, 0)[0], 'Q');
        assert_eq!(screen_text(&picture)[0], "▒");
    }
}
