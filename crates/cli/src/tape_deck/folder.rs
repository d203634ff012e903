//! The one folder that a program can reach.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use zxbasic_syntax::Dialect;

use super::names;
use crate::atomic;
use crate::failure::Failure;
use crate::input::Input;

/// How many different files one run may write, so that a runaway loop cannot fill the disk.
const MOST_FILES: usize = 1000;

/// Plain files directly inside one folder. Their names come from [`Name`](super::names::Name).
pub(super) struct Folder {
    path: PathBuf,
    /// The files that this run wrote, each with the backup that holds its own earlier version.
    written: HashMap<String, Option<String>>,
}

impl Folder {
    pub(super) fn new(path: &Path) -> Result<Self, Failure> {
        if !path.is_dir() {
            return Err(Failure::about(path.display(), "--tape-dir needs a folder that exists"));
        }
        Ok(Self { path: path.to_owned(), written: HashMap::new() })
    }

    /// What messages call it.
    pub(super) fn name(&self) -> String {
        if self.path == Path::new(".") {
            "the current folder".to_owned()
        } else {
            self.path.display().to_string()
        }
    }

    /// Whether anything has this name, even a link that leads nowhere.
    pub(super) fn has(&self, file: &str) -> bool {
        self.path.join(file).symlink_metadata().is_ok()
    }

    /// The first of `candidates` that is here, or failing that, the first in another case.
    pub(super) fn find(&self, candidates: &[String]) -> Option<String> {
        candidates.iter().find(|file| self.has(file)).cloned().or_else(|| {
            let entries = fs::read_dir(&self.path).ok()?.flatten();
            let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let rank = |file: &str| candidates.iter().position(|c| c.eq_ignore_ascii_case(file));
            files.filter_map(|file| Some((rank(&file)?, file))).min().map(|(_, file)| file)
        })
    }

    /// The tape or listing that was written last.
    pub(super) fn newest_program(&self, dialect: Dialect) -> Option<String> {
        let extensions = names::extensions(dialect);
        let dated = fs::read_dir(&self.path).ok()?.flatten().filter_map(|entry| {
            let file = entry.file_name().into_string().ok()?;
            extensions.contains(&file.rsplit_once('.')?.1).then_some(())?;
            Some((entry.metadata().ok()?.modified().ok()?, file))
        });
        dated.max().map(|(_, file)| file)
    }

    /// A link could lead out of the folder and a pipe could block, so only plain files are read.
    pub(super) fn read(&self, file: &str) -> Result<Input, Failure> {
        let path = self.path.join(file);
        let kind = path.symlink_metadata().map_err(|error| Failure::of_io(file, &error))?;
        if kind.is_symlink() {
            return Err(Failure::about(file, "a link, which a program may not follow"));
        }
        if !kind.is_file() {
            return Err(Failure::about(file, "not a plain file"));
        }
        let mut input = Input::read_file(&path)?;
        file.clone_into(&mut input.name);
        Ok(input)
    }

    /// Writes a file, after making a backup of `old`, which it replaces. Gives the backup's name.
    pub(super) fn write(
        &mut self,
        file: &str,
        bytes: &[u8],
        old: Option<&Input>,
    ) -> Result<Option<String>, Failure> {
        if self.written.len() == MOST_FILES && !self.written.contains_key(file) {
            return Err(Failure::new(format_args!("one run may write at most {MOST_FILES} files")));
        }
        let backup = old.map(|old| self.back_up(file, &old.bytes)).transpose()?;
        self.put(file, bytes)?;
        self.written.entry(file.to_owned()).or_default();
        Ok(backup)
    }

    /// No backup from before this run, nor the one of the file as this run found it, is ever
    /// replaced. The versions that this run made itself share one.
    fn back_up(&mut self, file: &str, old: &[u8]) -> Result<String, Failure> {
        if let Some(Some(own)) = self.written.get(file) {
            return self.put(own, old).map(|()| own.clone());
        }
        let mut backup = format!("{file}.bak");
        let mut number = 1;
        while self.has(&backup) {
            if self.read(&backup).is_ok_and(|kept| kept.bytes == old) {
                return Ok(backup);
            }
            number += 1;
            backup = format!("{file}.{number}.bak");
        }
        self.put(&backup, old)?;
        if let Some(own) = self.written.get_mut(file) {
            *own = Some(backup.clone());
        }
        Ok(backup)
    }

    fn put(&self, file: &str, bytes: &[u8]) -> Result<(), Failure> {
        atomic::replace(&self.path.join(file), bytes).map_err(|error| Failure::of_io(file, &error))
    }
}
