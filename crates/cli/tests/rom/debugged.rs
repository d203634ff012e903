//! A program does the same whether or not it is being debugged, and its history replays exactly.

use std::time::Duration;

use fastrand::Rng;
use libtest_mimic::Failed;
use zxbasic_console::debug::{Debugger, Motion, Probe, Travel};
use zxbasic_interpreter::{CLOCK_HZ, Dialect, Ending, Keyboard, Machine, Stop};
use zxbasic_oracle::Script;
use zxbasic_syntax::{Listing, text};

const MOST_STATEMENTS: u64 = 1500;
const QUESTIONS: [&str; 6] = ["RND", "INKEY$", "PEEK 23560+a", "STR$ .5+a$", "FN f(1)", "USR 0"];
/// How long a person plays, in seconds.
const PLAY: u64 = 3;

/// All that a run leaves.
#[derive(PartialEq)]
struct Outcome {
    memory: Vec<u8>,
    border: u8,
    clock: u64,
    statements: u64,
}

fn outcome(machine: &Machine) -> Outcome {
    let (clock, statements) = (machine.clock(), machine.statements());
    Outcome { memory: machine.memory(), border: machine.picture().border, clock, statements }
}

struct Bench {
    machine: Machine,
    debugger: Debugger,
    keys: std::vec::IntoIter<u8>,
    saves: u32,
    now: Duration,
    rng: Rng,
}

impl Bench {
    fn new(listing: &Listing, keys: &str, keyboard: Keyboard) -> Option<Self> {
        let mut machine = Machine::new(listing.program.dialect(), keyboard);
        machine.load(listing).ok()?;
        let mut entropy = Rng::with_seed(1);
        machine.set_entropy(move || entropy.u16(1..));
        machine.set_statement_limit(Some(MOST_STATEMENTS));
        machine.start(0);
        let mut debugger = Debugger::default();
        debugger.begin();
        let keys = keys.replace('\n', "\r").into_bytes().into_iter();
        let rng = Rng::with_seed(listing.program.size() as u64);
        Some(Self { machine, debugger, keys, saves: 0, now: Duration::ZERO, rng })
    }

    /// Time goes fast enough for a checkpoint whenever the machine's own allows one.
    fn tick(&mut self) -> Duration {
        self.now += Duration::from_secs(1);
        self.now
    }

    fn run_for(&mut self, tstates: u64) -> Stop {
        let now = self.tick();
        let stop = self.debugger.run(now, &mut self.machine, tstates);
        self.machine.take_events();
        match stop {
            Stop::KeyWanted => match self.keys.next() {
                Some(key) => self.machine.script_key(key),
                None => self.machine.end_script(),
            },
            Stop::Save(_) => {
                self.saves += 1;
                self.machine.finish_save(true);
            }
            Stop::BlockWanted(_) => self.machine.play_block(None, false),
            _ => {}
        }
        stop
    }

    /// Until the machine is at rest. Gives the ending, if the run came to that for the first time.
    fn run(&mut self) -> Option<Ending> {
        loop {
            let budget = self.rng.u64(1..CLOCK_HZ);
            match self.run_for(budget) {
                Stop::Ended(ending) => return Some(ending),
                Stop::Halted => return None,
                _ => {}
            }
        }
    }

    /// Says whether the machine is then to run live.
    fn travel(&mut self, motion: Motion) -> Result<bool, Failed> {
        self.debugger.go(&mut self.machine, motion)?;
        loop {
            let now = self.tick();
            match self.debugger.travel(now, &mut self.machine) {
                Travel::Going => {}
                travel => return Ok(travel == Travel::Live),
            }
        }
    }

    fn go(&mut self, motion: Motion) -> Result<Option<Ending>, Failed> {
        Ok(self.travel(motion)?.then(|| self.run()).flatten())
    }
}

fn require(is_so: bool, otherwise: &str) -> Result<(), Failed> {
    if is_so { Ok(()) } else { Err(otherwise.into()) }
}

