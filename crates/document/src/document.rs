//! A program, and the file that it came from.

use std::sync::Arc;

use zxbasic_syntax::text::{Convention, Source};
use zxbasic_syntax::{Dialect, Listing, Program};
use zxbasic_tape::{Block, Damage, File, Snapshot, Tape, zx81};

use crate::contents::{Form, Zx81Place};
use crate::{Cause, Contents, Entry, Error, Input, NoProgram, catalogue, listing, name, programs};

/// How to read a file. What is left out is found from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The machine that the program is for.
    pub machine: Option<Dialect>,
    /// Which of a container's programs, by its number from 1 or its name. Otherwise the first.
    pub program: Option<String>,
    /// How a listing spells graphics and control codes.
    pub convention: Option<Convention>,
    /// The machine that a text must be for, or else one that adds to it.
    pub(crate) base: Option<Dialect>,
}

/// A program, and the file that it came from.
#[derive(Debug)]
pub struct Document {
    /// The innermost file that holds the program.
    pub(crate) input: Arc<Input>,
    pub(crate) listing: Listing,
    pub(crate) origin: Origin,
    pub(crate) is_substituted: bool,
    pub(crate) is_machine_guessed: bool,
    damage: Option<Damage>,
    container: Option<Container>,
}

/// The file that was opened, and the program's place in it.
#[derive(Clone, Debug)]
struct Container {
    name: String,
    contents: Arc<Contents>,
    index: usize,
    options: Options,
}

/// What else a program's file holds.
#[derive(Debug)]
pub(crate) enum Origin {
    Text {
        source: Box<Source>,
        /// The one that was asked for, in which the text will be read again.
        convention: Option<Convention>,
        /// Whether it was read for every machine, and is sound on none.
        suits_no_machine: bool,
    },
    /// The program is the tape's file at `index`. The files of a disk are put on a tape too.
    Tape {
        tape: Arc<Tape>,
        index: usize,
    },
    Snapshot(Snapshot),
    Zx81(zx81::Image, Option<Zx81Place>),
}

impl Document {
    /// Opens the program in a file. Syntax errors do not stop it, but damage to the program does.
    pub fn open(input: Input, options: &Options) -> Result<Self, Error> {
        let document = Self::salvage(input, options)?;
        document.require_sound()?;
        Ok(document)
    }

    /// The program in a file, or as much of it as is sound.
    pub fn salvage(input: Input, options: &Options) -> Result<Self, Error> {
        let input = Arc::new(input);
        if options.program.is_none() && input.format().is_none() {
            return Self::of_text(input, options);
        }
        let contents = Arc::new(catalogue::of(input.clone())?);
        let name = input.name.clone();
        let index = programs::pick(&contents, options).map_err(|cause| Error::new(&name, cause))?;
        Container { name, contents, index, options: options.clone() }.open()
    }

    fn of_text(input: Arc<Input>, options: &Options) -> Result<Self, Error> {
        let (source, is_machine_guessed) =
            listing::read(&input, options).map_err(|cause| Error::new(&input.name, cause))?;
        let listing = source.listing().clone();
        let is_open = options.machine.or(input.dialect()).or(options.base).is_none();
        let origin = Origin::Text {
            suits_no_machine: is_open && !source.is_sound(),
            source: Box::new(source),
            convention: options.convention.or(input.convention()),
        };
        Ok(Self { is_machine_guessed, ..Self::new(input, listing, origin) })
    }

    fn new(input: Arc<Input>, listing: Listing, origin: Origin) -> Self {
        let (is_substituted, is_machine_guessed) = (false, false);
        Self {
            input,
            listing,
            origin,
            is_substituted,
            is_machine_guessed,
            damage: None,
            container: None,
        }
    }

    /// A stored program is for the machine asked for, or else for whichever of those that share
    /// its codes finds the fewest faults in it.
    fn for_machine(mut self, asked_for: Option<Dialect>) -> Self {
        let faults = |program: &Program| {
            program.lines().iter().filter(|line| !line.tree().errors.is_empty()).count()
        };
        let stored = &self.listing.program;
        let program = match asked_for {
            _ if self.is_text() => return self,
            Some(dialect) => stored.in_dialect(dialect),
            None if faults(stored) == 0 => return self,
            None => {
                let kin = Dialect::ALL.iter().filter(|it| it.base() == stored.dialect());
                let readings = kin.map(|&dialect| stored.in_dialect(dialect));
                readings.min_by_key(faults).unwrap_or_else(|| stored.clone())
            }
        };
        self.is_machine_guessed = asked_for.is_none() && program.dialect() != stored.dialect();
        self.listing.program = program;
        self
    }

    /// What messages call its file. A member of an archive is `games.zip/maze.bas`.
    pub fn name(&self) -> &str {
        &self.input.name
    }

    /// What messages call the file that was opened, from which [`Damage`] gives its place.
    pub fn outer_name(&self) -> &str {
        self.container.as_ref().map_or(self.name(), |container| &container.name)
    }

    /// The file, with any [edits](Self::set_listing) to its text.
    pub fn file(&self) -> &Input {
        &self.input
    }

    /// The name that `SAVE` would be given for it: its file's, in the Spectrum's characters.
    pub fn name_on_tape(&self) -> Vec<u8> {
        self.given_name().unwrap_or_else(|| name::on_tape(self.name()))
    }

    /// The name that its text gives it for a tape.
    pub(crate) fn given_name(&self) -> Option<Vec<u8>> {
        let Origin::Text { source, .. } = &self.origin else { return None };
        source.program_name().map(name::in_codes)
    }

    /// The program, with its variables and auto-start line.
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// The machine that the program is for.
    pub fn dialect(&self) -> Dialect {
        self.listing.program.dialect()
    }

