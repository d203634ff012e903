//! A program to time, and running it on our machine.

use std::path::Path;
use std::{fmt, fs};

use zxbasic_document::{Document, Input, Options};
use zxbasic_interpreter::debug::Upcoming;
use zxbasic_interpreter::{CLOCK_HZ, Dialect, Keyboard, Machine, Stop};
use zxbasic_oracle::{Script, timed_loops, zx81};
use zxbasic_syntax::{Listing, characters, text};

use crate::Fallible;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    Loops,
    Studied,
    HeldOut,
}

impl Group {
    /// Goes by the `author` of a name such as `author__Maze2.bas`, so that the versions of a program
    /// and the habits of one person stay together. A name without an author stands for itself.
    fn of_program(name: &str) -> Self {
        let source = name.split("__").next().and_then(|it| it.split('.').next()).unwrap_or(name);
        let sum: u32 = source.bytes().map(u32::from).sum();
        if sum.is_multiple_of(2) { Self::Studied } else { Self::HeldOut }
    }

    pub(crate) fn is_fitted(self) -> bool {
        self != Self::HeldOut
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loops => "Loops",
            Self::Studied => "Programs studied",
            Self::HeldOut => "Programs held out",
        })
    }
}

pub(crate) struct Sample {
    pub(crate) name: String,
    pub(crate) group: Group,
    pub(crate) listing: Listing,
    /// What follows it on its tape.
    pub(crate) blocks: Vec<Vec<u8>>,
    pub(crate) script: Script,
}

pub(crate) struct Run {
    pub(crate) seconds: f64,
    pub(crate) statements: u64,
}

/// The loops of a `.timed` file, and the first program of any other.
pub(crate) fn read(path: &Path, dialect: Dialect) -> Fallible<Vec<Sample>> {
    let (name, bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), fs::read(path)?);
    let source = text::decode(&bytes).to_string();
    if name.ends_with(".timed") {
        let loops = match dialect {
            Dialect::Zx81 => Vec::from_iter(zx81::timed_loops(&source)),
            // One that the clock is known to miss would only pull the costs askew.
            _ => timed_loops(&source).filter(|timed| timed.figure.is_none()).collect(),
        };
        let loops = loops.into_iter().map(|timed| {
            let listing = text::read(timed.listing.as_bytes(), dialect, None)?.into_listing();
            let (name, script) = (timed.statements, Script::for_listing(&timed.listing));
            Ok(Sample { name, group: Group::Loops, listing, blocks: Vec::new(), script })
        });
        return loops.collect();
    }
    let mut options = Options::default();
    options.machine = Some(dialect);
    let document = Document::open(Input::new(&name, bytes)?, &options)?;
    Ok(vec![Sample {
        group: Group::of_program(&name),
        name: name.into(),
        listing: document.listing().clone(),
        blocks: document.blocks_after().iter().map(|block| block.bytes().to_vec()).collect(),
        script: Script::for_listing(&source),
    }])
}

impl Sample {
    pub(crate) fn start(&self) -> u16 {
        self.listing.auto_start.unwrap_or(0)
    }

    pub(crate) fn run(&self) -> Run {
        self.run_watched(None)
    }

    /// Shows `watcher` each statement as it begins, and the clock's rate.
    pub(crate) fn run_watched(&self, mut watcher: Option<&mut dyn FnMut(Upcoming, u64)>) -> Run {
        let dialect = self.listing.program.dialect();
        let mut machine = Machine::new(dialect, Keyboard::Scripted);
        machine.set_seed(self.script.seed);
        machine.set_statement_limit(self.script.max_statements);
        for sign in self.script.keys.chars() {
            machine.script_key(
                characters::from_char(Dialect::Spectrum, sign).unwrap_or(characters::ENTER),
            );
        }
        machine.end_script();
        machine.halt_from(watcher.is_some().then_some(0));
        if machine.load(&self.listing).is_err() {
            return Run { seconds: 0.0, statements: 0 };
        }
        machine.start(self.start());
        let mut blocks = self.blocks.iter();
        loop {
            match machine.run(CLOCK_HZ) {
                Stop::Budget => drop(machine.take_events()),
                Stop::BlockWanted(_) if let Some(block) = blocks.next() => {
                    machine.play_block(Some(block), false);
                }
                Stop::Save(_) => machine.finish_save(true),
                Stop::Halted
                    if let (Some(watcher), Some(at)) = (&mut watcher, machine.upcoming()) =>
                {
                    watcher(at, machine.clock_hz());
                }
                _ => break,
            }
        }
        let seconds = machine.clock() as f64 / machine.clock_hz() as f64;
        Run { seconds, statements: machine.statements() }
    }
}
