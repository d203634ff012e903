//! The table of programs against the real ROM.

use std::path::Path;
use std::time::Instant;

use zxbasic_oracle::{CLOCK_HZ, Script, Spectrum, run_zxbasic};

use crate::options::Options;
use crate::process::{self, Entrant, ROUNDS, ZXBASIC};
use crate::{Result, print_heading};

pub(crate) fn print_table(options: &Options) -> Result<()> {
    print_heading("program", &["× emulated ROM", "× real Spectrum, by the ROM's T-states"]);
    for name in options.programs()? {
        let listing = crate::listing(&name)?;
        let mut ours = Entrant::running(ZXBASIC, &listing)?;
        process::race([&mut ours], ROUNDS)?;
        let (emulated, real) = time_rom(&listing)?;
        println!("| {name} | {:.0} | {:.0} |", emulated / ours.seconds, real / ours.seconds);
    }
    println!();
    Ok(())
}

/// Runs one repeat on the ROM, which must leave the same screen and variables as on zxbasic.
/// Returns the seconds for all the repeats, emulated here and on a real Spectrum.
fn time_rom(listing: &str) -> Result<(f64, f64)> {
    let (before, repeats, rest) = crate::repeats(listing)?;
    let (once, repeats) = (format!("{before}LET n=1{rest}"), f64::from(repeats));
    let script = Script { max_seconds: 100_000, ..Script::default() };
    let mut spectrum = Spectrum::with_listing(&once)?;
    let start = Instant::now();
    let run = spectrum.run(0, &script);
    let emulated = start.elapsed().as_secs_f64();

    let file = tempfile::Builder::new().suffix(".bas").tempfile()?;
    std::fs::write(&file, once)?;
    let ours = run_zxbasic(Path::new(ZXBASIC), file.path(), &script, &[])?;
    match run.outcome.difference(&ours) {
        Some(difference) => Err(difference.into()),
        None => Ok((emulated * repeats, run.tstates as f64 / CLOCK_HZ as f64 * repeats)),
    }
}
