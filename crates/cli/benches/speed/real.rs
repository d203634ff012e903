//! One line over a folder of real programs, each run with the same few keys.

use std::path::{Path, PathBuf};

use crate::options::Options;
use crate::process::{self, Entrant};
use crate::{Result, geometric_mean};

const OWN_PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../programs");
const STATEMENTS: &str = "20000";
const KEYS: &str = "1\n2\ny\n 5\n8\n0\n";
const ROUNDS: usize = 2;
/// In a run that takes a real machine fewer seconds, there is little to time but our start.
const LONG_ENOUGH: f64 = 10.0;

struct Timing {
    file: PathBuf,
    real: f64,
    ours: f64,
    other: Option<f64>,
}

pub(crate) fn print_line(options: &Options) -> Result<()> {
    let folder = options.real_programs.as_deref().unwrap_or(Path::new(OWN_PROGRAMS));
    let mut timings = Vec::new();
    for file in files_under(folder)? {
        timings.extend(time(file, options)?);
    }
    if timings.is_empty() {
        return Err(format!("{} has no program that runs", folder.display()).into());
    }
    let total = |part: fn(&Timing) -> f64| timings.iter().map(part).sum::<f64>();
    let (count, real, ours) = (timings.len(), total(|it| it.real), total(|it| it.ours));
    print!(
        "{count} real programs take {ours:.3} s in all, where the machines would take {real:.0} s."
    );

    let speed = |timing: &Timing| timing.real / timing.ours;
    let mut long = Vec::from_iter(timings.iter().filter(|it| it.real >= LONG_ENOUGH));
    long.sort_by(|a, b| speed(a).total_cmp(&speed(b)));
    if let Some(slowest) = long.first() {
        let (count, median, least) = (long.len(), speed(long[long.len() / 2]), speed(slowest));
        print!(" Of the {count} that take them {LONG_ENOUGH} s or more, the median runs at");
        print!(" {median:.0} times real speed and the slowest at {least:.0}.");
    }
    let pairs = Vec::from_iter(timings.iter().filter_map(|it| Some((it.other?, it.ours))));
    if !pairs.is_empty() {
        let mean = geometric_mean(&Vec::from_iter(pairs.iter().map(|(other, ours)| other / ours)));
        let overall =
            pairs.iter().map(|it| it.0).sum::<f64>() / pairs.iter().map(|it| it.1).sum::<f64>();
        print!(" Over the {} that the other build runs as far, this one is", pairs.len());
        print!(" {overall:.2} times as fast in all, and {mean:.2} as a geometric mean.");
    }
    println!("\n");
    long.iter().take(1).for_each(|it| eprintln!("The slowest is {}\n", it.file.display()));
    Ok(())
}

/// `None` for a file that is no program.
fn time(file: PathBuf, options: &Options) -> Result<Option<Timing>> {
    let keys = KEYS.repeat(4);
    let arguments =
        ["run", "--json", "--seed", "1", "--max-statements", STATEMENTS, "--keys", &keys];
    let mut entrants = Vec::new();
    for build in options.builds() {
        let mut entrant = Entrant::new(build, &arguments)?;
        entrant.command.arg(&file);
        entrant.may_fail = true;
        entrants.push(entrant);
    }
    process::race(&mut entrants, ROUNDS)?;
    let Some(json) = entrants[0].json()? else { return Ok(None) };
    let real = json["seconds"].as_f64().ok_or("--json gave no time")?;
    let other = match entrants.get(1) {
        Some(other) if other.json()?.is_some_and(|it| it["statements"] == json["statements"]) => {
            Some(other.seconds)
        }
        _ => None,
    };
    Ok(Some(Timing { file, real, ours: entrants[0].seconds, other }))
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path())?);
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(files)
}
