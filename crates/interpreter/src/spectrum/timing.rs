//! How long the 48K ROM takes, in T-states, with its interrupts. `examples/fit-costs` writes the
//! figures.

use zxbasic_number::Number;

use crate::costs::{Costs, Tariff, costs};

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(Costs {
    statement: 1020,
    empty_statement: 417,
    line: 300,
    blank: 192,
    bracket: 1390,
    jump: 352,
    line_passed: 251,
    resume: 166,
    line_scanned: 319,
    statement_passed: 114,
    byte_passed: 134,
    number_passed: 0,
    variable: 847,
    long_name: 286,
    letter: 379,
    variable_passed: 279,
    letter_passed: 32,
    letter_tried: 82,
    parameter: 0,
    parameter_passed: 462,
    fetch_number: 1340,
    fetch_string: 1920,
    element: 0,
    row: 196,
    subscript: 2960,
    slice: 0,
    slice_bound: 1610,
    slice_range: 0,
    expression: 1050,
    literal: 1330,
    literal_digit: 39,
    string: 703,
    string_character: 132,
    add: 1750,
    subtract: 2420,
    multiply: 3160,
    divide: 8990,
    power: 372000,
    equal: 3040,
    not_equal: 3420,
    less: 3500,
    less_or_equal: 3440,
    greater: 3140,
    greater_or_equal: 3710,
    and: 2240,
    or: 2280,
    join: 4460,
    compare_strings: 836,
    float_compare: 1460,
    float_add: 1430,
    float_multiply: 3700,
    float_int: 890,
    float_round: 6850,
    restack: 272,
    negative_int: 8040,
    negate: 2330,
    not: 2470,
    abs: 2520,
    sgn: 2530,
    int: 4010,
    sin: 143000,
    cos: 149000,
    tan: 298000,
    asn: 617000,
    atn: 218000,
    ln: 229000,
    exp: 145000,
    sqr: 352000,
    pi: 3640,
    rnd: 48000,
    len: 2900,
    chr: 6890,
    str: 5790,
    peek: 4290,
    usr: 1510,
    graphic_address: 3170,
    inkey: 1690,
    screen_function: 3750,
    call: 1920,
    call_argument: 245,
    val: 6380,
    number_read: 4530,
    digit_read: 7630,
    decimal_read: 22700,
    exponent_read: 18600,
    character_read: 1120,
    assign: 2000,
    store_number: 0,
    store_string: 5410,
    store_slice: 2340,
    make_room: 1970,
    byte_moved: 22,
    branch: 1320,
    for_loop: 15100,
    next: 9600,
    go_to: 1730,
    go_sub: 1280,
    go_back: 1320,
    dim: 7230,
    dim_bound: 1580,
    read: 89,
    datum: 1890,
    pass_by: 456,
    restore: 2070,
    poke: 3240,
    randomize: 1800,
    colour: 2160,
    border: 1960,
    plot: 3820,
    draw: 4200,
    command: 2190,
    argument: 0,
    print: 0,
    input: 3830,
    input_variable: 0,
    print_value: 700,
    separator: 378,
    at: 3600,
    tab: 1620,
    colour_item: 2040,
    stream: 1600,
});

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
        digit,
        /// Adding a digit to the workspace, for `STR$`.
        digit_kept,
        row_cleared,
        row_scrolled,
        pixel,
        /// Setting up a circle or an arc, and each of its straight lines.
        circle,
        arc,
        chord,
        beep,
        /// Making the string for a key that is down.
        key_found,
        key_typed,
        /// Showing the line that is being typed, apart from its characters.
        line_shown,
        glyph_tried,
        glyph_found,
        printer_row,
    }
}

pub(crate) static HARDWARE: Tariff<Hardware> = Tariff::new(Hardware {
    typed_command: 86400,
    open_channel: 1080,
    glyph: 1610,
    block_graphic: 351,
    control_code: 490,
    new_line: 1730,
    keyword: 5590,
    number: 21500,
    float_number: 3610,
    whole_bit: 156,
    fraction_digit: 149,
    scale_up: 10400,
    scale_down: 7310,
    scale_step: 9400,
    digit: 0,
    digit_kept: 2550,
    row_cleared: 6250,
    row_scrolled: 6440,
    pixel: 666,
    circle: 655000,
    arc: 1090000,
    chord: 77200,
    beep: 55400,
    key_found: 3030,
    key_typed: 7140,
    line_shown: 0,
    glyph_tried: 150,
    glyph_found: 3260,
    printer_row: 8760,
});

impl Hardware {
    /// Working out the digits of a number, of which there are `length`.
    pub(super) fn digits(&self, number: Number, length: usize) -> u32 {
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
            + self.digit * length as u32
    }

    /// A number is shifted by about so many bits with a power of ten, which is made by squaring.
    fn scaling(&self, bits: u32) -> u32 {
        let places = bits * 3 / 10 + 1;
        self.scale_step * (places.ilog2() + places.count_ones())
    }
}
