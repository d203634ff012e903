//! A script's side of a console: keys on request, and the screen as text.

pub mod keys;
mod patience;
mod reader;
mod transcript;
mod watcher;

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::{CLOCK_HZ, Ending, Event, Machine, Stop, Wait};

use crate::cassette::Cassette;
use crate::debugger::Debugger;
use crate::host::{Error, Input, Next, Output, Setup, Sockets, Step, difference};
use crate::speed::{FRAME, Pace, Speed};
use patience::Patience;
use transcript::Transcript;
use watcher::Watcher;

/// Short enough that BREAK is noticed soon even in machine code, long enough to cost BASIC nothing.
const LONGEST_SLICE: u64 = 50 * CLOCK_HZ;
/// A film's frame, in T-states.
const FILM_FRAME: u64 = CLOCK_HZ / 25;
/// Scripted keys take none of the machine's time, so a film is given this much to show each.
const TIME_TO_TYPE: Duration = Duration::from_millis(200);
const TIME_TO_READ: Duration = Duration::from_millis(1500);
/// Bytes of transcript that may wait, since writing each row on its own would be slow.
const TEXT_BATCH: usize = 1 << 15;

/// What lasts from one of a script's runs to the next.
pub struct Script {
    /// Keys that have arrived, and that the machine has not asked for. `None` is their end.
    keys: VecDeque<Option<u8>>,
    is_break_pressed: bool,
    patience: Patience,
    speed: Speed,
    transcript: Option<Transcript>,
    sockets: Sockets,
    run: Option<Box<Run>>,
    outputs: Vec<Output>,
}

struct Run {
    pace: Option<Pace>,
    watcher: Watcher,
    /// Why the machine stopped, while that waits for its time or its key.
    unanswered: Option<Stop>,
}

impl Script {
    /// A script that has run nothing yet.
    pub fn new(setup: &Setup) -> Self {
        Self {
            keys: VecDeque::new(),
            is_break_pressed: false,
            patience: Patience::default(),
            speed: setup.speed,
            transcript: setup.has_transcript.then(Transcript::new),
            sockets: setup.sockets,
            run: None,
            outputs: Vec::new(),
        }
    }

    /// Changes what is plugged in.
    pub fn plug_in(&mut self, sockets: Sockets) {
        self.sockets = sockets;
    }

    /// Takes one input.
    pub fn take(&mut self, input: &Input) {
        match *input {
            Input::ScriptKey(key) => self.keys.push_back(Some(key)),
            Input::EndOfKeys => self.keys.push_back(None),
            Input::Break => self.is_break_pressed = self.run.is_some(),
            _ => {}
        }
    }

    /// Ends a step.
    pub fn conclude<T>(&mut self, next: Next<T>) -> Step<T> {
        Step { outputs: std::mem::take(&mut self.outputs), next }
    }

    /// Runs a started machine to its end, a step at a time. The report is not part of the
    /// transcript, and a half-printed row is left for the next command to complete.
    pub fn run(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        cassette: &mut Cassette,
    ) -> Next<Ending> {
        let next = self.debug(now, machine, cassette, &mut Debugger::default());
        next.and_then(|ending| ending.map_or(Next::At(now), Next::Done))
    }

    /// The same, or until the debugger brings it to rest, which gives no ending.
    pub(crate) fn debug(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        cassette: &mut Cassette,
        debugger: &mut Debugger,
    ) -> Next<Option<Ending>> {
        let Some(mut run) = self.run.take() else {
            self.begin_run(now, machine);
            return Next::At(now);
        };
        let next =
            self.advance(&mut run, now, machine, cassette, debugger).unwrap_or_else(Next::Failed);
        if matches!(next, Next::At(_) | Next::Key) {
            self.run = Some(run);
        }
        next
    }

    /// Adds lines of the host's own to the transcript.
    pub fn say(&mut self, text: &str) {
        self.tell(|transcript| transcript.say(text));
    }

    /// The same or, with no transcript, as messages.
    pub(crate) fn say_somehow(&mut self, text: &str) {
        match self.transcript {
            Some(_) => self.say(text),
            None => text.lines().for_each(|line| self.notify(line.into())),
        }
    }

    /// Completes the transcript's last line.
    pub fn end_line(&mut self) {
        self.tell(Transcript::end_line);
    }

    /// Forgets a run that the host has given up, and completes the transcript's last line.
    pub fn abandon(&mut self) {
        self.run = None;
        self.end_line();
    }

    pub(crate) fn notify(&mut self, message: String) {
        self.end_line();
        self.outputs.push(Output::Message(message));
    }

    fn begin_run(&mut self, now: Duration, machine: &mut Machine) {
        machine.watch_text(self.transcript.is_some());
        machine.attach_printer(self.sockets.printer);
        let pace = self
            .speed
            .factor()
            .map(|factor| Pace::new(factor * machine.clock_hz() as f64, now, machine.clock()));
        self.run =
            Some(Run { pace, watcher: Watcher::new(machine.clock()), unanswered: None }.into());
        self.is_break_pressed = false;
    }

