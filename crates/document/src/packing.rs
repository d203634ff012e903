//! Making one tape from many files, and many files from a tape.

mod array;
mod index;
mod loader;
mod part;
mod unpacking;

use zxbasic_syntax::Listing;
use zxbasic_tape::{Damage, Header, Tape};

pub use self::index::{Index, Label};
use self::part::Part;
pub use self::unpacking::{Piece, Unpacked};
use crate::{Cause, Document, Error, Input, Loss, Options, Unfit, name};

/// What the user should know of a file that was packed.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Added {
    /// Its program, if it is a listing.
    pub listing: Option<Document>,
    /// What is wrong with it, if it is a container.
    pub damage: Vec<Damage>,
    /// What it has besides its files.
    pub losses: Vec<Loss>,
}

/// A tape that is being put together.
#[derive(Debug, Default)]
pub struct Pack {
    parts: Vec<Part>,
}

impl Pack {
    /// Puts a file after those that are there. `fits` says whether a machine has room for a listing.
    pub fn add(
        &mut self,
        input: Input,
        label: &Label,
        options: &Options,
        fits: impl Fn(&Listing) -> bool,
    ) -> Result<Added, Error> {
        let (parts, added) = part::read(input, label, options, &fits)?;
        self.parts.extend(parts);
        Ok(added)
    }

    /// Names the first program, or else the first file that can have a name.
    pub fn rename(&mut self, name: &str) -> Result<(), Cause> {
        let name = index::typed_name(name)?;
        let named = || self.parts.iter().position(|part| part.header().is_some());
        if let Some(index) = self.first_program().or_else(named) {
            self.parts[index].rename(&name);
        }
        Ok(())
    }

    /// Makes the first program start at this line.
    pub fn start_at(&mut self, line: u16) -> Result<(), Cause> {
        let index = self.first_program().ok_or(Unfit::NothingToStart)?;
        self.parts[index].set_word(0, line);
        Ok(())
    }

    /// Two pieces of code that were each given an address, and cannot both be in memory.
    pub fn overlap(&self) -> Option<Error> {
        loader::overlap(self.parts.iter().filter(|part| part.was_placed))
    }

    /// The first program's file, and its first line that would look for a screen or code which a
    /// loader had already taken.
    pub fn line_that_loads_code(&self) -> Option<(&str, u16)> {
        let code = || self.parts.iter().filter(|part| part.memory().is_some());
        let program = &self.parts[self.first_program()?];
        let is_all_taken = code().next().is_some() && code().all(|part| !part.has_owner);
        Some((&program.file, program.line_that_loads_code().filter(|_| is_all_taken)?))
    }

    /// The first screen or code that the user named, if there are programs and none loads such a thing.
    pub fn never_loaded(&self) -> Option<&str> {
        self.first_program()?;
        let is_named =
            |part: &&Part| part.was_placed || part.is_screen() && part.is_named_after_file;
        let file = &self.parts.iter().find(is_named)?.file;
        self.parts.iter().all(|part| part.line_that_loads_code().is_none()).then_some(file)
    }

    /// Puts a program first that loads the screens, then the code, and then starts the first program.
    /// Code that came on one tape with a program is left for that program to load.
    pub fn add_loader(&mut self, tape_name: &str) -> Result<(), Error> {
        self.parts = loader::with_loader(std::mem::take(&mut self.parts), tape_name)?;
        Ok(())
    }

    /// The tape. A file that a program asks for by its whole name, as in `LOAD "title.scr" SCREEN$`,
    /// has that name on it.
    pub fn into_tape(mut self) -> Tape {
        let is_program = |part: &&Part| part.header().is_some_and(|it| it.is_program());
        let programs = self.parts.iter().filter(is_program).filter_map(|part| part.blocks.get(1));
        let programs: Vec<u8> = programs.flatten().copied().collect();
        for part in self.parts.iter_mut().filter(|part| part.is_named_after_file) {
            let whole = name::in_codes(name::file(&part.file));
            let quoted = [b"\"", &whole[..], b"\""].concat();
            if programs.windows(quoted.len()).any(|text| text == quoted) {
                part.rename(&whole);
            }
        }
        Tape::of_blocks(self.parts.into_iter().flat_map(|part| part.blocks))
    }

    fn first_program(&self) -> Option<usize> {
        self.parts.iter().position(|part| part.header().as_ref().is_some_and(Header::is_program))
    }
}
