//! The ROM, which may not be shipped, so that its user has to bring it. The addresses of its
//! routines are those of the second and third editions.

use std::ops::Range;

use super::keyboard;
use super::picture::{self, FONT_ADDRESS};
use crate::WrongRom;
use crate::keys::Key;

pub(super) const ROM_SIZE: u16 = 0x2000;
/// Every edition begins by turning off the interrupts that make the picture: `OUT (253),A`.
const FIRST_INSTRUCTION: [u8; 2] = [0xD3, 0xFD];

/// The high byte of the font's address, which the I register holds.
pub(super) const CHARACTER_PAGE: u8 = (FONT_ADDRESS >> 8) as u8;
const RET: u8 = 0xC9;

// Starting, and going back to BASIC.
pub(super) const START: u16 = 0x0000;
pub(super) const ERROR: u16 = 0x0008;
pub(super) const A_RETURN: u16 = 0x002F;
pub(super) const ERROR_IN_L: u16 = 0x0058;
pub(super) const NEW: u16 = 0x03C3;
pub(super) const MEASURE_RAM: u16 = 0x03CB;
pub(super) const INITIALISE: u16 = 0x03E5;
pub(super) const EDITOR: Range<u16> = 0x0413..0x04DF;
pub(super) const BEGIN_LINE: u16 = 0x066C;
pub(super) const END_OF_LINE: u16 = 0x0676;
pub(super) const GIVE_REPORT: u16 = 0x06AE;
pub(super) const FIND_LINE: u16 = 0x09D8;
pub(super) const RUN_LINE: u16 = 0x0CC1;

// The television.
pub(super) const OBEY_SPEED: u16 = 0x0207;
pub(super) const SHOW_FRAMES: u16 = 0x0229;
pub(super) const SHOW_SO_MANY_FRAMES: u16 = 0x022D;
pub(super) const STOP_DISPLAY: u16 = 0x02E7;
pub(super) const FAST: u16 = 0x0F23;
pub(super) const SLOW: u16 = 0x0F2B;
pub(super) const PAUSE: u16 = 0x0F35;

// The keyboard, the tape and the printer.
pub(super) const SCAN_KEYBOARD: u16 = 0x02BB;
pub(super) const SAVE_NAMED: u16 = 0x02FC;
pub(super) const LOAD_NAMED: u16 = 0x0347;
pub(super) const DECODE_KEY: u16 = 0x07BD;
pub(super) const COPY: u16 = 0x0869;
pub(super) const PRINT_BUFFER: u16 = 0x0871;
pub(super) const TEST_BREAK: u16 = 0x0F46;
pub(super) const DEBOUNCE_KEY: u16 = 0x0F4B;

// The screen.
pub(super) const PRINT: u16 = 0x0010;
pub(super) const PRINT_DIGIT: u16 = 0x07EB;
pub(super) const PRINT_CODE: u16 = 0x07EE;
pub(super) const PRINT_CHARACTER: u16 = 0x07F1;
pub(super) const PRINT_PLAINLY: u16 = 0x07F5;
pub(super) const PUT_ON_SCREEN: u16 = 0x0808;
pub(super) const PRINT_AT: u16 = 0x08F5;
pub(super) const SET_POSITION: u16 = 0x0918;
pub(super) const PRINT_KEYWORD: u16 = 0x094B;
pub(super) const CLS: u16 = 0x0A2A;
pub(super) const CLEAR_ROWS: u16 = 0x0A2C;
pub(super) const PRINT_BC: u16 = 0x0A98;
pub(super) const PRINT_STRING: u16 = 0x0B6B;
pub(super) const PLOT: u16 = 0x0BB2;
pub(super) const SCROLL: u16 = 0x0C0E;

// The calculator's stack.
pub(super) const UNSTACK_BC: u16 = 0x0EA7;
pub(super) const STACK_A: u16 = 0x151D;
pub(super) const STACK_BC: u16 = 0x1520;
pub(super) const PRINT_NUMBER: u16 = 0x15DB;

/// The address of a key's code, in a table of the 39 keys that follow SHIFT, plain and then shifted.
pub(super) fn key_entry(key: Key, is_shifted: bool) -> u16 {
    0x007D + (key.half_row() * 5 + key.column()) as u16 + if is_shifted { 39 } else { 0 }
}

/// What lies in the ROM's place until one is fitted: zeros, but for the keys' codes and the font.
pub(super) fn substitute() -> Vec<u8> {
    let mut rom = [&[0; FONT_ADDRESS], picture::font()].concat();
    rom[usize::from(A_RETURN)] = RET;
    for ((key, is_shifted), code) in keyboard::codes() {
        rom[usize::from(key_entry(key, is_shifted))] = code;
    }
    rom
}

/// The ROM in `image`. One that was read from a 16K chip, or from address 0 to 16383, has it twice.
pub(super) fn checked(image: &[u8]) -> Result<&[u8], WrongRom> {
    let wanted = ROM_SIZE.into();
    match image.split_at_checked(wanted) {
        Some((rom, rest)) if rest.is_empty() || rest == rom => {
            rom.starts_with(&FIRST_INSTRUCTION).then_some(rom).ok_or(WrongRom::Content)
        }
        _ => Err(WrongRom::Length { wanted }),
    }
}
