//! What a person watching the screen would have read, as a stream of text.
//!
//! A row is told when it leaves the screen or the program gives time to read it, and again only if
//! it changes.

use zxbasic_interpreter::{Event, Picture};

use super::reader::Reader;
use crate::pixels::reading::{BLANK_ROW, ROWS, Row, read_row, trimmed};

/// Which row of the screen a line of the transcript came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Upper(usize),
    /// Counted among the rows with text, because the lower screen moves as it grows.
    Lower(usize),
}

pub(super) struct Transcript {
    /// What has been told, and not yet taken.
    pub(super) text: String,
    /// The upper screen as it was last told.
    upper: [Row; ROWS],
    /// The rows with text in the lower screen, as they were last told.
    lower: Vec<Row>,
    /// The rows above this one have had their turn, so that a blank one is no longer news.
    reached: usize,
    /// Blank rows that are written only if text follows them.
    blank_rows: usize,
    /// Whether no row has been told since the screen was cleared.
    is_fresh: bool,
    /// The last line has no line break yet, because its row may still grow.
    open: Option<Origin>,
    /// Whether the prompt of the present `INPUT` has been told.
    prompted: bool,
    reader: Reader,
}

impl Transcript {
    pub(super) fn new() -> Self {
        Self {
            text: String::new(),
            upper: [BLANK_ROW; ROWS],
            lower: Vec::new(),
            reached: 0,
            blank_rows: 0,
            is_fresh: true,
            open: None,
            prompted: false,
            reader: Reader::default(),
        }
    }

    pub(super) fn follow(&mut self, event: &Event) {
        match event {
            Event::Scrolling(picture) => self.scroll(&read_row(picture, 0)),
            Event::RowLeaving(row) => {
                let text = self.reader.row(row);
                self.scroll(&text);
            }
            Event::Clearing(picture, from) => self.clear(picture, usize::from(*from)),
            Event::Showing(picture) => self.read(picture),
            Event::Answered(picture) => {
                self.prompted = false;
                self.read(picture);
            }
            _ => {}
        }
    }

    /// Tells what is new on the screen. An answer that is being typed waits until it is whole.
    pub(super) fn read(&mut self, picture: &Picture) {
        let typing = picture.cursor.is_some();
        if typing && self.prompted {
            return;
        }
        self.prompted = typing;
        self.read_upper(picture);
        self.read_lower(picture);
    }

    /// Tells what is new above a report, and passes over the report for good.
    pub(super) fn read_above_report(&mut self, picture: &Picture) {
        self.lower = lower_text(picture);
        self.read_upper(picture);
    }

    fn read_upper(&mut self, picture: &Picture) {
        for row in 0..lower_row(picture) {
            self.take_upper_row(row, &read_row(picture, row));
        }
        match self.open {
            Some(Origin::Upper(row)) if row != usize::from(picture.print_position.0) => {
                self.end_line();
            }
            _ => {}
        }
    }

    /// Writes text that is not from the screen, on lines of its own.
    pub(super) fn say(&mut self, text: &str) {
        self.end_line();
        self.text.extend([text, "\n"]);
    }

    pub(super) fn end_line(&mut self) {
        self.text.extend(self.open.take().map(|_| '\n'));
    }

    /// Only the top row is about to be lost, so only it is read: this is the hot path.
    fn scroll(&mut self, top_row: &Row) {
        self.take_upper_row(0, top_row);
        // The rows that have not had their turn are all blank.
        if self.reached == 0 {
            self.blank_rows += 1;
        } else {
            self.upper.copy_within(1..self.reached, 0);
            self.reached -= 1;
            self.upper[self.reached] = BLANK_ROW;
        }
        match &mut self.open {
            Some(Origin::Upper(0)) => self.end_line(),
            Some(Origin::Upper(row)) => *row -= 1,
            _ => {}
        }
    }

    fn clear(&mut self, picture: &Picture, from: usize) {
        let lower_has_text =
            (lower_row(picture)..ROWS).any(|row| read_row(picture, row) != BLANK_ROW);
        if lower_has_text || from < lower_row(picture) {
            self.read_upper(picture);
            self.read_lower(picture);
        }
        if from == 0 || matches!(self.open, Some(Origin::Lower(_))) {
            self.end_line();
        }
        if from == 0 {
            (self.blank_rows, self.is_fresh) = (0, true);
        }
        self.upper.iter_mut().skip(from).for_each(|row| *row = BLANK_ROW);
        self.reached = self.reached.min(from);
        self.lower.clear();
        self.prompted = false;
    }

    fn take_upper_row(&mut self, row: usize, text: &Row) {
        let before = std::mem::replace(&mut self.upper[row], *text);
        if *text == before || *text == BLANK_ROW {
            return;
        }
        if row >= self.reached {
            let scrolled_off = std::mem::take(&mut self.blank_rows);
            // Text that rises into an empty screen, as after a ZX81's SCROLL, has no gap above it.
            let rises = std::mem::take(&mut self.is_fresh) && scrolled_off > 0;
            let blank_rows = if rises { 0 } else { scrolled_off + row - self.reached };
            self.end_line();
            self.text.extend(std::iter::repeat_n('\n', blank_rows));
            self.reached = row + 1;
        }
        self.tell(Origin::Upper(row), &before, text);
    }

    fn read_lower(&mut self, picture: &Picture) {
        let rows = lower_text(picture);
        let before = std::mem::take(&mut self.lower);
        for (index, text) in rows.iter().enumerate() {
            let before = before.get(index).unwrap_or(&BLANK_ROW);
            if text != before {
                self.tell(Origin::Lower(index), before, text);
            }
        }
        self.lower = rows;
    }

    /// Writes a row, or only its new end if the last line was its beginning.
    fn tell(&mut self, origin: Origin, before: &Row, text: &Row) {
        let text = trimmed(text);
        let may_have_grown = self.open == Some(origin) && *before != BLANK_ROW;
        let end = may_have_grown.then(|| text.strip_prefix(trimmed(before))).flatten();
        let news = end.unwrap_or_else(|| {
            self.end_line();
            text
        });
        self.open = Some(origin);
        self.text.extend(news);
    }
}

fn lower_row(picture: &Picture) -> usize {
    usize::from(picture.lower_row).min(ROWS)
}

/// The rows of the lower screen that have text, up to the cursor or the empty quotes around it.
fn lower_text(picture: &Picture) -> Vec<Row> {
    let first = lower_row(picture);
    let mut rows: Vec<Row> = (first..ROWS).map(|row| read_row(picture, row)).collect();
    if let Some((row, column)) = picture.cursor {
        let signs = rows.as_flattened_mut();
        let cursor = usize::from(row).saturating_sub(first) * BLANK_ROW.len() + usize::from(column);
        let quoted = cursor > 0 && matches!(signs.get(cursor - 1..cursor + 2), Some(['"', _, '"']));
        signs.iter_mut().skip(cursor - usize::from(quoted)).for_each(|sign| *sign = ' ');
    }
    rows.retain(|row| *row != BLANK_ROW);
    rows
}

#[cfg(test)]
mod tests;
