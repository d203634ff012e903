//! The screen drawn in characters.

use zxbasic_console::parts::bitmap::{Colour, ink_and_paper, is_swapped};
use zxbasic_console::parts::drawing::is_blank_row;
use zxbasic_console::parts::reading::{
    COLUMNS, ROWS, Reading, Shape, is_inverse_space, read, read_standard, shape_at,
};
use zxbasic_interpreter::Picture;
use zxbasic_syntax::characters::QUADRANTS;

use super::arrangement::{Arrangement, Scale};
use super::colour::{Depth, Style};
use super::grid::{Cell, Grid};
use super::mosaic::{Piece, piece};

pub(super) fn draw(picture: &Picture, arrangement: &Arrangement, depth: Depth, grid: &mut Grid) {
    let Scale::Text { across, down } = arrangement.scale else { return };
    let frame = arrangement.frame;
    let background = (depth == Depth::None).then(|| commonest_paper(picture));
    let border = paint(' ', picture.border & 7, picture.border & 7, background);
    for row in frame.top..frame.bottom() {
        (frame.left..frame.right()).for_each(|column| grid.put(column, row, border));
    }

    let left = frame.left + frame.width.saturating_sub(COLUMNS * across) / 2;
    let top = frame.top + frame.height.saturating_sub(ROWS * down) / 2;
    for (place, row) in rows_that_fit(picture, frame.height / down).into_iter().enumerate() {
        for column in 0..COLUMNS {
            let (shape, attribute) =
                (shape_at(picture, row, column), picture.attribute(row, column));
            let (ink, paper) = ink_and_paper(attribute);
            // With a terminal cell to each pixel across, the true shape is the most legible.
            let letter = letter(picture, row, column).filter(|_| across < 8);
            for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
                let (sign, inverse): Piece = match letter {
                    Some(Reading { sign, inverse })
                        if (x, y) == ((across - 1) / 2, (down - 1) / 2) =>
                    {
                        (sign, inverse)
                    }
                    Some(Reading { inverse, .. }) => (' ', inverse),
                    None => piece(shape, (across, down), (x, y)),
                };
                let swapped = inverse != is_swapped(picture, attribute);
                let (ink, paper) = if swapped { (paper, ink) } else { (ink, paper) };
                grid.put(
                    left + column * across + x,
                    top + place * down + y,
                    paint(sign, ink, paper, background),
                );
            }
        }
    }
}

/// Whether any cell is neither a character nor a block graphic.
pub(super) fn has_drawing(picture: &Picture) -> bool {
    cells().any(|cell| is_drawn(picture, cell))
}

/// Whether there are more such cells than there are letters and signs.
pub(super) fn is_mostly_drawing(picture: &Picture) -> bool {
    let is_letter =
        |&(row, column): &_| letter(picture, row, column).is_some_and(|it| it.sign != ' ');
    cells().filter(|&cell| is_drawn(picture, cell)).count() > cells().filter(is_letter).count()
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..ROWS * COLUMNS).map(|cell| (cell / COLUMNS, cell % COLUMNS))
}

fn is_drawn(picture: &Picture, (row, column): (usize, usize)) -> bool {
    read_standard(shape_at(picture, row, column)).is_none()
        && letter(picture, row, column).is_none()
}

/// The character in a cell. A program's own font is trusted for letters and digits only: its other
/// characters are as a rule sprites.
fn letter(picture: &Picture, row: usize, column: usize) -> Option<Reading> {
    let shape = shape_at(picture, row, column);
    match read_standard(shape) {
        _ if shape == Shape::MAX && is_inverse_space(picture, row, column) => {
            Some(Reading { sign: ' ', inverse: true })
        }
        Some(reading) => (shape == 0 || !QUADRANTS.contains(&reading.sign)).then_some(reading),
        None => read(shape, &picture.font).filter(|reading| reading.sign.is_ascii_alphanumeric()),
    }
}

/// Without colour, `background` is the terminal's own, and any other paper is reverse video.
fn paint(sign: char, ink: Colour, paper: Colour, background: Option<Colour>) -> Cell {
    match background {
        Some(background) => Cell {
            sign: if ink == paper { ' ' } else { sign },
            style: Style { reverse: paper & 7 != background, ..Style::default() },
        },
        // Some fonts leave a gap around a full block.
        None if sign == '█' => Cell { sign, style: Style::coloured(ink, ink) },
        // Some terminals raise the contrast of text, which would show what the program hides.
        None => {
            Cell { sign: if ink == paper { ' ' } else { sign }, style: Style::coloured(ink, paper) }
        }
    }
}

fn commonest_paper(picture: &Picture) -> Colour {
    let papers = || {
        (0..ROWS * COLUMNS).map(|cell| picture.attribute(cell / COLUMNS, cell % COLUMNS) >> 3 & 7)
    };
    (0..8).max_by_key(|&colour| papers().filter(|&paper| paper == colour).count()).unwrap_or(7)
}

/// The rows to show where only `room` fit. Blank rows go first, from the bottom, then the top ones.
fn rows_that_fit(picture: &Picture, room: usize) -> Vec<usize> {
    let mut rows = Vec::from_iter(0..ROWS);
    while rows.len() > room {
        rows.remove(rows.iter().rposition(|&row| is_blank_row(picture, row)).unwrap_or(0));
    }
    rows
}
