//! Random programs: nothing panics, repairs are idempotent, and none changes a run that worked.

use proptest::{collection::vec, prelude::*, sample::select};
use zxbasic_lint::{Rule, check, renumber, repair};
use zxbasic_oracle::{Script, Spectrum};
use zxbasic_syntax::{Dialect, Listing, Program, text};

/// `#` stands for a line number.
const STATEMENTS: &[&str] = &[
    "FOR i=1 TO 2",
    "FOR j=1 TO 2",
    "FOR k=1 TO x",
    "NEXT i",
    "NEXT j",
    "NEXT k",
    "GO TO #",
    "GO SUB #",
    "GO SUB #+x",
    "RETURN",
    "STOP",
    "IF x THEN GO TO #",
    "IF x THEN RETURN",
    "LET x=NOT x",
    "PRINT x;",
    "LET c=CODE INKEY$",
    "LET c=29",
    "IF c=29 THEN PRINT c;",
];

fn programs() -> impl Strategy<Value = String> {
    let statement = (select(STATEMENTS), 1..10u16)
        .prop_map(|(statement, line)| statement.replace('#', &(line * 10).to_string()));
    vec(vec(statement, 1..3), 1..9).prop_map(|lines| {
        let numbered = (1..).zip(lines).map(|(n, line)| format!("{n}0 {}\n", line.join(": ")));
        "5 LET x=0: LET c=0\n".to_owned() + &numbered.collect::<String>()
    })
}

fn read(program: &str) -> Listing {
    text::read(program.as_bytes(), Dialect::Spectrum, None).unwrap().into_listing()
}

/// The code of the report, and the top of the screen.
fn on_the_rom(listing: &Listing) -> (Option<char>, String) {
    let lines: String = listing.program.lines().iter().map(|line| format!("{line}\n")).collect();
    let script = Script { max_statements: Some(100), ..Script::default() };
    let outcome = Spectrum::with_listing(&lines).unwrap().run(0, &script).outcome;
    (
        outcome.report.as_ref().and_then(|report| report.chars().next()),
        outcome.text().swap_remove(0),
    )
}

proptest! {
    #[test]
    fn a_second_repair_changes_nothing(program in programs()) {
        let once = repair(&read(&program), &Rule::REPAIRS);
        prop_assert_eq!(repair(&once.listing, &Rule::REPAIRS).changes, []);
    }

    #[test]
    fn any_bytes_can_be_checked(
        lines in vec((any::<u8>(), vec(any::<u8>(), 0..12)), 0..8),
        variables in vec(any::<u8>(), 0..30),
        dialect in select(&[Dialect::Spectrum, Dialect::Zx81][..]),
    ) {
        let stored = lines.into_iter().flat_map(|(number, bytes)| [vec![0, number, bytes.len() as u8, 0], bytes].concat());
        let mut listing = Listing::from(Program::from_bytes(dialect, &stored.collect::<Vec<_>>()));
        listing.variables = variables;
        let lines = listing.program.lines();
        for found in check(&listing) {
            prop_assert!(found.span.end <= lines[found.line_index].bytes().len());
        }
        prop_assert_eq!(renumber(&listing, 1, 1).unwrap().listing.program.lines().len(), lines.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn only_a_return_that_stopped_the_run_is_changed(program in programs()) {
        let listing = read(&program);
        let repaired = repair(&listing, &[Rule::StrayReturn]);
        if !repaired.changes.is_empty() {
            let (before, after) = (on_the_rom(&listing), on_the_rom(&repaired.listing));
            prop_assert!(before == after || (before.0, after.0) == (Some('7'), Some('9')));
            prop_assert_eq!(before.1, after.1);
        }
    }
}
