//! Any bytes as stored lines, through the parser, the lister and the checks.
#![no_main]

use zxbasic_fuzz::{check_round_trip, split_dialect};
use zxbasic_lint::{Rule, check, renumber, repair};
use zxbasic_syntax::{Line, Listing, Program, parse_expression};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (dialect, bytes) = split_dialect(input);
    let _ = parse_expression(dialect, bytes);
    let bodies = bytes.split_inclusive(|&byte| byte == dialect.enter()).zip(1..1000);
    let lines = bodies.map(|(body, index)| Line::new(dialect, 10 * index, body));
    let listing = Listing::from(Program::from_lines(dialect, lines));
    for line in listing.program.lines() {
        line.tree().errors.iter().for_each(|error| drop((error.to_string(), error.help(line))));
    }
    check_round_trip(&listing);
    let _ = (check(&listing), renumber(&listing, 5, 5));
    let repaired = repair(&listing, &Rule::REPAIRS).listing;
    assert!(repair(&repaired, &Rule::REPAIRS).changes.is_empty());
});
