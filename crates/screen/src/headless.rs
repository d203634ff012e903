//! Runs a machine for a script: keys from a list or a pipe, the screen as text.

mod interrupt;
mod keys;
mod patience;
mod transcript;

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use zxbasic_interpreter::{CLOCK_HZ, Ending, Event, Machine, Picture, Stop};

use crate::devices::Devices;
use crate::error::Error;
use crate::speed::{FRAME, Pace, Speed};
use interrupt::Interrupt;
pub use keys::Keys;
use patience::Patience;
use transcript::Transcript;

/// Short enough that Ctrl-C is noticed soon even in machine code, long enough to cost BASIC nothing.
const LONGEST_SLICE: u64 = 50 * CLOCK_HZ;
/// A film's frame, in T-states.
const FILM_FRAME: u64 = CLOCK_HZ / 25;
/// Scripted keys take none of the machine's time, so a film is given this much to show each.
const TIME_TO_TYPE: Duration = Duration::from_millis(200);
const TIME_TO_READ: Duration = Duration::from_millis(1500);

/// Runs machines that have a scripted keyboard, without a terminal.
pub struct Headless {
    keys: Keys,
    patience: Patience,
    speed: Speed,
    transcript: Option<Transcript<Box<dyn Write>>>,
}

impl Headless {
    /// With `transcript`, standard output gets what a person watching would have read.
    pub fn new(keys: Keys, speed: Speed, transcript: bool) -> Self {
        let out = || Box::new(BufWriter::with_capacity(1 << 15, io::stdout())) as Box<dyn Write>;
        Self {
            keys,
            patience: Patience::default(),
            speed,
            transcript: transcript.then(|| Transcript::new(out())),
        }
    }

    /// Runs a started machine to its end. The report is not part of the transcript. Meanwhile
    /// SIGINT is BREAK.
    pub fn run(&mut self, machine: &mut Machine, devices: &mut Devices) -> Result<Ending, Error> {
        let ending = self.run_command(machine, devices)?;
        self.end_line()?;
        Ok(ending)
    }

    /// Like [`run`](Self::run), but leaves a half-printed row for the next command to complete.
    pub fn run_command(
        &mut self,
        machine: &mut Machine,
        devices: &mut Devices,
    ) -> Result<Ending, Error> {
        machine.watch_screen(self.transcript.is_some());
        devices.attach_to(machine);
        let mut pace =
            self.speed.factor().map(|factor| Pace::new(factor, Instant::now(), machine.clock()));
        let mut watcher = Watcher::new(machine.clock());
        let interrupt = Interrupt::catch();
        loop {
            let started = machine.clock();
            let stop = machine
                .run(watcher.due.saturating_sub(started).min(longest_slice(pace, devices)).max(1));
            for event in machine.take_events() {
                if matches!(event, Event::Clearing(..)) {
                    watcher.picture = None;
                }
                devices.take(&event)?;
                self.write(|transcript| transcript.follow(&event))?;
            }
            if devices.is_filming() {
                let seconds = machine.clock().saturating_sub(started) as f64 / CLOCK_HZ as f64;
                let time = Duration::from_secs_f64(seconds / self.speed.factor().unwrap_or(1.0));
                devices.film(&machine.picture(), time)?;
            }
            if let Some(pace) = &mut pace {
                self.write(Transcript::flush)?;
                pace.owed(Instant::now(), started);
                sleep_until(pace.moment_of(machine.clock()), &interrupt);
            }
            if interrupt.is_pressed() && !matches!(stop, Stop::Ended(_)) {
                machine.break_in();
            }
            match stop {
                Stop::Ended(ending) => {
                    self.read_last_screen(&machine.picture(), &ending)?;
                    return Ok(ending);
                }
                Stop::KeyWanted => {
                    interrupt.excepting(|| self.press_key(machine, devices))?;
                    watcher = Watcher::new(machine.clock());
                }
                stop => self.serve_tape(&stop, machine, devices)?,
            }
            if machine.clock() >= watcher.due {
                if let Some(picture) = watcher.glance(machine) {
                    self.write(|transcript| transcript.read(picture))?;
                }
                self.write(Transcript::flush)?;
            }
        }
    }

