//! The two parts of the screen and the printer's buffer: positions, clearing and scrolling.

use std::ops::Range;

use super::sysvars::*;
use super::timing::HARDWARE;
use super::ula::Ula;
use super::{colours, streams};
use crate::picture::{ScreenMode, TopRow};
use crate::ram::{RAM_START, Ram};
use crate::report::Fault;
use crate::state::State;
use crate::{Event, Picture, SCREEN_BYTES};

const ROWS: u8 = 24;
const ATTRIBUTES: usize = 6144;
const FLASH_FRAMES: u64 = 16;

/// A print position as the ROM counts it: down from the left and from the top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cursor {
    /// 33 for the first column, and 1 when the row is full.
    pub(super) columns_left: u8,
    /// 24 for the first row of that part of the screen.
    pub(super) line: u8,
}

impl Cursor {
    pub(super) const FIRST_COLUMN: u8 = 33;

    pub(super) fn start_of(line: u8) -> Self {
        Self { columns_left: Self::FIRST_COLUMN, line }
    }

    pub(super) fn read(ram: &Ram, variable: u16) -> Self {
        Self { columns_left: ram[variable], line: ram[variable + 1] }
    }

    pub(super) fn write(self, ram: &mut Ram, variable: u16) {
        ram.write(variable, &[self.columns_left, self.line]);
    }

    pub(super) fn column(self) -> u8 {
        Self::FIRST_COLUMN.wrapping_sub(self.columns_left)
    }

    /// Where the next character goes in the current channel, and the address of its top pixels.
    #[inline]
    pub(super) fn fetch(ram: &Ram) -> (Self, u16) {
        if ram.has(FLAGS, USING_PRINTER) {
            (Self { columns_left: ram[P_POSN], line: 0 }, ram.word(PR_CC))
        } else if ram.has(TV_FLAG, USING_LOWER_SCREEN) {
            (Self::read(ram, S_POSNL), ram.word(DF_CCL))
        } else {
            (Self::read(ram, S_POSN), ram.word(DF_CC))
        }
    }

    #[inline]
    pub(super) fn store(self, ram: &mut Ram, address: u16) {
        if ram.has(FLAGS, USING_PRINTER) {
            ram.set(P_POSN, self.columns_left);
            ram.set_word(PR_CC, address);
        } else if ram.has(TV_FLAG, USING_LOWER_SCREEN) {
            self.write(ram, S_POSNL);
            self.write(ram, ECHO_E);
            ram.set_word(DF_CCL, address);
        } else {
            self.write(ram, S_POSN);
            ram.set_word(DF_CC, address);
        }
    }

    /// The row of the whole screen, if this is in the part that is in use.
    pub(super) fn row(self, ram: &Ram) -> u8 {
        let above =
            if ram.has(TV_FLAG, USING_LOWER_SCREEN) { ROWS.wrapping_sub(ram[DF_SZ]) } else { 0 };
        ROWS.wrapping_sub(self.line).wrapping_add(above)
    }

    /// Makes this the position in the current channel.
    pub(super) fn set(self, ram: &mut Ram) {
        let row = match ram.has(FLAGS, USING_PRINTER) {
            true => PRINTER_BUFFER,
            false => RAM_START + row_offset(self.row(ram)) as u16,
        };
        self.store(ram, row + u16::from(self.column()));
    }
}

/// Where the top pixels of a row are in the display file.
fn row_offset(row: u8) -> usize {
    usize::from(row & 0x18) << 8 | usize::from(row & 7) << 5
}

fn attribute_range(row: u8) -> Range<usize> {
    let start = ATTRIBUTES + 32 * usize::from(row);
    start..start + 32
}

fn screen(ram: &mut Ram) -> &mut [u8; SCREEN_BYTES] {
    ram.lowest_mut()
}

fn first_lower_row(ram: &Ram) -> u8 {
    ROWS.saturating_sub(ram[DF_SZ])
}

