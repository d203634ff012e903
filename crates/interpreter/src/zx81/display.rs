//! The display file: a NEWLINE, then 24 rows that each end with one. A row may be short.

use super::language::{NEWLINE, SPACE};
use super::sysvars::*;
use super::timing::{HARDWARE, LANGUAGE};
use super::{memory_map, picture};
use crate::Event;
use crate::ram::{RAM_START, Ram};
use crate::report::Fault;
use crate::state::State;

pub(super) const ROWS: u8 = 24;
pub(super) const COLUMNS: u8 = 32;
const FULL_SIZE: usize = 1 + ROWS as usize * (COLUMNS as usize + 1);
/// With RAMTOP below this, `CLS` leaves the rows empty and not full of spaces.
const ROOM_FOR_FULL_ROWS: u16 = 19712;

/// The print position as S_POSN has it: both count down.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// 33 at the start of a row, and 1 when it is full.
    pub(super) columns_left: u8,
    /// 24 for the top row.
    pub(super) line: u8,
}

impl Cursor {
    pub(super) fn read(ram: &Ram) -> Self {
        Self { columns_left: ram[S_POSN], line: ram[S_POSN + 1] }
    }

    pub(super) fn at(line: u8, column: u8) -> Self {
        Self { columns_left: COLUMNS + 1 - column, line }
    }

    pub(super) fn row(self) -> u8 {
        ROWS.saturating_sub(self.line)
    }

    pub(super) fn column(self) -> u8 {
        (COLUMNS + 1).saturating_sub(self.columns_left).min(COLUMNS)
    }

    fn write(self, ram: &mut Ram) {
        ram.write(S_POSN, &[self.columns_left, self.line]);
    }

    /// Moves the print position here. A short row is filled out with spaces as far as that, unless
    /// it is the row's end.
    pub(super) fn set(self, state: &mut State) -> Result<(), Fault> {
        self.write(&mut state.ram);
        let start = start_of_line(state, self.line);
        let row = state.ram.area(start..end(state)).iter().take(self.column().into());
        let length = row.take_while(|&&code| code != NEWLINE).count() as u8;
        let missing = if self.column() == COLUMNS { 0 } else { self.column() - length };
        insert(state, start + u16::from(length), &[SPACE; COLUMNS as usize][..missing.into()])?;
        state.ram.set_word(DF_CC, start + u16::from(length + missing));
        Ok(())
    }
}

/// The address after the display file. VARS is always kept up to date, and cannot be `POKE`d.
pub(super) fn end(state: &State) -> u16 {
    state.ram.word(VARS)
}

pub(super) fn bytes(state: &State) -> &[u8] {
    state.ram.area(state.program.end..end(state))
}

/// The 24 rows, without their NEWLINEs. Machine code can point D FILE at a screen of its own.
pub(super) fn rows(state: &State) -> impl Iterator<Item = &[u8]> {
    let shown = match state.ram.word(D_FILE) {
        start if start == state.program.end => bytes(state),
        start => state.ram.bytes(memory_map::decoded(start), FULL_SIZE),
    };
    let rows = shown.get(1..).unwrap_or_default().split(|&code| code == NEWLINE);
    rows.chain(std::iter::repeat(&[][..])).take(ROWS.into())
}

/// Like the ROM, this counts NEWLINEs from the bottom.
fn start_of_line(state: &mut State, line: u8) -> u16 {
    let mut ends = bytes(state).iter().enumerate().rev().filter(|&(_, &code)| code == NEWLINE);
    let start = state.program.end + ends.nth(line.into()).map_or(0, |(at, _)| at as u16) + 1;
    state.spend(HARDWARE.byte_searched * u32::from(end(state).saturating_sub(start)));
    start.min(end(state))
}

/// Puts `new` in the place of `removed` bytes at `address`, which moves the variables.
pub(super) fn splice(state: &mut State, address: u16, removed: u16, new: &[u8]) {
    let tail = [new, state.ram.area(address + removed..end(state))].concat();
    state.ram.write(address, &tail);
    let new_end = address + tail.len() as u16;
    state.variables.room.capacity -= i32::from(new_end) - i32::from(end(state));
    state.ram.set_word(VARS, new_end);
}

fn insert(state: &mut State, address: u16, new: &[u8]) -> Result<(), Fault> {
    if !new.is_empty() {
        state.variables.room.check(new.len())?;
        splice(state, address, 0, new);
        spend_moving(state, address);
    }
    Ok(())
}