    fn advance(
        &mut self,
        run: &mut Run,
        now: Duration,
        machine: &mut Machine,
        cassette: &mut Cassette,
        debugger: &mut Debugger,
    ) -> Result<Next<Option<Ending>>, Error> {
        let stop =
            run.unanswered.take().unwrap_or_else(|| self.run_slice(run, now, machine, debugger));
        let due = run.pace.map_or(now, |pace| pace.moment_of(machine.clock()));
        if now < due && !self.is_break_pressed {
            run.unanswered = Some(stop);
            return Ok(Next::At(due));
        }
        if self.is_break_pressed && !matches!(stop, Stop::Ended(_) | Stop::Halted) {
            machine.break_in();
        }
        match stop {
            Stop::Ended(ending) => {
                self.read_last_screen(machine, &ending);
                return Ok(Next::Done(Some(ending)));
            }
            Stop::Halted => {
                self.tell(|transcript| transcript.read(&machine.picture()));
                return Ok(Next::Done(None));
            }
            Stop::Budget | Stop::Idle(Wait::Time) => {}
            Stop::KeyWanted if self.is_break_pressed => {}
            Stop::KeyWanted => {
                if !self.press_key(machine)? {
                    run.unanswered = Some(stop);
                    return Ok(Next::Key);
                }
                run.watcher = Watcher::new(machine.clock());
            }
            stop => cassette.serve(stop, machine)?.into_iter().for_each(|text| self.notify(text)),
        }
        if machine.clock() >= run.watcher.due {
            let picture = run.watcher.glance(machine);
            self.tell(|transcript| picture.into_iter().for_each(|it| transcript.read(it)));
        }
        Ok(Next::At(now))
    }

    fn run_slice(
        &mut self,
        run: &mut Run,
        now: Duration,
        machine: &mut Machine,
        debugger: &mut Debugger,
    ) -> Stop {
        let longest = match run.pace {
            Some(pace) => pace.tstates_in(FRAME),
            None if self.sockets.camera => FILM_FRAME,
            None => LONGEST_SLICE,
        };
        let started = machine.clock();
        let stop =
            debugger.run(now, machine, run.watcher.due.saturating_sub(started).min(longest).max(1));
        for event in machine.take_events() {
            self.transcript.iter_mut().for_each(|transcript| transcript.follow(&event));
            match event {
                Event::Clearing(..) => run.watcher.forget(),
                Event::Scrolling(_) | Event::RowLeaving(_) => {}
                Event::Showing(_) | Event::Answered(_) => {}
                Event::Difference { line, what } => self.notify(difference(line, what)),
                event => self.outputs.push(Output::Event(event)),
            }
        }
        if self.sockets.camera {
            let seconds =
                machine.clock().saturating_sub(started) as f64 / machine.clock_hz() as f64;
            let time = Duration::from_secs_f64(seconds / self.speed.factor().unwrap_or(1.0));
            self.outputs.push(Output::Film(machine.picture().into(), time));
        }
        if let Some(pace) = &mut run.pace {
            pace.forgive_lag(now, started);
        }
        let is_full = |transcript: &Transcript| transcript.text.len() >= TEXT_BATCH;
        if run.pace.is_some() || self.transcript.as_ref().is_some_and(is_full) {
            self.send_text();
        }
        stop
    }

    /// Gives the machine the next key, and says whether there was one to give.
    fn press_key(&mut self, machine: &mut Machine) -> Result<bool, Error> {
        let picture = machine.picture();
        // Whoever supplies the keys may need to see the question first.
        self.tell(|transcript| transcript.read(&picture));
        match self.keys.pop_front() {
            None => return Ok(false),
            Some(None) => machine.end_script(),
            Some(Some(key)) => {
                self.patience.count(key, machine)?;
                machine.script_key(key);
            }
        }
        if self.sockets.camera {
            let time = if picture.cursor.is_some() { TIME_TO_TYPE } else { TIME_TO_READ };
            self.outputs.push(Output::Film(picture.into(), time));
        }
        Ok(true)
    }

    fn read_last_screen(&mut self, machine: &Machine, ending: &Ending) {
        self.tell(|transcript| match ending {
            Ending::Report(_) | Ending::Reset => transcript.read_above_report(&machine.picture()),
            _ => transcript.read(&machine.picture()),
        });
    }

    /// Adds to the transcript, if there is one, and sends all of it that is waiting.
    fn tell(&mut self, add: impl FnOnce(&mut Transcript)) {
        if let Some(transcript) = &mut self.transcript {
            add(transcript);
        }
        self.send_text();
    }

    fn send_text(&mut self) {
        let text = self.transcript.as_mut().map(|transcript| std::mem::take(&mut transcript.text));
        self.outputs.extend(text.filter(|text| !text.is_empty()).map(Output::Text));
    }
}