pub(super) fn picture(state: &State, ula: &Ula) -> Picture {
    let ram = &state.ram;
    let upper = Cursor::read(ram, S_POSN);
    let mut picture = Picture {
        bytes: ram.array(RAM_START),
        font: ram.array(ram.word(CHARS).wrapping_add(256)),
        border: ula.border(),
        flash_swapped: state.clock.now() / (state.clock.rate.frame * FLASH_FRAMES) % 2 == 1,
        lower_row: first_lower_row(ram),
        print_position: (ROWS.saturating_sub(upper.line).min(ROWS - 1), upper.column().min(32)),
        cursor: None,
        mode: ScreenMode::Usual,
    };
    ula.extras.show_screen(ram, &mut picture);
    picture
}

/// Tells a host that is watching the screen.
pub(super) fn announce(state: &mut State, ula: &Ula, event: impl FnOnce(Box<Picture>) -> Event) {
    if state.events.screen_is_watched() {
        let picture = Box::new(picture(state, ula));
        state.events.push(event(picture));
    }
}

pub(super) fn announce_scroll(state: &mut State, ula: &Ula) {
    let ram = &state.ram;
    if state.events.only_text_is_watched() && ula.extras.shows_usual_screen(ram) {
        let lines = std::array::from_fn(|line| ram.array(RAM_START + 256 * line as u16));
        let font = ram.array(ram.word(CHARS).wrapping_add(256));
        state.events.push(Event::RowLeaving(Box::new(TopRow { lines, font })));
    } else {
        announce(state, ula, Event::Scrolling);
    }
}

/// Clears the rows from `first` down, in the colours of the part of the screen that is in use.
fn clear_rows(state: &mut State, first: u8) {
    let ram = &mut state.ram;
    let attribute = ram[if ram.has(TV_FLAG, USING_LOWER_SCREEN) { BORDCR } else { ATTR_P }];
    let screen = screen(ram);
    for row in first..ROWS {
        for line in 0..8 {
            screen[row_offset(row) + 256 * line..][..32].fill(0);
        }
        screen[attribute_range(row)].fill(attribute);
    }
    state.spend(HARDWARE.row_cleared * u32::from(ROWS - first));
}

/// `CLS`.
pub(super) fn clear_screen(state: &mut State, ula: &Ula) {
    clear_whole(state, ula);
    clear_lower_quietly(state);
}

/// Clears all 24 rows to the permanent colours, and leaves the upper screen in use.
pub(super) fn clear_whole(state: &mut State, ula: &Ula) {
    announce(state, ula, |picture| Event::Clearing(picture, 0));
    state.ram.set_word(COORDS, 0);
    state.ram.switch(FLAGS2, CLEAR_AT_COMMAND, false);
    streams::select_afresh(state, streams::KEYBOARD);
    Cursor::start_of(ROWS - 1).set(&mut state.ram);
    streams::select_afresh(state, streams::SCREEN);
    colours::reset_temporary(&mut state.ram);
    clear_rows(state, 0);
    state.ram.set(SCR_CT, 1);
    Cursor::start_of(ROWS).set(&mut state.ram);
}

/// Clears the lower screen, shrinks it to two rows, and leaves it in use.
pub(super) fn clear_lower(state: &mut State, ula: &Ula) {
    let first = first_lower_row(&state.ram);
    announce(state, ula, |picture| Event::Clearing(picture, first.max(1)));
    clear_lower_quietly(state);
}

/// The same, where nothing there is worth telling the host of.
pub(super) fn clear_lower_quietly(state: &mut State) {
    state.ram.set_bits(TV_FLAG, CLEAR_LOWER_AT_KEY | USING_LOWER_SCREEN, USING_LOWER_SCREEN);
    colours::reset_temporary(&mut state.ram);
    let first = first_lower_row(&state.ram);
    clear_rows(state, first);
    let paper = state.ram[ATTR_P];
    for row in first..ROWS - 2 {
        screen(&mut state.ram)[attribute_range(row)].fill(paper);
    }
    state.ram.set(DF_SZ, 2);
    streams::select_afresh(state, streams::KEYBOARD);
    Cursor::start_of(ROWS - 1).set(&mut state.ram);
}

/// Moves the bottom `count` rows up by one, and clears the last.
fn scroll_rows(state: &mut State, ula: &Ula, count: u8) {
    let first = ROWS.saturating_sub(count).max(1);
    if first == 1 {
        announce_scroll(state, ula);
        raise_all_rows(screen(&mut state.ram));
    } else {
        raise_rows(screen(&mut state.ram), first);
    }
    state.spend(HARDWARE.row_scrolled * u32::from(ROWS - first));
    clear_rows(state, ROWS - 1);
}

