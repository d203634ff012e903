//! What `LOAD`, `MERGE`, `VERIFY` and `SAVE` talk to: the tape that was opened, then a folder.

mod folder;
mod loading;
mod manuscript;
mod medium;
mod names;
mod raw;
mod recording;
mod saving;
mod shelf;
mod winding;

use std::collections::{HashMap, HashSet, VecDeque};

use zxbasic_document::{Document, Input};
use zxbasic_interpreter::{BlockWanted, Saved};
use zxbasic_syntax::Dialect;

use self::folder::Folder;
use self::manuscript::Manuscripts;
use self::names::Name;
use self::shelf::Shelf;
use self::winding::Series;
use crate::{Block, Storage, Tape};

/// Why a tape command cannot be served. All that is done with it is to tell the user.
type Trouble = Box<dyn std::error::Error>;

/// A tape deck whose tapes are the files of a [`Storage`].
pub struct Deck<S> {
    dialect: Dialect,
    folder: Folder<S>,
    /// The name and text of each listing that can be loaded with no file.
    built_in: &'static [(&'static str, &'static str)],
    /// The rest of the tape that was opened, which plays first.
    opened: VecDeque<Block>,
    /// The rest of the file last taken from the folder, so that a loader finds its other parts.
    playing: VecDeque<Block>,
    /// The disk or archive that was opened, and the one last taken from the folder.
    opened_shelf: Shelf,
    playing_shelf: Shelf,
    /// Whether the present command has had its one look in the folder.
    has_looked: bool,
    /// The files that this run saved, the latest last.
    saved: Vec<String>,
    /// The headers that it saved in them.
    recorded: HashSet<Vec<u8>>,
    /// Where each raw file among them was saved from.
    raw_addresses: HashMap<String, u16>,
    series: Series,
    manuscripts: Manuscripts,
    messages: Vec<String>,
}

impl<S: Storage> Deck<S> {
    /// A deck for this machine, with no tape in it.
    pub fn new(dialect: Dialect, storage: S) -> Self {
        Self {
            dialect,
            folder: Folder::new(storage),
            built_in: &[],
            opened: VecDeque::new(),
            playing: VecDeque::new(),
            opened_shelf: Shelf::default(),
            playing_shelf: Shelf::default(),
            has_looked: false,
            saved: Vec::new(),
            recorded: HashSet::new(),
            raw_addresses: HashMap::new(),
            series: Series::default(),
            manuscripts: Manuscripts::default(),
            messages: Vec::new(),
        }
    }

    /// Offers these listings, each a name and its text, where no file has that name.
    pub fn with_built_in(self, built_in: &'static [(&'static str, &'static str)]) -> Self {
        Self { built_in, ..self }
    }

    /// Puts in the tape that a document's program is on, wound to just after that program.
    pub fn insert(&mut self, document: &Document) {
        self.manuscripts.remember(document.file());
        if let Some((contents, index)) = document.container()
            && loading::is_shelf(contents, self.dialect)
        {
            self.opened_shelf = Shelf::new(self.dialect, contents.clone(), index + 1);
            return;
        }
        let blocks = document.blocks_after().iter();
        self.opened =
            blocks.map(|block| Block { bytes: block.bytes().into(), any_name: false }).collect();
    }

    /// Where its files are.
    pub fn storage(&self) -> &S {
        &self.folder.storage
    }

    fn built_in(&self, name: &str) -> Option<Input> {
        let (_, text) = self.built_in.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Input::new(name, *text).ok()
    }

    /// The blocks of the file that a tape command's name stands for.
    fn look_up(&mut self, wanted: &BlockWanted) -> Result<VecDeque<Block>, Trouble> {
        if wanted.name.is_empty() {
            return self.rewind(wanted);
        }
        let name = Name::new(self.dialect, &wanted.name)?;
        let raw = self.find_raw(&name, wanted);
        let input = match raw.or_else(|| self.folder.find(&name.candidates())) {
            Some(file) => self.folder.read(&file)?,
            None => self.built_in(name.as_str()).ok_or_else(|| {
                let file = name.raw_file().unwrap_or_else(|| name.file());
                format!("there is no {file} in {}", self.storage().name())
            })?,
        };
        if !self.is_raw(&input)
            && let Some(contents) = loading::directory(&input, self.dialect)?
        {
            self.playing_shelf = Shelf::new(self.dialect, contents.into(), 0);
            self.playing_shelf.seek_any(&wanted.name);
            return Ok(VecDeque::new());
        }
        self.play(input, wanted)
    }

