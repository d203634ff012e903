//! Notices a program that leans on something which only the real machine has.

use super::picture::FONT_ADDRESS;
use super::sysvars::*;
use crate::ram::RAM_START;
use crate::state::State;

pub(super) fn note_peek(state: &mut State, address: u16, has_rom: bool) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if usize::from(address) < FONT_ADDRESS && !has_rom {
        state.note_difference(
            "PEEK of the ZX81's ROM gives 0 without a .rom file (in a shell, --rom FILE)",
        );
    } else if is_in(T_ADDR) || (is_in(DEST) || is_in(STRLEN)) && state.ram.word(DEST) == 0 {
        state.note_difference("PEEK does not give the ROM's working values, such as T ADDR");
    }
}

pub(super) fn note_poke(state: &mut State, address: u16) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if address == ERR_NR || [ERR_SP, D_FILE, VARS, E_LINE].into_iter().any(is_in) {
        state.note_difference("POKE of ERR NR, ERR SP, D FILE, VARS or E LINE has no effect");
    }
}

pub(super) fn note_pointers(state: &mut State) {
    state.note_difference("machine code has left D FILE, VARS or E LINE astray, to no effect");
}

/// A routine makes its own picture by pointing IX out of the ROM in SLOW mode.
pub(super) fn note_display_routine(state: &mut State, ix: u16) {
    if ix >= RAM_START {
        state.note_difference(
            "a picture that machine code makes, as for high resolution, is not shown",
        );
    }
}
