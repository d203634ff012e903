//! Notices a program that leans on something which only the real machine has.

use super::memory_map::REPORT_ADDRESS;
use super::sysvars::*;
use crate::state::State;

const ON_ERROR: &str = "ERR SP and the machine's stack are not used, so reports are not diverted";

/// `PEEK` of a system variable.
pub(super) fn note_peek(state: &mut State, address: u16) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if [DEST, STRLEN, DEFADD, X_PTR, T_ADDR, NEWPPC].into_iter().any(is_in) || address == BREG {
        state.note_difference("PEEK does not give the ROM's working values, such as DEST");
    } else if is_in(CH_ADD) {
        state.note_difference("PEEK of CH ADD gives the start of the line");
    }
}

/// `POKE` of a system variable, or of the machine's stack at `error_stack`.
pub(super) fn note_poke(state: &mut State, address: u16, error_stack: u16) {
    let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
    if is_in(ERR_SP) || is_in(error_stack) {
        state.note_difference(ON_ERROR);
    } else if is_in(PPC) || address == SUBPPC {
        state
            .note_difference("POKE of PPC or SUBPPC does not change the place that a report names");
    } else if address == NSPPC && state.ram.word(NEWPPC) == 0 {
        state.note_difference("POKE of NSPPC alone jumps within this line");
    }
}

/// A routine has come back to BASIC, in this mode of interrupts.
pub(super) fn note_return(state: &mut State, interrupt_mode: u8) {
    if interrupt_mode == 2 {
        state.note_difference("an interrupt routine runs only while machine code does");
    }
    if state.ram.word(state.ram.word(ERR_SP)) != REPORT_ADDRESS {
        state.note_difference(ON_ERROR);
    }
}

/// `OUT` to a port that is not the ULA's.
pub(super) fn note_out(state: &mut State, port: u16) {
    if matches!(port, 0x7FFD | 0xBFFD | 0xFFFD) {
        state.note_difference("the 128K's paging and sound chip are missing");
    }
}
