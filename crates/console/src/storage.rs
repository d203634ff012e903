//! Where a tape deck keeps its files.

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
    /// Writes a file whole or not at all, in the place of any that has its name.
    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String>;
}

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
        self.files.retain(|(name, _)| name != file);
        self.files.push((file.to_owned(), bytes.to_vec()));
        Ok(())
    }
}
