//! Where the screen, its border and the margin go in a window.

use zxbasic_console::parts::bitmap::{
    Area, BORDER_HEIGHT, BORDER_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH,
};
use zxbasic_console::parts::reading::{COLUMNS, ROWS};

/// Terminal cells to one of the machine's, across and down, largest first. A terminal's cell is
/// about twice as tall as it is wide, so all but the last give the true shape.
const TEXT_SCALES: [(usize, usize); 4] = [(8, 4), (4, 2), (2, 1), (1, 1)];
/// The margin's width at the side. The narrowest leaves an 80-column window a thin border.
const NARROWEST_MARGIN: usize = 13;
const WIDEST_MARGIN: usize = 24;
/// The debugger's panes. The narrowest leave an 80-column window room for the screen.
const NARROWEST_PANES: usize = 44;
const WIDEST_PANES: usize = 100;
const GAP: usize = 1;
/// Pixels of border that a picture must have room for at each edge, before scaling.
const THINNEST_BORDER: usize = 2;

/// The size of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// The width and height of a cell, in pixels.
    pub(crate) cell: (usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Text { across: usize, down: usize },
    Pixels(usize),
}

/// All areas are in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrangement {
    pub(super) scale: Scale,
    /// The screen with its border. Text in a window that is too small is cut to this.
    pub(super) frame: Area,
    /// Empty if there is no room.
    pub(super) margin: Area,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Below,
    Right,
    Nowhere,
}

impl Arrangement {
    /// The largest picture that leaves room for a margin, which needs `margin_rows` if it is below.
    ///
    /// Text that has no drawing in it takes the next size down: a larger cell only puts gaps
    /// between its letters.
    pub(super) fn fit(window: Window, pixels: bool, has_drawing: bool, margin_rows: usize) -> Self {
        let largest = Self::largest(window, pixels, &TEXT_SCALES, margin_rows);
        match largest.scale {
            Scale::Text { across, .. } if across > 1 && !has_drawing => {
                let smaller = TEXT_SCALES.partition_point(|&(other, _)| other >= across);
                Self::largest(window, false, &TEXT_SCALES[smaller..], margin_rows)
            }
            _ => largest,
        }
    }

    /// The largest picture that leaves the debugger two fifths of the window, if any does. The
    /// margin is the debugger's.
    pub(super) fn beside_panes(window: Window, pixels: bool, has_drawing: bool) -> Option<Self> {
        let least = (window.columns * 2 / 5).clamp(NARROWEST_PANES, WIDEST_PANES);
        let room = (window.columns.checked_sub(least + GAP)?, window.rows);
        let largest = if pixels { room.0 * window.cell.0 / SCREEN_WIDTH } else { 0 };
        let text = TEXT_SCALES.iter().filter(|&&(across, _)| has_drawing || across <= 2);
        let text = text.map(|&(across, down)| Scale::Text { across, down });
        let mut scales = (1..=largest).rev().map(Scale::Pixels).chain(text);
        let (scale, (width, height)) = scales
            .find_map(|scale| Some((scale, frame_size(scale, room, window, Side::Right)?)))?;
        let panes = (window.columns - width - GAP).min(WIDEST_PANES);
        let (left, top) = ((window.columns - width - GAP - panes) / 2, (window.rows - height) / 2);
        let margin = Area { left: left + width + GAP, top: 0, width: panes, height: window.rows };
        Some(Self { scale, frame: Area { left, top, width, height }, margin })
    }

    /// No picture: the margin is the whole window.
    pub(super) fn panes_alone(window: Window) -> Self {
        let margin = Area { left: 0, top: 0, width: window.columns, height: window.rows };
        Self { scale: Scale::Text { across: 1, down: 1 }, frame: Area::default(), margin }
    }

    fn largest(window: Window, pixels: bool, text: &[(usize, usize)], margin_rows: usize) -> Self {
        let room = |side| match side {
            Side::Below => (window.columns, window.rows.saturating_sub(margin_rows)),
            Side::Right => (window.columns.saturating_sub(NARROWEST_MARGIN + GAP), window.rows),
            Side::Nowhere => (window.columns, window.rows),
        };
        let largest = if pixels { window.columns * window.cell.0 / SCREEN_WIDTH } else { 0 };
        let text = text.iter().map(|&(across, down)| Scale::Text { across, down });
        let scales = (1..=largest).rev().map(Scale::Pixels).chain(text);
        let (scale, side, size) = scales
            .flat_map(|scale| [(scale, Side::Below), (scale, Side::Right)])
            .find_map(|(scale, side)| {
                Some((scale, side, frame_size(scale, room(side), window, side)?))
            })
            .unwrap_or_else(|| {
                let (columns, rows) = room(Side::Nowhere);
                let size = (columns.min(COLUMNS + 8), rows.min(ROWS + 2));
                (Scale::Text { across: 1, down: 1 }, Side::Nowhere, size)
            });
        Self::centred(scale, side, size, window, margin_rows)
    }

    fn centred(
        scale: Scale,
        side: Side,
        (width, height): (usize, usize),
        window: Window,
        margin_rows: usize,
    ) -> Self {
        let (spare_columns, spare_rows) = (window.columns - width, window.rows - height);
        let mut frame = Area { left: spare_columns / 2, top: spare_rows / 2, width, height };
        let margin = match side {
            Side::Below => {
                frame.top = (spare_rows - margin_rows) / 2;
                let top = frame.bottom();
                Area { left: 0, top, width: window.columns, height: window.rows - top }
            }
            Side::Right => {
                let width = (spare_columns - GAP).min(WIDEST_MARGIN);
                frame.left = (spare_columns - GAP - width) / 2;
                Area {
                    left: frame.right() + GAP,
                    top: frame.top,
                    width,
                    height: window.rows - frame.top,
                }
            }
            Side::Nowhere => Area::default(),
        };
        Self { scale, frame, margin }
    }
}

/// The size of the screen with as much of its border as fits in `room`, if the screen does.
fn frame_size(
    scale: Scale,
    room: (usize, usize),
    window: Window,
    side: Side,
) -> Option<(usize, usize)> {
    match scale {
        Scale::Text { across, down } => {
            // A window that lacks a few rows, as under tmux's status line, keeps its width.
            let rows_needed = if down == 1 && side == Side::Right { 1 } else { ROWS * down };
            let spare = (room.0.checked_sub(COLUMNS * across)?, room.1.saturating_sub(ROWS * down));
            let border = ((spare.0 / 2).min(2 * across + 2), (spare.1 / 2).min(down + 1));
            let size = (COLUMNS * across + 2 * border.0, (ROWS * down + 2 * border.1).min(room.1));
            (room.1 >= rows_needed).then_some(size)
        }
        Scale::Pixels(times) => {
            let cells = |screen: usize, border: usize, cell: usize, room: usize| {
                let fits = (screen + 2 * THINNEST_BORDER) * times <= room * cell;
                fits.then(|| ((screen + 2 * border) * times).div_ceil(cell).min(room))
            };
            // A sixel image that touches the last row scrolls the terminal.
            let rows = room.1.min(window.rows.saturating_sub(1));
            cells(SCREEN_WIDTH, BORDER_WIDTH, window.cell.0, room.0).zip(cells(
                SCREEN_HEIGHT,
                BORDER_HEIGHT,
                window.cell.1,
                rows,
            ))
        }
    }
}
