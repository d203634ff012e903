//! The file that keeps typed lines from one REPL to the next.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::atomic;

const LINES_KEPT: usize = 1000;
/// No more than this much is read, from the file's end.
const BYTES_READ: u64 = 1 << 20;

/// UTF-8, one line of the file to each that was typed, oldest first. Lines are appended as they are
/// entered, so that neither a crash nor a second REPL loses any.
pub(super) struct HistoryFile(Option<PathBuf>);

impl HistoryFile {
    /// `ZXBASIC_HISTORY` names the file; set but empty, it turns the history off.
    pub(super) fn locate(folder: Option<&Path>) -> Self {
        Self(match std::env::var_os("ZXBASIC_HISTORY") {
            Some(path) => (!path.is_empty()).then(|| path.into()),
            None => existing().or(folder.map(|folder| folder.join("history"))),
        })
    }

    /// The latest lines. A file that has grown to twice as many is cut down to them.
    pub(super) fn load(&self) -> Vec<String> {
        let Some(path) = self.0.as_deref().filter(|path| path.is_file()) else { return Vec::new() };
        let text = read_end(path).unwrap_or_default();
        let lines: Vec<&str> = text.lines().collect();
        let kept = &lines[lines.len().saturating_sub(LINES_KEPT)..];
        if lines.len() >= 2 * LINES_KEPT {
            // A file that cannot be cut only stays long.
            let _ = atomic::write(path, (kept.join("\n") + "\n").as_bytes());
        }
        kept.iter().map(|&line| line.to_owned()).collect()
    }

    /// After a failure it says why, once, and keeps no more.
    pub(super) fn add(&mut self, line: &str) -> Result<(), String> {
        let Some(path) = self.0.take_if(|_| !line.trim().is_empty()) else { return Ok(()) };
        append(&path, line)
            .map_err(|error| format!("No history is kept in {}: {error}", path.display()))?;
        self.0 = Some(path);
        Ok(())
    }
}

/// A history that is already under either system's variable for state stays in use.
fn existing() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
    let first = named.map(PathBuf::from).find(|folder| folder.is_absolute())?;
    Some(first.join("zxbasic").join("history")).filter(|file| file.is_file())
}

fn read_end(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(BYTES_READ)))?;
    let mut bytes = Vec::new();
    file.take(BYTES_READ).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)?.write_all(format!("{line}\n").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_lines_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/history");
        let mut history = HistoryFile(Some(path.clone()));
        (0..2 * LINES_KEPT).for_each(|number| history.add(&format!("PRINT {number}")).unwrap());
        history.add(" ").unwrap();
        let lines = history.load();
        assert_eq!([&lines[0], &lines[LINES_KEPT - 1]], ["PRINT 1000", "PRINT 1999"]);
        assert_eq!(fs::read_to_string(path).unwrap().lines().count(), LINES_KEPT);
    }

    #[test]
    fn a_failure_is_told_once() {
        let folder = tempfile::tempdir().unwrap();
        let mut history = HistoryFile(Some(folder.path().into()));
        assert!(history.add("RUN").unwrap_err().starts_with("No history is kept in"));
        assert_eq!(history.add("RUN"), Ok(()));
    }
}
