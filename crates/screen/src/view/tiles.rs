//! The exact picture, cut into tiles so that a small change sends a small image.

use std::io;

use crossterm::{cursor::MoveTo, queue};
use zxbasic_console::parts::bitmap::{
    Area, BORDER_HEIGHT, BORDER_WIDTH, Bitmap, SCREEN_HEIGHT, SCREEN_WIDTH,
};
use zxbasic_interpreter::Picture;

use super::arrangement::{Arrangement, Scale, Window};
use super::{kitty, sixel};

/// A tile's size in cells, since both protocols place images at the cursor. Six rows of any height
/// are a whole number of sixels.
const TILE_COLUMNS: usize = 12;
const TILE_ROWS: usize = 6;

/// How a terminal takes images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Sixel,
}

pub(super) struct Tiles {
    protocol: Protocol,
    frame: Area,
    cell: (usize, usize),
    /// For each column and line of the frame's pixels, the [`Bitmap`]'s that it shows.
    columns: Vec<usize>,
    lines: Vec<usize>,
    shown: Option<Bitmap>,
}

impl Tiles {
    /// `None` if the window is too small for pixels.
    pub(super) fn new(
        protocol: Protocol,
        arrangement: &Arrangement,
        window: Window,
    ) -> Option<Self> {
        let (Scale::Pixels(times), frame, cell) =
            (arrangement.scale, arrangement.frame, window.cell)
        else {
            return None;
        };
        // The screen is centred, and the border fills whatever is left of the frame.
        let sources = |pixels: usize, screen: usize, border: usize| {
            let edge = (pixels - screen * times) / 2;
            let source = |pixel: usize| (pixel + border * times).saturating_sub(edge) / times;
            (0..pixels).map(|pixel| source(pixel).min(screen + 2 * border - 1)).collect()
        };
        let columns = sources(frame.width * cell.0, SCREEN_WIDTH, BORDER_WIDTH);
        let lines = sources(frame.height * cell.1, SCREEN_HEIGHT, BORDER_HEIGHT);
        Some(Self { protocol, frame, cell, columns, lines, shown: None })
    }

    pub(super) fn update(&mut self, picture: &Picture, out: &mut Vec<u8>) -> io::Result<()> {
        let bitmap = Bitmap::of(picture);
        let mut id = 0;
        for (down, lines) in self.lines.chunks(TILE_ROWS * self.cell.1).enumerate() {
            for (across, columns) in self.columns.chunks(TILE_COLUMNS * self.cell.0).enumerate() {
                id += 1;
                let span = columns[0]..=columns[columns.len() - 1];
                let is_same = |shown: &Bitmap| {
                    lines
                        .iter()
                        .all(|&y| shown.line(y)[span.clone()] == bitmap.line(y)[span.clone()])
                };
                if self.shown.as_ref().is_some_and(is_same) {
                    continue;
                }
                let (column, row) =
                    (self.frame.left + across * TILE_COLUMNS, self.frame.top + down * TILE_ROWS);
                queue!(out, MoveTo(column as u16, row as u16))?;
                let tile = bitmap.sampled(columns, lines);
                match self.protocol {
                    Protocol::Kitty => kitty::write(&tile, id, out)?,
                    Protocol::Sixel => sixel::write(&tile, out)?,
                }
            }
        }
        self.shown = Some(bitmap);
        Ok(())
    }
}
