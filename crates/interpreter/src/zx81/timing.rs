//! How long the ROM takes in FAST mode, in the host's T-states, of which its own 3.25 MHz make
//! 14 for every 13. The figures are fitted to its timings on a simulator.

use super::Zx81;
use super::sysvars::*;
use crate::CLOCK_HZ;
use crate::costs::Costs;
use crate::state::State;

pub(super) const PROCESSOR_HZ: u64 = 3_250_000;
pub(super) const FRAME: u64 = CLOCK_HZ / 50;
/// In SLOW mode the program runs only in the margins above and below the picture.
const SLOW_FACTOR: u64 = 4;

pub(super) static LANGUAGE: Costs = Costs {
    statement: 900,
    line: 300,
    jump: 200,
    line_passed: 270,
    byte_passed: 130,
    expression: 400,
    literal: 600,
    character: 40,
    string_character: 80,
    variable: 1450,
    variable_passed: 300,
    subscript: 3400,
    slice: 500,
    assign: 800,
    assign_string: 6000,
    len: 2600,
    operator: 1100,
    compare: 2300,
    compare_strings: 2600,
    add: 1700,
    multiply: 5500,
    divide: 7200,
    float_add: 0,
    float_multiply: 0,
    int: 2700,
    round: 1700,
    sin: 140000,
    atn: 215000,
    ln: 226000,
    exp: 143000,
    rnd: 41000,
    branch: 800,
    for_loop: 14000,
    next: 11000,
    go_sub: 200,
    make_room: 3500,
    byte_moved: 21,
    call: 0,
    read: 0,
    val: 3000,
    digit_read: 14000,
    decimal_read: 0,
};

pub(super) const CHARACTER: u32 = 500;
pub(super) const KEYWORD: u32 = 3000;
/// Each byte of the display file that is passed in finding a row.
pub(super) const BYTE_SEARCHED: u32 = 27;
/// Each space that `CLS` prints.
pub(super) const CELL_CLEARED: u32 = 405;
pub(super) const NUMBER_DIGITS: u32 = 370_000;
pub(super) const PLOT: u32 = 1000;
pub(super) const KEY_SCAN: u32 = 900;
pub(super) const KEY_TYPED: u32 = 30_000;

pub(super) fn is_slow(state: &State) -> bool {
    state.ram.has(CDFLAG, IS_SLOW)
}

impl Zx81 {
    /// `SLOW` or `FAST`.
    pub(super) fn set_slow(&mut self, state: &mut State, slow: bool) {
        state.ram.switch(CDFLAG, WANTS_SLOW, slow);
        self.set_display(state, slow);
    }

    /// Goes back to the speed that was last asked for.
    pub(super) fn obey_speed(&mut self, state: &mut State) {
        self.set_display(state, state.ram.has(CDFLAG, WANTS_SLOW));
    }

    pub(super) fn set_display(&mut self, state: &mut State, is_on: bool) {
        // FRAMES counts only the frames that are shown.
        self.frames.catch_up(state);
        state.ram.switch(CDFLAG, IS_SLOW, is_on);
        follow_display(state);
    }
}

/// Makes the clock's pace that which CDFLAG says.
pub(super) fn follow_display(state: &mut State) {
    state.clock.set_slowdown(if is_slow(state) { SLOW_FACTOR } else { 1 });
}