    fn play(&mut self, input: Input, wanted: &BlockWanted) -> Result<VecDeque<Block>, Trouble> {
        if self.is_raw(&input) {
            return self.play_raw(&input, wanted);
        }
        self.manuscripts.remember(&input);
        let file = input.name().to_owned();
        let blocks = loading::blocks(input, self.dialect, &wanted.name, &mut self.messages)?;
        Ok(self.series.wind(&file, blocks, wanted))
    }

    /// Starts a command's search of the shelves. What this run saved is newer than what they have.
    fn seek_on_shelves(&mut self, wanted: &[u8]) {
        let is_saved = Name::new(self.dialect, wanted).is_ok_and(|name| {
            [Some(name.file()), name.raw_file()].iter().flatten().any(|it| self.saved.contains(it))
        });
        for shelf in [&mut self.opened_shelf, &mut self.playing_shelf] {
            if is_saved { shelf.run_out() } else { shelf.seek(wanted) }
        }
    }

    /// The next block of what is already in the deck.
    fn block_at_hand(&mut self, wanted: &BlockWanted) -> Option<Block> {
        let opened = self
            .opened
            .pop_front()
            .or_else(|| self.opened_shelf.next_block(wanted, &mut self.messages));
        let playing = opened.or_else(|| self.playing.pop_front());
        playing.or_else(|| self.playing_shelf.next_block(wanted, &mut self.messages))
    }

    /// With no name there is nothing to choose a file by. But after a `SAVE`, the user of a real
    /// machine would wind the tape back, so what this run saved plays again, the latest first.
    fn rewind(&mut self, wanted: &BlockWanted) -> Result<VecDeque<Block>, Trouble> {
        if self.saved.is_empty() {
            let folder = self.storage().name();
            let example = self.folder.newest_program(self.dialect);
            let example = example.map(|file| format!(", such as \"{file}\"")).unwrap_or_default();
            return Err(format!(
                "no tape is left to play; give the name of a file in {folder}{example}"
            )
            .into());
        }
        let mut blocks = VecDeque::new();
        for file in self.saved.clone().iter().rev() {
            match self.play(self.folder.read(file)?, wanted) {
                Ok(more) => blocks.extend(more),
                // An earlier raw file may not suit a command that is meant for a later one.
                Err(_) if !blocks.is_empty() && self.raw_addresses.contains_key(file) => {}
                Err(trouble) => return Err(trouble),
            }
        }
        Ok(blocks)
    }
}

impl<S: Storage> Tape for Deck<S> {
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<Block> {
        if wanted.first {
            self.has_looked = false;
            self.seek_on_shelves(&wanted.name);
            self.series.end();
            self.playing.iter_mut().for_each(|block| block.any_name = false);
        }
        if let Some(block) = self.block_at_hand(wanted) {
            return Some(block);
        }
        let at_start_of_file = wanted.header || wanted.first;
        if self.has_looked || !at_start_of_file {
            let missing = if wanted.header { "a file of that kind" } else { "the file's data" };
            self.messages.push(format!("the tape ended without {missing}"));
            return None;
        }
        self.has_looked = true;
        match self.look_up(wanted) {
            Ok(blocks) => self.playing = blocks,
            Err(trouble) => self.messages.push(trouble.to_string()),
        }
        self.block_at_hand(wanted)
    }

    fn save(&mut self, saved: &Saved) -> bool {
        let outcome = self.store(saved);
        let is_written = outcome.is_ok();
        self.messages.push(outcome.unwrap_or_else(|trouble| format!("not saved: {trouble}")));
        is_written
    }

    fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    fn is_lasting(&self) -> bool {
        self.storage().is_lasting()
    }
}
