//! The table of programs, against Brandy and the ROM.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use zxbasic_oracle::{CLOCK_HZ, Script, Spectrum, run_zxbasic};

use crate::Result;
use crate::process::{self, ZXBASIC};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed");
const RUNS: usize = 3;
/// Brandy's floats have more bits than a Spectrum's, so its sums differ a little.
const TOLERANCE: f64 = 1e-3;

pub(crate) fn print_table(is_wanted: impl Fn(&str) -> bool, with_rom: bool) -> Result<()> {
    let files = fs::read_dir(Path::new(FOLDER).join("programs"))?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<Result<Vec<_>>>()?;
    files.sort();
    println!("| program | zxbasic | Brandy | × Brandy | × emulated ROM | × real Spectrum |");
    println!("|---|--:|--:|--:|--:|--:|");
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if !is_wanted(&name) {
            continue;
        }
        let listing = fs::read_to_string(&file)?;
        let (ours, answer) = process::time_listing(&listing, RUNS)?;
        let brandy = match time_brandy(&name, &answer)? {
            Some(seconds) => format!("{seconds:.2} s | {:.2}", seconds / ours),
            None => "– | –".into(),
        };
        let rom = match with_rom.then(|| time_rom(&listing)).transpose()? {
            Some((emulated, real)) => format!("{:.0} | {:.0}", emulated / ours, real / ours),
            None => "– | –".into(),
        };
        println!("| {name} | {ours:.3} s | {brandy} | {rom} |");
    }
    Ok(())
}

/// `None` if Brandy is not installed.
fn time_brandy(name: &str, our_answer: &str) -> Result<Option<f64>> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    if !std::env::split_paths(&path).any(|folder| folder.join("brandy").is_file()) {
        return Ok(None);
    }
    // Brandy prints in a window of its own, so its answer is copied to a file.
    let listing = fs::read_to_string(format!("{FOLDER}/brandy/{name}.bbc"))?;
    let (before, after) = listing.rsplit_once("PRINT").ok_or("the program prints no answer")?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("program");
    fs::write(&file, format!("{before}OSCLI \"SPOOL answer\": PRINT{after}"))?;
    let mut brandy = Command::new("brandy");
    brandy.arg("-quit").arg(file).current_dir(&folder);
    brandy.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    let seconds = process::time(&mut brandy, RUNS, &folder.path().join("output"))?;
    let answer = process::last_line(&folder.path().join("answer"))?;
    let agree = match (answer.parse::<f64>(), our_answer.parse::<f64>()) {
        (Ok(theirs), Ok(ours)) => (theirs - ours).abs() <= TOLERANCE * theirs.abs(),
        // Our last row may be the end of a line that has wrapped.
        _ => !our_answer.is_empty() && answer.ends_with(our_answer),
    };
    if !agree {
        return Err(format!("{name}: Brandy prints {answer:?}, zxbasic {our_answer:?}").into());
    }
    Ok(Some(seconds))
}

/// Runs one repeat on the ROM, which must leave the same screen and variables as on zxbasic.
/// Returns the seconds for all the repeats, emulated here and on a real Spectrum.
fn time_rom(listing: &str) -> Result<(f64, f64)> {
    let (before, after) = listing.split_once("LET n=").ok_or("the program has no repeats")?;
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let repeats: f64 = after[..after.len() - rest.len()].parse()?;
    let once = format!("{before}LET n=1{rest}");
    let script = Script { max_seconds: 100_000, ..Script::default() };
    let mut spectrum = Spectrum::with_listing(&once)?;
    let start = Instant::now();
    let run = spectrum.run(0, &script);
    let emulated = start.elapsed().as_secs_f64();

    let file = tempfile::Builder::new().suffix(".bas").tempfile()?;
    fs::write(&file, once)?;
    let ours = run_zxbasic(Path::new(ZXBASIC), file.path(), &script, &[])?;
    match run.outcome.difference(&ours) {
        Some(difference) => Err(difference.into()),
        None => Ok((emulated * repeats, run.tstates as f64 / CLOCK_HZ as f64 * repeats)),
    }
}
