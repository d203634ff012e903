//! A program, and the file that it came from.

use zxbasic_syntax::text::{self, Convention, Source};
use zxbasic_syntax::{Dialect, Listing};
use zxbasic_tape::{Block, Damage, File, Snapshot, Tape, zx81};

use crate::input::Binary;
use crate::{Cause, Error, Input, name, programs};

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
}

/// A program, and the file that it came from.
#[derive(Debug)]
pub struct Document {
    pub(crate) input: Input,
    pub(crate) listing: Listing,
    pub(crate) origin: Origin,
    pub(crate) is_substituted: bool,
}

/// What else a program's file holds.
#[derive(Debug)]
pub(crate) enum Origin {
    Text {
        source: Box<Source>,
        /// The one that was asked for, in which the text will be read again.
        convention: Option<Convention>,
    },
    /// The program is the tape's file at `index`.
    Tape {
        tape: Tape,
        index: usize,
    },
    Snapshot(Snapshot),
    Zx81(zx81::Image),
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
        let (listing, origin) =
            read(&input, options).map_err(|cause| Error::new(&input.name, cause))?;
        // A stored program is in one machine's codes, which mean other things on another.
        let dialect = listing.program.dialect();
        if options.machine.is_some_and(|wanted| wanted != dialect) {
            return Err(Error::new(&input.name, Cause::OtherMachine(dialect)));
        }
        Ok(Self { input, listing, origin, is_substituted: false })
    }

    /// What messages call its file.
    pub fn name(&self) -> &str {
        &self.input.name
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
            Origin::Zx81(image) => Some(image.bytes()),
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
        match &self.origin {
            Origin::Text { .. } => None,
            Origin::Tape { .. } => self.on_tape()?.1.damage(),
            Origin::Snapshot(snapshot) => snapshot.damage().cloned(),
            Origin::Zx81(image) => image.damage(),
        }
    }

    /// What is wrong with the other files in its container.
    pub fn other_damage(&self) -> Vec<Damage> {
        let Origin::Tape { tape, .. } = &self.origin else { return Vec::new() };
        let own = self.damage();
        tape.damage().into_iter().filter(|damage| Some(damage) != own.as_ref()).collect()
    }

    /// The name that the program has in its container.
    pub fn program_name(&self) -> Option<String> {
        Some(programs::name_of(&self.on_tape()?.1.header()?))
    }

    /// How many programs the file holds, this one among them.
    pub fn program_count(&self) -> usize {
        self.on_tape().map_or(1, |(tape, _)| programs::all(tape).count())
    }

    /// What follows the program on its tape, for it to load.
    pub fn blocks_after(&self) -> &[Block] {
        self.on_tape().map_or(&[], |(tape, file)| &tape.blocks()[file.span().end..])
    }

    /// Becomes each sound program of the file in turn, with its number if there are several.
    pub fn each_program<E>(
        mut self,
        mut visit: impl FnMut(Option<usize>, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut sound = Vec::new();
        if let Origin::Tape { tape, .. } = &self.origin {
            let numbered = (1..).zip(programs::all(tape));
            let whole = numbered.filter(|(_, (_, file))| file.damage().is_none());
            sound.extend(
                whole.filter_map(|(number, (index, file))| Some((number, index, file.listing()?))),
            );
        }
        if sound.len() < 2 {
            return visit(None, &self);
        }
        for (number, place, listing) in sound {
            if let Origin::Tape { index, .. } = &mut self.origin {
                (*index, self.listing, self.is_substituted) = (place, listing, false);
            }
            visit(Some(number), &self)?;
        }
        Ok(())
    }

    pub(crate) fn require_sound(&self) -> Result<(), Error> {
        self.damage()
            .map_or(Ok(()), |damage| Err(Error::new(self.name(), Cause::DamagedProgram(damage))))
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

fn read(input: &Input, options: &Options) -> Result<(Listing, Origin), Cause> {
    Ok(match input.binary() {
        Ok(Some(Binary::Tape(tape))) => {
            let (index, listing) = programs::pick(&tape, options.program.as_deref())?;
            (listing, Origin::Tape { tape, index })
        }
        _ if options.program.is_some() => return Err(Cause::NoContainer),
        Err(cause) => return Err(cause),
        Ok(Some(Binary::Snapshot(snapshot))) => (snapshot.listing(), Origin::Snapshot(snapshot)),
        Ok(Some(Binary::Zx81(image))) => (image.listing(), Origin::Zx81(image)),
        Ok(None) => {
            let dialect = options.machine.or(input.dialect()).unwrap_or_default();
            let convention = options.convention.or(input.convention());
            let source = Box::new(text::read(&input.bytes, dialect, convention)?);
            (source.listing().clone(), Origin::Text { source, convention })
        }
    })
}
