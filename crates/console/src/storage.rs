//! Where a tape deck keeps its files.

use zxbasic_document::Input;

/// A flat folder of named files. An error is a message for the user, which names the file.
pub trait Storage {
    /// What messages call the folder.
    fn name(&self) -> String;
    /// The names of its files, the one written last at the end.
    fn files(&self) -> Vec<String>;
    /// Whether anything has this name, even something that cannot be read.
    fn has(&self, file: &str) -> bool;
    /// All of a file.
    fn read(&self, file: &str) -> Result<Vec<u8>, String>;
    /// A file to load from. A recording may be too big to [read](Self::read) whole.
    fn open(&self, file: &str) -> Result<Input, String> {
        Input::new(file, self.read(file)?).map_err(|error| error.to_string())
    }
    /// Writes a file whole or not at all, in the place of any that has its name.
    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String>;
    /// Writes a copy of a file, which must be no easier for others to read than the file is.
    fn copy(&mut self, file: &str, to: &str) -> Result<(), String> {
        self.write(to, &self.read(file)?)
    }
    /// Whether what is written is meant to outlast the run.
    fn is_lasting(&self) -> bool {
        true
    }
}

/// Some thousands of programs. A runaway loop must not fill the computer's memory.
const MOST_BYTES_IN_MEMORY: usize = 64 << 20;

/// Files that last only as long as this does.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    files: Vec<(String, Vec<u8>)>,
}

impl Storage for MemoryStorage {
    fn name(&self) -> String {
        "memory".to_owned()
    }

    fn files(&self) -> Vec<String> {
        self.files.iter().map(|(name, _)| name.clone()).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.files.iter().any(|(name, _)| name == file)
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        let found = self.files.iter().find(|(name, _)| name == file);
        found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| format!("{file}: no such file"))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        let others = self.files.iter().filter(|(name, _)| name != file);
        if others.map(|(_, bytes)| bytes.len()).sum::<usize>() + bytes.len() > MOST_BYTES_IN_MEMORY
        {
            return Err(format!("{file}: memory holds {} MB of files", MOST_BYTES_IN_MEMORY >> 20));
        }
        self.files.retain(|(name, _)| name != file);
        self.files.push((file.to_owned(), bytes.to_vec()));
        Ok(())
    }
}

/// Another storage that is only read. What is written stays in memory, and hides its files.
pub struct Untouched<S> {
    below: S,
    written: MemoryStorage,
}

impl<S> Untouched<S> {
    /// Leaves `storage` as it is.
    pub fn new(storage: S) -> Self {
        Self { below: storage, written: MemoryStorage::default() }
    }
}

impl<S: Storage> Storage for Untouched<S> {
    fn name(&self) -> String {
        self.below.name()
    }

    fn files(&self) -> Vec<String> {
        let shown = self.below.files().into_iter().filter(|file| !self.written.has(file));
        shown.chain(self.written.files()).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.written.has(file) || self.below.has(file)
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        self.written.read(file).or_else(|_| self.below.read(file))
    }

    fn open(&self, file: &str) -> Result<Input, String> {
        self.written.open(file).or_else(|_| self.below.open(file))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        self.written.write(file, bytes)
    }

    fn is_lasting(&self) -> bool {
        false
    }
}
