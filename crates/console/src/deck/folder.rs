//! The one folder that a program can reach: finding its files, and writing with backups.

use std::collections::HashMap;

use zxbasic_document::{Cause, Error, Input};
use zxbasic_syntax::Dialect;

use super::Trouble;
use super::medium::Medium;
use crate::Storage;
use crate::backups::{Backup, back_up};

/// How many different files one run may write, so that a runaway loop cannot fill the disk.
const MOST_FILES: usize = 1000;

/// The names of its files come from [`Name`](super::names::Name).
pub(super) struct Folder<S> {
    pub(super) storage: S,
    /// The files that this run wrote, each with the backup that holds its own earlier version.
    written: HashMap<String, Option<String>>,
}

impl<S: Storage> Folder<S> {
    pub(super) fn new(storage: S) -> Self {
        Self { storage, written: HashMap::new() }
    }

    /// The first of `candidates` that is here, or failing that, the first in another case.
    pub(super) fn find(&self, candidates: &[String]) -> Option<String> {
        candidates.iter().find(|file| self.storage.has(file)).cloned().or_else(|| {
            let files = self.storage.files().into_iter();
            let rank = |file: &str| candidates.iter().position(|c| c.eq_ignore_ascii_case(file));
            files.filter_map(|file| Some((rank(&file)?, file))).min().map(|(_, file)| file)
        })
    }

    /// The tape or listing that was written last.
    pub(super) fn newest_program(&self, dialect: Dialect) -> Option<String> {
        let known = Medium::of(dialect).extensions;
        self.storage.files().into_iter().rfind(|file| {
            file.rsplit_once('.').is_some_and(|(_, extension)| known.contains(&extension))
        })
    }

    pub(super) fn read(&self, file: &str) -> Result<Input, Trouble> {
        Ok(self.storage.open(file)?)
    }

    /// Writes a file, after making a backup of the old one if that `is_at_risk`. Gives the backup's name.
    pub(super) fn write(
        &mut self,
        file: &str,
        bytes: &[u8],
        is_at_risk: bool,
    ) -> Result<Option<String>, Trouble> {
        if self.written.len() == MOST_FILES && !self.written.contains_key(file) {
            return Err(format!("one run may write at most {MOST_FILES} files").into());
        }
        if bytes.len() > Input::MOST_BYTES {
            return Err(Error::new(file, Cause::TooBig).into());
        }
        let backup =
            (is_at_risk && self.storage.is_lasting()).then(|| self.back_up(file)).transpose()?;
        self.storage.write(file, bytes)?;
        self.written.entry(file.to_owned()).or_default();
        Ok(backup)
    }

    /// The versions that this run made itself share one backup, so that they do not crowd out the
    /// file as the run found it.
    fn back_up(&mut self, file: &str) -> Result<String, Trouble> {
        if let Some(Some(own)) = self.written.get(file) {
            self.storage.copy(file, own)?;
            return Ok(own.clone());
        }
        let Backup { name, is_new } = back_up(&mut self.storage, file)?;
        if let Some(own) = self.written.get_mut(file).filter(|_| is_new) {
            *own = Some(name.clone());
        }
        Ok(name)
    }
}
