//! How the editor looks: the Spectrum's lower screen, with its flashing cursor and `?`.

use zxbasic_interpreter::Picture;

use super::page::wrapped;
use super::{Editor, Note};
use crate::pixels::drawing::{BRIGHT, FLASH, is_blank_row, set_cell, shape_of, write_row};
use crate::pixels::reading::{COLUMNS, ROWS, shape_at};

const BLACK_ON_YELLOW: u8 = BRIGHT | 6 << 3;
const MOST_NOTE_ROWS: usize = 8;
const MOST_LINE_ROWS: usize = ROWS - MOST_NOTE_ROWS - 2;

impl Editor {
    /// `backdrop` with the editor in place of its lower screen.
    pub(crate) fn drawn_over(&self, backdrop: &Picture) -> Picture {
        // As the ROM colours it: the border's paper, and ink that shows on that.
        let border = backdrop.border & 7;
        let plain = border << 3 | if border < 4 { 7 } else { 0 };
        let (note, note_colours) = match &self.note {
            None => (Vec::new(), plain),
            Some(Note::Passing(text)) => (wrapped(text), plain),
            Some(Note::Fault(text)) => (wrapped(text), BLACK_ON_YELLOW),
        };
        let note = &note[..note.len().min(MOST_NOTE_ROWS)];
        let cells = self.visible_cells();
        let line_top = ROWS - cells.len().div_ceil(COLUMNS);
        let top = line_top - note.len();

        let mut picture = backdrop.clone();
        let lower_row = usize::from(backdrop.lower_row).min(ROWS);
        make_room(&mut picture, lower_row, top);
        (top.min(lower_row)..ROWS).for_each(|row| write_row(&mut picture, row, "", plain));
        for (row, text) in (top..).zip(note) {
            write_row(&mut picture, row, text, note_colours);
        }
        for (index, (sign, flash)) in cells.into_iter().enumerate() {
            let shape = shape_of(sign, &self.graphics);
            set_cell(
                &mut picture,
                line_top + index / COLUMNS,
                index % COLUMNS,
                shape,
                plain | flash,
            );
        }
        picture
    }

    /// The line with its markers, cut to the rows around the cursor if it is very long.
    fn visible_cells(&self) -> Vec<(char, u8)> {
        let mut cells: Vec<_> = self.line.signs().iter().map(|&sign| (sign, 0)).collect();
        let mut cursor = self.line.cursor();
        if let Some(fault) = self.fault {
            cells.insert(fault, ('?', FLASH));
            cursor += usize::from(fault <= cursor);
        }
        cells.insert(cursor, (if self.graphics_mode { 'G' } else { 'L' }, FLASH));
        let first_row = (cursor / COLUMNS + 1).saturating_sub(MOST_LINE_ROWS);
        cells.into_iter().skip(first_row * COLUMNS).take(MOST_LINE_ROWS * COLUMNS).collect()
    }
}

/// Moves the upper screen up just far enough that nothing on it lies at or below row `top`.
fn make_room(picture: &mut Picture, lower_row: usize, top: usize) {
    let Some(last) = (top..lower_row).rfind(|&row| !is_blank_row(picture, row)) else { return };
    for (row, column) in (0..top).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
        let from = row + last + 1 - top;
        let (shape, attribute) = (shape_at(picture, from, column), picture.attribute(from, column));
        set_cell(picture, row, column, shape, attribute);
    }
}
