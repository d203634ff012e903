//! Prints one code: a character, a keyword or a control code.

use std::collections::VecDeque;

use zxbasic_syntax::characters::{CURSOR_LEFT, CURSOR_RIGHT, ENTER, FIRST_BLOCK, FIRST_UDG};
use zxbasic_syntax::{Dialect, Keyword};

use super::colours;
use super::display::{self, Cursor};
use super::model_128::IN_128_BASIC;
use super::rom::Rom;
use super::sysvars::{self, *};
use super::timing::HARDWARE;
use super::ts2068::PRINTS_SIGNS;
use super::ula::Ula;
use crate::ram::Ram;
use crate::report::Fault;
use crate::state::State;

pub(super) const COMMA: u8 = 6;
pub(super) const INK: u8 = 16;
pub(super) const PAPER: u8 = 17;
pub(super) const FLASH: u8 = 18;
pub(super) const BRIGHT: u8 = 19;
pub(super) const INVERSE: u8 = 20;
pub(super) const AT: u8 = 22;
pub(super) const TAB: u8 = 23;

/// Why a code was not printed. After any but a fault, it can be tried again.
pub(super) enum Blocked {
    Fault(Fault),
    /// The screen is full, and its reader must be asked.
    Scroll,
    /// The channel's output has been POKEd to the machine code at this address.
    Routine(u16),
}

impl From<Fault> for Blocked {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Prints what the ROM itself has to say, which never stops for a key or for machine code.
pub(super) fn print_at_once(state: &mut State, ula: &Ula, text: &[u8]) -> Result<(), Fault> {
    let mut rest = VecDeque::new();
    for &code in text {
        let mut next = Some(code);
        while let Some(code) = next {
            match print_code(state, ula, code, &mut rest) {
                Ok(()) | Err(Blocked::Routine(_)) => next = rest.pop_front(),
                Err(Blocked::Scroll) => display::scroll_upper(state, ula).set(&mut state.ram),
                Err(Blocked::Fault(fault)) => return Err(fault),
            }
        }
    }
    Ok(())
}

/// Prints `code` in the current channel. What it stands for goes at the front of `rest`.
pub(super) fn print_code(
    state: &mut State,
    ula: &Ula,
    code: u8,
    rest: &mut VecDeque<u8>,
) -> Result<(), Blocked> {
    let channel = state.ram.word(CURCHL);
    let expect = |state: &mut State, routine: u16| {
        state.ram.set_word(channel, routine);
        state.spend(HARDWARE.control_code);
    };
    let (rom, routine) = (Rom::of(&state.ram), state.ram.word(channel));
    match code {
        _ if routine == rom.two_operands => {
            state.ram.set(TVDATA + 1, code);
            expect(state, rom.one_operand);
        }
        _ if routine == rom.one_operand => {
            expect(state, rom.print);
            match state.ram.array(TVDATA) {
                [control @ ..AT, _] => colours::set_temporary(&mut state.ram, control, code)?,
                [AT, row] => move_to(state, ula, row, code)?,
                [_, column] => fill_to(&mut state.ram, column, rest),
            }
        }
        _ if routine != rom.print => return Err(Blocked::Routine(routine)),
        b' '..=b'z' => return character(state, ula, code),
        _ if let Some(keyword) = keyword_for(state, code) => {
            state.spend(HARDWARE.keyword);
            let spelt = spell(keyword, !state.ram.has(FLAGS, NO_LEADING_SPACE));
            spelt.rev().for_each(|code| rest.push_front(code));
        }
        FIRST_BLOCK..FIRST_UDG => {
            character(state, ula, code)?;
            state.spend(HARDWARE.block_graphic);
        }
        b'{'.. => return character(state, ula, code),
        COMMA => {
            let (cursor, _) = Cursor::fetch(&state.ram);
            fill_to(&mut state.ram, cursor.columns_left.wrapping_sub(2) & 16, rest);
        }
        CURSOR_LEFT => move_left(&mut state.ram, ula),
        CURSOR_RIGHT => return move_right(state, ula),
        ENTER => return new_line(state, ula),
        INK..=TAB => {
            state.ram.set(TVDATA, code);
            expect(state, if code < AT { rom.one_operand } else { rom.two_operands });
        }
        _ => return character(state, ula, b'?'),
    }
    Ok(())
}

/// How `OVER` and `INVERSE` have a character's pixels meet the screen's.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    kept: u8,
    inverted: u8,
}

