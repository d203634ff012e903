//! Finding the program in a file of any format.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zxbasic_syntax::text::{self, Convention, Source};
use zxbasic_syntax::{Dialect, Listing};
use zxbasic_tape::{Damage, File, Format, Snapshot, Tape, sna, z80, zx81};

use crate::contents;
use crate::failure::Failure;
use crate::input::Input;
use crate::output;

/// How many of a tape's faults are told; `list --contents` shows them all.
const MOST_WARNINGS: usize = 5;

/// How to read a file.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Reading the file")]
pub(crate) struct OpenOptions {
    /// The machine [default: zx81 for .p, .81 and .b81, else spectrum]
    #[arg(long, value_name = "MACHINE", ignore_case = true, value_parser = machine_parser())]
    pub(crate) machine: Option<Dialect>,
    /// Which of a tape's programs, by number or name [default: the first]
    #[arg(long, value_name = "N|NAME")]
    pub(crate) program: Option<String>,
    /// How a listing spells graphics and control codes [default: detected]
    #[arg(long, value_name = "NAME", value_parser = convention_parser())]
    pub(crate) convention: Option<Convention>,
}

fn machine_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(["spectrum", "zx81"]).map(|name| {
        if name.eq_ignore_ascii_case("zx81") { Dialect::Zx81 } else { Dialect::Spectrum }
    })
}

fn convention_parser() -> impl TypedValueParser<Value = Convention> {
    let names = Convention::ALL.iter().map(|convention| convention.name());
    PossibleValuesParser::new(names.chain(["listbasic"])).try_map(|name| name.parse::<Convention>())
}

/// A program, and the file that it came from.
pub(crate) struct Opened {
    /// What messages call the file.
    pub(crate) name: String,
    pub(crate) listing: Listing,
    pub(crate) origin: Origin,
}

/// What else a program's file holds.
pub(crate) enum Origin {
    Text {
        bytes: Vec<u8>,
        source: Box<Source>,
    },
    /// The program is the tape's file at `index`.
    Tape {
        tape: Tape,
        index: usize,
    },
    Snapshot(Snapshot),
    Zx81(zx81::Image),
}

/// Opens the program in a file. Syntax errors do not stop it, but damage to the program does.
pub(crate) fn open(path: &Path, options: &OpenOptions) -> Result<Opened, Failure> {
    let opened = Opened::salvage(Input::read(path)?, options)?;
    opened.require_sound()?;
    opened.tell_other_damage();
    Ok(opened)
}

impl Opened {
    /// The program in a file, or as much of it as is sound.
    pub(crate) fn salvage(input: Input, options: &OpenOptions) -> Result<Self, Failure> {
        let name = input.name.clone();
        let unreadable = |damage| Failure::about(&name, damage);
        let of_snapshot = |snapshot: Snapshot| (snapshot.listing(), Origin::Snapshot(snapshot));
        let (listing, origin) = match (input.tape(), input.format()) {
            (Some(tape), _) => {
                let (index, listing) = contents::pick(&name, &tape, options.program.as_deref())?;
                (listing, Origin::Tape { tape, index })
            }
            _ if options.program.is_some() => {
                return Err(Failure::about(name, "--program picks from a tape, and this is none"));
            }
            (_, Some(Format::Sna)) => of_snapshot(sna::read(&input.bytes).map_err(unreadable)?),
            (_, Some(Format::Z80)) => of_snapshot(z80::read(&input.bytes).map_err(unreadable)?),
            (_, Some(Format::Zx81)) => {
                let image = zx81::read(&input.bytes).map_err(unreadable)?;
                (image.listing(), Origin::Zx81(image))
            }
            _ => {
                let dialect = options.machine.unwrap_or(input.dialect());
                let source = text::read(&input.bytes, dialect, options.convention)
                    .map_err(|error| Failure::about(&name, error))?;
                let source = Box::new(source);
                (source.listing().clone(), Origin::Text { bytes: input.bytes, source })
            }
        };
        let opened = Self { name, listing, origin };
        opened.require_machine(options.machine)?;
        Ok(opened)
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.listing.program.dialect()
    }

    /// The tape that the program is on, and its file there.
    pub(crate) fn on_tape(&self) -> Option<(&Tape, File<'_>)> {
        let Origin::Tape { tape, index } = &self.origin else { return None };
        Some((tape, tape.files().nth(*index)?))
    }

    /// What is wrong with the part of the file that holds the program.
    pub(crate) fn damage(&self) -> Option<Damage> {
        match &self.origin {
            Origin::Text { .. } => None,
            Origin::Tape { .. } => self.on_tape()?.1.damage(),
            Origin::Snapshot(snapshot) => snapshot.damage().cloned(),
            Origin::Zx81(image) => image.damage(),
        }
    }

    pub(crate) fn require_sound(&self) -> Result<(), Failure> {
        self.damage().map_or(Ok(()), |damage| {
            let failure = Failure::about(&self.name, damage);
            Err(failure.with_help("`zxbasic list` shows what can be read of the program"))
        })
    }

    /// Warns of damage to the other files of a tape.
    pub(crate) fn tell_other_damage(&self) {
        let Origin::Tape { tape, .. } = &self.origin else { return };
        let own = self.damage();
        let mut others = tape.damage();
        others.retain(|damage| Some(damage) != own.as_ref());
        tell_damage(&self.name, &others);
    }

    /// A stored program is in one machine's codes, which mean other things on the other.
    fn require_machine(&self, wanted: Option<Dialect>) -> Result<(), Failure> {
        if wanted.is_none_or(|wanted| wanted == self.dialect()) {
            return Ok(());
        }
        let machine = self.dialect().name();
        let failure = Failure::about(&self.name, format_args!("this is a {machine} program"));
        Err(failure.with_help(format_args!("use --machine {}", machine.to_lowercase())))
    }
}

/// Warns of the first few of a tape's faults.
pub(crate) fn tell_damage(name: &str, damage: &[Damage]) {
    for damage in damage.iter().take(MOST_WARNINGS) {
        output::tell(format_args!("warning: {name}: {damage}"));
    }
    if let Some(more @ 1..) = damage.len().checked_sub(MOST_WARNINGS) {
        output::tell(format_args!("warning: {name}: {more} more; see `zxbasic list --contents`"));
    }
}
