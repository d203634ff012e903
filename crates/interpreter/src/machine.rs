//! The machine as its host sees it.

use zxbasic_syntax::{ByDialect, Dialect, Line, Listing, Program};

use crate::diary::Deed;
use crate::execute::Executor;
use crate::model::{Model, TapeAnswer};
use crate::program_area::Contents;
use crate::spectrum::Spectrum;
use crate::state::State;
use crate::zx81::Zx81;
use crate::{Event, Keyboard, NoRoom, Picture, Stop, Value, WrongRom};

/// The hardware that runs each dialect.
const MODELS: ByDialect<fn() -> Box<dyn Model>> = ByDialect {
    spectrum: || Box::new(Spectrum::model_48()),
    zx81: || Box::<Zx81>::default(),
    spectrum128: || Box::new(Spectrum::model_128()),
    ts2068: || Box::new(Spectrum::ts2068()),
};

/// A Sinclair computer with BASIC in it.
///
/// Give it a program, [`start`](Self::start) it or give it a [`command`](Self::command), then call
/// [`run`](Self::run) until that says [`Stop::Ended`]. Changing the program ends any run.
///
/// A clone that is made between two statements, and given the same keys and tape at the same
/// moments, does exactly what the original does.
#[derive(Clone)]
pub struct Machine(pub(crate) Box<Executor>);

/// Setting up.
impl Machine {
    /// A machine that has just been switched on, with a clear screen.
    pub fn new(dialect: Dialect, keyboard: Keyboard) -> Self {
        let model = MODELS[dialect]();
        let state = State::new(model.quirks(), keyboard, &model.rom());
        Self(Box::new(Executor::new(state, model)))
    }

    /// Which machine this is.
    pub fn dialect(&self) -> Dialect {
        self.0.state.program.dialect
    }

    /// Gives the machine the image of a ROM that may not be shipped, for machine code and `PEEK`.
    /// Do it first, as it may start the machine afresh.
    pub fn fit_rom(&mut self, image: &[u8]) -> Result<(), WrongRom> {
        self.0.model.fit_rom(&mut self.0.state, image)
    }

    /// Sets SEED, now and at each `RANDOMIZE` that has no number.
    pub fn set_seed(&mut self, seed: u16) {
        self.0.state.random.set_seed(seed);
        self.set_entropy(move || seed);
    }

    /// Sets where a `RANDOMIZE` with no number gets its seed. Until then it reads the clock.
    pub fn set_entropy(&mut self, entropy: impl FnMut() -> u16 + Send + 'static) {
        self.0.state.random.set_entropy(entropy);
    }

    /// Ends a run when [`statements`](Self::statements) would pass `limit`. A run with a limit also
    /// ends once it has spent 600 of the machine's seconds in machine code, or at the first reckoning
    /// after 3600 in one statement.
    pub fn set_statement_limit(&mut self, limit: Option<u64>) {
        self.0.state.count.set_limit(limit);
    }

    /// Whether to send the [`Event`]s that carry a picture.
    pub fn watch_screen(&mut self, watch: bool) {
        self.0.state.events.watch_screen(watch);
        self.0.state.events.settle_for_text(false);
    }

    /// The same, for a host that reads only the row that a scroll takes away.
    #[doc(hidden)]
    pub fn watch_text(&mut self, watch: bool) {
        self.0.state.events.watch_screen(watch);
        self.0.state.events.settle_for_text(true);
    }

    /// Plugs in a joystick, which the arrows move and the key `fire` fires. The arrows are then
    /// no longer seen on the keyboard, except by `INPUT` and `PAUSE`.
    pub fn attach_joystick(&mut self, fire: u8) {
        self.0.state.keys.attach_stick(fire);
    }

    /// Whether to send [`Event::Printed`].
    pub fn attach_printer(&mut self, attach: bool) {
        self.0.state.events.attach_printer(attach);
    }
}

/// The program.
impl Machine {
    /// Replaces the program and the variables.
    pub fn load(&mut self, listing: &Listing) -> Result<(), NoRoom> {
        self.install(listing.into())
    }

