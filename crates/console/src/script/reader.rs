//! Reads rows for the transcript, which meets the same few shapes millions of times.

use zxbasic_interpreter::Picture;

use crate::pixels::reading::{BLANK_ROW, Row, Shape, UNREADABLE, read, read_row, shape_at};

const SLOT_BITS: u32 = 10;
const BLANK: (Shape, char) = (0, ' ');

/// Remembers what each shape was read as, for as long as the font stays the same.
#[derive(Default)]
pub(super) struct Reader {
    font: Vec<u8>,
    /// A shape has one slot, and displaces whatever was there.
    signs: Vec<(Shape, char)>,
}

impl Reader {
    /// What [`read_row`] gives.
    pub(super) fn row(&mut self, picture: &Picture, row: usize) -> Row {
        if self.font != picture.font {
            *self = Self { font: picture.font.into(), signs: vec![BLANK; 1 << SLOT_BITS] };
        }
        let mut text = BLANK_ROW;
        let cells = picture.inked_cells(row);
        for column in (0..cells.len()).filter(|&column| cells[column]) {
            text[column] = match shape_at(picture, row, column) {
                // What a solid cell is depends on its neighbours.
                Shape::MAX => return read_row(picture, row),
                shape => self.sign(shape),
            };
        }
        text
    }

    fn sign(&mut self, shape: Shape) -> char {
        let hash = shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (Shape::BITS - SLOT_BITS);
        let slot = &mut self.signs[hash as usize];
        if slot.0 != shape {
            *slot = (shape, read(shape, &self.font).map_or(UNREADABLE, |found| found.sign));
        }
        slot.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::drawing::{picture_of, set_cell};

    #[test]
    fn a_shape_is_read_again_when_the_font_changes() {
        let (mut reader, mut picture) = (Reader::default(), picture_of(&["ab"]));
        set_cell(&mut picture, 0, 2, 0x1111_1111_1111_1111, 56);
        assert_eq!(reader.row(&picture, 0)[..4], ['a', 'b', UNREADABLE, ' ']);
        picture.font[8 * usize::from(b'Q' - b' ')..][..8].fill(0x11);
        assert_eq!(reader.row(&picture, 0)[..4], ['a', 'b', 'Q', ' ']);
    }
}
