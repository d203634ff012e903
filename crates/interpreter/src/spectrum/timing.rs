//! How long the 48K ROM takes, in T-states. The figures are a least-squares fit to its timings.

use crate::costs::Costs;

/// The time between two interrupts.
pub(super) const FRAME: u64 = 69_888;

pub(super) static LANGUAGE: Costs = Costs {
    statement: 900,
    line: 200,
    jump: 400,
    line_passed: 300,
    byte_passed: 130,
    expression: 400,
    literal: 600,
    character: 40,
    string_character: 80,
    variable: 1100,
    variable_passed: 300,
    subscript: 2500,
    slice: 500,
    assign: 400,
    assign_string: 5000,
    len: 900,
    operator: 1100,
    compare: 600,
    compare_strings: 1500,
    add: 200,
    multiply: 1000,
    divide: 6000,
    float_add: 1200,
    float_multiply: 4000,
    int: 3000,
    round: 1400,
    sin: 150000,
    atn: 210000,
    ln: 230000,
    exp: 150000,
    rnd: 45000,
    branch: 800,
    for_loop: 9000,
    next: 8000,
    go_sub: 400,
    make_room: 2500,
    byte_moved: 21,
    call: 1500,
    read: 500,
    val: 3000,
    digit_read: 5000,
    decimal_read: 9000,
};

/// What the hardware's routines take.
pub(super) struct Hardware {
    pub(super) open_channel: u32,
    pub(super) character: u32,
    pub(super) control_code: u32,
    pub(super) keyword: u32,
    /// Printing or `STR$` of a small integer, and of any other number.
    pub(super) integer_digits: u32,
    pub(super) float_digits: u32,
    pub(super) digit: u32,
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
    open_channel: 600,
    character: 1700,
    control_code: 500,
    keyword: 8000,
    integer_digits: 15000,
    float_digits: 50000,
    digit: 2000,
    row_cleared: 6500,
    row_scrolled: 6800,
    pixel: 750,
    curve: 800000,
    chord: 50000,
    beep: 40000,
    key_scan: 800,
    key_typed: 4000,
    glyph_tried: 150,
    printer_row: 9000,
};
