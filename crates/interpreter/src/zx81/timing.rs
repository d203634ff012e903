//! How long the ROM takes in FAST mode, in the host's T-states, of which its own 3.25 MHz make
//! 14 for every 13. The figures are fitted to its timings on a simulator.

use super::Zx81;
use super::sysvars::*;
use crate::CLOCK_HZ;
use crate::costs::{Costs, Tariff};
use crate::state::State;

pub(super) const PROCESSOR_HZ: u64 = 3_250_000;
pub(super) const FRAME: u64 = CLOCK_HZ / 50;
/// In SLOW mode the program runs only in the margins above and below the picture.
const SLOW_FACTOR: u64 = 4;

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(Costs {
    statement: 600,
    empty_statement: 300,
    line: 300,
    blank: 100,
    bracket: 1000,
    jump: 400,
    line_passed: 200,
    resume: 400,
    line_scanned: 300,
    statement_passed: 130,
    byte_passed: 110,
    number_passed: 50,
    variable: 800,
    long_name: 300,
    letter: 400,
    variable_passed: 260,
    letter_passed: 30,
    letter_tried: 100,
    parameter: 500,
    parameter_passed: 150,
    fetch_number: 1300,
    fetch_string: 1400,
    element: 500,
    row: 300,
    subscript: 1500,
    slice: 600,
    slice_bound: 600,
    slice_range: 300,
    expression: 900,
    literal: 1100,
    literal_digit: 33,
    string: 800,
    string_character: 130,
    add: 2800,
    subtract: 2800,
    multiply: 6600,
    divide: 8500,
    power: 390000,
    equal: 2200,
    not_equal: 2200,
    less: 2200,
    less_or_equal: 2200,
    greater: 2200,
    greater_or_equal: 2200,
    and: 1200,
    or: 1200,
    join: 3500,
    compare_strings: 500,
    float_compare: 0,
    float_add: 0,
    float_multiply: 0,
    float_int: 0,
    float_round: 0,
    restack: 0,
    negative_int: 3000,
    negate: 1200,
    not: 1200,
    abs: 1200,
    sgn: 1200,
    int: 3000,
    sin: 150000,
    cos: 150000,
    tan: 300000,
    asn: 600000,
    atn: 220000,
    ln: 240000,
    exp: 150000,
    sqr: 390000,
    pi: 1200,
    rnd: 50000,
    len: 1200,
    chr: 4000,
    str: 1200,
    peek: 1200,
    usr: 1200,
    graphic_address: 1200,
    inkey: 1200,
    screen_function: 1200,
    call: 1200,
    call_argument: 1200,
    val: 12000,
    number_read: 4000,
    digit_read: 14000,
    decimal_read: 19000,
    exponent_read: 10000,
    character_read: 1000,
    assign: 1200,
    store_number: 1200,
    store_string: 5000,
    store_slice: 3000,
    make_room: 2500,
    byte_moved: 21,
    branch: 1200,
    for_loop: 14000,
    next: 11900,
    go_to: 1200,
    go_sub: 1200,
    go_back: 1200,
    dim: 1200,
    dim_bound: 1200,
    read: 1200,
    datum: 1200,
    pass_by: 1200,
    restore: 1200,
    poke: 1200,
    randomize: 1200,
    colour: 1200,
    border: 1200,
    plot: 1200,
    draw: 1200,
    command: 1200,
    argument: 1200,
    print: 1200,
    input: 1200,
    input_variable: 1200,
    print_value: 1200,
    separator: 200,
    at: 1200,
    tab: 1200,
    colour_item: 1200,
    stream: 1200,
});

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
