//! Notices a program that leans on something which only the real machine has.

use super::sysvars::*;
use crate::state::State;

/// `PEEK` of a system variable.
pub(super) fn note_peek(state: &mut State, address: u16) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if [X_PTR, T_ADDR, NEWPPC].into_iter().any(is_in) || address == BREG {
        state.note_difference("PEEK does not give the ROM's working values, such as T ADDR");
    } else if (is_in(DEST) || is_in(STRLEN)) && state.ram.word(DEST) == 0 {
        state.note_difference("DEST and STRLEN are set only by an assignment near their use");
    } else if is_in(CH_ADD) {
        state.note_difference("PEEK of CH ADD gives the start of the line");
    }
}

/// `POKE` of a system variable.
pub(super) fn note_poke(state: &mut State, address: u16) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if is_in(ERR_SP) {
        state.note_difference("ERR SP cannot be moved by a POKE");
    } else if is_in(PPC) || address == SUBPPC {
        state
            .note_difference("POKE of PPC or SUBPPC does not change the place that a report names");
    } else if address == NSPPC && state.ram.word(NEWPPC) == 0 {
        state.note_difference("POKE of NSPPC alone jumps within this line");
    }
}

/// `OUT` on a 48K.
pub(super) fn note_out(state: &mut State, port: u16) {
    if matches!(port, 0x7FFD | 0xBFFD | 0xFFFD) {
        state.note_difference("paging and the sound chip are the Spectrum 128's: choose that machine (in a shell, --machine 128)");
    }
}
