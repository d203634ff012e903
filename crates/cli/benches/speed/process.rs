//! Measures whole processes.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::Result;

pub(crate) const ZXBASIC: &str = env!("CARGO_BIN_EXE_zxbasic");
pub(crate) const MEMORY_FLAG: &str = "--print-memory";
pub(crate) const ROUNDS: usize = 3;
/// A race has no more rounds once it has taken this many seconds.
const PATIENCE: f64 = 10.0;

/// The CPU seconds and the peak kilobytes of all the children that have ended.
#[cfg(unix)]
fn usage() -> io::Result<(f64, i64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Ok((microseconds as f64 / 1e6, usage.max_rss() / unit))
}

#[cfg(not(unix))]
fn usage() -> io::Result<(f64, i64)> {
    Err(io::Error::other("the benchmark needs getrusage"))
}

/// A command to be timed, in a folder of its own. It reads the file `input` and writes `output`.
pub(crate) struct Entrant {
    pub(crate) command: Command,
    pub(crate) may_fail: bool,
    /// The least CPU time of its runs.
    pub(crate) seconds: f64,
    folder: TempDir,
}

impl Entrant {
    pub(crate) fn new(program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Self> {
        let (folder, mut command) = (tempfile::tempdir()?, Command::new(program));
        command.args(arguments).current_dir(&folder);
        Self { command, may_fail: false, seconds: f64::INFINITY, folder }.with_file("input", "")
    }

    pub(crate) fn running(zxbasic: impl AsRef<OsStr>, listing: &str) -> Result<Self> {
        Self::new(zxbasic, &["run", "program.bas"])?.with_file("program.bas", listing)
    }

    pub(crate) fn with_file(self, name: &str, text: &str) -> Result<Self> {
        fs::write(self.file(name), text)?;
        Ok(self)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn answer(&self) -> Result<String> {
        last_line(&self.file("output"))
    }

    /// What a run with `--json` has printed, if it got as far as running the program.
    pub(crate) fn json(&self) -> Result<Option<serde_json::Value>> {
        Ok(serde_json::from_slice(&fs::read(self.file("output"))?).ok())
    }

    fn run(&mut self) -> Result<f64> {
        let (input, output) = (File::open(self.file("input"))?, File::create(self.file("output"))?);
        let (before, _) = usage()?;
        let status = self.command.stdin(input).stdout(output).stderr(Stdio::null()).status();
        let status = status.map_err(|error| format!("{:?}: {error}", self.command))?;
        if !status.success() && !self.may_fail {
            return Err(format!("{:?} failed", self.command).into());
        }
        let seconds = usage()?.0 - before;
        self.seconds = self.seconds.min(seconds);
        Ok(seconds)
    }

    /// The system gives only the peak of all a process's children, so a fresh one runs the command.
    pub(crate) fn peak_megabytes(&self) -> Result<f64> {
        let mut parent = Command::new(std::env::current_exe()?);
        parent.arg(MEMORY_FLAG).arg(self.command.get_program()).args(self.command.get_args());
        let told =
            parent.current_dir(&self.folder).stdin(File::open(self.file("input"))?).output()?;
        Ok(String::from_utf8(told.stdout)?.trim().parse::<f64>()? / 1024.0)
    }
}

pub(crate) fn print_memory(command: &[String]) -> Result<()> {
    let (program, arguments) = command.split_first().ok_or("there is no command to measure")?;
    Command::new(program).args(arguments).stdout(Stdio::null()).status()?;
    println!("{}", usage()?.1);
    Ok(())
}

/// They take turns, so that a busy spell slows them all alike.
pub(crate) fn race<'a>(
    entrants: impl IntoIterator<Item = &'a mut Entrant>,
    rounds: usize,
) -> Result<()> {
    let (mut entrants, mut spent) = (Vec::from_iter(entrants), 0.0);
    for _ in 0..rounds {
        spent += entrants.iter_mut().map(|entrant| entrant.run()).sum::<Result<f64>>()?;
        if spent > PATIENCE {
            break;
        }
    }
    Ok(())
}

/// How long a real machine takes over a listing, by our own clock.
pub(crate) fn real_seconds(listing: &str) -> Result<f64> {
    let mut entrant = Entrant::running(ZXBASIC, listing)?;
    entrant.command.arg("--json");
    entrant.run()?;
    Ok(entrant.json()?.and_then(|json| json["seconds"].as_f64()).ok_or("--json gave no time")?)
}

/// Reads only the end of the file, which may have a million lines.
pub(crate) fn last_line(file: &Path) -> Result<String> {
    use io::{Read, Seek};
    let mut file = File::open(file)?;
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(200)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    // Brandy ends with its prompt.
    Ok(end.trim_end_matches('>').trim_end().lines().last().unwrap_or_default().trim().into())
}
