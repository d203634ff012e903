//! The 128 runs statements in one ROM and pages in the other for their work, so each takes longer
//! than on the 48K. `examples/fit-costs` writes the figures.

use crate::costs::{Costs, Tariff};
use crate::spectrum::timing::LANGUAGE_48K;

pub(crate) static LANGUAGE: Tariff<Costs> = Tariff::new(Costs {
    statement: 3430,
    empty_statement: 2020,
    line: 569,
    jump: 1490,
    resume: 458,
    assign: 8060,
    make_room: 2260,
    branch: 5190,
    for_loop: 24300,
    next: 12700,
    go_to: 4530,
    go_sub: 3030,
    go_back: 3220,
    dim: 4820,
    datum: 7880,
    pass_by: 1750,
    restore: 4150,
    poke: 9160,
    randomize: 4520,
    colour: 5760,
    border: 5980,
    plot: 9740,
    draw: 10700,
    command: 6030,
    print: 2730,
    input: 8270,
    ..LANGUAGE_48K
});
