//! The tables of what a user waits for besides arithmetic: starting, typing, printing and the Z80.

use std::path::Path;

use crate::options::Options;
use crate::process::{self, Entrant, ROUNDS};
use crate::{Result, print_heading, scale};

const STARTS: usize = 200;
/// As many lines of one keyword as fit in a 48K.
const LINES: u16 = 6500;
const MILLION_ROWS: &str = "10 FOR i=1 TO 1000: FOR j=1 TO 1000: PRINT i,j: NEXT j: NEXT i";
const MACHINE_CODE: &str = include_str!("machine-code.bas");

pub(crate) fn print_start_table(options: &Options) -> Result<()> {
    print_columns("start to exit", options);
    for (name, listing) in
        [("`10 PRINT 1`", "10 PRINT 1"), ("40K, every line run", &scale::ballast())]
    {
        print_row(name, options, STARTS, |build| Entrant::running(build, listing))?;
    }
    println!();
    Ok(())
}

pub(crate) fn print_wait_table(options: &Options) -> Result<()> {
    print_columns("task", options);
    let ascending = Vec::from_iter(1..=LINES);
    let (descending, mut shuffled) = (Vec::from_iter((1..=LINES).rev()), ascending.clone());
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    let lines = |numbers: &[u16], keyword| {
        String::from_iter(numbers.iter().map(|number| format!("{number} {keyword}\n")))
    };
    for (order, typed) in [
        ("ascending", lines(&ascending, "REM")),
        ("descending", lines(&descending, "REM")),
        ("shuffled", lines(&shuffled, "REM")),
        ("then all replaced", lines(&ascending, "REM") + &lines(&shuffled, "CLS")),
    ] {
        // The answer is where the program ends.
        let typed = typed + "PRINT PEEK 23627+256*PEEK 23628\n";
        let name = format!("{LINES} lines piped to the REPL, {order}");
        print_row(&name, options, ROUNDS, |build| {
            Entrant::new(build, &["repl"])?.with_file("input", &typed)
        })?;
    }
    print_row("a million rows printed", options, ROUNDS, |build| {
        Entrant::running(build, MILLION_ROWS)
    })?;
    let name = format!("{:.0} s of machine code", process::real_seconds(MACHINE_CODE)?);
    print_row(&name, options, ROUNDS, |build| Entrant::running(build, MACHINE_CODE))?;
    println!();
    Ok(())
}

fn print_columns(first: &str, options: &Options) {
    let columns = ["CPU time", "peak memory", "× other build"];
    print_heading(first, &columns[..if options.other.is_some() { 3 } else { 2 }]);
}

fn print_row(
    name: &str,
    options: &Options,
    rounds: usize,
    entrant: impl Fn(&Path) -> Result<Entrant>,
) -> Result<()> {
    let mut entrants = options.builds().iter().map(|it| entrant(it)).collect::<Result<Vec<_>>>()?;
    process::race(&mut entrants, rounds)?;
    let ours = &entrants[0];
    let mut row =
        format!("| {name} | {:.1} ms | {:.1} MB |", ours.seconds * 1e3, ours.peak_megabytes()?);
    if let Some(other) = entrants.get(1) {
        if other.answer()? != ours.answer()? {
            return Err(format!("{name}: the other build gives another answer").into());
        }
        row += &format!(" {:.2} |", other.seconds / ours.seconds);
    }
    println!("{row}");
    Ok(())
}