    fn install(&mut self, contents: Contents) -> Result<(), NoRoom> {
        self.0.abandon();
        self.0.model.load(&mut self.0.state, contents)
    }

    /// Takes the program, the variables and what they depend on from a memory image: a Spectrum's
    /// RAM from 16384, or a ZX81's `.p` file.
    pub fn restore(&mut self, image: &[u8]) {
        self.0.abandon();
        self.0.model.restore(&mut self.0.state, image);
    }

    /// The program and the variables as they stand.
    pub fn listing(&self) -> Listing {
        let mut listing = Listing::from(self.program());
        listing.variables = self.0.state.variables.to_bytes();
        listing
    }

    fn program(&self) -> Program {
        self.0.state.program.read(&self.0.state.ram)
    }

    /// The program as it is stored.
    #[doc(hidden)]
    pub fn program_bytes(&self) -> &[u8] {
        self.0.state.program.bytes(&self.0.state.ram)
    }

    /// Replaces the program, and keeps the variables.
    pub fn set_program(&mut self, program: &Program) -> Result<(), NoRoom> {
        let state = &self.0.state;
        let mut listing = Listing::from(program.clone());
        listing.variables = state.variables.to_bytes();
        let data_pointer =
            state.program.follow(&state.ram, state.run.data_pointer, &program.to_bytes());
        self.load(&listing)?;
        self.0.state.run.data_pointer = data_pointer;
        Ok(())
    }

    /// Adds a line, in place of any with its number.
    pub fn store_line(&mut self, line: Line) -> Result<(), NoRoom> {
        if !self.edit_line(line.number(), Some(line))? {
            self.0.abandon();
        }
        Ok(())
    }

    /// Removes a line, if there is one with this number.
    pub fn delete_line(&mut self, number: u16) {
        // Only a machine whose RAMTOP has been POKEd below its program can refuse.
        _ = self.edit_line(number, None);
    }

    /// Stores `line`, which has this number, or else deletes the line that has. Says whether the
    /// program has changed; if not, nothing has.
    #[doc(hidden)]
    pub fn edit_line(&mut self, number: u16, line: Option<Line>) -> Result<bool, NoRoom> {
        let State { program, ram, run, variables, .. } = &self.0.state;
        // Machine code that is still running may have left the index of lines out of date.
        let splice = self.0.has_ended().then(|| program.splice(ram, number, line.as_ref()));
        let Some(splice) = splice.flatten() else {
            let mut program = self.program();
            match line {
                Some(line) => program.insert(line),
                None => drop(program.remove(number)),
            }
            let differs = program.to_bytes() != self.program_bytes();
            return if differs { self.set_program(&program).map(|()| true) } else { Ok(false) };
        };
        if splice.bytes == self.program_bytes() {
            return Ok(false);
        }
        let data_pointer = program.follow(ram, run.data_pointer, &splice.bytes);
        self.install(Contents::Spliced(&splice, &variables.to_bytes()))?;
        self.0.state.run.data_pointer = data_pointer;
        Ok(true)
    }
}

/// Running.
impl Machine {
    /// Clears the screen and goes to `line`, keeping the variables.
    pub fn start(&mut self, line: u16) {
        let command = self.0.model.start_command(line);
        self.command(&command);
    }

    /// Makes ready to run a direct command. The line's number is ignored.
    pub fn command(&mut self, line: &Line) {
        self.0.state.run.command = Some(line.clone());
        self.0.begin_command();
    }

    /// Runs for about `tstates` of the machine's time, or until it needs the host.
    pub fn run(&mut self, tstates: u64) -> Stop {
        self.0.run(tstates)
    }

    /// Presses BREAK: the next [`run`](Self::run) ends with a report.
    pub fn break_in(&mut self) {
        self.0.act(Deed::Break);
    }

    /// What has happened since this was last called. Call it after every [`run`](Self::run).
    pub fn take_events(&mut self) -> Vec<Event> {
        self.0.state.events.take()
    }
}

/// Keys and tape. A key is a Spectrum character code, whichever the machine.
impl Machine {
    /// The key that types one of this machine's own codes, if there is one.
    pub fn key_for(&self, code: u8) -> Option<u8> {
        self.0.model.key_for(code)
    }