/// The ROM has to move all that lies above a change in the display file's size.
fn spend_moving(state: &mut State, address: u16) {
    let moved =
        u32::from(end(state).saturating_sub(address)) + state.variables.room.variables as u32;
    state.spend(LANGUAGE.make_room + LANGUAGE.byte_moved * moved);
}

/// Prints a character or a NEWLINE. Nothing scrolls by itself: a full screen is report 5.
pub(super) fn enter(state: &mut State, code: u8) -> Result<(), Fault> {
    state.spend(if code == NEWLINE { HARDWARE.new_line } else { HARDWARE.character });
    loop {
        let cursor = Cursor::read(&state.ram);
        if cursor.column() == 0 && (cursor.line == state.ram[DF_SZ] || cursor.line == 0) {
            return Err(Fault::OUT_OF_SCREEN);
        }
        let next_row = Cursor::at(cursor.line.saturating_sub(1), 0);
        if code == NEWLINE {
            state.ram.switch(FLAGS, NO_LEADING_SPACE, true);
            return next_row.set(state);
        }
        let address = state.ram.word(DF_CC);
        if (RAM_START..PROGRAM).contains(&memory_map::decoded(address)) {
            // The real machine would print over its system variables, and crash.
            return Err(Fault::OUT_OF_SCREEN);
        } else if !(state.program.end..end(state)).contains(&address) {
            // After a POKE of S POSN or DF CC the ROM prints over whatever is there.
            state.change_byte(end(state), memory_map::decoded(address), |_| code);
        } else if state.ram[address] != NEWLINE {
            state.ram.set(address, code);
        } else if cursor.columns_left != 1 {
            insert(state, address, &[code])?;
        } else {
            state.ram.set_word(DF_CC, address + 1);
            next_row.write(&mut state.ram);
            continue;
        }
        state.ram.set_word(DF_CC, address.wrapping_add(1));
        state.ram.set(S_POSN, cursor.columns_left.wrapping_sub(1));
        return Ok(());
    }
}

/// Clears the bottom `count` rows, and moves to the first of them.
pub(super) fn clear_rows(state: &mut State, count: u8) {
    let count = count.min(ROWS);
    let start = if count == ROWS { state.program.end + 1 } else { start_of_line(state, count) };
    let removed = end(state) - start;
    let full_size = usize::from(count) * usize::from(COLUMNS + 1);
    let growth = full_size.saturating_sub(removed.into());
    let fits = growth == 0 || state.variables.room.check(growth).is_ok();
    let width = if fits && state.ram.word(RAMTOP) >= ROOM_FOR_FULL_ROWS { COLUMNS } else { 0 };
    let mut row = vec![SPACE; width.into()];
    row.push(NEWLINE);
    splice(state, start, removed, &row.repeat(count.into()));
    state.spend(HARDWARE.cell_cleared * u32::from(count) * u32::from(width.max(1)));
    if width > 0 {
        // The ROM makes room for one space at a time, so CLS after SCROLL is slow.
        (0..growth).for_each(|_| spend_moving(state, end(state)));
    }
    Cursor::at(count, 0).write(&mut state.ram);
    state.ram.set_word(DF_CC, start);
    state.ram.switch(FLAGS, USING_PRINTER, false);
}

/// `CLS`.
pub(super) fn clear_screen(state: &mut State) {
    picture::announce(state, |picture| Event::Clearing(picture, 0));
    clear_rows(state, ROWS);
}

/// `SCROLL`. The new row is empty even with 16K, so rows no longer lie 33 bytes apart.
pub(super) fn scroll(state: &mut State) -> Result<(), Fault> {
    picture::announce(state, Event::Scrolling);
    state.spend(HARDWARE.scroll);
    let lower = state.ram[DF_SZ].min(ROWS - 1);
    let new_row = start_of_line(state, lower);
    insert(state, new_row, &[NEWLINE])?;
    let top = state.program.end + 1;
    let length = rows(state).next().map_or(0, |row| row.len() as u16 + 1).min(end(state) - top);
    splice(state, top, length, &[]);
    spend_moving(state, top);
    Cursor::at(lower + 1, 0).write(&mut state.ram);
    state.ram.set_word(DF_CC, new_row.saturating_sub(length));
    Ok(())
}
