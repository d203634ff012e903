//! How long the ROM takes in FAST mode, in the host's T-states, of which its own 3.25 MHz make
//! 14 for every 13. `examples/fit-costs` writes the figures.

use std::f64::consts::LOG10_2;

use zxbasic_number::Number;

use super::Zx81;
use super::sysvars::*;
use crate::CLOCK_HZ;
use crate::costs::{Costs, Tariff, costs};
use crate::state::State;

pub(super) const PROCESSOR_HZ: u64 = 3_250_000;
pub(super) const FRAME: u64 = CLOCK_HZ / 50;
/// In SLOW mode the program runs only in the margins above and below the picture.
const SLOW_FACTOR: u64 = 4;

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(Costs {
    statement: 853,
    line: 444,
    blank: 100,
    bracket: 578,
    jump: 0,
    line_passed: 262,
    line_scanned: 290,
    long_name: 113,
    letter: 301,
    variable_passed: 242,
    letter_passed: 60,
    letter_tried: 134,
    fetch_number: 2560,
    fetch_string: 2180,
    element: 4370,
    row: 2770,
    subscript: 510,
    slice: 760,
    slice_bound: 1080,
    literal: 1500,
    literal_digit: 165,
    string: 1640,
    string_character: 162,
    add: 2030,
    subtract: 2530,
    multiply: 5480,
    divide: 7730,
    power: 376000,
    equal: 2760,
    not_equal: 3220,
    less: 3000,
    less_or_equal: 3170,
    greater: 2830,
    greater_or_equal: 2660,
    and: 886,
    or: 863,
    join: 4500,
    compare_strings: 987,
    negative_int: 10100,
    negate: 1500,
    not: 1750,
    abs: 1660,
    sgn: 1940,
    int: 3970,
    sin: 140000,
    cos: 145000,
    tan: 292000,
    asn: 608000,
    atn: 216000,
    ln: 228000,
    exp: 141000,
    sqr: 376000,
    pi: 4510,
    rnd: 42100,
    len: 4280,
    chr: 4410,
    str: 10000,
    peek: 5540,
    usr: 1200,
    inkey: 866,
    val: 3340,
    number_read: 0,
    digit_read: 13500,
    decimal_read: 22800,
    exponent_read: 93500,
    character_read: 751,
    assign: 1910,
    store_string: 7150,
    store_slice: 3240,
    make_room: 3130,
    byte_moved: 22,
    branch: 271,
    for_loop: 15800,
    next: 13800,
    go_to: 1150,
    go_sub: 1130,
    go_back: 1130,
    dim: 1600,
    dim_bound: 2190,
    poke: 1740,
    randomize: 759,
    plot: 2650,
    command: 794,
    print: 0,
    input: 4830,
    input_variable: 4830,
    print_value: 44,
    separator: 209,
    at: 3390,
    tab: 1500,
    // It has no small integers, and lacks the rest.
    ..Costs::NOTHING
});

costs! {
    /// What the hardware's routines take.
    pub(crate) struct Hardware {
        /// Taking in a typed command, and giving its report.
        typed_command,
        character,
        new_line,
        keyword,
        /// Each byte of the display file that is passed in finding a row.
        byte_searched,
        /// Each space that `CLS` prints.
        cell_cleared,
        scroll,
        /// Printing or `STR$` of 0, and of any other number.
        zero,
        number,
        /// Each step in bringing that to nine digits, and each character of the result.
        scale_up,
        scale_down,
        digit,
        key_scan,
        key_typed,
    }
}

pub(crate) static HARDWARE: Tariff<Hardware> = Tariff::new(Hardware {
    typed_command: 371000,
    character: 379,
    new_line: 973,
    keyword: 5750,
    byte_searched: 27,
    cell_cleared: 407,
    scroll: 61,
    zero: 2700,
    number: 326000,
    scale_up: 21100,
    scale_down: 24200,
    digit: 0,
    key_scan: 754,
    key_typed: 48400,
});

impl Hardware {
    /// Working out the digits of a number, of which there are `length`.
    pub(super) fn digits(&self, number: Number, length: usize) -> u32 {
        if number.is_zero() {
            return self.zero;
        }
        let bits = f64::from(number.to_float().to_bytes()[0]) - 128.5;
        let places = 8 - (bits * LOG10_2).floor() as i32;
        // The steps are by ten million, and then by ten.
        let steps = places.unsigned_abs() / 7 + places.unsigned_abs() % 7;
        let step = if places < 0 { self.scale_down } else { self.scale_up };
        self.number + step * steps + self.digit * length as u32
    }
}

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
