//! The terminal's cells, and the difference between two states of them.

use std::io::{self, Write};

use crossterm::{cursor::MoveTo, queue};

use super::colour::{Depth, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) sign: char,
    pub(super) style: Style,
}

pub(super) struct Grid {
    columns: usize,
    cells: Vec<Cell>,
}

impl Grid {
    pub(super) fn new(columns: usize, rows: usize) -> Self {
        Self { columns, cells: vec![Cell { sign: ' ', style: Style::default() }; columns * rows] }
    }

    /// Sets a cell, unless it is outside the window.
    pub(super) fn put(&mut self, column: usize, row: usize, cell: Cell) {
        if column < self.columns
            && let Some(place) = self.cells.get_mut(row * self.columns + column)
        {
            *place = cell;
        }
    }

    /// Writes what turns `old`, a grid of the same size, into this one.
    pub(super) fn write_changes(
        &self,
        old: &Self,
        depth: Depth,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (mut cursor, mut style) = (None, Style::default());
        for (index, (cell, _)) in
            self.cells.iter().zip(&old.cells).enumerate().filter(|(_, (new, old))| new != old)
        {
            let (column, row) = (index % self.columns, index / self.columns);
            if cursor != Some((column, row)) {
                queue!(out, MoveTo(column as u16, row as u16))?;
            }
            if cell.style != style {
                style = cell.style;
                style.write(depth, out)?;
            }
            write!(out, "{}", cell.sign)?;
            cursor = Some((column + 1, row));
        }
        if style != Style::default() {
            Style::default().write(depth, out)?;
        }
        Ok(())
    }
}
