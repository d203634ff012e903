//! Seeded random programs. A failure is cut down to the lines that matter.

use fastrand::Rng;
use libtest_mimic::{Failed, Trial};

use crate::{grammar, side_by_side};

const PREAMBLE: &str = r#"# keys: 123\n4.5\na+1\n666\nb*b\n
1 LET a=3: LET b=-2.5: LET total=70000: LET i=1: LET j=2: LET a$="abcdef": LET b$="1234"
2 DIM v(4): DIM m(2,3): DIM t$(3,4): DIM u$(5): LET t$(2)="wxyz": PRINT "AB": PLOT 120,80
3 DEF FN f(x,a)=x*2-a: DEF FN g()=a+b: DEF FN s$(a$,x)=a$+STR$ x: DEF FN h(b$)=LEN b$+FN f(1,2)
9000 DATA 1,a+1,.5,b*2,65535,v(1),RND,7: STOP
9010 LET a=a+1: RETURN
9020 PRINT "sub";: GO SUB 9010: RETURN
"#;
const LINES: usize = 10;
const PROGRAMS_IN_CI: u64 = 10;
const PROGRAMS_IN_LONG_RUN: u64 = 1000;

pub(crate) fn trials() -> Vec<Trial> {
    let topics = ["expressions", "slices", "printing", "loops", "drawing", "anything"];
    let trials = topics.into_iter().flat_map(|topic| {
        let check = move |programs| move || (0..programs).try_for_each(|seed| check(topic, seed));
        [
            Trial::test(format!("generated/{topic}"), check(PROGRAMS_IN_CI)),
            Trial::test(format!("long run/{topic}"), check(PROGRAMS_IN_LONG_RUN))
                .with_ignored_flag(true),
        ]
    });
    trials.collect()
}

fn check(topic: &str, seed: u64) -> Result<(), Failed> {
    let mut rng = Rng::with_seed(seed);
    let mut lines: Vec<_> = (1..=LINES)
        .map(|line| format!("{line}0 {}\n", grammar::expand(topic, &mut rng, 0)))
        .collect();
    let run = |lines: &[String]| side_by_side::run(&format!("{PREAMBLE}{}", lines.concat()));
    let Err(mut fault) = run(&lines) else { return Ok(()) };
    for index in (0..LINES).rev() {
        let line = lines.remove(index);
        match run(&lines) {
            Err(smaller) => fault = smaller,
            Ok(()) => lines.insert(index, line),
        }
    }
    Err(format!("seed {seed}\n{PREAMBLE}{}\n{fault}", lines.concat()).into())
}
