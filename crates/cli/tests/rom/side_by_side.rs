//! Our machine and the ROM, given the same lines and the same keys.

use std::error::Error;

use zxbasic_interpreter::{Dialect, Ending, Event, Keyboard, Machine, Stop};
use zxbasic_oracle::{
    self as oracle, Model, Outcome, Run, Script, SoundLog, Spectrum, TimedLoop, ts2068,
};
use zxbasic_syntax::characters;
use zxbasic_syntax::text::{self, Entry};

type Agreement = Result<(), Box<dyn Error>>;

/// Types in a listing and runs it.
pub(crate) fn run(listing: &str) -> Agreement {
    run_and_time(Spectrum::new(), Dialect::Spectrum, listing).map(drop)
}

/// The same on the 128. Gives our time as a share of the ROM's.
pub(crate) fn run_on_128(listing: &str) -> Result<f64, Box<dyn Error>> {
    run_and_time(Spectrum::of(Model::Spectrum128), Dialect::Spectrum128, listing)
}

/// Runs a listing on our TS2068, which must do what the listing's comments record.
pub(crate) fn run_as_recorded(listing: &str) -> Agreement {
    let mut ours = Ours::started(Dialect::Ts2068, listing)?;
    let (outcome, _) = ours.run(&Script::for_listing(listing))?;
    let roms = listing.split_inclusive('\n').filter(|line| line.starts_with(ts2068::RECORD_MARK));
    match ts2068::record(&outcome, &ours.sound) {
        record if record == roms.collect::<String>() => Ok(()),
        record => Err(format!("zxbasic:\n{record}").into()),
    }
}

/// Runs a loop on both machines. Our clock must also be close to the ROM's T-states.
pub(crate) fn time(timed: &TimedLoop) -> Agreement {
    let share = run_and_time(Spectrum::new(), Dialect::Spectrum, &timed.listing)?;
    is_close(share, timed.figure.unwrap_or(1.0))
}

/// Runs a loop on our ZX81, whose clock must be close to the seconds recorded from the ROM.
pub(crate) fn time_as_recorded(timed: &TimedLoop) -> Agreement {
    let recorded = timed.figure.ok_or("the line does not start with the ROM's seconds")?;
    let mut ours = Ours::started(Dialect::Zx81, &timed.listing)?;
    ours.run(&Script::for_listing(&timed.listing))?;
    is_close(ours.machine.clock() as f64 / ours.machine.clock_hz() as f64 / recorded, 1.0)
}

fn is_close(share: f64, expected: f64) -> Agreement {
    if (share - expected).abs() > 0.1 {
        return Err(format!("the clock gives {share:.2} of the ROM's time").into());
    }
    Ok(())
}

/// Gives our time as a share of the ROM's.
fn run_and_time(rom: Spectrum, dialect: Dialect, listing: &str) -> Result<f64, Box<dyn Error>> {
    let script = Script::for_listing(listing);
    let mut machines =
        SideBySide { rom: rom.typed(listing)?, ours: Ours::started(dialect, listing)? };
    let expected = machines.rom.run(0, &script);
    machines.agree(&expected, &script)?;
    Ok(machines.ours.machine.clock() as f64 / expected.tstates as f64)
}

struct Ours {
    machine: Machine,
    sound: SoundLog,
}

impl Ours {
    fn new(dialect: Dialect) -> Self {
        let mut machine = Machine::new(dialect, Keyboard::Scripted);
        machine.set_seed(Script::default().seed);
        machine.attach_printer(true);
        Self { machine, sound: SoundLog::default() }
    }

    fn started(dialect: Dialect, listing: &str) -> Result<Self, Box<dyn Error>> {
        let mut ours = Self::new(dialect);
        ours.machine.load(text::read(listing.as_bytes(), dialect, None)?.listing())?;
        ours.machine.start(0);
        Ok(ours)
    }

    /// Runs to the end. Gives the outcome and the printout.
    fn run(&mut self, script: &Script) -> Result<(Outcome, Vec<u8>), Box<dyn Error>> {
        let ours = &mut self.machine;
        let begun = ours.statements();
        ours.set_statement_limit(script.max_statements.map(|limit| begun + limit));
        let mut keys = script.keys.chars().map(|key| characters::from_char(Dialect::Spectrum, key));
        let mut printed = Vec::new();
        let ending = loop {
            let stop = ours.run(oracle::CLOCK_HZ);
            for event in ours.take_events() {
                match event {
                    Event::Printed(row) => printed.extend_from_slice(&*row),
                    Event::SoundChip { register, value, .. } => self.sound.write(register, value),
                    _ => {}
                }
            }
            match stop {
                Stop::Budget => {}
                Stop::KeyWanted => match keys.next() {
                    Some(code) => ours.script_key(code.unwrap_or(b'\r')),
                    None => ours.end_script(),
                },
                Stop::Save(_) => ours.finish_save(true),
                Stop::Ended(ending) => break ending,
                other => return Err(format!("zxbasic stopped with {other:?}").into()),
            }
        };
        let (ending, report) = match ending {
            Ending::Report(report) => (oracle::Ending::Report, Some(report.to_string())),
            Ending::Input => (oracle::Ending::Input, None),
            Ending::Keys => (oracle::Ending::Keys, None),
            Ending::Limit => (oracle::Ending::Limit, None),
            Ending::Reset => (oracle::Ending::Reset, None),
            other => return Err(format!("zxbasic ended with {other:?}").into()),
        };
        let outcome =
            Outcome { ending, report, statements: ours.statements() - begun, ram: ours.memory() };
        Ok((outcome, printed))
    }
}

pub(crate) struct SideBySide {
    rom: Spectrum,
    ours: Ours,
}

impl SideBySide {
    pub(crate) fn new() -> Self {
        let mut machines = Self { rom: Spectrum::new(), ours: Ours::new(Dialect::Spectrum) };
        machines.type_line("RANDOMIZE: CLS", &Script::default()).expect("a fresh start agrees");
        machines
    }

    /// Types a line into each editor: a command, or a line to store or delete.
    pub(crate) fn type_line(&mut self, line: &str, script: &Script) -> Agreement {
        let expected = self.rom.command(line, script)?;
        match text::read_line(Dialect::Spectrum, line).map_err(|fault| fault.message)? {
            Entry::Command(command) => {
                self.ours.machine.command(&command);
                return self.agree(&expected, script);
            }
            Entry::Store(line) => {
                self.ours.machine.store_line(line).map_err(|_| "no room for the line")?
            }
            Entry::Delete(number) => self.ours.machine.delete_line(number),
            _ => {}
        }
        Ok(())
    }

    /// Runs our machine to its end, and checks it against what the ROM did.
    fn agree(&mut self, expected: &Run, script: &Script) -> Agreement {
        let (outcome, printed) = self.ours.run(script)?;
        if self.rom.sound().changes != self.ours.sound.changes {
            let (rom, ours) = (&self.rom.sound().changes, &self.ours.sound.changes);
            return Err(format!("sound\n      ROM: {rom:?}\n  zxbasic: {ours:?}").into());
        }
        if let Some(difference) = expected.outcome.difference(&outcome) {
            return Err(difference.into());
        }
        if printed != expected.printed.as_flattened() {
            let (rom, ours) = (expected.printed.len(), printed.len() / 32);
            return Err(
                format!("the printouts differ: {rom} rows of dots, and zxbasic {ours}").into()
            );
        }
        Ok(())
    }
}
