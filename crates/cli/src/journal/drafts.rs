//! Copies of unsaved programs. Each is a listing beside a lock file, which its REPL holds for as
//! long as it lives, so a copy whose lock is free has been abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zxbasic_syntax::text;

use crate::atomic;

pub(super) struct Drafts {
    folder: PathBuf,
    /// This REPL's listing, and its lock.
    own: Option<(PathBuf, File)>,
}

impl Drafts {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    /// Writes this REPL's copy, or removes it.
    pub(super) fn keep(&mut self, text: Option<&str>) -> io::Result<()> {
        let Some(text) = text else {
            return self.own.take().map_or(Ok(()), |(listing, _lock)| {
                fs::remove_file(&listing).and(fs::remove_file(lock_of(&listing)))
            });
        };
        let (listing, _) = match &mut self.own {
            Some(own) => own,
            none => none.insert(claim(&self.folder)?),
        };
        atomic::replace(listing, text.as_bytes())
    }

    pub(super) fn has_abandoned(&self) -> bool {
        self.latest_abandoned().is_some()
    }

    /// Makes the latest abandoned copy this REPL's own, and gives its text.
    pub(super) fn take_up(&mut self) -> Option<String> {
        let (listing, lock) = self.latest_abandoned()?;
        let text = text::decode(&fs::read(&listing).ok()?);
        self.own = Some((listing, lock));
        Some(text)
    }

    fn latest_abandoned(&self) -> Option<(PathBuf, File)> {
        let paths = fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path());
        let mut listings: Vec<_> =
            paths.filter(|it| it.extension() == Some("bas".as_ref())).collect();
        listings.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        listings.into_iter().rev().find_map(|listing| {
            let lock = File::create(lock_of(&listing)).ok()?;
            lock.try_lock().is_ok().then_some((listing, lock))
        })
    }
}

/// A name that no other REPL has, in a folder that only its owner can read.
fn claim(folder: &Path) -> io::Result<(PathBuf, File)> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let (lock, path) =
        tempfile::Builder::new().prefix("").suffix(".lock").tempfile_in(folder)?.keep()?;
    lock.lock()?;
    Ok((path.with_extension("bas"), lock))
}

fn lock_of(listing: &Path) -> PathBuf {
    listing.with_extension("lock")
}
