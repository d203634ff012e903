//! The tape folder. It is in memory here, and the page is told of each change, to keep it.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zxbasic_console::{MemoryStorage, Storage};

/// A file in the tape folder.
#[derive(Deserialize, Serialize, Tsify)]
pub struct TapeFile {
    name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
}

/// Its clones are the same folder, so one can be in the deck.
#[derive(Clone, Default)]
pub(crate) struct Folder(Rc<RefCell<Files>>);

#[derive(Default)]
struct Files {
    storage: MemoryStorage,
    /// What has been written since the page was last told.
    written: Vec<String>,
    last_read: Option<String>,
}

impl Folder {
    /// Takes the files that the page has kept, oldest first, in place of its own.
    pub(crate) fn fill(&self, files: Vec<TapeFile>) -> Result<(), String> {
        let mut storage = MemoryStorage::default();
        let written = files.iter().try_for_each(|file| storage.write(&file.name, &file.bytes));
        written.map_err(|why| format!("The tape folder is full, at {why}. Delete some."))?;
        self.0.borrow_mut().storage = storage;
        Ok(())
    }

    pub(crate) fn take_written(&self) -> Vec<TapeFile> {
        let Files { storage, written, .. } = &mut *self.0.borrow_mut();
        let file = |name: String| Some(TapeFile { bytes: storage.read(&name).ok()?, name });
        written.drain(..).filter_map(file).collect()
    }

    pub(crate) fn take_last_read(&self) -> Option<String> {
        self.0.borrow_mut().last_read.take()
    }

    /// The files that are named as ROM images.
    pub(crate) fn roms(&self) -> Vec<Vec<u8>> {
        let storage = &self.0.borrow().storage;
        let names = storage.files().into_iter().filter(|it| it.to_lowercase().ends_with(".rom"));
        names.filter_map(|name| storage.read(&name).ok()).collect()
    }
}

impl Storage for Folder {
    fn name(&self) -> String {
        "the tape folder".into()
    }

    fn files(&self) -> Vec<String> {
        self.0.borrow().storage.files()
    }

    fn has(&self, file: &str) -> bool {
        self.0.borrow().storage.has(file)
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        let files = &mut *self.0.borrow_mut();
        files.last_read = Some(file.into());
        files.storage.read(file)
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), String> {
        let Files { storage, written, .. } = &mut *self.0.borrow_mut();
        storage.write(file, bytes)?;
        written.retain(|name| name != file);
        written.push(file.into());
        Ok(())
    }
}
