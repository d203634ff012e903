//! What is written outside the machine's screen: the speed, the keys worth knowing, and messages.

use zxbasic_console::debug::{Panes, Prompt};
use zxbasic_console::parts::bitmap::{Area, Colour};
use zxbasic_console::{KeyHelp, Scene, Speed};

use super::colour::{Depth, Style};
use super::grid::{Cell, Grid};

const BLACK: Colour = 0;
const YELLOW: Colour = 6;
/// The stripes on the Spectrum's case.
const RAINBOW: [Colour; 4] = [10, 14, 12, 13];
/// A margin narrower than this is a column beside the screen.
const NARROWEST_ROW: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Margin {
    pub(crate) speed: Speed,
    pub(crate) keys: KeyHelp,
    /// Advice that stays.
    pub(crate) hint: Option<String>,
    /// News that takes the hint's place for a while.
    pub(crate) notice: Option<String>,
    /// The debugger, which takes the margin's place.
    pub(crate) panes: Option<Box<Panes>>,
    /// A line being edited, which takes the margin's place if that is wider than the screen.
    pub(crate) long_line: Option<Prompt>,
}

pub(super) type Line = Vec<Cell>;

impl Margin {
    pub(crate) fn of(scene: &Scene) -> Self {
        let Scene { speed, keys, hint, notice, panes, long_line, .. } = scene;
        Self {
            speed: *speed,
            keys,
            hint: hint.clone(),
            notice: notice.clone(),
            panes: panes.clone(),
            long_line: long_line.clone(),
        }
    }

    /// The rows that it needs below the screen. They depend on nothing that comes and goes, so that
    /// the picture stays put.
    pub(super) fn rows_below(&self, columns: usize) -> usize {
        let status = if columns < 72 { 2 } else { 1 };
        status + self.hint.as_ref().map_or(1, |hint| wrap(hint, columns).len())
    }

    pub(super) fn draw(&self, area: Area, depth: Depth, grid: &mut Grid) {
        if let Some(line) = self.long_line.as_ref().filter(|_| area.width > NARROWEST_ROW) {
            return draw_long_line(line, area, grid);
        }
        let beside = area.width < NARROWEST_ROW;
        let message = self.message(area.width, depth);
        let mut lines =
            if beside { self.status_column(depth) } else { self.status_rows(area.width) };
        // The message matters most.
        lines.truncate(area.height.saturating_sub(message.len()));
        for (row, line) in (area.top..area.bottom()).zip(lines.into_iter().chain(message)) {
            let indent = if beside { 0 } else { area.width.saturating_sub(line.len()) / 2 };
            for (column, cell) in (area.left + indent..area.right()).zip(line) {
                grid.put(column, row, cell);
            }
        }
    }

    fn status_column(&self, depth: Depth) -> Vec<Line> {
        let mut title = bold("zxbasic ");
        if depth != Depth::None {
            title.extend(RAINBOW.map(|ink| Cell {
                sign: '▞',
                style: Style { ink: Some(ink), ..Style::default() },
            }));
        }
        let mut lines = vec![title, self.speed_line(), Line::new()];
        lines.extend(self.keys.iter().map(key_line));
        lines.push(Line::new());
        lines
    }

    fn status_rows(&self, width: usize) -> Vec<Line> {
        key_rows(self.keys.iter(), vec![self.speed_line()], width, "   ")
    }

    fn speed_line(&self) -> Line {
        plain(&match self.speed {
            Speed::REAL | Speed::MAX => format!("{} speed", self.speed),
            _ => format!("speed ×{}", self.speed),
        })
    }

    pub(super) fn message(&self, width: usize, depth: Depth) -> Vec<Line> {
        let Some(message) = self.notice.as_ref().or(self.hint.as_ref()) else { return Vec::new() };
        let style = highlight(depth);
        let lines = wrap(message, width);
        let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        lines.iter().map(|line| styled(&format!("{line:widest$}"), style)).collect()
    }
}

/// `rows`, and then the keys with a `gap` before each.
pub(super) fn key_rows<'a>(
    keys: impl Iterator<Item = &'a (&'a str, &'a str)>,
    mut rows: Vec<Line>,
    width: usize,
    gap: &str,
) -> Vec<Line> {
    for key in keys.map(key_line) {
        match rows.last_mut() {
            Some(row) if row.len() + gap.len() + key.len() <= width => {
                row.extend([plain(gap), key].concat())
            }
            _ => rows.push(key),
        }
    }
    rows
}

fn key_line((key, effect): &(&str, &str)) -> Line {
    [bold(key), plain(" "), plain(effect)].concat()
}

/// As many of its rows as fit, that of the cursor among them.
fn draw_long_line(line: &Prompt, area: Area, grid: &mut Grid) {
    let mut cells = plain(&format!("{} ", line.text));
    if let Some(cell) = cells.get_mut(line.cursor) {
        cell.style.reverse = true;
    }
    let first = (line.cursor / area.width + 1).saturating_sub(area.height);
    for (row, cells) in (area.top..area.bottom()).zip(cells.chunks(area.width).skip(first)) {
        for (column, &cell) in (area.left..).zip(cells) {
            grid.put(column, row, cell);
        }
    }
}

pub(super) fn highlight(depth: Depth) -> Style {
    Style { reverse: depth == Depth::None, ..Style::coloured(BLACK, YELLOW) }
}

/// Breaks lines at spaces only, so that an option such as `--fix-bugs` stays whole.
pub(super) fn wrap(text: &str, width: usize) -> Vec<std::borrow::Cow<'_, str>> {
    let splitter = textwrap::WordSplitter::NoHyphenation;
    textwrap::wrap(text, textwrap::Options::new(width.max(1)).word_splitter(splitter))
}

pub(super) fn plain(text: &str) -> Line {
    styled(text, Style::default())
}

pub(super) fn bold(text: &str) -> Line {
    styled(text, Style { bold: true, ..Style::default() })
}

/// Only signs that are known to take one cell and to command nothing get through.
pub(super) fn styled(text: &str, style: Style) -> Line {
    let is_safe = |sign| matches!(sign, ' '..='~' | '¡'..='¬' | '®'..='ʯ' | 'Α'..='ѿ' | '←'..='↓' | '▀'..='▟');
    text.chars().map(|sign| Cell { sign: if is_safe(sign) { sign } else { '?' }, style }).collect()
}