    /// How many whole lines of standard input have gone as keys.
    pub fn lines_taken(&self) -> usize {
        self.keys.lines_taken()
    }

    /// Adds lines of the host's own to the transcript.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        self.write(|transcript| transcript.say(text).and_then(|()| transcript.flush()))
    }

    /// Completes the transcript's last line: call it before writing to standard error, and last.
    pub fn end_line(&mut self) -> Result<(), Error> {
        self.write(|transcript| transcript.end_line().and_then(|()| transcript.flush()))
    }

    fn press_key(&mut self, machine: &mut Machine, devices: &mut Devices) -> Result<(), Error> {
        let picture = machine.picture();
        // Whoever is at the other end of the pipe may need to see the question first.
        self.write(|transcript| transcript.read(&picture).and_then(|()| transcript.flush()))?;
        let counted = |key| self.patience.count(key, machine).map(|()| key);
        let key = self.keys.next().and_then(|key| key.map(counted).transpose());
        if key.is_err() {
            self.end_line()?;
        }
        match key? {
            Some(key) => machine.script_key(key),
            None => machine.end_script(),
        }
        devices.film(&picture, if picture.cursor.is_some() { TIME_TO_TYPE } else { TIME_TO_READ })
    }

    fn serve_tape(
        &mut self,
        stop: &Stop,
        machine: &mut Machine,
        devices: &mut Devices,
    ) -> Result<(), Error> {
        for message in devices.serve_tape(stop, machine) {
            self.end_line()?;
            // A message that cannot be shown must not stop the run.
            let _ = writeln!(io::stderr(), "{message}");
        }
        Ok(())
    }

    fn read_last_screen(&mut self, picture: &Picture, ending: &Ending) -> Result<(), Error> {
        self.write(|transcript| {
            match ending {
                Ending::Report(_) | Ending::Reset => transcript.read_above_report(picture)?,
                _ => transcript.read(picture)?,
            }
            transcript.flush()
        })
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut Transcript<Box<dyn Write>>) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.transcript.as_mut().map_or(Ok(()), write).map_err(Error::output)
    }
}

fn sleep_until(moment: Instant, interrupt: &Interrupt) {
    while let Some(left) =
        moment.checked_duration_since(Instant::now()).filter(|_| !interrupt.is_pressed())
    {
        std::thread::sleep(left.min(5 * FRAME));
    }
}

/// The most T-states that may pass between two looks at the wall clock or frames of a film.
fn longest_slice(pace: Option<Pace>, devices: &Devices) -> u64 {
    match pace {
        Some(pace) => pace.tstates_in(FRAME),
        None if devices.is_filming() => FILM_FRAME,
        None => LONGEST_SLICE,
    }
}

/// Notices a screen that stays the same while the program works, so that it is told then and not at
/// the end. It goes by the machine's clock, to give the same transcript on any computer, and looks
/// ever more rarely, to cost a long run nothing.
struct Watcher {
    since: u64,
    due: u64,
    picture: Option<Picture>,
}

impl Watcher {
    const SHORTEST_GAP: u64 = CLOCK_HZ;
    const LONGEST_GAP: u64 = 10_000 * CLOCK_HZ;

    fn new(clock: u64) -> Self {
        Self { since: clock, due: clock + Self::SHORTEST_GAP, picture: None }
    }

    /// The screen, if it is as it was at the last glance.
    fn glance(&mut self, machine: &mut Machine) -> Option<&Picture> {
        let clock = machine.clock();
        self.due = clock + ((clock - self.since) / 4).clamp(Self::SHORTEST_GAP, Self::LONGEST_GAP);
        let before = self.picture.take();
        let now = self.picture.insert(machine.picture());
        before.is_some_and(|before| before.bytes == now.bytes).then_some(now)
    }
}
