//! Works something out for a debugger. It uses up the machine, which is a clone.

use zxbasic_syntax::tree::{Expr, Type, Variable};

use super::{Executor, Next};
use crate::compile::Compiler;
use crate::report::Fault;
use crate::request::Interruption;
use crate::tally::Link;
use crate::{CLOCK_HZ, Stop, Value};

/// Only machine code, or `FN`s that branch, can take as long.
const LONGEST_ASIDE: u64 = 60 * CLOCK_HZ;

impl Executor {
    pub(crate) fn value_of(mut self, expression: &Expr) -> Result<Value, String> {
        let register = self.run_aside(|compiler| compiler.value_aside(expression))?;
        let variables = &self.state.variables;
        Ok(match expression.ty {
            Type::Number => Value::Number(variables.numbers[register]),
            Type::String => Value::String(variables.strings[register].to_vec()),
        })
    }

    /// The variables area as a `LET` would leave it.
    pub(crate) fn variables_after(
        mut self,
        target: &Variable,
        value: &Expr,
    ) -> Result<Vec<u8>, String> {
        self.run_aside(|compiler| compiler.let_aside(target, value))?;
        Ok(self.state.variables.to_bytes())
    }

    fn run_aside<T>(
        &mut self,
        compile: impl FnOnce(Compiler<'_>) -> Result<(Link, T), Fault>,
    ) -> Result<T, String> {
        self.abandon();
        self.discard_stale_code();
        self.lookout = Default::default();
        self.state.count.set_limit(None);
        self.state.keys.end_script();
        let (link, result) = compile(self.compiler()).map_err(Fault::message)?;
        let (last, statements) = (self.code.ops.len() - 1, self.state.count.statements());
        self.arrive(link);
        let deadline = self.state.clock.now() + LONGEST_ASIDE;
        while self.state.clock.now() < deadline && self.state.count.statements() == statements {
            let step = match self.next {
                Next::Op(at) => self.run_from(at, deadline),
                Next::Unfinished(at) => self.serve(at, deadline),
                _ => break,
            };
            self.state.events.take();
            match step {
                Err(Interruption::Fault(Fault::OK)) if matches!(self.next, Next::Unfinished(at) if at == last) =>
                {
                    return Ok(result);
                }
                Err(Interruption::Fault(fault)) => return Err(fault.message()),
                Err(Interruption::Stop(stop)) if *stop != Stop::Budget => break,
                _ => {}
            }
        }
        Err("It does not come back with a value".into())
    }
}
