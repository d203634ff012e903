//! Times `zxbasic` beside other interpreters, checks their answers, and prints Markdown.
//!
//! `docs/speed.md` says what may follow `cargo bench -p zxbasic-cli --`.

mod options;
mod peers;
mod process;
mod real;
mod rom;
mod scale;
mod waits;

use std::error::Error;
use std::process::ExitCode;

use options::Options;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed");

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    // It runs itself for what needs a process of its own.
    let done = match words.as_slice() {
        [flag, name] if flag == peers::BY_HAND_FLAG => peers::print_answer_by_hand(name),
        [flag, command @ ..] if flag == process::MEMORY_FLAG => process::print_memory(command),
        _ => Options::parse(words).and_then(|options| print_tables(&options)),
    };
    done.inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn print_tables(options: &Options) -> Result<()> {
    peers::print_table(options)?;
    if options.with_rom {
        rom::print_table(options)?;
    }
    if options.wants("real") {
        real::print_line(options)?;
    }
    if options.wants("waits") {
        waits::print_wait_table(options)?;
    }
    if options.wants("start") {
        waits::print_start_table(options)?;
    }
    if options.wants("scale") {
        scale::print_table()?;
    }
    Ok(())
}

/// The benchmark programs' names, in order.
fn program_names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(format!("{FOLDER}/programs"))? {
        names.extend(entry?.path().file_stem().map(|name| name.to_string_lossy().into_owned()));
    }
    names.sort();
    Ok(names)
}

fn listing(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(format!("{FOLDER}/programs/{name}.bas"))?)
}

/// Splits a listing round the number in `LET n=`, which is how often it repeats its work.
fn repeats(listing: &str) -> Result<(&str, u32, &str)> {
    let (before, after) = listing.split_once("LET n=").ok_or("the program has no repeats")?;
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    Ok((before, after[..after.len() - rest.len()].parse()?, rest))
}

fn print_heading(first: &str, others: &[&str]) {
    println!("| {first} | {} |\n|---|{}", others.join(" | "), "--:|".repeat(others.len()));
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