fn raise_rows(screen: &mut [u8; SCREEN_BYTES], first: u8) {
    for row in first..ROWS {
        let (from, to) = (row_offset(row), row_offset(row - 1));
        for line in (0..2048).step_by(256) {
            screen.copy_within(from + line..from + line + 32, to + line);
        }
    }
    screen.copy_within(attribute_range(first).start.., attribute_range(first - 1).start);
}

/// One move puts every row in its place but the two that cross into another third of the screen.
/// Each of those lands at the foot of its own third, a line of pixels too high.
fn raise_all_rows(screen: &mut [u8; SCREEN_BYTES]) {
    screen.copy_within(32.., 0);
    for row in [7, 15] {
        let (from, to) = (row_offset(row + 8) - 256, row_offset(row));
        for line in (0..2048).step_by(256) {
            screen.copy_within(from + line..from + line + 32, to + line);
        }
    }
}

/// Scrolls the whole screen for the sake of its upper part. Returns the start of its last row.
pub(super) fn scroll_upper(state: &mut State, ula: &Ula) -> Cursor {
    scroll_rows(state, ula, ROWS - 1);
    // The row that has come up from the lower screen trades colours with the new bottom row.
    let line = state.ram[DF_SZ].wrapping_add(1);
    let (last, bottom) =
        (attribute_range(ROWS.saturating_sub(line).min(ROWS - 1)), attribute_range(ROWS - 1));
    let screen = screen(&mut state.ram);
    let (from_lower, fresh) = (screen[last.start], screen[bottom.start]);
    screen[last].fill(fresh);
    screen[bottom].fill(from_lower);
    Cursor::start_of(line)
}

/// Makes the lower screen tall enough to have `line`, pushing up what is printed above it.
pub(super) fn grow_lower(state: &mut State, ula: &Ula, line: u8) -> Result<(), Fault> {
    if line < 2 {
        return Err(Fault::OUT_OF_SCREEN);
    }
    let missing = (ROWS + 1).saturating_sub(line.wrapping_add(state.ram[DF_SZ]));
    if missing == 0 {
        return Ok(());
    }
    for _ in 0..missing {
        let (size, upper_line) = (state.ram[DF_SZ], state.ram[S_POSN + 1]);
        let pushes_upper = size.wrapping_add(1) >= upper_line;
        scroll_rows(state, ula, if pushes_upper { ROWS } else { size });
        state.ram.set(DF_SZ, size.wrapping_add(1));
        state.ram.set(S_POSN + 1, upper_line.wrapping_add(pushes_upper.into()));
    }
    let ram = &mut state.ram;
    ram.switch(TV_FLAG, USING_LOWER_SCREEN, false);
    Cursor::read(ram, S_POSN).set(ram);
    ram.switch(TV_FLAG, USING_LOWER_SCREEN, true);
    Ok(())
}

/// Prints the printer's buffer and empties it.
pub(super) fn print_buffer(state: &mut State) {
    if state.events.has_printer() {
        state.events.push(Event::Printed(Box::new(state.ram.array(PRINTER_BUFFER))));
    }
    empty_buffer(state);
}

fn empty_buffer(state: &mut State) {
    state.spend(HARDWARE.printer_row);
    let ram = &mut state.ram;
    ram.write(PRINTER_BUFFER, &[0; 256]);
    ram.set(PR_CC, 0);
    ram.switch(FLAGS2, PRINTER_BUFFER_USED, false);
    // The ROM sets the position of whichever channel is in use, with a line that it has just
    // counted down to 0. So after `COPY`, a `PRINT` that follows a `PRINT` is out of screen.
    Cursor::start_of(0).set(ram);
}

/// `COPY`.
pub(super) fn copy_to_printer(state: &mut State) {
    let rows = if state.events.has_printer() { ROWS - 2 } else { 0 };
    for row in 0..rows {
        let top = RAM_START + row_offset(row) as u16;
        let pixels = std::array::from_fn(|at| state.ram[top + (at / 32 * 256 + at % 32) as u16]);
        state.events.push(Event::Printed(Box::new(pixels)));
    }
    empty_buffer(state);
}