pub(crate) fn check(source: &str, dialect: Dialect) -> Result<(), Failed> {
    let listing = text::read(source.as_bytes(), dialect, None)?.into_listing();
    let keys = Script::for_listing(source).keys;
    let bench = |keyboard| Bench::new(&listing, &keys, keyboard).ok_or("there is no room");

    let mut plain = bench(Keyboard::Scripted)?;
    let ending = plain.run();
    let expected = (ending, outcome(&plain.machine), plain.saves);

    let mut observed = bench(Keyboard::Scripted)?;
    let ending = observe(&mut observed)?;
    require(
        expected == (ending, outcome(&observed.machine), observed.saves),
        "tracing changed it",
    )?;

    let mut stepped = bench(Keyboard::Scripted)?;
    let ending = wander(&mut stepped)?;
    require(expected == (ending, outcome(&stepped.machine), stepped.saves), "stepping changed it")?;

    play_and_replay(&mut bench(Keyboard::Live)?)
}

/// The trace and the profile must each account for the whole run, and not for a replay.
fn observe(bench: &mut Bench) -> Result<Option<Ending>, Failed> {
    bench.debugger.start_trace();
    bench.debugger.start_profile(&bench.machine);
    bench.debugger.keep_history();
    let (start, stride) = (bench.machine.clock(), bench.rng.u64(1..9));
    let mut ending = bench.go(Motion::Into(stride))?;
    if ending.is_none() {
        bench.go(Motion::Back(2))?;
        ending = bench.go(Motion::Continue)?;
    }
    let Bench { machine, debugger, .. } = bench;
    let rows = debugger.take_trace().unwrap_or_default().lines().count() as u64;
    let lines = debugger.profile().ok_or("no profile")?.lines(machine);
    let count: u64 = lines.iter().map(|line| line.count).sum();
    require([rows, count] == [machine.statements(); 2], "a statement was missed, or seen twice")?;
    let seconds: f64 = lines.iter().map(|line| line.seconds).sum();
    let missing = (machine.clock() - start) as f64 / machine.clock_hz() as f64 - seconds;
    require(count == 0 || missing.abs() < 0.002, "the profile's times do not add up")?;
    Ok(ending)
}

/// Goes to the end in strides, asking questions, and taking each stride back and again.
fn wander(bench: &mut Bench) -> Result<Option<Ending>, Failed> {
    bench.debugger.keep_history();
    let mut ending = bench.go(Motion::Into(1))?;
    while let Some(start) = bench.machine.upcoming() {
        let before = outcome(&bench.machine);
        let question = bench.rng.choice(QUESTIONS).unwrap_or_default();
        if let Ok(mut probe) = Probe::new(bench.machine.dialect(), question) {
            _ = probe.read(&bench.machine);
        }
        let stride = bench.rng.u64(1..start.index + 4);
        ending = bench.go(Motion::Into(stride))?;
        let after = outcome(&bench.machine);
        let reached = bench.machine.upcoming().map_or(after.statements, |it| it.index);
        require(
            ending.is_some() || reached == start.index + stride,
            "a stride was not its length",
        )?;
        // BREAK, or a limit, can keep the statement at which it had halted from being counted.
        if reached > start.index {
            bench.go(Motion::Back(reached - start.index))?;
            require(outcome(&bench.machine) == before, "going back did not restore it")?;
            bench.go(Motion::Into(stride))?;
            require(outcome(&bench.machine) == after, "going on again did not repeat it")?;
        }
    }
    Ok(ending)
}

/// A person presses keys at odd moments, and then BREAK.
fn play_and_replay(bench: &mut Bench) -> Result<(), Failed> {
    bench.debugger.keep_history();
    let mut down = None;
    while !bench.machine.has_ended() {
        let budget = bench.rng.u64(1..CLOCK_HZ / 20);
        bench.run_for(budget);
        match down.take() {
            _ if bench.machine.has_ended() => {}
            _ if bench.machine.clock() > PLAY * CLOCK_HZ => bench.machine.break_in(),
            Some(key) => bench.machine.key_up(key),
            None => {
                down = bench.keys.next();
                down.into_iter().for_each(|key| bench.machine.key_down(key));
            }
        }
    }
    let played = outcome(&bench.machine);
    if played.statements > 0 {
        bench.travel(Motion::Rewind)?;
        bench.travel(Motion::Continue)?;
    }
    require(outcome(&bench.machine) == played, "a person's run did not replay")
}
