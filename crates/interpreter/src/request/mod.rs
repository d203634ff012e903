//! What compiled code asks of a model. The model sees values, and never where they are kept.

mod action;
mod outcome;

use zxbasic_number::Number;

pub(crate) use action::{Action, Content};
pub(crate) use outcome::{Interruption, Outcome, Performed, Stray};

use crate::state::State;
use crate::variables::Register;

#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) action: Action,
    pub(crate) context: Context,
    /// In the order written.
    arguments: Box<[Register]>,
    /// Where a function's value goes.
    result: Register,
}

/// Where in its expression a function stands, which machine code can tell. A command has none of it.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// How far into its line the last argument ends.
    pub(crate) arguments_end: u16,
    /// How many operands are waiting for its value.
    pub(crate) waiting_operands: u16,
    /// What DEFADD holds, in the body of a `DEF FN`.
    pub(crate) parameters: Option<u16>,
}

impl Request {
    pub(crate) fn new(
        action: Action,
        arguments: &[Register],
        result: Register,
        context: Context,
    ) -> Self {
        Self { action, context, arguments: arguments.into(), result }
    }

    pub(crate) fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    /// An optional number that was left out is zero.
    pub(crate) fn number(&self, state: &State, argument: usize) -> Number {
        self.arguments.get(argument).map_or(Number::ZERO, |&at| state.variables.numbers[at])
    }

    /// An optional string that was left out is empty.
    pub(crate) fn string<'s>(&self, state: &'s State, argument: usize) -> &'s [u8] {
        self.arguments.get(argument).map_or(&[], |&at| &state.variables.strings[at])
    }

    /// A string where it lies, be that in a variable. `None` for a literal, which lies in its line.
    pub(crate) fn string_mut<'s>(
        &self,
        state: &'s mut State,
        argument: usize,
    ) -> Option<&'s mut [u8]> {
        let register = self.arguments.get(argument).filter(|at| !at.is_string_constant())?;
        Some(state.variables.strings.get_mut(*register))
    }

    pub(crate) fn give_number(&self, state: &mut State, value: impl Into<Number>) -> Performed {
        state.variables.numbers[self.result] = value.into();
        Ok(Outcome::Done)
    }

    pub(crate) fn give_string(&self, state: &mut State, value: &[u8]) -> Performed {
        state.variables.room.reserve(value.len())?;
        state.variables.strings.set(self.result, value);
        Ok(Outcome::Done)
    }
}
