//! What every model of machine has, and what the executor and the model share.

use std::ops::{Range, RangeInclusive};

use zxbasic_syntax::Line;

use crate::code::{Place, Position, Resume};
use crate::keys::Keys;
use crate::program_area::ProgramArea;
use crate::ram::Ram;
use crate::report::Fault;
use crate::traits::Traits;
use crate::variables::{Register, Variables};
use crate::{CLOCK_HZ, Event, Keyboard, Stop, Wait};

/// Bytes of the machine's stack that each `GO SUB` takes.
pub(crate) const RETURN_BYTES: i32 = 3;
/// `run` comes back when this many events are waiting, so that they never pile up.
const EVENT_BATCH: usize = 16;
/// However big a budget is, waiting takes no more of it than this at a time.
const LONGEST_IDLE: u64 = CLOCK_HZ;

pub(crate) struct State {
    pub(crate) traits: &'static Traits,
    /// All of memory but the variables and the stacks, which are laid out only when looked at.
    pub(crate) ram: Ram,
    /// `PEEK` and `POKE` of these addresses must go through the model.
    pub(crate) watched: RangeInclusive<u16>,
    /// Except for what the variables, from below, and the stacks, from above, leave of these.
    pub(crate) spare: Range<i32>,
    pub(crate) program: ProgramArea,
    pub(crate) variables: Variables,
    /// The `GO SUB` stack.
    pub(crate) returns: Vec<Resume>,
    /// The direct command that began this run.
    pub(crate) command: Option<Line>,
    /// The statement being run. It is up to date whenever the model is called.
    pub(crate) position: Position,
    /// Where to go once this statement is done, if something other than its code has decided.
    pub(crate) detour: Option<Place>,
    /// Whether the compiled code no longer fits the program or the variables.
    pub(crate) code_is_stale: bool,
    /// Whether the BREAK key is down, so that no further line may begin.
    pub(crate) break_key_is_down: bool,
    /// The address of the byte after the last `DATA` item read.
    pub(crate) data_pointer: u16,
    pub(crate) seed: u16,
    /// What a bare `RANDOMIZE` sets the seed to.
    pub(crate) entropy: Option<Box<dyn FnMut() -> u16 + Send>>,
    pub(crate) keys: Keys,
    /// T-states since power-on.
    pub(crate) clock: u64,
    /// How many times longer work takes, because the processor also draws the picture.
    pub(crate) slowdown: u64,
    pub(crate) statements: u64,
    pub(crate) statement_limit: Option<u64>,
    pub(crate) events: Vec<Event>,
    pub(crate) screen_is_watched: bool,
    pub(crate) has_printer: bool,
    pub(crate) border: u8,
    pub(crate) speaker_is_high: bool,
}

/// The `DEF FN` whose body is being worked out.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// The address of its first parameter, or 0 outside any function.
    pub(crate) address: u16,
    /// For each string parameter, the address of its hidden bytes and where its value is.
    pub(crate) strings: Vec<(u16, Register)>,
}

impl State {
    pub(crate) fn new(traits: &'static Traits, keyboard: Keyboard, rom: &[u8]) -> Self {
        Self {
            traits,
            ram: Ram::new(rom),
            watched: 0..=u16::MAX,
            spare: 0..0,
            program: ProgramArea::new(traits.dialect),
            variables: Variables::new(&traits.variables),
            returns: Vec::new(),
            command: None,
            position: Position::default(),
            detour: None,
            code_is_stale: false,
            break_key_is_down: false,
            data_pointer: 0,
            seed: 0,
            entropy: None,
            keys: Keys::new(keyboard),
            clock: 0,
            slowdown: 1,
            statements: 0,
            statement_limit: None,
            events: Vec::new(),
            screen_is_watched: false,
            has_printer: false,
            border: 7,
            speaker_is_high: false,
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, tstates: u32) {
        self.clock += u64::from(tstates) * self.slowdown;
    }

    /// Lets the rest of the budget go by.
    pub(crate) fn idle(&mut self, wait: Wait, deadline: u64) -> Stop {
        self.clock = deadline.clamp(self.clock, self.clock + LONGEST_IDLE);
        Stop::Idle(wait)
    }

    /// Waits in `PAUSE` for a key or until the time `until`. Gives the key, if one ended it.
    pub(crate) fn pause(&mut self, until: Option<u64>, deadline: u64) -> Result<Option<u8>, Stop> {
        let is_scripted = self.keys.is_scripted();
        let key = match until {
            Some(_) if is_scripted => None,
            _ => self.keys.hold_next(self.statements)?,
        };
        match (key, until) {
            (Some(_), _) => {}
            (None, Some(until)) if is_scripted || until <= deadline => self.clock = until,
            (None, Some(_)) => return Err(self.idle(Wait::Time, deadline)),
            (None, None) => return Err(self.idle(Wait::Key, deadline)),
        }
        Ok(key)
    }

    pub(crate) fn has_event_batch(&self) -> bool {
        self.events.len() >= EVENT_BATCH
    }

    /// Counts `bytes` of workspace against the statement being run.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.variables.room.reserve(bytes)
    }

    pub(crate) fn clear_returns(&mut self) {
        self.variables.room.stacks -= RETURN_BYTES * self.returns.len() as i32;
        self.returns.clear();
    }

    pub(crate) fn clear_variables(&mut self) {
        self.variables.clear();
        self.code_is_stale = true;
    }
}