impl Blend {
    pub(super) fn of(ram: &Ram) -> Self {
        let inverted = if ram.has(P_FLAG, sysvars::INVERSE) { 0xFF } else { 0 };
        Self { kept: if ram.has(P_FLAG, OVER) { 0xFF } else { 0 }, inverted }
    }

    pub(super) fn hides_the_old(self) -> bool {
        self.kept == 0
    }

    pub(super) fn over(self, old: u8, pixels: u8) -> u8 {
        old & self.kept ^ pixels ^ self.inverted
    }
}

/// The keyword that a code prints as. Most that the later machines added share a code with a
/// character, and a flag says which is meant.
pub(super) fn keyword_for(state: &State, code: u8) -> Option<Keyword> {
    use Keyword::{Delete, OnErr, Play, Reset, Sound, Spectrum};
    Keyword::from_code(state.program.dialect, code).filter(|keyword| match keyword {
        Spectrum | Play => state.ram.has(FLAGS, IN_128_BASIC),
        Delete | OnErr | Sound | Reset => !state.ram.has(FLAGS, PRINTS_SIGNS),
        _ => true,
    })
}

/// A keyword with the spaces that the ROM puts round it.
pub(super) fn spell(keyword: Keyword, may_lead: bool) -> impl DoubleEndedIterator<Item = u8> {
    let word = keyword.spelling(Dialect::Spectrum);
    let is_word = word.starts_with(char::is_alphabetic);
    let leads = may_lead && is_word && keyword >= Keyword::Or;
    let trails = is_word && keyword > Keyword::Pi && !word.ends_with('#');
    leads.then_some(b' ').into_iter().chain(word.bytes()).chain(trails.then_some(b' '))
}

fn character(state: &mut State, ula: &Ula, code: u8) -> Result<(), Blocked> {
    let shape = shape_of(&mut state.ram, code);
    let (cursor, address) = draw(state, ula, shape)?;
    let cursor = Cursor { columns_left: cursor.columns_left.wrapping_sub(1), ..cursor };
    cursor.store(&mut state.ram, address.wrapping_add(1));
    Ok(())
}

fn shape_of(ram: &mut Ram, code: u8) -> [u8; 8] {
    if let FIRST_BLOCK..FIRST_UDG = code {
        let half = |bits: u8| [0x00, 0x0F, 0xF0, 0xFF][usize::from(bits & 3)];
        let shape = std::array::from_fn(|line| half(if line < 4 { code } else { code >> 2 }));
        ram.write(MEMBOT, &shape);
        return shape;
    }
    let (table, index) = match code.checked_sub(FIRST_UDG) {
        Some(graphic) => (UDG, graphic),
        None => (CHARS, code),
    };
    ram.switch(FLAGS, NO_LEADING_SPACE, code == b' ');
    ram.array(ram.word(table).wrapping_add(8 * u16::from(index)))
}

/// Draws at the print position, on a new row if the last is full. Returns where it drew.
fn draw(state: &mut State, ula: &Ula, shape: [u8; 8]) -> Result<(Cursor, u16), Blocked> {
    let (mut cursor, mut address) = Cursor::fetch(&state.ram);
    let is_printer = state.ram.has(FLAGS, USING_PRINTER);
    if cursor.columns_left == 1 {
        cursor = Cursor::start_of(cursor.line.wrapping_sub(1));
        if is_printer {
            display::print_buffer(state);
            address = PRINTER_BUFFER;
        }
    }
    if cursor.columns_left == Cursor::FIRST_COLUMN && !is_printer {
        make_room_for(state, ula, cursor)?.set(&mut state.ram);
        (cursor, address) = Cursor::fetch(&state.ram);
    }
    state.spend(HARDWARE.glyph);
    let blend = Blend::of(&state.ram);
    let [column, page] = address.to_le_bytes();
    for (line, pixels) in (0..).zip(shape) {
        let at = u16::from_le_bytes(match is_printer {
            true => [column.wrapping_add(32 * line), page],
            false => [column, page.wrapping_add(line)],
        });
        let drawn = |old| blend.over(old, pixels);
        if at < CHANNELS {
            state.ram.set(at, drawn(state.ram[at]));
        } else {
            // `PRINT CHR$ 8;"x"` on a clear screen draws above it, over the program or its variables.
            state.change_byte(state.program.end, at, drawn);
        }
    }
    let ram = &mut state.ram;
    if is_printer {
        ram.switch(FLAGS2, PRINTER_BUFFER_USED, true);
    } else {
        colours::paint(ram, address.wrapping_add(7 << 8));
    }
    Ok((cursor, address))
}

