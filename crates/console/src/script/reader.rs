//! Reads the rows that scroll away, in which it meets the same few shapes millions of times.

use zxbasic_interpreter::TopRow;

use crate::pixels::reading::{BLANK_ROW, COLUMNS, Row, Shape, read_shapes, read_standard};

const SLOT_BITS: u32 = 9;

/// Remembers what the ROM's own shapes were read as, which no font can change.
#[derive(Default)]
pub(super) struct Reader {
    /// A shape has one slot, and displaces whatever was there.
    signs: Vec<(Shape, char)>,
}

impl Reader {
    /// What [`read_shapes`] gives.
    pub(super) fn row(&mut self, row: &TopRow) -> Row {
        self.signs.resize(1 << SLOT_BITS, (0, ' '));
        let shape_in = |column: usize| {
            Shape::from_be_bytes(std::array::from_fn(|line| row.lines[line][column]))
        };
        let ink_in_half = |half: usize| {
            let lines = row.lines.iter().map(|line| u128::from_ne_bytes(line.as_chunks().0[half]));
            lines.fold(0, |ink, pixels| ink | pixels).to_ne_bytes()
        };
        let ink = [ink_in_half(0), ink_in_half(1)];
        let ink = ink.as_flattened();
        let mut text = BLANK_ROW;
        for column in (0..COLUMNS).filter(|&column| ink[column] != 0) {
            match self.sign(shape_in(column)) {
                Some(sign) => text[column] = sign,
                None => return read_shapes(shape_in, &row.font),
            }
        }
        text
    }

    /// `None` if that depends on the font or, for a solid cell, on its neighbours.
    fn sign(&mut self, shape: Shape) -> Option<char> {
        let hash = shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (Shape::BITS - SLOT_BITS);
        let slot = &mut self.signs[hash as usize];
        if slot.0 != shape {
            *slot = (shape, read_standard(shape).filter(|_| shape != Shape::MAX)?.sign);
        }
        Some(slot.1)
    }
}

#[cfg(test)]
mod tests {
    use zxbasic_interpreter::Picture;

    use super::*;
    use crate::pixels::drawing::{picture_of, set_cell};
    use crate::pixels::reading::{UNREADABLE, shape_at};

    fn top_row(picture: &Picture) -> TopRow {
        let lines = std::array::from_fn(|line| *picture.bytes[256 * line..].first_chunk().unwrap());
        TopRow { lines, font: picture.font }
    }

    #[test]
    fn what_a_shape_is_may_depend_on_the_font_and_on_its_neighbours() {
        let (mut reader, mut picture) = (Reader::default(), picture_of(&["a b"]));
        assert_eq!(reader.row(&top_row(&picture))[..4], ['a', ' ', 'b', ' ']);
        set_cell(&mut picture, 0, 1, Shape::MAX, 56);
        assert_eq!(reader.row(&top_row(&picture))[..4], ['a', '█', 'b', ' ']);
        let inverse = !shape_at(&picture, 0, 0);
        set_cell(&mut picture, 0, 0, inverse, 56);
        set_cell(&mut picture, 0, 3, 0x1111_1111_1111_1111, 56);
        assert_eq!(reader.row(&top_row(&picture))[..4], ['a', ' ', 'b', UNREADABLE]);
        picture.font[8 * usize::from(b'Q' - b' ')..][..8].fill(0x11);
        assert_eq!(reader.row(&top_row(&picture))[..4], ['a', ' ', 'b', 'Q']);
    }
}
