//! The ROM's time for a sample, which is kept in the build's folder since it is slow to get.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_oracle::{Ending, Model, Outcome, Profile, Script, Spectrum, zx81};
use zxbasic_syntax::text;
use zxbasic_tape::Tape;

use crate::Fallible;
use crate::sample::{Group, Sample};

/// A run that has not ended by then is taken to be stuck in machine code.
const MOST_SECONDS_FOR_LOOP: u64 = 30;
const MOST_SECONDS_FOR_100_STATEMENTS: u64 = 6;

#[derive(Serialize, Deserialize)]
pub(crate) struct RomTime {
    pub(crate) seconds: f64,
    pub(crate) statements: u64,
    /// The seconds for each line and statement.
    pub(crate) profile: Vec<((u16, u8), f64)>,
}

impl RomTime {
    fn of(outcome: &Outcome, tstates: u64, profile: Profile, hertz: u64) -> Option<Self> {
        let seconds = |tstates| tstates as f64 / hertz as f64;
        let ends = [Ending::Report, Ending::Input, Ending::Keys, Ending::Limit];
        ends.contains(&outcome.ending).then(|| Self {
            seconds: seconds(tstates),
            statements: outcome.statements,
            profile: profile.into_iter().map(|(at, tstates)| (at, seconds(tstates))).collect(),
        })
    }
}

pub(crate) struct Rom {
    dialect: Dialect,
    image: Vec<u8>,
    cache: PathBuf,
}

impl Rom {
    pub(crate) fn new(dialect: Dialect, image: Option<&Path>) -> Fallible<Self> {
        let image = match image {
            Some(path) => fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?,
            None if [Dialect::Ts2068, Dialect::Zx81].contains(&dialect) => {
                return Err("this machine needs --rom".into());
            }
            None => Vec::new(),
        };
        let cache = env::current_exe()?.with_file_name("rom-times");
        fs::create_dir_all(&cache)?;
        Ok(Self { dialect, image, cache })
    }

    /// It has none if it does not end, or if what it does depends on the time.
    pub(crate) fn time(&self, sample: &Sample) -> Fallible<Option<RomTime>> {
        let mut hasher = DefaultHasher::new();
        let (listing, script) = (&sample.listing, &sample.script);
        (self.dialect.id(), &self.image, &sample.blocks, sample.start()).hash(&mut hasher);
        (listing.program.to_bytes(), &listing.variables, format!("{script:?}")).hash(&mut hasher);
        let path = self.cache.join(format!("{:016x}.json", hasher.finish()));
        if let Ok(kept) = fs::read(&path) {
            return Ok(serde_json::from_slice(&kept)?);
        }
        let max_seconds = match (sample.group, script.max_statements) {
            (Group::Loops, _) | (_, None) => MOST_SECONDS_FOR_LOOP,
            (_, Some(statements)) => MOST_SECONDS_FOR_100_STATEMENTS * statements.div_ceil(100),
        };
        let script = Script { max_seconds, ..script.clone() };
        let time = match self.dialect {
            Dialect::Zx81 => self.on_zx81(sample, &script),
            _ => self.on_spectrum(sample, &script),
        };
        fs::write(path, serde_json::to_vec(&time)?)?;
        Ok(time)
    }

    fn spectrum_with(&self, sample: &Sample) -> Option<Spectrum> {
        let machine = match self.dialect {
            Dialect::Ts2068 => {
                // The oracle's TS2068 has no tape.
                let machine = Spectrum::of(Model::Ts2068(self.image.clone().into()));
                let can_be_typed = sample.blocks.is_empty() && sample.listing.variables.is_empty();
                let listing = can_be_typed.then(|| text::write(&sample.listing))?;
                return machine.typed(&listing).ok();
            }
            Dialect::Spectrum128 => Spectrum::of(Model::Spectrum128),
            _ => Spectrum::new(),
        };
        let tape = Tape::of_program(b"sample", &sample.listing).ok()?;
        let program = tape.blocks().iter().map(|block| block.bytes().to_vec());
        let blocks = Vec::from_iter(program.chain(sample.blocks.iter().cloned()));
        Some(machine.loaded(&blocks).ok()?.0)
    }

    fn on_spectrum(&self, sample: &Sample, script: &Script) -> Option<RomTime> {
        let run = self.spectrum_with(sample)?.run(sample.start(), script);
        let hertz = Machine::new(self.dialect, Keyboard::Scripted).clock_hz();
        RomTime::of(&run.outcome, run.tstates, run.profile, hertz).filter(|_| !run.read_clock)
    }

    fn on_zx81(&self, sample: &Sample, script: &Script) -> Option<RomTime> {
        let listing = text::write(&sample.listing);
        let (outcome, tstates, profile) = zx81::run_and_time(&self.image, &listing, script).ok()?;
        RomTime::of(&outcome, tstates, profile, zx81::CLOCK_HZ)
    }
}
