//! How long the 48K ROM takes, in T-states. The figures are a least-squares fit to its timings.

use crate::costs::Costs;
use crate::state::FRAME_48K;

/// The time between two interrupts.
pub(super) const FRAME: u64 = FRAME_48K;

pub(super) static LANGUAGE: Costs = Costs {
    statement: 1500,
    line: 250,
    jump: 260,
    line_passed: 250,
    byte_passed: 92,
    expression: 670,
    literal: 1100,
    character: 81,
    string_character: 56,
    variable: 2600,
    variable_passed: 360,
    subscript: 3000,
    slice: 350,
    assign: 390,
    assign_string: 4800,
    len: 1500,
    operator: 1000,
    compare: 1000,
    compare_strings: 1300,
    add: 190,
    multiply: 550,
    divide: 7500,
    float_add: 1400,
    float_multiply: 5300,
    int: 3900,
    round: 1700,
    sin: 150_000,
    atn: 220_000,
    ln: 240_000,
    exp: 150_000,
    rnd: 50_000,
    branch: 1900,
    for_loop: 6700,
    next: 6800,
    go_sub: 480,
    make_room: 3500,
    byte_moved: 41,
    call: 960,
    read: 130,
    val: 12_000,
    digit_read: 4100,
    decimal_read: 19_000,
};

/// What the hardware's routines take.
pub(super) struct Hardware {
    pub(super) open_channel: u32,
    pub(super) glyph: u32,
    pub(super) control_code: u32,
    pub(super) keyword: u32,
    /// Printing or `STR$` of a small integer, and of any other number.
    pub(super) integer_digits: u32,
    pub(super) float_digits: u32,
    pub(super) digit: u32,
    /// Adding a digit to the workspace, for `STR$`.
    pub(super) digit_kept: u32,
    pub(super) row_cleared: u32,
    pub(super) row_scrolled: u32,
    pub(super) pixel: u32,
    /// Setting up a circle or an arc, and each of its straight lines.
    pub(super) curve: u32,
    pub(super) chord: u32,
    pub(super) beep: u32,
    pub(super) key_scan: u32,
    pub(super) key_typed: u32,
    pub(super) glyph_tried: u32,
    pub(super) printer_row: u32,
}

pub(super) static HARDWARE: Hardware = Hardware {
    open_channel: 2000,
    glyph: 1600,
    control_code: 620,
    keyword: 8900,
    integer_digits: 7200,
    float_digits: 5000,
    digit_kept: 2200,
    digit: 4300,
    row_cleared: 6500,
    row_scrolled: 6500,
    pixel: 680,
    curve: 630_000,
    chord: 79_000,
    beep: 46_000,
    key_scan: 2000,
    key_typed: 5900,
    glyph_tried: 180,
    printer_row: 8500,
};
