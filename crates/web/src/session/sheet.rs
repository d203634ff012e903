//! The text in the editor, kept in step with the program in the machine.
//!
//! What is typed at the machine changes the text, by as little as it can. What a run that the page
//! started does to its own program, by `POKE` or `LOAD`, does not.

use std::cell::OnceCell;

use serde::Serialize;
use tsify::Tsify;
use zxbasic_console::Console;
use zxbasic_console::debug::{Alarms, Breakpoint};
use zxbasic_document::{Document, Error, Parcel};
use zxbasic_editor::places;
use zxbasic_interpreter::debug::Place;
use zxbasic_syntax::{Line, Listing, Program, text};

use crate::folder::Folder;
use crate::work::Work;

/// What typing at the machine has done to the program.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Revision {
    /// The text should now be this.
    Edited(String),
    /// It is another program, which must not take the place of the text.
    Replaced(Work),
}

#[derive(Default)]
pub(super) struct Sheet {
    parcel: Parcel,
    listing: OnceCell<Result<Document, Error>>,
    is_edited: bool,
    /// The machine's program when it was last typed at.
    followed: Option<Program>,
    /// How many blocks its tape had played by then.
    blocks_played: u64,
    /// The breakpoints that the page knows of.
    breakpoints: Vec<Place>,
}

impl Sheet {
    /// Takes up this program, and offers it to `load`. One that is refused is still the one in hand,
    /// or else a typed line would put the last one's text in its place.
    pub(super) fn replace<T>(
        &mut self,
        parcel: Parcel,
        load: impl FnOnce(&Document) -> Result<T, Error>,
    ) -> Result<T, String> {
        let Self { parcel: last, listing, breakpoints, .. } = std::mem::take(self);
        let listing = if parcel == last { listing } else { OnceCell::new() };
        *self = Self { parcel, listing, breakpoints, is_edited: true, ..Self::default() };
        let listing = self.listing().map_err(Error::to_string)?;
        let in_original = self.parcel.in_original(listing);
        let loaded = load(in_original.as_ref().unwrap_or(listing)).map_err(|it| it.to_string())?;
        self.is_edited = false;
        Ok(loaded)
    }

    /// Says whether the text is any different.
    pub(super) fn edit(&mut self, text: String) -> bool {
        let is_new = text != self.parcel.text;
        if is_new {
            (self.parcel.text, self.listing, self.is_edited) = (text, OnceCell::new(), true);
        }
        is_new
    }

    pub(super) fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(super) fn parcel(&self) -> &Parcel {
        &self.parcel
    }

    pub(super) fn listing(&self) -> Result<&Document, &Error> {
        self.listing.get_or_init(|| self.parcel.listing()).as_ref()
    }

    pub(super) fn locate(&self, place: Place) -> Option<(usize, usize, String)> {
        places::locate(self.listing().ok()?.source()?, place)
    }

    /// The machine has all the edits, and is about to be typed at.
    pub(super) fn start_following(&mut self, console: &Console) {
        if std::mem::take(&mut self.is_edited) || self.followed.is_none() {
            self.followed = Some(console.machine().listing().program);
            self.blocks_played = console.blocks_played();
        }
    }

    /// For a machine that is at rest.
    pub(super) fn follow(&mut self, console: &Console, folder: &Folder) -> Option<Revision> {
        let (followed, loaded) = (self.followed.as_mut()?, folder.take_last_read());
        let played_before = std::mem::replace(&mut self.blocks_played, console.blocks_played());
        let (program, is_from_tape) =
            (console.machine().listing().program, played_before != self.blocks_played);
        if program == *followed {
            return None;
        }
        let before = std::mem::replace(followed, program.clone());
        let edited = is_kin(before.lines(), program.lines(), is_from_tape)
            .then(|| self.edited_text(&before, &program))
            .flatten();
        let is_same_work = edited.is_some();
        match edited {
            Some(text) => self.parcel.text = text,
            None => {
                let file = loaded.as_deref().filter(|_| is_from_tape);
                let stem = file.map(|it| it.split_once('.').map_or(it, |it| it.0));
                self.parcel = Parcel {
                    name: stem.unwrap_or("untitled").into(),
                    machine: Some(program.dialect()),
                    text: text::write(&program.into()),
                    original: None,
                };
            }
        }
        (self.listing, self.is_edited) = (OnceCell::new(), self.is_edited && is_same_work);
        Some(match is_same_work {
            true => Revision::Edited(self.parcel.text.clone()),
            false => Revision::Replaced(self.parcel.clone().into()),
        })
    }

    /// The text with the change made, unless it is not this program's.
    fn edited_text(&mut self, before: &Program, after: &Program) -> Option<String> {
        self.listing().ok()?;
        let mut document = self.listing.take()?.ok()?;
        let (written, old) = (document.listing().program.lines(), before.lines());
        if !written.iter().map(Line::number).eq(old.iter().map(Line::number)) {
            return None;
        }
        // A line that a run has POKEd stays as it was written.
        let mut program = after.clone();
        for (written, old) in written.iter().zip(old).filter(|(written, old)| written != old) {
            let poked = program.lines_mut().iter_mut().find(|line| *line == old);
            poked.into_iter().for_each(|line| line.clone_from(written));
        }
        document.set_listing(&Listing { program, ..document.listing().clone() }).ok()?;
        Some(document.text())
    }

    /// A breakpoint that was typed keeps its statement and its condition while its row is marked.
    pub(super) fn set_breakpoints(&mut self, rows: &[usize], alarms: &mut Alarms) {
        alarms.take_breakpoints(|place| self.row_of(place).is_none_or(|row| !rows.contains(&row)));
        let kept = self.rows_of(alarms);
        let source = self.listing().ok().and_then(Document::source);
        let new = rows.iter().filter(|row| !kept.contains(row));
        for place in new.filter_map(|&row| places::statement_from(source?, row, 1)) {
            alarms.set_breakpoint(Breakpoint { place, condition: None });
        }
        self.breakpoints = places_of(alarms);
    }

    /// The rows to mark, if the breakpoints are no longer those that the page knows of.
    pub(super) fn follow_breakpoints(&mut self, alarms: &Alarms) -> Option<Vec<usize>> {
        let known = std::mem::replace(&mut self.breakpoints, places_of(alarms));
        (known != self.breakpoints).then(|| self.rows_of(alarms))
    }

    fn row_of(&self, place: Place) -> Option<usize> {
        self.locate(place).map(|(row, ..)| row)
    }

    fn rows_of(&self, alarms: &Alarms) -> Vec<usize> {
        places_of(alarms).into_iter().filter_map(|place| self.row_of(place)).collect()
    }
}

/// Whether the `new` lines are a later state of the `old`, and so may take their place.
fn is_kin(old: &[Line], new: &[Line], is_from_tape: bool) -> bool {
    let survives = |line| new.contains(line);
    match is_from_tape {
        // An earlier version is much like this one, so only a MERGE that loses nothing counts.
        true => !old.is_empty() && old.iter().all(survives),
        // A renumbering keeps the count, and may change every line.
        false => old.is_empty() || old.len() == new.len() || old.iter().any(survives),
    }
}

fn places_of(alarms: &Alarms) -> Vec<Place> {
    alarms.breakpoints().iter().map(|it| it.place).collect()
}
