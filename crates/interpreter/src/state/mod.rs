//! What every model of machine has, and what the executor and the model share.

mod clock;
mod entropy;
mod events;
mod intercepts;
mod random;
mod run;
mod writes;

pub(crate) use clock::{Clock, Rate};
pub(crate) use intercepts::Intercepts;
pub(crate) use random::Random;
pub(crate) use run::{RETURN_BYTES, Run};

use self::events::Events;
use self::run::Count;
use crate::keys::Keys;
use crate::program_area::ProgramArea;
use crate::quirks::Quirks;
use crate::ram::Ram;
use crate::tally::Link;
use crate::variables::Variables;
use crate::{Keyboard, Stop, Wait};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) quirks: &'static Quirks,
    /// All of memory but the variables and the stacks, which are laid out only when looked at.
    pub(crate) ram: Ram,
    pub(crate) intercepts: Intercepts,
    pub(crate) program: ProgramArea,
    pub(crate) variables: Variables,
    pub(crate) run: Run,
    pub(crate) count: Count,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) keys: Keys,
    pub(crate) events: Events,
    code_is_stale: bool,
}

impl State {
    pub(crate) fn new(quirks: &'static Quirks, keyboard: Keyboard, rom: &[u8]) -> Self {
        Self {
            quirks,
            ram: Ram::new(rom),
            intercepts: Intercepts::all(),
            program: ProgramArea::new(quirks.dialect),
            variables: Variables::new(quirks),
            run: Run::default(),
            count: Count::default(),
            clock: Clock::new(),
            random: Random::default(),
            keys: Keys::new(keyboard),
            events: Events::default(),
            code_is_stale: false,
        }
    }

    /// Says that compiled code may not be run past the end of this statement.
    pub(crate) fn invalidate_code(&mut self) {
        self.code_is_stale = true;
    }

    pub(crate) fn code_is_stale(&self) -> bool {
        self.code_is_stale
    }

    /// If the code is stale, forgets all that refers to it, and says that it must be dropped.
    pub(crate) fn forget_stale_code(&mut self) -> bool {
        if !std::mem::take(&mut self.code_is_stale) {
            return false;
        }
        self.variables.strings.forget_constants();
        self.variables.forget_unused_names();
        let loops = self.variables.loops.iter_mut().map(|control| &mut control.body);
        loops.chain(&mut self.run.returns).for_each(|resume| resume.link = Link::NONE);
        true
    }

    /// Counts the time that the ROM takes over something.
    #[inline]
    pub(crate) fn spend(&mut self, tstates: u32) {
        self.clock.work(tstates.into());
    }

    /// Waits in `PAUSE` for a key or until the time `until`. Gives the key, if one ended it.
    pub(crate) fn pause(&mut self, until: Option<u64>, deadline: u64) -> Result<Option<u8>, Stop> {
        let is_scripted = self.keys.is_scripted();
        let key = match until {
            Some(_) if is_scripted => None,
            Some(_) => self.keys.take_press(),
            None => self.keys.hold_next(self.count.statements())?,
        };
        match (key, until) {
            (Some(_), _) => {}
            (None, Some(until)) if is_scripted || until <= deadline => self.clock.set(until),
            (None, Some(_)) => return Err(self.clock.idle(Wait::Time, deadline)),
            (None, None) => return Err(self.clock.idle(Wait::Key, deadline)),
        }
        Ok(key)
    }

    /// Lets the host know that the statement being run differs from the real machine's.
    #[cold]
    pub(crate) fn note_difference(&mut self, what: &'static str) {
        self.events.note_difference(self.run.position.location.reported_line(), what);
    }

    /// The keys that are down, the latest last.
    pub(crate) fn keys_down(&self) -> &[u8] {
        self.keys.down(self.count.statements())
    }

    pub(crate) fn clear_returns(&mut self) {
        self.variables.room.stacks -= RETURN_BYTES * self.run.returns.len() as i32;
        self.run.returns.clear();
    }

    /// Stops the program before its next line.
    pub(crate) fn hold_break_key(&mut self) {
        self.run.break_key_is_down = true;
        self.keys.note_seen();
        // Compiled code goes from line to line without looking.
        self.invalidate_code();
    }
}
