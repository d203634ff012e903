//! The debugger's panes, one above another.

use zxbasic_console::debug::{Panes, Prompt, SourceLine};
use zxbasic_console::parts::bitmap::Colour;

use super::arrangement::Arrangement;
use super::colour::{Depth, Style};
use super::grid::{Cell, Grid};
use super::margin::{Line, Margin, bold, highlight, key_rows, plain, styled, wrap};

const BRIGHT_RED: Colour = 10;
/// Variables start at multiples of this, so that they stand in columns.
const TAB: usize = 11;
/// A breakpoint, the present line's mark, and the line's number.
const GUTTER: usize = 7;
const MOST_PROMPT_ROWS: usize = 4;
/// It brings the screen to the front, and so does nothing while that is beside the panes.
const SCREEN_KEY: &str = "F4";

/// What each pane needs to know.
#[derive(Clone, Copy)]
struct Sheet {
    width: usize,
    depth: Depth,
}

pub(super) fn draw(
    panes: &Panes,
    margin: &Margin,
    arrangement: &Arrangement,
    depth: Depth,
    grid: &mut Grid,
) {
    let area = arrangement.margin;
    let sheet = Sheet { width: area.width.max(GUTTER + 1), depth };
    let mut foot = match &panes.prompt {
        // Advice that stays would crowd the source out.
        Some(_) if margin.notice.is_none() => Vec::new(),
        _ => margin.message(sheet.width, depth),
    };
    foot.extend(panes.prompt.iter().flat_map(|prompt| sheet.prompt(prompt)));
    let hides_screen = arrangement.frame.height == 0;
    let keys = margin.keys.iter().filter(|(key, _)| hides_screen || *key != SCREEN_KEY);
    foot.extend(key_rows(keys, Vec::new(), sheet.width, "  "));

    let height = area.height.saturating_sub(1 + foot.len());
    let body = match panes.page.is_empty() {
        true => sheet.body(panes, height, area.height),
        false => sheet.page(&panes.page, height),
    };
    let status = format!(" {:1$}", panes.status, sheet.width);
    let status = styled(&status, Style { reverse: true, ..Style::default() });
    let lines = [status].into_iter().chain(padded(body, height)).chain(foot);
    for (row, line) in (area.top..area.bottom()).zip(lines) {
        for (column, cell) in (area.left..area.right()).zip(line) {
            grid.put(column, row, cell);
        }
    }
}

impl Sheet {
    /// The lower panes' sizes go by the window's alone, so that nothing jumps from step to step.
    fn body(self, panes: &Panes, height: usize, window: usize) -> Vec<Line> {
        let variables = panes.variables.iter().map(|(text, has_changed)| match has_changed {
            true => styled(&format!("*{text}"), highlight(self.depth)),
            false => plain(&format!(" {text}")),
        });
        let stack = panes.stack.iter().map(|text| plain(&format!(" {text}")));
        let mut lower = vec![self.rule("Variables")];
        lower.extend(self.flowed(variables, window / 5));
        lower.push(self.rule("Stack"));
        lower.extend(self.flowed(stack, window / 12));
        lower.push(self.rule(""));
        if !panes.messages.is_empty() || panes.prompt.is_some() {
            let rows = self.wrapped(&panes.messages);
            let latest = rows[rows.len().saturating_sub(window / 8)..].to_vec();
            lower.extend(padded(latest, window / 8));
        }
        let rows = height.saturating_sub(lower.len()).max(height.min(3));
        padded(self.source(&panes.source, panes.focus, rows), rows).chain(lower).collect()
    }

    fn page(self, page: &[String], height: usize) -> Vec<Line> {
        let mut rows = self.wrapped(&page[..page.len().min(height + 1)]);
        let last = if rows.len() < height { "Enter puts this away" } else { "PgDn for more" };
        rows.resize(height.saturating_sub(1), Line::new());
        rows.push(self.rule(last));
        rows
    }

    /// The line in focus is shown whole if it can be, and the others are cut short.
    fn source(self, lines: &[SourceLine], focus: usize, height: usize) -> Vec<Line> {
        let Some(line) = lines.get(focus) else { return Vec::new() };
        let middle = self.source_rows(line, height);
        let spare = height.saturating_sub(middle.len());
        let below = lines.len() - focus - 1;
        let above = (spare / 2).max(spare.saturating_sub(below)).min(focus);
        let cut = |line: &SourceLine| self.cut([self.gutter(line), self.statements(line)].concat());
        let (before, after) = (lines[focus - above..focus].iter(), lines[focus + 1..].iter());
        before.map(cut).chain(middle).chain(after.map(cut)).take(height).collect()
    }

