//! Measures whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use crate::Result;

pub(crate) const ZXBASIC: &str = env!("CARGO_BIN_EXE_zxbasic");

/// The CPU seconds and the peak kilobytes of all the children that have ended.
#[cfg(unix)]
pub(crate) fn usage() -> io::Result<(f64, i64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Ok((microseconds as f64 / 1e6, usage.max_rss()))
}

#[cfg(not(unix))]
pub(crate) fn usage() -> io::Result<(f64, i64)> {
    Err(io::Error::other("the benchmark needs getrusage"))
}

/// The least CPU time of several runs, in seconds. What the last one prints is left in `output`.
pub(crate) fn time(command: &mut Command, runs: usize, output: &Path) -> Result<f64> {
    let mut least = f64::INFINITY;
    for _ in 0..runs {
        let (before, _) = usage()?;
        command.stdin(Stdio::null()).stdout(fs::File::create(output)?).stderr(Stdio::null());
        if !command.status()?.success() {
            return Err(format!("{command:?} failed").into());
        }
        least = least.min(usage()?.0 - before);
    }
    Ok(least)
}

/// The time that `zxbasic run` takes over a listing, and the last line that it prints.
pub(crate) fn time_listing(listing: &str, runs: usize) -> Result<(f64, String)> {
    let folder = tempfile::tempdir()?;
    let (file, output) = (folder.path().join("program.bas"), folder.path().join("output"));
    fs::write(&file, listing)?;
    let seconds = time(Command::new(ZXBASIC).arg("run").arg(file), runs, &output)?;
    Ok((seconds, last_line(&output)?))
}

/// Reads only the end of the file: a child's peak memory starts from its parent's.
pub(crate) fn last_line(file: &Path) -> Result<String> {
    use io::{Read, Seek};
    let mut file = fs::File::open(file)?;
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(200)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    // Brandy ends with its prompt.
    Ok(end.trim_end_matches('>').trim_end().lines().last().unwrap_or_default().trim().into())
}
