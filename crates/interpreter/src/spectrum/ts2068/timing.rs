//! Where the TS2068's ROM is slower than the 48K's. `examples/fit-costs` writes the figures.

use crate::costs::{Costs, Tariff};
use crate::spectrum::timing::LANGUAGE_48K;

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(Costs {
    statement: 1180,
    bracket: 1520,
    variable_passed: 284,
    string_character: 209,
    join: 6400,
    chr: 7810,
    str: 10100,
    val: 8640,
    number_read: 5550,
    store_string: 6820,
    store_slice: 2980,
    ..LANGUAGE_48K
});
