//! Keeping a file's old version, without filling its folder with them.

use crate::Storage;

/// The first is never replaced, since it may be the only copy of what its author made.
const MOST_BACKUPS: usize = 4;

/// Where a file's old version is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backup {
    /// The name of the copy.
    pub name: String,
    /// Whether no backup had these bytes before.
    pub is_new: bool,
}

/// Copies `file` to `FILE.bak`, `FILE.2.bak` or the like, unless one of them already has its bytes.
/// Once there are four, the oldest but the first makes way.
pub fn back_up(storage: &mut impl Storage, file: &str) -> Result<Backup, String> {
    let numbered = (2..=MOST_BACKUPS).map(|number| format!("{file}.{number}.bak"));
    let names: Vec<_> = [format!("{file}.bak")].into_iter().chain(numbered).collect();
    let bytes = storage.read(file).ok();
    if let Some(same) = names.iter().find(|it| bytes.is_some() && storage.read(it).ok() == bytes) {
        // Writing it again makes it the latest, so that it is not the next to make way.
        if *same != names[0] {
            storage.copy(file, same)?;
        }
        return Ok(Backup { name: same.clone(), is_new: false });
    }
    let free = names.iter().find(|name| !storage.has(name)).cloned();
    let oldest = || storage.files().into_iter().find(|name| names[1..].contains(name));
    let backup = free.or_else(oldest).ok_or_else(|| format!("{file}: no place for a backup"))?;
    storage.copy(file, &backup)?;
    Ok(Backup { name: backup, is_new: true })
}
