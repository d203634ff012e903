//! Our machine and the ROM, given the same lines and the same keys.

use std::error::Error;

use zxbasic_interpreter::{Dialect, Ending, Event, Keyboard, Machine, Stop};
use zxbasic_oracle::{self as oracle, Outcome, Run, Script, Spectrum, TimedLoop};
use zxbasic_syntax::characters;
use zxbasic_syntax::text::{self, Entry};

type Agreement = Result<(), Box<dyn Error>>;

/// Types in a listing and runs it.
pub(crate) fn run(listing: &str) -> Agreement {
    run_and_time(listing).map(drop)
}

/// The same, and our clock must be close to the ROM's T-states.
pub(crate) fn time(timed: &TimedLoop) -> Agreement {
    match run_and_time(&timed.listing)? {
        share if (share - timed.share).abs() <= 0.1 => Ok(()),
        share => Err(format!("the clock gives {share:.2} of the ROM's time").into()),
    }
}

/// Gives our time as a share of the ROM's.
fn run_and_time(listing: &str) -> Result<f64, Box<dyn Error>> {
    let script = Script::for_listing(listing);
    let mut machines = SideBySide { rom: Spectrum::with_listing(listing)?, ours: machine() };
    let source = text::read(listing.as_bytes(), Dialect::Spectrum, None)?;
    machines.ours.load(source.listing()).map_err(|_| "no room for the program")?;
    machines.ours.start(0);
    let expected = machines.rom.run(0, &script);
    machines.agree(&expected, &script)?;
    Ok(machines.ours.clock() as f64 / expected.tstates as f64)
}

fn machine() -> Machine {
    let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
    machine.set_seed(Script::default().seed);
    machine.attach_printer(true);
    machine
}

pub(crate) struct SideBySide {
    rom: Spectrum,
    ours: Machine,
}

impl SideBySide {
    pub(crate) fn new() -> Self {
        let mut machines = Self { rom: Spectrum::new(), ours: machine() };
        machines.type_line("RANDOMIZE: CLS", &Script::default()).expect("a fresh start agrees");
        machines
    }

    /// Types a line into each editor: a command, or a line to store or delete.
    pub(crate) fn type_line(&mut self, line: &str, script: &Script) -> Agreement {
        let expected = self.rom.command(line, script)?;
        match text::read_line(Dialect::Spectrum, line).map_err(|fault| fault.message)? {
            Entry::Command(command) => {
                self.ours.command(&command);
                return self.agree(&expected, script);
            }
            Entry::Store(line) => self.ours.store_line(line).map_err(|_| "no room for the line")?,
            Entry::Delete(number) => self.ours.delete_line(number),
            _ => {}
        }
        Ok(())
    }

    /// Runs our machine to its end, and checks it against what the ROM did.
    fn agree(&mut self, expected: &Run, script: &Script) -> Agreement {
        let ours = &mut self.ours;
        let begun = ours.statements();
        ours.set_statement_limit(script.max_statements.map(|limit| begun + limit));
        let mut keys = script.keys.chars().map(|key| characters::from_char(Dialect::Spectrum, key));
        let mut printed = Vec::new();
        let ending = loop {
            let stop = ours.run(oracle::CLOCK_HZ);
            for event in ours.take_events() {
                if let Event::Printed(row) = event {
                    printed.extend_from_slice(&*row);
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
