//! The seam between the language, which all models share, and one model's hardware.

use zxbasic_number::Number;
use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Keyword, Line, Listing};

use crate::code::Place;
use crate::costs::Costs;
use crate::report::Fault;
use crate::state::{Scope, State};
use crate::traits::Traits;
use crate::variables::{Letter, Register};
use crate::{NoRoom, Picture, Report, Stop};

/// A kind of machine: its screen, keyboard, tape, memory map and reports.
pub(crate) trait Model: Send {
    fn traits(&self) -> &'static Traits;

    fn costs(&self) -> &'static Costs;

    /// Sets memory as it is after power-on.
    fn power_on(&mut self, state: &mut State);

    /// Replaces the program and the variables.
    fn load(&mut self, state: &mut State, listing: &Listing) -> Result<(), NoRoom>;

    /// Takes what a program needs from a memory image.
    fn restore(&mut self, state: &mut State, image: &[u8]);

    /// The command that a person would type to start the program at `line` on a clear screen.
    fn start_command(&mut self, line: u16) -> Line;

    /// Makes ready to run `state.command`.
    fn begin_command(&mut self, state: &mut State);

    /// Carries out `request`. After a [`Stop`] it is called again with the same request, and goes
    /// on from where it was. It does not idle past `deadline`.
    fn perform(&mut self, state: &mut State, request: &Request<'_>, deadline: u64) -> Performed;

    fn peek(&mut self, state: &mut State, address: u16) -> Result<u8, Stop>;

    fn poke(&mut self, state: &mut State, address: u16, byte: u8);

    /// The report that BREAK gives in the middle of a request, if one is under way.
    fn interrupt(&mut self, state: &mut State) -> Option<Fault>;

    /// Ends the run with a report on the screen.
    fn report(&mut self, state: &mut State, fault: Fault) -> Report;

    /// The key that types one of the model's own codes.
    fn key_for(&self, code: u8) -> Option<u8> {
        Some(code)
    }

    /// A person has pressed `key`.
    fn note_press(&mut self, state: &mut State, key: u8);

    /// The host's answer to [`Stop::BlockWanted`] or [`Stop::Save`].
    fn answer_tape(&mut self, answer: TapeAnswer);

    fn picture(&self, state: &State) -> Picture;

    /// All of RAM, with everything where the real machine would have it.
    fn memory(&self, state: &State) -> Vec<u8>;

    /// The shapes of the user-defined graphics, if the model has any.
    fn graphics(&self, _: &State) -> Vec<u8> {
        Vec::new()
    }

    fn clear_lower_screen(&mut self, state: &mut State);

    /// Shows as much of the program as fits, around `current_line`.
    fn show_listing(&mut self, state: &mut State, current_line: u16);
}

/// Something that compiled code asks of the model.
pub(crate) struct Request<'a> {
    pub(crate) action: Action,
    /// Where the arguments are, in the order written.
    pub(crate) arguments: [Register; 3],
    /// Where a function's value goes.
    pub(crate) result: Register,
    pub(crate) scope: &'a Scope,
}

impl Request<'_> {
    pub(crate) fn number(&self, state: &State, argument: usize) -> Number {
        state.variables.numbers[self.arguments[argument]]
    }

    pub(crate) fn string<'s>(&self, state: &'s State, argument: usize) -> &'s [u8] {
        &state.variables.strings[self.arguments[argument]]
    }

    pub(crate) fn give_number(&self, state: &mut State, value: impl Into<Number>) -> Performed {
        state.variables.numbers[self.result] = value.into();
        Ok(Outcome::Done)
    }

    pub(crate) fn give_string(&self, state: &mut State, value: &[u8]) -> Performed {
        state.reserve(value.len())?;
        state.variables.strings.set(self.result, value);
        Ok(Outcome::Done)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// A command or function. An optional number that was left out is zero.
    Keyword(Keyword),
    /// What `PRINT`, `INPUT`, `PLOT`, `INK`, `LIST` and the like do before their first expression.
    /// A model that jumps by line is also told before `GO SUB` and `RETURN` use its stack.
    Begin(Keyword),
    /// What `INPUT` does after its last item.
    EndInput,
    /// `INK` and the like, inside another statement.
    TemporaryColour(Keyword),
    Print(Type),
    Comma,
    NewLine,
    /// `#n`.
    Stream,
    /// `INKEY$#n`.
    ReadStream,
    /// `USR` of a string.
    GraphicAddress,
    /// `DRAW` with an angle.
    Arc,
    /// Gives the text typed at `INPUT`: an expression of this type, or any text for `LINE`.
    ReadAnswer(Option<Type>),
    /// Checks the name of a tape command, before its other arguments are worked out.
    CheckName(Keyword),
    Tape(Keyword, Content),
}

/// What a tape command moves. Its name is the first argument, and its numbers follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Program,
    ProgramWithLine,
    Code,
    Screen,
    Array(Type, Letter),
}

pub(crate) enum TapeAnswer {
    Block { bytes: Vec<u8>, any_name: bool },
    Written,
    Failed,
}

pub(crate) type Performed = Result<Outcome, Interruption>;

pub(crate) enum Outcome {
    Done,
    /// Done, and a further value is left on the calculator stack under the result.
    Stray(Stray),
    /// The statement is over, and the program goes on from here.
    Jump(Place),
}

/// Five bytes on the calculator stack, as each type of operator would take them.
pub(crate) struct Stray {
    pub(crate) as_number: Number,
    pub(crate) as_string: Vec<u8>,
}

/// What keeps a request, or any other step of a run, from finishing.
pub(crate) enum Interruption {
    Fault(Fault),
    Stop(Box<Stop>),
}

impl From<Fault> for Interruption {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<zxbasic_number::Error> for Interruption {
    fn from(error: zxbasic_number::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Stop(Box::new(stop))
    }
}