    /// At most `height` rows, among which is the start of the present statement.
    fn source_rows(self, line: &SourceLine, height: usize) -> Vec<Line> {
        let cells = self.statements(line);
        let rows = broken_at_spaces(&cells, self.width - GUTTER);
        let is_current = |row: &&[Cell]| row.iter().any(|cell| cell.style != Style::default());
        let first =
            rows.iter().position(is_current).unwrap_or(0).min(rows.len().saturating_sub(height));
        let rows = rows.into_iter().skip(first).take(height);
        let gutters =
            [self.gutter(line)].into_iter().chain(std::iter::repeat(plain(&" ".repeat(GUTTER))));
        gutters.zip(rows).map(|(gutter, row)| [&gutter, row].concat()).collect()
    }

    fn gutter(self, line: &SourceLine) -> Line {
        let ink = (self.depth != Depth::None).then_some(BRIGHT_RED);
        let stop = Cell {
            sign: if line.has_breakpoint { '●' } else { ' ' },
            style: Style { ink, ..Style::default() },
        };
        let number = match line.current {
            Some(_) => bold(&format!(">{:4} ", line.number)),
            None => plain(&format!("{:5} ", line.number)),
        };
        [vec![stop], number].concat()
    }

    fn statements(self, line: &SourceLine) -> Line {
        let is_current = |at| line.current.as_ref().is_some_and(|current| current.contains(&at));
        let mut cells = plain(&line.text);
        for (cell, _) in
            cells.iter_mut().zip(line.text.char_indices()).filter(|(_, (at, _))| is_current(*at))
        {
            cell.style = highlight(self.depth);
        }
        cells
    }

    fn prompt(self, Prompt { text, cursor, note, .. }: &Prompt) -> Vec<Line> {
        let mut cells = [bold("> "), plain(text), plain(" ")].concat();
        cells[2 + cursor].style.reverse = true;
        let first = ((2 + cursor) / self.width + 1).saturating_sub(MOST_PROMPT_ROWS);
        let note = note.iter().flat_map(|note| wrap(note, self.width)).take(MOST_PROMPT_ROWS);
        let note = note.map(|row| styled(&row, highlight(self.depth)));
        note.chain(cells.chunks(self.width).skip(first).take(MOST_PROMPT_ROWS).map(Vec::from))
            .collect()
    }

    /// Items side by side, in exactly `height` rows. The last says if there are more.
    fn flowed(self, items: impl Iterator<Item = Line>, height: usize) -> Vec<Line> {
        let mut rows: Vec<Line> = Vec::new();
        for item in items {
            match rows.last_mut() {
                Some(row) if (row.len() + 1).next_multiple_of(TAB) + item.len() <= self.width => {
                    row.extend(plain(
                        &" ".repeat((row.len() + 1).next_multiple_of(TAB) - row.len()),
                    ));
                    row.extend(item);
                }
                _ => rows.push(self.cut(item)),
            }
        }
        if rows.len() > height
            && let Some(last) = height.checked_sub(1)
        {
            rows[last] = self.cut([&rows[last][..], &plain(&" ".repeat(self.width))].concat());
        }
        padded(rows, height).collect()
    }

    fn wrapped(self, paragraphs: &[String]) -> Vec<Line> {
        let rows = |text: &String| match text.starts_with(' ') {
            true => vec![self.cut(plain(text))],
            false => wrap(text, self.width).iter().map(|row| plain(row)).collect(),
        };
        paragraphs.iter().flat_map(rows).collect()
    }

    fn rule(self, title: &str) -> Line {
        let dash = Cell { sign: '─', style: Style::default() };
        let title = if title.is_empty() { Line::new() } else { bold(&format!(" {title} ")) };
        [vec![dash], title, vec![dash; self.width]].concat()
    }

    fn cut(self, mut line: Line) -> Line {
        if line.len() > self.width {
            line.truncate(self.width);
            line[self.width - 1].sign = '…';
        }
        line
    }
}

fn padded(lines: Vec<Line>, height: usize) -> impl Iterator<Item = Line> {
    lines.into_iter().chain(std::iter::repeat(Line::new())).take(height)
}

/// At least one row. Each cell keeps its style, which wrapping as text would lose.
fn broken_at_spaces(mut cells: &[Cell], width: usize) -> Vec<&[Cell]> {
    let mut rows = Vec::new();
    while cells.len() > width {
        let space = cells[..width].iter().rposition(|cell| cell.sign == ' ');
        let (row, rest) =
            cells.split_at(space.filter(|&at| at > width / 2).map_or(width, |at| at + 1));
        rows.push(row);
        cells = rest;
    }
    rows.push(cells);
    rows
}
