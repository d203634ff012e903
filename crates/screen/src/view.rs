//! Turns pictures into the bytes that make a terminal show them. It does no input or output.

mod arrangement;
mod colour;
mod grid;
mod kitty;
mod margin;
mod mosaic;
mod panes;
mod sixel;
mod text;
mod tiles;

use std::str::FromStr;

use zxbasic_interpreter::Picture;

use arrangement::Arrangement;
pub(crate) use arrangement::Window;
pub(crate) use colour::Depth;
use grid::Grid;
pub(crate) use kitty::{DELETE_IMAGES, QUERY as KITTY_QUERY};
pub(crate) use margin::Margin;
pub(crate) use tiles::Protocol;
use tiles::Tiles;

/// A terminal that knows these shows everything between them at once.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";

/// How the screen is drawn on a terminal: `auto`, `text` or `pixels`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DisplayMode {
    /// Pixels if the terminal says that it can show them, else text.
    #[default]
    Auto,
    /// Characters, blocks and braille.
    Text,
    /// The exact picture, by the kitty graphics protocol or sixel.
    Pixels,
}

impl FromStr for DisplayMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "auto" => Ok(Self::Auto),
            "text" => Ok(Self::Text),
            "pixels" => Ok(Self::Pixels),
            _ => Err("expected auto, text or pixels".into()),
        }
    }
}

/// What a terminal is showing, so that only changes need be sent.
pub(crate) struct View {
    depth: Depth,
    protocol: Option<Protocol>,
    window: Window,
    /// While a program runs it stays set, so that the screen does not keep changing its size.
    has_drawing: bool,
    is_at_prompt: bool,
    shown: Option<Shown>,
}

struct Shown {
    arrangement: Arrangement,
    grid: Grid,
    tiles: Option<Tiles>,
    subject: Option<(Picture, Margin)>,
}

impl View {
    pub(crate) fn new(depth: Depth, protocol: Option<Protocol>, window: Window) -> Self {
        Self { depth, protocol, window, has_drawing: false, is_at_prompt: false, shown: None }
    }

    /// Forgets what is on the terminal, so that the next update draws everything.
    pub(crate) fn reset(&mut self, window: Window) {
        (self.window, self.has_drawing, self.shown) = (window, false, None);
    }

    pub(crate) fn set_at_prompt(&mut self, is_at_prompt: bool) {
        self.is_at_prompt = is_at_prompt;
    }

    /// The bytes that bring the terminal up to date: none if it is.
    pub(crate) fn update(
        &mut self,
        picture: &Picture,
        margin: &Margin,
    ) -> std::io::Result<Vec<u8>> {
        let subject = self.shown.as_ref().and_then(|shown| shown.subject.as_ref());
        if subject.is_some_and(|subject| (&subject.0, &subject.1) == (picture, margin)) {
            return Ok(Vec::new());
        }
        let mut out = BEGIN_UPDATE.to_vec();
        let Window { columns, rows, .. } = self.window;
        self.has_drawing = match self.is_at_prompt {
            true => text::is_mostly_drawing(picture),
            false => self.has_drawing || text::has_drawing(picture),
        };
        let (pixels, margin_rows) = (self.protocol.is_some(), margin.rows_below(columns));
        let debugger = margin.panes.as_deref().and_then(|panes| {
            let beside = Arrangement::beside_panes(self.window, pixels, self.has_drawing);
            Some((
                panes,
                beside.or(panes.are_in_front.then(|| Arrangement::panes_alone(self.window)))?,
            ))
        });
        let arrangement = match debugger {
            Some((_, arrangement)) => arrangement,
            None => Arrangement::fit(self.window, pixels, self.has_drawing, margin_rows),
        };
        self.shown.take_if(|shown| shown.arrangement != arrangement);
        let shown = self.shown.get_or_insert_with(|| {
            if self.protocol == Some(Protocol::Kitty) {
                out.extend(DELETE_IMAGES.bytes());
            }
            out.extend(CLEAR);
            let tiles =
                self.protocol.and_then(|protocol| Tiles::new(protocol, &arrangement, self.window));
            Shown { arrangement, grid: Grid::new(columns, rows), tiles, subject: None }
        });

        let mut grid = Grid::new(columns, rows);
        match &mut shown.tiles {
            Some(tiles) => tiles.update(picture, &mut out)?,
            None if arrangement.frame.height == 0 => {}
            None => text::draw(picture, &arrangement, self.depth, &mut grid),
        }
        match debugger {
            Some((panes, _)) => panes::draw(panes, margin, &arrangement, self.depth, &mut grid),
            None => margin.draw(arrangement.margin, self.depth, &mut grid),
        }
        grid.write_changes(&shown.grid, self.depth, &mut out)?;
        (shown.grid, shown.subject) = (grid, Some((picture.clone(), margin.clone())));

        if out == BEGIN_UPDATE {
            return Ok(Vec::new());
        }
        out.extend(END_UPDATE);
        Ok(out)
    }
}

#[cfg(test)]
mod tests;
