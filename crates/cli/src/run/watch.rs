//! `run --watch`: the program starts again each time that its file is saved.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use zxbasic_console::Outcome;
use zxbasic_screen::Lease;

use super::started;
use crate::failure::Failure;
use crate::launch::MachineOptions;
use crate::{outcome, output};

/// A file must look the same twice, this long apart, so that half a save is not run.
const SETTLING: Duration = Duration::from_millis(50);

pub(super) fn run(path: &Path, options: &MachineOptions) -> Result<ExitCode, Failure> {
    if path == Path::new("-") || !path.is_file() {
        let failure = Failure::about(path.display(), "there is no such file to watch");
        return Err(failure.with_help("--watch cannot take standard input or a built-in program"));
    }
    if !options.is_interactive() {
        let failure = Failure::new("--watch needs a terminal");
        return Err(failure.with_help("leave out --headless, --keys, --json and any pipe"));
    }
    let mut saves = Saves::of(path);
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut terminal = Lease::open(options.display, &title)?;
    loop {
        match started(path, options) {
            Ok(mut console) => match terminal.host(&mut console, || saves.has_another())? {
                None => {}
                Some(Outcome::Ended(ending)) => {
                    outcome::tell(console.machine(), &ending, false);
                    return Ok(outcome::status(&ending));
                }
                Some(_) => return Ok(ExitCode::SUCCESS),
            },
            Err(failure) => {
                failure.report();
                output::tell(format_args!(
                    "Waiting for {} to be saved; Ctrl-C leaves",
                    path.display()
                ));
                terminal.wait(|| saves.has_another())?;
                output::tell("");
            }
        }
    }
}

/// When a file was written, and its length. It is `None` while an editor has the file moved away.
type Stamp = Option<(SystemTime, u64)>;

/// Follows a name and not an open file, since many editors save by renaming a new one.
struct Saves<'a> {
    path: &'a Path,
    in_use: Stamp,
    last_seen: Stamp,
    looked: Instant,
}

impl<'a> Saves<'a> {
    fn of(path: &'a Path) -> Self {
        let in_use = stamp(path);
        Self { path, in_use, last_seen: in_use, looked: Instant::now() }
    }

    /// True once for each save.
    fn has_another(&mut self) -> bool {
        if self.looked.elapsed() < SETTLING {
            return false;
        }
        let seen = stamp(self.path);
        let is_saved = seen.is_some() && seen == self.last_seen && seen != self.in_use;
        (self.last_seen, self.looked) = (seen, Instant::now());
        if is_saved {
            self.in_use = seen;
        }
        is_saved
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}