    /// Adds a key to the script.
    pub fn script_key(&mut self, key: u8) {
        self.0.act(Deed::ScriptKey(key));
    }

    /// Says that the script has no more keys.
    pub fn end_script(&mut self) {
        self.0.act(Deed::EndScript);
    }

    /// A person presses a key. It waits for `INPUT` or `PAUSE` unless the program sees it down.
    pub fn key_down(&mut self, key: u8) {
        self.0.act(Deed::KeyDown(key));
    }

    /// A person lets go of a key.
    pub fn key_up(&mut self, key: u8) {
        self.0.act(Deed::KeyUp(key));
    }

    /// Takes back a press that the program has not seen.
    pub fn withdraw_key(&mut self, key: u8) {
        self.0.act(Deed::WithdrawKey(key));
    }

    /// While `hold`, `INPUT` and `PAUSE 0` take no key, because the host has earlier ones for them.
    pub fn hold_keys_back(&mut self, hold: bool) {
        if hold != self.0.state.keys.are_held_back() {
            self.0.act(Deed::HoldKeysBack(hold));
        }
    }

    /// Whether the program has yet to see the key that was pressed last and is still down.
    pub fn key_unread(&self) -> bool {
        self.0.state.keys.is_unread()
    }

    /// Answers [`Stop::BlockWanted`] with a block that has its flag and parity bytes, or with
    /// `None` for report R. If `any_name`, a header matches whatever its name.
    pub fn play_block(&mut self, block: Option<&[u8]>, any_name: bool) {
        let block = block.map(|bytes| TapeAnswer::Block { bytes: bytes.to_vec(), any_name });
        self.0.act(Deed::AnswerTape(block.unwrap_or(TapeAnswer::Failed)));
    }

    /// Answers [`Stop::Save`]. If the file was not `written`, the report is F.
    pub fn finish_save(&mut self, written: bool) {
        let answer = if written { TapeAnswer::Written } else { TapeAnswer::Failed };
        self.0.act(Deed::AnswerTape(answer));
    }
}

/// Looking.
impl Machine {
    /// The screen.
    pub fn picture(&self) -> Picture {
        self.0.model.picture(&self.0.state)
    }

    /// RAM from 16384 up, laid out as the real machine would have it.
    pub fn memory(&self) -> Vec<u8> {
        self.0.model.memory(&self.0.state)
    }

    /// The shapes of the 21 user-defined graphics, eight bytes each, from where UDG points. There
    /// are fewer if it points near the top of memory, and none in the ROM or on a ZX81.
    pub fn graphics(&self) -> Vec<u8> {
        self.0.model.graphics(&self.0.state)
    }

    /// The commands begun in numbered lines since power-on.
    pub fn statements(&self) -> u64 {
        self.0.state.count.statements()
    }

    /// The T-states that a real machine would have taken since power-on.
    pub fn clock(&self) -> u64 {
        self.0.state.clock.now()
    }

    /// The T-states in one of this machine's seconds.
    pub fn clock_hz(&self) -> u64 {
        self.0.state.clock.rate.second
    }

    /// The T-states from one of this machine's interrupts to the next.
    pub fn frame_length(&self) -> u64 {
        self.0.state.clock.rate.frame
    }

    /// The line and the statement being run. The line is 0 for a direct command.
    pub fn position(&self) -> (u16, u8) {
        let location = self.0.state.run.position.location;
        (location.reported_line(), location.statement)
    }

    /// Each variable with its name, such as `total` or `a$`, in the order that memory has them.
    pub fn variables(&self) -> Vec<(String, Value)> {
        self.0.state.variables.describe()
    }

    /// Clears the report from the screen, as any key does.
    pub fn clear_lower_screen(&mut self) {
        self.0.model.clear_lower_screen(&mut self.0.state);
    }

    /// Shows the automatic listing, with its cursor at `current_line`.
    pub fn show_listing(&mut self, current_line: u16) {
        self.0.model.show_listing(&mut self.0.state, current_line);
    }
}
