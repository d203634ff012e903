//! With a budget of 1 each op is run alone and in full, and with a large one by shortcuts and
//! fusions. The two must end in the same place, with the same memory, clock and count.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use zxbasic_interpreter::{Dialect, Ending, Keyboard, Machine, Stop};
use zxbasic_syntax::text;

/// `x` and `y` go from integer to float and back, so an op meets every mixture.
const BEFORE: &str = r#"1 DEF FN f(q)=q*x+1: DATA "a","bc",d$
2 LET x=1: LET v=PEEK 23627+256*PEEK 23628
3 DIM m(9): DIM n(9,9): DIM e$(9,3): DIM f$(4): LET a$="k": LET b$="": LET d$="THE kk FOX"
4 LET y=2: LET z=3: FOR r=1 TO 12: FOR i=1 TO 4
"#;
const AFTER: &str =
    "90 NEXT i: LET x=(r AND r<4)+(r/3 AND r>6): LET y=(r/7 AND r>8)+r: GO SUB 100: NEXT r: STOP
99 LET z=z-y: RETURN
101 RETURN
";

/// Line 100 does one of these in some round, so that a shortcut fails in the middle of its fusion.
const UPSETS: &[&str] = &[
    "REM",
    "LET x=65535: LET y=-65535",
    "LET x=-65535-1: LET y=x",
    "LET x=-65536: LET z=65536",
    "LET x=1.7e38: LET y=-x",
    "LET x=3e-39: LET y=x*1.5",
    "LET y=0: LET x=1e38",
    "LET x=5: POKE v+2,128",
    "LET x=0: POKE v+5,7: LET y=x",
    "DIM m(3)",
    "DIM n(9)",
    "LET d$=\"k\"",
    "DIM a$(2,2)",
];

const VALUES: &[&str] = &[
    "x",
    "y",
    "z",
    "i",
    "0",
    "1",
    "3",
    "256",
    "65535",
    ".5",
    "-3.7",
    "1e30",
    "RND",
    "m(i)",
    "n(i,2)",
    "LEN a$",
    "CODE b$",
    "PEEK (40000+i)",
];
const STRINGS: &[&str] = &["a$", "b$", "f$", "d$(i)", "e$(i)", "e$(i,2)", "CHR$ (i+64)", r#""k""#];
const OTHERS: &[&str] = &[
    "GO SUB 99",
    "LET a$=a$+a$",
    "LET b$=d$+b$+d$+d$+b$(TO LEN b$/2)",
    "FOR k=1 TO y: NEXT k",
    "FOR k=65500 TO 65535 STEP 17: NEXT k",
    "FOR k=9 TO 1 STEP -2: LET m(k)=x: NEXT k",
    "FOR k=1 TO r: LET n(i,k)=y: NEXT k",
    "FOR k=1 TO 5: POKE 40000+k,r: NEXT k",
    "RESTORE : FOR k=1 TO 3: READ b$: NEXT k",
];

fn number() -> impl Strategy<Value = String> {
    select(VALUES).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        let operator = select(&["+", "-", "*", "+", "-", "*", "/", ">", "=", " AND ", " OR "][..]);
        let function = select(&["INT ", "ABS ", "-", "NOT ", "SIN ", "FN f"][..]);
        prop_oneof![
            4 => (inner.clone(), operator, inner.clone())
                .prop_map(|(a, op, b)| format!("({a}{op}{b})")),
            1 => (function, inner).prop_map(|(function, x)| format!("{function}({x})")),
        ]
    })
}

fn statement() -> impl Strategy<Value = String> {
    let string = || select(STRINGS);
    let target = || select(&["a$", "b$", "f$"][..]);
    let variable = select(&["x", "y", "z", "m(i)", "n(i,2)"][..]);
    let test = select(&[">", "<=", "=", "<>"][..]);
    prop_oneof![
        4 => (variable, number()).prop_map(|(name, value)| format!("LET {name}={value}")),
        2 => (number(), test, number())
            .prop_map(|(a, test, b)| format!("IF {a}{test}{b} THEN GO TO 90")),
        1 => (string(), string()).prop_map(|(a, b)| format!("IF {a}={b} THEN LET z=z+1")),
        1 => (target(), string()).prop_map(|(name, a)| format!("LET {name}={a}")),
        2 => (target(), string(), string()).prop_map(|(name, a, b)| format!("LET {name}={a}+{b}")),
        2 => select(OTHERS).prop_map(String::from),
    ]
}

#[derive(Debug, PartialEq)]
struct Outcome {
    ending: Ending,
    statements: u64,
    clock: u64,
    position: (u16, u8),
}

/// A debugger halts the run before every so many statements, if there is a `stride`.
fn run(listing: &str, limit: u64, budget: u64, stride: Option<u64>) -> (Outcome, Vec<u8>) {
    let source = text::read(listing.as_bytes(), Dialect::Spectrum, None).unwrap();
    let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
    machine.load(source.listing()).unwrap();
    machine.set_statement_limit(Some(limit));
    machine.halt_from(stride);
    machine.start(0);
    loop {
        match machine.run(budget) {
            Stop::Ended(ending) => {
                let (statements, clock) = (machine.statements(), machine.clock());
                let outcome = Outcome { ending, statements, clock, position: machine.position() };
                return (outcome, machine.memory());
            }
            Stop::Halted => machine.halt_from(stride.map(|it| machine.statements() + it)),
            _ => {}
        }
    }
}

#[test]
fn shortcuts_do_what_their_ops_do() {
    let rng_seed = RngSeed::Fixed(1982);
    let config = Config { cases: 300, rng_seed, failure_persistence: None, ..Config::default() };
    let statements = proptest::collection::vec(statement(), 1..6);
    let limit = prop_oneof![2 => Just(100_000), 1 => 20..600_u64];
    let cases = (statements, select(UPSETS), 1..12, limit, 1..150_u64);
    let result =
        TestRunner::new(config).run(&cases, |(statements, upset, round, limit, stride)| {
            let lines = statements.iter().zip(10..).map(|(text, line)| format!("{line} {text}\n"));
            let lines = String::from_iter(lines);
            let listing = format!("{BEFORE}{lines}{AFTER}100 IF r={round} THEN {upset}");
            let (in_full, memory) = run(&listing, limit, 1, None);
            prop_assert!(in_full.statements > 14, "the loop is not reached");
            for stride in [None, Some(stride)] {
                let quick = run(&listing, limit, u64::MAX, stride);
                prop_assert_eq!(&quick.0, &in_full);
                prop_assert!(quick.1 == memory);
            }
            Ok(())
        });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
