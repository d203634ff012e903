//! How long the 48K ROM takes, in T-states, with its interrupts. `examples/fit-costs` writes the
//! figures.

use zxbasic_number::Number;

use crate::costs::{Costs, Tariff, costs};

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(LANGUAGE_48K);

pub(super) const LANGUAGE_48K: Costs = Costs {
    statement: 977,
    empty_statement: 390,
    line: 340,
    blank: 191,
    bracket: 1370,
    jump: 488,
    line_passed: 249,
    resume: 169,
    line_scanned: 392,
    statement_passed: 93,
    byte_passed: 131,
    long_name: 209,
    letter: 390,
    variable_passed: 278,
    letter_passed: 32,
    letter_tried: 94,
    parameter: 213,
    parameter_passed: 625,
    fetch_number: 1400,
    fetch_string: 1740,
    element: 0,
    row: 154,
    subscript: 4780,
    slice: 0,
    slice_bound: 3390,
    literal: 606,
    literal_digit: 25,
    string: 0,
    string_character: 129,
    add: 2440,
    subtract: 3170,
    multiply: 3870,
    divide: 9700,
    power: 380000,
    equal: 3700,
    not_equal: 4110,
    less: 4190,
    less_or_equal: 4150,
    greater: 3830,
    greater_or_equal: 4410,
    and: 2920,
    or: 3000,
    join: 6120,
    compare_strings: 1090,
    float_compare: 1480,
    float_add: 1500,
    float_multiply: 3720,
    float_int: 837,
    float_round: 6830,
    restack: 226,
    negative_int: 8280,
    negate: 2320,
    not: 2460,
    abs: 2500,
    sgn: 2510,
    int: 3990,
    sin: 143000,
    cos: 150000,
    tan: 298000,
    asn: 617000,
    atn: 218000,
    ln: 229000,
    exp: 145000,
    sqr: 385000,
    pi: 2890,
    rnd: 47300,
    len: 3160,
    chr: 6750,
    str: 6450,
    peek: 4250,
    usr: 3010,
    graphic_address: 3090,
    inkey: 660,
    screen_function: 6620,
    call: 2690,
    call_argument: 1180,
    val: 8090,
    number_read: 4570,
    digit_read: 7610,
    decimal_read: 22700,
    exponent_read: 18500,
    character_read: 1150,
    assign: 4690,
    store_string: 5720,
    store_slice: 2500,
    make_room: 1730,
    byte_moved: 21,
    branch: 3170,
    for_loop: 19500,
    next: 10500,
    go_to: 3350,
    go_sub: 2050,
    go_back: 2150,
    dim: 2910,
    dim_bound: 4970,
    read: 165,
    datum: 4660,
    pass_by: 452,
    restore: 2810,
    poke: 6850,
    randomize: 3010,
    colour: 4100,
    border: 3740,
    plot: 7400,
    draw: 7810,
    command: 3900,
    print: 0,
    input: 4710,
    input_variable: 0,
    print_value: 2560,
    separator: 409,
    at: 7460,
    tab: 3600,
    colour_item: 3970,
    stream: 3650,
};

costs! {
    /// What the hardware's routines take.
    pub(crate) struct Hardware {
        /// Taking in a typed command, and giving its report.
        typed_command,
        open_channel,
        glyph,
        /// What one of the block graphics takes more, since it has to be made.
        block_graphic,
        control_code,
        new_line,
        keyword,
        /// Printing or `STR$` of a number other than 0, and what a float takes more.
        number,
        float_number,
        /// Each bit of its whole part, and each digit that has to come from its fraction.
        whole_bit,
        fraction_digit,
        /// Bringing it within range if it is below 1 or very big, and each multiplication for that.
        scale_up,
        scale_down,
        scale_step,
        /// Adding a digit to the workspace, for `STR$`.
        digit_kept,
        row_cleared,
        row_scrolled,
        pixel,
        /// Setting up a circle or an arc, and each of its straight lines.
        circle,
        arc,
        chord,
        /// Working out a note, and what it takes more below middle C or between two semitones.
        beep,
        low_pitch,
        float_pitch,
        /// Making the string for a key that is down.
        key_found,
        key_typed,
        glyph_tried,
        glyph_found,
        printer_row,
    }
}

pub(crate) static HARDWARE: Tariff<Hardware> = Tariff::new(Hardware {
    typed_command: 96400,
    open_channel: 825,
    glyph: 1600,
    block_graphic: 331,
    control_code: 423,
    new_line: 2000,
    keyword: 5590,
    number: 21900,
    float_number: 3840,
    whole_bit: 136,
    fraction_digit: 64,
    scale_up: 10200,
    scale_down: 7050,
    scale_step: 9430,
    digit_kept: 2500,
    row_cleared: 6200,
    row_scrolled: 6430,
    pixel: 666,
    circle: 650000,
    arc: 1100000,
    chord: 77800,
    beep: 59900,
    low_pitch: 4540,
    float_pitch: 7760,
    key_found: 3110,
    key_typed: 7330,
    glyph_tried: 165,
    glyph_found: 2740,
    printer_row: 8670,
});

impl Hardware {
    /// `BEEP`, up to where the note begins.
    pub(super) fn tuning(&self, pitch: Number) -> u32 {
        self.beep
            + self.low_pitch * u32::from(pitch.is_negative())
            + self.float_pitch * u32::from(pitch.as_small().is_none())
    }

    /// Working out the digits of a number.
    pub(super) fn digits(&self, number: Number) -> u32 {
        const SIGNIFICANT_DIGITS: u32 = 8;
        const MOST_BITS: u32 = 27;
        if number.is_zero() {
            return 0;
        }
        let whole = match number.as_small() {
            Some(small) => small.unsigned_abs(),
            None => number.to_f64().abs() as u32,
        };
        let exponent = || u32::from(number.to_bytes()[0]);
        let (scaling, bits, whole_digits) = match whole {
            0 => (self.scale_up + self.scaling(128_u32.saturating_sub(exponent() + 2)), 0, 1),
            1..0x100 => (0, 8, whole.ilog10() + 1),
            0x100..0x1_0000 => (0, 16, whole.ilog10() + 1),
            _ if whole >> MOST_BITS == 0 => (0, whole.ilog2() + 1, whole.ilog10() + 1),
            _ => (self.scale_down + self.scaling(exponent() - 128 - 23), MOST_BITS, 8),
        };
        self.number
            + self.float_number * u32::from(number.as_small().is_none())
            + scaling
            + self.whole_bit * bits
            + self.fraction_digit * SIGNIFICANT_DIGITS.saturating_sub(whole_digits)
    }

    /// A number is shifted by about so many bits with a power of ten, which is made by squaring.
    fn scaling(&self, bits: u32) -> u32 {
        let places = bits * 3 / 10 + 1;
        self.scale_step * (places.ilog2() + places.count_ones())
    }
}