    /// Whether nothing asked for its machine, but its text is sound there and not on the usual one.
    pub fn is_machine_guessed(&self) -> bool {
        self.is_machine_guessed
    }

    /// The text of the program, with the map both ways between that and the stored lines.
    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Text { source, .. } if !self.is_substituted => Some(source),
            _ => None,
        }
    }

    /// The memory that the file is an image of: a Spectrum's RAM, or a ZX81's as it saves it.
    pub fn memory(&self) -> Option<&[u8]> {
        match &self.origin {
            Origin::Snapshot(snapshot) => Some(snapshot.ram()),
            Origin::Zx81(image, _) => Some(image.bytes()),
            Origin::Text { .. } | Origin::Tape { .. } => None,
        }
    }

    /// Puts another version of the program in its place, and leaves the file as it was read. If
    /// they differ, the program has no [source](Self::source) from then on.
    pub fn substitute(&mut self, listing: Listing) {
        self.is_substituted |= listing != self.listing;
        self.listing = listing;
    }

    /// Whether the program differs from the one in the file, and so from that in its
    /// [memory](Self::memory).
    pub fn is_substituted(&self) -> bool {
        self.is_substituted
    }

    /// What is wrong with the part of the file that holds the program.
    pub fn damage(&self) -> Option<Damage> {
        self.damage.clone()
    }

    /// What is wrong with the other files in its container.
    pub fn other_damage(&self) -> Vec<Damage> {
        let all = self.container.iter().flat_map(|container| &container.contents.damage);
        all.filter(|&damage| Some(damage) != self.damage.as_ref()).cloned().collect()
    }

    /// All that the file holds, and the program's index among those entries. A listing that was
    /// opened alone has none.
    pub fn container(&self) -> Option<(&Arc<Contents>, usize)> {
        self.container.as_ref().map(|container| (&container.contents, container.index))
    }

    /// The name that the program has in its container.
    pub fn program_name(&self) -> Option<String> {
        let (contents, index) = self.container()?;
        let entry = &contents.entries[index];
        (contents.has_directory || entry.header.is_some()).then(|| entry.name.clone())
    }

    /// How many programs the file holds, this one among them.
    pub fn program_count(&self) -> usize {
        self.container().map_or(1, |(contents, _)| programs::all(contents).count())
    }

    /// How many of its container's files never go with it when it is written: those in an archive's
    /// other members, and those on a disk that have no header.
    pub fn files_apart(&self) -> usize {
        self.container().map_or(0, |(contents, index)| contents.count_apart_from(index))
    }

    /// What follows the program on its tape, for it to load.
    pub fn blocks_after(&self) -> &[Block] {
        self.on_tape().map_or(&[], |(tape, file)| &tape.blocks()[file.span().end..])
    }

    /// Becomes each sound program of the file in turn, with its number if there are several.
    pub fn each_program<E>(
        self,
        mut visit: impl FnMut(Option<usize>, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(container) = &self.container else { return visit(None, &self) };
        let entries = &container.contents.entries;
        let sound = programs::all(&container.contents).filter(|&it| entries[it].damage.is_none());
        let sound: Vec<_> = sound.collect();
        if sound.len() < 2 && self.damage.is_none() {
            return visit(None, &self);
        }
        // One that does not open is for another machine than the one asked for.
        sound.into_iter().try_for_each(|index| {
            match (Container { index, ..container.clone() }).open() {
                Ok(document) => visit(entries[index].program, &document),
                Err(_) => Ok(()),
            }
        })
    }

    pub(crate) fn require_sound(&self) -> Result<(), Error> {
        let failure = |damage| Err(Error::new(self.outer_name(), Cause::DamagedProgram(damage)));
        self.damage().map_or(Ok(()), failure)
    }

    /// The tape that the program is on, and its file there.
    pub(crate) fn on_tape(&self) -> Option<(&Tape, File<'_>)> {
        let Origin::Tape { tape, index } = &self.origin else { return None };
        Some((tape, tape.files().nth(*index)?))
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.origin, Origin::Text { .. })
    }
}

impl Container {
    fn open(self) -> Result<Document, Error> {
        let document = self.contents.entries[self.index].salvage(&self.options)?;
        Ok(Document { container: Some(self), ..document })
    }
}

impl Entry {
    /// The program that it is, alone. Syntax errors do not stop this, but damage does.
    pub fn open(&self, options: &Options) -> Result<Document, Error> {
        let document = self.salvage(options)?;
        document.require_sound()?;
        Ok(document)
    }

    /// The program that it is, alone, or as much of it as is sound.
    pub fn salvage(&self, options: &Options) -> Result<Document, Error> {
        let failure = |cause: Cause| Error::new(&self.input.name, cause);
        let stored = |listing, origin| Document::new(self.input.clone(), listing, origin);
        let document = match &self.form {
            Form::Text => Document::of_text(self.input.clone(), options)?,
            Form::Snapshot(it) => stored(it.listing(), Origin::Snapshot(it.clone())),
            Form::Zx81(image, on_tape) => {
                stored(image.listing(), Origin::Zx81(image.clone(), on_tape.clone()))
            }
            &Form::OnTape { ref tape, index, ref span }
                if let Some(listing) = tape.file_at(span.start).and_then(|file| file.listing()) =>
            {
                stored(listing, Origin::Tape { tape: tape.clone(), index })
            }
            Form::OnTape { .. } | Form::Raw => return Err(failure(NoProgram::OtherFiles.into())),
        };
        // A stored program is in one machine's codes, which mean other things on another.
        if options.machine.is_some_and(|wanted| wanted.base() != document.dialect().base()) {
            return Err(failure(Cause::OtherMachine(document.dialect())));
        }
        Ok(Document { damage: self.damage.clone(), ..document }.for_machine(options.machine))
    }
}
