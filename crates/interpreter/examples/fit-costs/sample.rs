//! A program to time, on our machine and on the ROM.

use std::fs;

use zxbasic_interpreter::{CLOCK_HZ, Dialect, Keyboard, Machine, Stop};
use zxbasic_oracle::{Script, Spectrum, timed_loops};
use zxbasic_syntax::{Listing, characters, text};
use zxbasic_tape::{Format, Tape, tap, tzx};

use crate::Fallible;

pub(crate) struct Sample {
    listing: Listing,
    script: Script,
}

pub(crate) struct Timing {
    pub(crate) tstates: u64,
    statements: u64,
}

/// The loops of a `.timed` file, and the first program of any other.
pub(crate) fn read_all(paths: &[String]) -> Fallible<Vec<Sample>> {
    let read = |path: &String| read(path).map_err(|error| format!("{path}: {error}"));
    Ok(paths.iter().map(read).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

fn read(path: &str) -> Fallible<Vec<Sample>> {
    let bytes = fs::read(path)?;
    let of_text = |text: &str| -> Fallible<Sample> {
        let listing = text::read(text.as_bytes(), Dialect::Spectrum, None)?.into_listing();
        Ok(Sample { listing, script: Script::for_listing(text) })
    };
    let tape = match Format::recognise(&bytes) {
        Some(Format::Tap) => tap::read(&bytes),
        Some(Format::Tzx) => tzx::read(&bytes),
        _ if path.ends_with(".timed") => {
            return timed_loops(&text::decode(&bytes)).map(|it| of_text(&it.listing)).collect();
        }
        _ => return Ok(vec![of_text(&text::decode(&bytes))?]),
    };
    let listing = tape.files().find_map(|file| file.listing());
    Ok(Vec::from_iter(listing.map(|listing| Sample { listing, script: Script::for_listing("") })))
}

impl Sample {
    fn start(&self) -> u16 {
        self.listing.auto_start.unwrap_or(0)
    }

    /// Up to its end, or to its first use of the tape.
    pub(crate) fn ours(&self) -> Timing {
        let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
        machine.set_seed(self.script.seed);
        machine.set_statement_limit(self.script.max_statements);
        for sign in self.script.keys.chars() {
            let code = characters::from_char(Dialect::Spectrum, sign);
            machine.script_key(code.unwrap_or(characters::ENTER));
        }
        machine.end_script();
        if machine.load(&self.listing).is_ok() {
            machine.start(self.start());
            while machine.run(CLOCK_HZ) == Stop::Budget {
                machine.take_events();
            }
        }
        Timing { tstates: machine.clock(), statements: machine.statements() }
    }

    /// In T-states, unless it takes another path there, or is too short to say anything.
    pub(crate) fn time_on_the_rom(&self) -> Option<f64> {
        let tape = Tape::of_program(b"sample", &self.listing).ok()?;
        let blocks: Vec<_> = tape.blocks().iter().map(|block| block.bytes().to_vec()).collect();
        let run = Spectrum::with_tape(&blocks).ok()?.0.run(self.start(), &self.script);
        let is_alike = run.outcome.statements == self.ours().statements && !run.read_clock;
        (is_alike && run.outcome.statements >= 100).then_some(run.tstates as f64)
    }
}
