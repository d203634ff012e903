//! The block or braille character that is closest to a patch of pixels.

use zxbasic_console::parts::reading::{Shape, block_shape};
use zxbasic_syntax::characters::QUADRANTS;

const CHEQUERS: [Shape; 2] = [0xAA55_AA55_AA55_AA55, 0x55AA_55AA_55AA_55AA];
/// Blocks that fill a cell from below by odd eighths, and so show a sprite's outline more closely.
const EIGHTHS: [(char, u32); 6] = [('▁', 1), ('▂', 2), ('▃', 3), ('▅', 5), ('▆', 6), ('▇', 7)];
/// Each dot's bit in a braille character, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// A cell with no more ink than this holds lines, not a solid shape.
const LINE_PIXELS: u32 = 16;
/// A shape with a longer outline than this is detailed or textured, and braille is the better
/// likeness. The whole cell goes one way, since dots look far fainter than blocks.
const PLAIN_OUTLINE: u32 = 24;

/// A terminal character, and whether it is drawn in the paper's colour on the ink's.
pub(super) type Piece = (char, bool);

/// The piece at (`x`, `y`) when `shape` is spread over `across` by `down` terminal cells.
pub(super) fn piece(shape: Shape, (across, down): (usize, usize), (x, y): (usize, usize)) -> Piece {
    if CHEQUERS.contains(&shape) && across < 8 {
        return ('▒', false);
    }
    let patch = enlarged(shape, (across, down), (x, y));
    if let Some(bits) = (0..16).find(|&bits| block_shape(bits) == patch) {
        return (QUADRANTS[usize::from(bits)], false);
    }
    // A thin line must stay unbroken, so one pixel is enough for a dot.
    if shape.count_ones() <= LINE_PIXELS {
        return (braille(patch, 1), false);
    }
    if shape.count_zeros() <= LINE_PIXELS / 2 {
        return (braille(!patch, 1), true);
    }
    if outline(shape) > PLAIN_OUTLINE {
        return (braille(patch, 4), false);
    }
    let quadrants = (0..).zip(QUADRANTS).map(|(bits, sign)| (block_shape(bits), (sign, false)));
    let eighths = EIGHTHS.into_iter().flat_map(|(sign, lines)| {
        let block = (1 << (8 * lines)) - 1;
        [(block, (sign, false)), (!block, (sign, true))]
    });
    quadrants
        .chain(eighths)
        .min_by_key(|&(block, _)| (block ^ patch).count_ones())
        .map_or((' ', false), |(_, piece)| piece)
}

/// The number of places where a pixel differs from the one beside or below it.
fn outline(shape: Shape) -> u32 {
    let across = (shape ^ shape >> 1) & 0x7F7F_7F7F_7F7F_7F7F;
    let down = (shape ^ shape >> 8) & Shape::MAX >> 8;
    across.count_ones() + down.count_ones()
}

/// One terminal cell's part of `shape`, stretched to 8×8.
fn enlarged(shape: Shape, (across, down): (usize, usize), (x, y): (usize, usize)) -> Shape {
    let lines = shape.to_be_bytes();
    Shape::from_be_bytes(std::array::from_fn(|line| {
        let pixels = lines[(y * 8 + line) / down];
        (0..8).fold(0, |bits, column| bits << 1 | pixels >> (7 - (x * 8 + column) / across) & 1)
    }))
}

/// Raises each dot that has at least `threshold` of its 8 pixels set.
fn braille(patch: Shape, threshold: u32) -> char {
    let mut dots = 0;
    for (row, bits) in BRAILLE_BITS.into_iter().enumerate() {
        for (column, bit) in bits.into_iter().enumerate() {
            let dot = 0xF0F0_0000_0000_0000 >> (16 * row + 4 * column);
            if (patch & dot).count_ones() >= threshold {
                dots |= bit;
            }
        }
    }
    char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(shape: Shape, scale: (usize, usize)) -> Vec<String> {
        (0..scale.1)
            .map(|y| (0..scale.0).map(|x| piece(shape, scale, (x, y)).0).collect())
            .collect()
    }

    #[test]
    fn block_graphics_are_exact_at_every_scale() {
        assert_eq!(drawn(block_shape(11), (1, 1)), ["▛"]);
        assert_eq!(drawn(block_shape(11), (2, 1)), ["█▀"]);
        assert_eq!(drawn(block_shape(11), (4, 2)), ["████", "██  "]);
    }

    #[test]
    fn a_line_gains_detail_with_the_scale() {
        let diagonal = 0x8040_2010_0804_0201;
        assert_eq!(drawn(diagonal, (1, 1)), ["⢣"]);
        assert_eq!(drawn(diagonal, (2, 1)), ["⠑⢄"]);
        assert_eq!(drawn(diagonal, (4, 2)), ["⠑⢄  ", "  ⠑⢄"]);
        assert_eq!(drawn(diagonal, (8, 4))[0], "▀▄      ");
    }

    #[test]
    fn a_line_erased_from_ink_is_drawn_in_paper() {
        assert_eq!(piece(!0x0000_0000_0000_00FF, (1, 1), (0, 0)), ('⣀', true));
    }

    #[test]
    fn solid_shapes_are_blocks_textures_are_braille_and_chequers_are_grey() {
        assert_eq!(drawn(0x0000_0000_007E_FFFF, (2, 1)), ["▃▃"]);
        assert_eq!(drawn(0xCCCC_3333_CCCC_3333, (2, 1)), ["⢕⢕"]);
        assert_eq!(drawn(CHEQUERS[0], (2, 1)), ["▒▒"]);
    }
}
