//! Fits the costs in `spectrum/timing.rs` to the time that the real ROM takes, and prints them.
//!
//!     cargo run --example fit-costs -- tests/clock/statements.timed games/*.tap
//!
//! The clock is a sum of costs, so raising one by a T-state shows how often each program pays it.
//! That is done in a copy of the sources, which leaves the interpreter with no hook to pay for.

mod copy;
mod least_squares;
mod sample;

use std::error::Error;
use std::{env, process};

use copy::Copy;
use sample::Sample;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Makes this program print its own clock for each sample, which is how a copy is asked.
const MEASURE: &str = "--measure";

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let done = match arguments.split_first() {
        None => Err("give .timed files, listings and tapes to fit the costs to".into()),
        Some((first, paths)) if first == MEASURE => sample::read_all(paths)
            .map(|samples| samples.iter().for_each(|sample| println!("{}", sample.ours().tstates))),
        Some(_) => fit(&arguments),
    };
    if let Err(error) = done {
        eprintln!("error: {error}");
        process::exit(2);
    }
}

fn fit(paths: &[String]) -> Fallible<()> {
    let samples = sample::read_all(paths)?;
    let roms: Vec<Option<f64>> = samples.iter().map(Sample::time_on_the_rom).collect();
    // Each figure as a share of the ROM's time, for the samples that ran alike on both.
    let shares = |tstates: Vec<f64>| -> Vec<f64> {
        tstates.iter().zip(&roms).filter_map(|(tstates, rom)| Some(tstates / (*rom)?)).collect()
    };

    let copy = Copy::new(paths)?;
    let before = shares(copy.clocks(None)?);
    let mut uses = Vec::new();
    for cost in copy.costs() {
        eprintln!("measuring {}", cost.name);
        let raised = shares(copy.clocks(Some(cost))?);
        uses.push(raised.iter().zip(&before).map(|(raised, before)| raised - before).collect());
    }
    let costs: Vec<f64> = copy.costs().iter().map(|cost| cost.tstates.into()).collect();
    let (fitted, after) = least_squares::fit(&costs, &uses, &before);

    for (cost, fitted) in copy.costs().iter().zip(fitted) {
        println!("    {}: {fitted:.0}, // from {}", cost.name, cost.tstates);
    }
    println!("{} of {} samples ran alike on both.", before.len(), samples.len());
    for (label, shares) in [("At present", before), ("As fitted", after)] {
        let close = shares.iter().filter(|share| (*share - 1.0).abs() <= 0.05).count();
        let least = shares.iter().copied().fold(f64::INFINITY, f64::min);
        let most = shares.iter().copied().fold(0.0, f64::max);
        println!(
            "{label}: {close} within 5%, and all from {least:.2} to {most:.2} of the ROM's time."
        );
    }
    Ok(())
}