/// Scrolls or grows the screen if `cursor` is just below it. Returns where that row now is.
pub(super) fn make_room_for(
    state: &mut State,
    ula: &Ula,
    cursor: Cursor,
) -> Result<Cursor, Blocked> {
    let ram = &mut state.ram;
    if ram.has(TV_FLAG, USING_LOWER_SCREEN) {
        display::grow_lower(state, ula, cursor.line)?;
        return Ok(cursor);
    }
    if cursor.line < ram[DF_SZ] {
        return Err(Fault::OUT_OF_SCREEN.into());
    }
    if cursor.line > ram[DF_SZ] {
        return Ok(cursor);
    }
    ram.set(SCR_CT, ram[SCR_CT].wrapping_sub(1));
    if ram[SCR_CT] == 0 {
        ram.set(SCR_CT, 24_u8.wrapping_sub(cursor.line));
        return Err(Blocked::Scroll);
    }
    Ok(display::scroll_upper(state, ula))
}

fn new_line(state: &mut State, ula: &Ula) -> Result<(), Blocked> {
    state.spend(HARDWARE.new_line);
    if state.ram.has(FLAGS, USING_PRINTER) {
        display::print_buffer(state);
    } else {
        let (cursor, _) = Cursor::fetch(&state.ram);
        let cursor = make_room_for(state, ula, Cursor::start_of(cursor.line))?;
        Cursor::start_of(cursor.line.wrapping_sub(1)).set(&mut state.ram);
    }
    Ok(())
}

/// The Spectrum's test for the top row is one out: `CHR$ 8` cannot go back from the second row to the
/// first, and can go back from the first, off the screen.
fn move_left(ram: &mut Ram, ula: &Ula) {
    let top_line = if ula.extras.variant().mends_cursor_codes { 24 } else { 23 };
    let (mut cursor, _) = Cursor::fetch(ram);
    if cursor.columns_left != Cursor::FIRST_COLUMN {
        cursor.columns_left = cursor.columns_left.wrapping_add(1);
    } else if !ram.has(FLAGS, USING_PRINTER) && cursor.line != top_line {
        cursor = Cursor { columns_left: 2, line: cursor.line.wrapping_add(1) };
    }
    cursor.set(ram);
}

/// `CHR$ 9` prints a space `OVER` the cell, and on a Spectrum forgets to move on.
fn move_right(state: &mut State, ula: &Ula) -> Result<(), Blocked> {
    let modes = state.ram[P_FLAG];
    state.ram.set(P_FLAG, OVER);
    let drawn = if ula.extras.variant().mends_cursor_codes {
        character(state, ula, b' ')
    } else {
        let shape = shape_of(&mut state.ram, b' ');
        draw(state, ula, shape).map(drop)
    };
    state.ram.set(P_FLAG, modes);
    drawn
}

/// `AT`.
fn move_to(state: &mut State, ula: &Ula, row: u8, column: u8) -> Result<(), Fault> {
    let is_printer = state.ram.has(FLAGS, USING_PRINTER);
    if column > 31 || row > 22 && !is_printer {
        return Err(Fault::INTEGER_OUT_OF_RANGE);
    }
    let cursor =
        Cursor { columns_left: Cursor::FIRST_COLUMN - column, line: 24_u8.wrapping_sub(row) };
    if is_printer {
    } else if state.ram.has(TV_FLAG, USING_LOWER_SCREEN) {
        display::grow_lower(state, ula, cursor.line)?;
    } else if cursor.line <= state.ram[DF_SZ] {
        return Err(Fault::OUT_OF_SCREEN);
    }
    cursor.set(&mut state.ram);
    Ok(())
}

/// `TAB` and the comma print spaces up to a column, on the next row if need be.
fn fill_to(ram: &mut Ram, column: u8, rest: &mut VecDeque<u8>) {
    let (cursor, _) = Cursor::fetch(ram);
    let spaces = column.wrapping_add(cursor.columns_left).wrapping_sub(1) % 32;
    rest.resize(rest.len() + usize::from(spaces), b' ');
    rest.rotate_right(spaces.into());
}
