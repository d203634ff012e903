//! Fits the clock's costs to the time that the real ROM takes, and says how close the clock is.
//!
//! `docs/clock.md` shows how to run it.

mod costs;
mod explain;
mod least_squares;
mod rom;
mod sample;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use zxbasic_interpreter::Dialect;

use rom::{Rom, RomTime};
use sample::{Group, Sample};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// How far from the ROM's time counts as close.
const CLOSE: f64 = 0.05;

/// Compares the clock with the ROM's time.
#[derive(Parser)]
struct Arguments {
    /// `.timed` files, listings and tapes
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// spectrum, 128, ts2068 or zx81
    #[arg(long, default_value = "spectrum", value_parser = dialect)]
    machine: Dialect,
    /// The ROM's image, for the TS2068 and the ZX81
    #[arg(long)]
    rom: Option<PathBuf>,
    /// Run each program for at most this many statements
    #[arg(long, default_value_t = 20_000)]
    statements: u64,
    /// Fit the costs first, and write them to the machine's timing.rs
    #[arg(long)]
    fit: bool,
    /// Also measure the programs that are held out
    #[arg(long)]
    held_out: bool,
    /// List what is further out than this percentage, with the statements that are most to blame
    #[arg(long, value_name = "PERCENT")]
    explain: Option<f64>,
}

fn dialect(id: &str) -> Result<Dialect, &'static str> {
    Dialect::ALL.iter().copied().find(|dialect| dialect.id() == id).ok_or("no such machine")
}

/// A sample that takes the same path on both machines.
struct Timed {
    sample: Sample,
    rom: RomTime,
}

impl Timed {
    /// Our time as a share of the ROM's.
    fn share(&self) -> f64 {
        self.sample.run().seconds / self.rom.seconds
    }
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &Arguments) -> Fallible<()> {
    let rom = Rom::new(arguments.machine, arguments.rom.as_deref())?;
    let mut all: Vec<Timed> = Vec::new();
    for path in &arguments.paths {
        let samples = sample::read(path, arguments.machine).unwrap_or_else(|error| {
            eprintln!("left out: {}: {error}", path.display());
            Vec::new()
        });
        for mut sample in
            samples.into_iter().filter(|it| arguments.held_out || it.group.is_fitted())
        {
            sample.script.max_statements = Some(arguments.statements);
            let timed = rom.time(&sample)?.map(|rom| Timed { sample, rom });
            all.extend(
                timed.filter(|it| is_telling(it) && !all.iter().any(|old| is_copy(old, it))),
            );
        }
    }
    if arguments.fit {
        let fitted = Vec::from_iter(all.iter().filter(|it| it.sample.group.is_fitted()));
        costs::fit(arguments.machine, &fitted)?;
    }
    for group in [Group::Loops, Group::Studied, Group::HeldOut] {
        let members = all.iter().filter(|it| it.sample.group == group);
        let shares = Vec::from_iter(members.map(|timed| (timed, timed.share())));
        for &(timed, share) in &shares {
            if arguments.explain.is_some_and(|percent| 100.0 * (share - 1.0).abs() > percent) {
                explain::explain(timed, share);
            }
        }
        summarise(group, shares.into_iter().map(|(_, share)| share).collect());
    }
    Ok(())
}

fn is_telling(Timed { sample, rom }: &Timed) -> bool {
    let is_long = sample.group == Group::Loops || rom.seconds >= 1.0 || rom.statements >= 100;
    is_long && sample.run().statements == rom.statements
}

/// Such as a listing, and the tape that was made from it.
fn is_copy(a: &Timed, b: &Timed) -> bool {
    b.sample.group != Group::Loops
        && a.rom.statements == b.rom.statements
        && (a.rom.seconds / b.rom.seconds - 1.0).abs() < 0.0001
}

fn summarise(group: Group, mut shares: Vec<f64>) {
    shares.sort_by(f64::total_cmp);
    let (Some(least), Some(most)) = (shares.first(), shares.last()) else { return };
    let close = shares.iter().filter(|share| (*share - 1.0).abs() <= CLOSE).count();
    let (count, median) = (shares.len(), shares[shares.len() / 2]);
    let mean = shares.iter().sum::<f64>() / count as f64;
    println!(
        "{group}: {close} of {count} within 5% ({:.1}%); \
         mean {mean:.3}, median {median:.3}, from {least:.3} to {most:.3} of the ROM's time",
        100.0 * close as f64 / count as f64
    );
}
