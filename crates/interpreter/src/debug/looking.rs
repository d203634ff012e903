//! What a debugger asks of a machine that is not running.

use zxbasic_number::Number;
use zxbasic_syntax::Line;
use zxbasic_syntax::tree::{Expr, Variable};

use super::Place;
use crate::diary::Deed;
use crate::position::{Location, Position};
use crate::variables::{Letter, Register};
use crate::{Machine, Value};

/// A `FOR` loop whose variable has not passed its limit, even if the program has jumped out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "fields are named as in the manual")]
pub struct OpenLoop {
    pub name: char,
    pub value: Number,
    pub limit: Number,
    pub step: Number,
    /// Where its `FOR` is.
    pub place: Place,
}

/// T-states that the ROM spends on its own habits, at the machine's present speed.
#[derive(Clone, Copy, Debug)]
pub struct Tolls {
    /// On each line that a jump's search passes.
    pub line_passed: u64,
    /// On each variable that lies before the one that it wants.
    pub variable_passed: u64,
    /// On `x^2`, beyond what `x*x` takes.
    pub square: u64,
}

#[doc(hidden)]
impl Machine {
    /// The numbered line that is being run, or is about to be.
    pub fn line_in_hand(&self) -> Option<Line> {
        let state = &self.0.state;
        let Position { address, location, .. } = state.run.position;
        let (address, number) =
            self.upcoming().map_or((address, location.line), |it| (it.address, it.place.line));
        state.program.look_at(&state.ram, Some(address).filter(|&address| address != 0)?, number)
    }

    /// How many `GO SUB`s have yet to return.
    pub fn depth(&self) -> usize {
        self.0.state.run.returns.len()
    }

    /// Where those `GO SUB`s are, the latest first.
    pub fn callers(&self) -> impl Iterator<Item = Place> {
        self.0.state.run.returns.iter().rev().map(|resume| self.place_before(resume.location))
    }

    /// The open loops, in the order of their letters.
    pub fn open_loops(&self) -> Vec<OpenLoop> {
        let variables = &self.0.state.variables;
        let open = |letter| {
            let (control, value) =
                (&variables.loops[letter], variables.numbers[Register::number(letter)]);
            (control.exists && control.is_finished(value) == Ok(false)).then(|| OpenLoop {
                name: letter.ascii().into(),
                value,
                limit: control.limit(),
                step: control.step(),
                place: self.place_before(control.body.location),
            })
        };
        Letter::all().filter_map(open).collect()
    }

    /// The statement that made `resume` the place to come back to. A ZX81 notes only the number
    /// after its line's.
    fn place_before(&self, resume: Location) -> Place {
        let state = &self.0.state;
        let Some(statement) = resume.statement.checked_sub(1) else {
            let line = resume.line.wrapping_sub(1);
            let found = state.program.look_at(&state.ram, state.program.find(line).0, line);
            let statement = found.map_or(1, |found| found.tree().statements.len() as u8);
            return Place::from(Location { line, statement });
        };
        Place::from(Location { statement, ..resume })
    }

    /// The variable that [`variables`](Self::variables) gives under this name. Only an array of
    /// numbers needs `is_array`.
    pub fn variable(&self, name: &str, is_array: bool) -> Option<Value> {
        self.0.state.variables.describe_named(name, is_array)
    }

    /// The value of an expression, or why it has none. It is worked out on a clone.
    pub fn evaluate(&self, expression: &Expr) -> Result<Value, String> {
        self.0.clone().value_of(expression)
    }

    /// `LET`, without any other effect on the run, which must be halted or over.
    pub fn assign(&mut self, target: &Variable, value: &Expr) -> Result<(), String> {
        if self.upcoming().is_none() && !self.has_ended() {
            return Err("The statement is half done".into());
        }
        let variables = self.0.clone().variables_after(target, value)?;
        self.0.act(Deed::SetVariables(variables));
        Ok(())
    }

    /// What the ROM's habits cost.
    pub fn tolls(&self) -> Tolls {
        let (costs, clock) = (self.0.model.costs(), &self.0.state.clock);
        let time = |tstates: u32| clock.after_work(tstates.into()) - clock.now();
        let product = costs.multiply + costs.float_multiply + costs.fetch_number;
        Tolls {
            line_passed: time(costs.line_passed),
            variable_passed: time(costs.variable_passed),
            square: time(costs.power.saturating_sub(product)),
        }
    }
}
