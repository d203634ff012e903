//! The table that shows what a program's size costs.

use std::fmt::Write;

use crate::process::{self, Entrant, ROUNDS, ZXBASIC};
use crate::{Result, print_heading};

/// Each is the body of a loop, in which `p` is an address inside a `REM`, `q` that of a number's
/// hidden bytes, and `v` that of a variable's value.
const LOOPS: [(&str, &str, u32); 10] = [
    ("jump", "GO SUB 9500", 10_000),
    ("computed jump", "GO SUB 9500+z", 10_000),
    ("variable", "LET z=z*1", 10_000),
    ("FN", "LET z=FN f(z)", 5_000),
    ("READ", "RESTORE : READ z", 2_000),
    ("VAL", "LET z=VAL \"z*2\"", 2_000),
    ("POKE the screen, PEEK FRAMES", "POKE 16384+i,PEEK 23672", 2_000),
    ("PEEK and POKE a variable", "POKE v,PEEK v+1-(255 AND PEEK v=255)", 1_000),
    ("POKE a REM", "POKE p,i/10", 1_000),
    ("POKE a line that runs", "POKE q,i-256*INT (i/256): GO SUB 9600", 30),
];

/// Lines 1000 to 1999, which take 40K with the 200 variables that they make.
pub(crate) fn ballast() -> String {
    (0..1000).fold(String::new(), |mut lines, n| {
        let name = format!("w{}", n % 200);
        _ = writeln!(lines, "{} LET {name}={n}: IF {name}<0 THEN PRINT \"ab\"", 1000 + n);
        lines
    })
}

pub(crate) fn print_table() -> Result<()> {
    print_heading("once round a loop", &["tiny program", "40K program"]);
    for (name, body, thousands) in LOOPS {
        let time = |ballast: &str| -> Result<f64> {
            let mut idle = Entrant::running(ZXBASIC, &looping(body, 0, ballast))?;
            let mut busy = Entrant::running(ZXBASIC, &looping(body, thousands, ballast))?;
            process::race([&mut idle, &mut busy], ROUNDS)?;
            Ok((busy.seconds - idle.seconds) * 1e6 / f64::from(thousands))
        };
        println!("| {name} | {:.0} ns | {:.0} ns |", time("")?, time(&ballast())?);
    }
    println!();
    Ok(())
}

fn looping(body: &str, thousands: u32, ballast: &str) -> String {
    format!(
        "1 REM xxxxxxxx
10 LET y=0: LET z=0: LET v=PEEK 23627+256*PEEK 23628: LET p=23760: LET q=v-4: LET v=v+3
{ballast}9000 FOR r=1 TO {thousands}: FOR i=1 TO 1000: {body}: NEXT i: NEXT r: STOP
9400 DEF FN f(x)=x: DATA 0
9500 RETURN
9600 GO TO 9500+0*1
"
    )
}
