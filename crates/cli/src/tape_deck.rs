//! What `LOAD`, `MERGE`, `VERIFY` and `SAVE` talk to: the tape that was opened, then a folder.

mod folder;
mod loading;
mod names;
mod saving;

use std::collections::VecDeque;
use std::path::Path;

use zxbasic_interpreter::{BlockWanted, Saved};
use zxbasic_screen::Block;
use zxbasic_syntax::Dialect;

use self::folder::Folder;
use self::names::Name;
use crate::failure::Failure;
use crate::input::Input;
use crate::open::Opened;

pub(crate) struct TapeDeck {
    dialect: Dialect,
    folder: Folder,
    /// The rest of the tape that was opened, which plays first.
    opened: VecDeque<Block>,
    /// The rest of the file last taken from the folder, so that a loader finds its other parts.
    playing: VecDeque<Block>,
    /// Whether the present command has had its one look in the folder.
    has_looked: bool,
    /// The files that this run saved, the latest last.
    saved: Vec<String>,
    messages: Vec<String>,
}

impl TapeDeck {
    pub(crate) fn new(
        folder: &Path,
        dialect: Dialect,
        opened: Option<&Opened>,
    ) -> Result<Self, Failure> {
        let on_tape = opened.and_then(Opened::on_tape);
        let rest = on_tape.map_or(&[][..], |(tape, file)| &tape.blocks()[file.span().end..]);
        let block =
            |block: &zxbasic_tape::Block| Block { bytes: block.bytes().into(), any_name: false };
        Ok(Self {
            dialect,
            folder: Folder::new(folder)?,
            opened: rest.iter().map(block).collect(),
            playing: VecDeque::new(),
            has_looked: false,
            saved: Vec::new(),
            messages: Vec::new(),
        })
    }

    /// The blocks of the file that a tape command's name stands for.
    fn look_up(&mut self, wanted: &[u8]) -> Result<VecDeque<Block>, Failure> {
        if wanted.is_empty() {
            return self.rewind();
        }
        let name = Name::new(self.dialect, wanted)?;
        let input = match self.folder.find(&name.candidates()) {
            Some(file) => self.folder.read(&file)?,
            None => Input::built_in(name.as_str()).ok_or_else(|| {
                let (file, folder) = (name.file(), self.folder.name());
                Failure::new(format_args!("there is no {file} in {folder}"))
            })?,
        };
        loading::blocks(input, self.dialect, wanted, &mut self.messages)
    }

    /// With no name there is nothing to choose a file by. But after a `SAVE`, the user of a real
    /// machine would wind the tape back, so what this run saved plays again, the latest first.
    fn rewind(&mut self) -> Result<VecDeque<Block>, Failure> {
        if self.saved.is_empty() {
            let folder = self.folder.name();
            let example = self.folder.newest_program(self.dialect);
            let example = example.map(|file| format!(", such as \"{file}\"")).unwrap_or_default();
            return Err(Failure::new(format_args!(
                "no tape is left to play; give the name of a file in {folder}{example}"
            )));
        }
        let mut blocks = VecDeque::new();
        for file in self.saved.iter().rev() {
            let input = self.folder.read(file)?;
            blocks.extend(loading::blocks(input, self.dialect, &[], &mut self.messages)?);
        }
        Ok(blocks)
    }

    fn store(&mut self, saved: &Saved) -> Result<String, Failure> {
        let file = Name::new(self.dialect, &saved.name)?.file();
        let old = self.folder.has(&file).then(|| self.folder.read(&file)).transpose()?;
        let bytes = saving::encode(&file, saved, self.dialect, old.as_ref())?;
        let backup = self.folder.write(&file, &bytes, old.as_ref())?;
        // What is left of a file from the folder may now be out of date.
        self.playing.clear();
        let message = match backup {
            Some(backup) => format!("saved {file}; the old one is {backup}"),
            None => format!("saved {file}"),
        };
        self.saved.retain(|earlier| *earlier != file);
        self.saved.push(file);
        Ok(message)
    }
}

impl zxbasic_screen::Tape for TapeDeck {
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<Block> {
        if wanted.first {
            self.has_looked = false;
            self.playing.iter_mut().for_each(|block| block.any_name = false);
        }
        if let Some(block) = self.opened.pop_front().or_else(|| self.playing.pop_front()) {
            return Some(block);
        }
        let at_start_of_file = wanted.header || wanted.first;
        if self.has_looked || !at_start_of_file {
            let missing = if wanted.header { "a file of that kind" } else { "the file's data" };
            self.messages.push(format!("the tape ended without {missing}"));
            return None;
        }
        self.has_looked = true;
        match self.look_up(&wanted.name) {
            Ok(blocks) => self.playing = blocks,
            Err(failure) => self.messages.push(failure.to_string()),
        }
        self.playing.pop_front()
    }

    fn save(&mut self, saved: &Saved) -> bool {
        let outcome = self.store(saved);
        let is_written = outcome.is_ok();
        self.messages.push(outcome.unwrap_or_else(|failure| format!("not saved: {failure}")));
        is_written
    }

    fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }
}
