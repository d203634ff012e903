//! The real folder that `SAVE` and `LOAD` reach.

use std::fs;
use std::path::{Path, PathBuf};

use zxbasic_console::{Deck, Storage, Tape, Untouched};
use zxbasic_document::{Document, Input};
use zxbasic_syntax::Dialect;

use crate::failure::Failure;
use crate::{atomic, built_in, input};

/// The plain files directly inside one folder.
pub(crate) struct TapeFolder(PathBuf);

impl TapeFolder {
    pub(crate) fn at(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    /// A link could lead out of the folder and a pipe could block, so only plain files are read.
    fn plain_file(&self, file: &str) -> Result<PathBuf, Failure> {
        let path = self.0.join(file);
        match path.symlink_metadata() {
            Err(error) => Err(Failure::of_io(file, &error)),
            Ok(kind) if kind.is_symlink() => {
                Err(Failure::about(file, "a link, which a program may not follow"))
            }
            Ok(kind) if !kind.is_file() => Err(Failure::about(file, "not a plain file")),
            Ok(_) => Ok(path),
        }
    }
}

/// A deck on a folder, with the built-in programs, and the rest of the document's tape in it.
pub(crate) fn deck(
    folder: &Path,
    may_write: bool,
    dialect: Dialect,
    document: Option<&Document>,
) -> Result<Box<dyn Tape>, Failure> {
    fn loaded(deck: Deck<impl Storage + 'static>, document: Option<&Document>) -> Box<dyn Tape> {
        let mut deck = deck.with_built_in(built_in::PROGRAMS);
        document.into_iter().for_each(|document| deck.insert(document));
        Box::new(deck)
    }
    if !folder.is_dir() {
        return Err(Failure::about(folder.display(), "--tape-dir needs a folder that exists"));
    }
    Ok(match may_write {
        true => loaded(Deck::new(dialect, TapeFolder::at(folder)), document),
        false => loaded(Deck::new(dialect, Untouched::new(TapeFolder::at(folder))), document),
    })
}

impl Storage for TapeFolder {
    fn name(&self) -> String {
        if self.0 == Path::new(".") {
            "the current folder".to_owned()
        } else {
            self.0.display().to_string()
        }
    }

    fn files(&self) -> Vec<String> {
        let dated = |entry: fs::DirEntry| {
            let modified = entry.metadata().and_then(|about| about.modified()).ok();
            Some((modified, entry.file_name().into_string().ok()?))
        };
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.sort();
        files.into_iter().map(|(_, file)| file).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.0.join(file).symlink_metadata().is_ok()
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        let bytes = self.plain_file(file).and_then(|path| input::read_bytes(&path));
        bytes.map_err(|failure| failure.to_string())
    }

    fn open(&self, file: &str) -> Result<Input, String> {
        let input = self.plain_file(file).and_then(|path| input::read_quietly(&path, file));
        input.map_err(|failure| failure.to_string())
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        let written = atomic::replace(&self.0.join(file), bytes);
        written.map_err(|error| Failure::of_io(file, &error).to_string())
    }

    fn copy(&mut self, file: &str, to: &str) -> Result<(), String> {
        let copied = atomic::copy(&self.0.join(file), &self.0.join(to));
        copied.map_err(|error| Failure::of_io(to, &error).to_string())
    }
}
