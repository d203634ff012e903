//! The files of a disk or an archive, which `LOAD` finds by name, in any order and again and again.

use std::collections::VecDeque;
use std::sync::Arc;

use zxbasic_document::{Contents, Entry};
use zxbasic_interpreter::BlockWanted;
use zxbasic_syntax::{Dialect, characters};

use super::{loading, raw};
use crate::Block;

/// A container's files, and how far they have been played.
#[derive(Default)]
pub(super) struct Shelf {
    dialect: Dialect,
    contents: Arc<Contents>,
    /// The entry after the one that was played last.
    next: usize,
    /// The blocks of that one which are still to come.
    rest: VecDeque<Block>,
    /// The entries that the present command will hear, and whether each was picked by name.
    search: VecDeque<(usize, bool)>,
}

impl Shelf {
    /// A shelf on which `LOAD ""` starts with the entry at `next`.
    pub(super) fn new(dialect: Dialect, contents: Arc<Contents>, next: usize) -> Self {
        Self { dialect, contents, next, ..Self::default() }
    }

    /// Starts a command's search. With no name, it is for whatever comes next. A name that is not
    /// here leaves nothing to come next, as it would on a tape.
    pub(super) fn seek(&mut self, name: &[u8]) {
        if name.is_empty() {
            self.search = (self.next..self.contents.entries.len()).map(|it| (it, false)).collect();
            return;
        }
        let text = characters::to_text(self.dialect, name);
        let mut ranks = self.contents.named(&text);
        if ranks.iter().all(Vec::is_empty) {
            ranks = self.contents.named(without_drive(&text));
        }
        // Of the files that share a name, those beside the last are meant first, and each in turn.
        let entries = &self.contents.entries;
        let last = self.next.checked_sub(1).map(|index| &entries[index].member);
        let distance = |&index: &usize| (Some(&entries[index].member) != last, index < self.next);
        ranks.iter_mut().for_each(|rank| rank.sort_by_key(distance));
        let named = ranks.into_iter().flatten().map(|index| (index, true)).collect();
        let next = self.next;
        self.run_out();
        self.search = named;
        if let Some(&(first, _)) = self.search.front() {
            // On a tape, the headers on the way are shown too.
            let entries = &self.contents.entries;
            let is_on_the_way = |&index: &usize| share_a_tape(&entries[index], &entries[first]);
            for index in (next..first).rev().take_while(is_on_the_way) {
                self.search.push_front((index, false));
            }
        }
    }

    /// Starts a search for a name that the container itself has, so that any of its files will do
    /// if none has that name too.
    pub(super) fn seek_any(&mut self, name: &[u8]) {
        self.seek(name);
        self.search.extend((0..self.contents.entries.len()).map(|index| (index, true)));
    }

    /// Leaves nothing to play until a file is named.
    pub(super) fn run_out(&mut self) {
        self.next = self.contents.entries.len();
        self.rest.clear();
        self.search.clear();
    }

    /// What the user should know goes in `messages`.
    pub(super) fn next_block(
        &mut self,
        wanted: &BlockWanted,
        messages: &mut Vec<String>,
    ) -> Option<Block> {
        while self.rest.is_empty() {
            let (index, any_name) = self.search.pop_front()?;
            self.next = index + 1;
            let entry = &self.contents.entries[index];
            let as_code = any_name.then(|| raw::of_entry(entry, wanted)).flatten();
            match as_code.unwrap_or_else(|| loading::of_entry(entry, self.dialect, messages)) {
                Ok(blocks) => {
                    self.rest.extend(blocks.into_iter().map(|bytes| Block { bytes, any_name }))
                }
                Err(trouble) => messages.push(trouble.to_string()),
            }
        }
        self.rest.pop_front()
    }
}

fn share_a_tape(one: &Entry, other: &Entry) -> bool {
    one.block.is_some() && one.member == other.member
}

/// On the +3, `LOAD "a:game"` names the drive.
fn without_drive(name: &str) -> &str {
    name.split_once(':').filter(|(drive, _)| drive.len() == 1).map_or(name, |(_, file)| file)
}
