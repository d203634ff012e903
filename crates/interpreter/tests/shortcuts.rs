//! With a budget of 1 each op is run alone and in full, and with a large one by shortcuts and
//! fusions. The two must leave the same memory, clock and count.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use zxbasic_interpreter::{Dialect, Ending, Keyboard, Machine, Stop};
use zxbasic_syntax::text;

/// `x` and `y` go from integer to float and back, so an op meets every mixture.
const BEFORE: &str = r#"1 DEF FN f(q)=q*x+1: DATA "a","bc",d$
2 DIM m(9): DIM n(9,9): DIM e$(9,3): DIM f$(4): LET a$="k": LET b$="": LET d$="THE kk FOX"
3 LET x=1: LET y=2: LET z=3: FOR r=1 TO 12: FOR i=1 TO 4
"#;
const AFTER: &str =
    "90 NEXT i: LET x=(r AND r<4)+(r/3 AND r>6): LET y=(r/7 AND r>8)+r: NEXT r: STOP
99 LET z=z-y: RETURN";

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

fn run(listing: &str, budget: u64) -> (Ending, u64, u64, Vec<u8>) {
    let source = text::read(listing.as_bytes(), Dialect::Spectrum, None).unwrap();
    let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
    machine.load(source.listing()).unwrap();
    machine.start(0);
    loop {
        if let Stop::Ended(ending) = machine.run(budget) {
            return (ending, machine.statements(), machine.clock(), machine.memory());
        }
    }
}

#[test]
fn shortcuts_do_what_their_ops_do() {
    let rng_seed = RngSeed::Fixed(1982);
    let config = Config { cases: 300, rng_seed, failure_persistence: None, ..Config::default() };
    let statements = proptest::collection::vec(statement(), 1..6);
    let result = TestRunner::new(config).run(&statements, |statements| {
        let lines = statements.iter().zip(10..).map(|(text, line)| format!("{line} {text}\n"));
        let listing = format!("{BEFORE}{}{AFTER}", lines.collect::<String>());
        let in_full = run(&listing, 1);
        prop_assert!(in_full.1 > 12, "the loop is not reached");
        prop_assert!(run(&listing, u64::MAX) == in_full);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
