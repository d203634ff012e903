//! The ROM's time for a sample, which is kept in the build's folder since it is slow to get.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_oracle::{Ending, Model, Script, Spectrum, zx81};
use zxbasic_syntax::text;
use zxbasic_tape::Tape;

use crate::Fallible;
use crate::sample::Sample;

const ZX81_HZ: f64 = 3_250_000.0;
/// The oracle's ZX81 makes no picture, and ours starts in SLOW.
const ZX81_SLOW_FACTOR: f64 = 4.0;
/// Machine code that has not come back by then never will.
const MOST_SECONDS: u64 = 1200;

#[derive(Serialize, Deserialize)]
pub(crate) struct RomTime {
    pub(crate) seconds: f64,
    pub(crate) statements: u64,
    /// The seconds for each line and statement.
    pub(crate) profile: Vec<((u16, u8), f64)>,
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
        let script = Script { max_seconds: MOST_SECONDS, ..script.clone() };
        let time = match self.dialect {
            Dialect::Zx81 => self.on_zx81(sample, &script),
            Dialect::Ts2068 => {
                let machine = Spectrum::of(Model::Ts2068(self.image.clone().into()));
                self.on_spectrum(machine, sample, &script)
            }
            Dialect::Spectrum128 => {
                self.on_spectrum(Spectrum::of(Model::Spectrum128), sample, &script)
            }
            _ => self.on_spectrum(Spectrum::new(), sample, &script),
        };
        fs::write(path, serde_json::to_vec(&time)?)?;
        Ok(time)
    }

    fn on_spectrum(&self, machine: Spectrum, sample: &Sample, script: &Script) -> Option<RomTime> {
        let tape = Tape::of_program(b"sample", &sample.listing).ok()?;
        let program = tape.blocks().iter().map(|block| block.bytes().to_vec());
        let blocks = Vec::from_iter(program.chain(sample.blocks.iter().cloned()));
        let run = machine.loaded(&blocks).ok()?.0.run(sample.start(), script);
        let hertz = Machine::new(self.dialect, Keyboard::Scripted).clock_hz() as f64;
        (has_ended(run.outcome.ending) && !run.read_clock).then(|| RomTime {
            seconds: run.tstates as f64 / hertz,
            statements: run.outcome.statements,
            profile: run.profile.into_iter().map(|(at, it)| (at, it as f64 / hertz)).collect(),
        })
    }

    fn on_zx81(&self, sample: &Sample, script: &Script) -> Option<RomTime> {
        let listing = text::write(&sample.listing);
        if ["FAST", "PAUSE"].iter().any(|word| listing.contains(word)) {
            return None;
        }
        let (outcome, tstates) = zx81::run_and_time(&self.image, &listing, script).ok()?;
        has_ended(outcome.ending).then(|| RomTime {
            seconds: ZX81_SLOW_FACTOR * tstates as f64 / ZX81_HZ,
            statements: outcome.statements,
            profile: Vec::new(),
        })
    }
}

fn has_ended(ending: Ending) -> bool {
    matches!(ending, Ending::Report | Ending::Input | Ending::Keys | Ending::Limit)
}
