//! Works out from its tree how long the ROM takes over a statement, so that ops need count nothing.
//!
//! That depends on where the variables lie, and on whether values are floats or small integers.
//! Both are taken to stay as they are when the line is compiled, which it is again once the program
//! has settled. The ops add only what is cheap to know as they run: the time for adding and
//! multiplying floats, and for copying strings.

mod expression;
mod guess;
mod statement;
mod variable;

use zxbasic_syntax::Line;
use zxbasic_syntax::tree::{Expr, Statement};

use super::Compiler;
use crate::code::Parameter;
use crate::costs::Costs;
use crate::variables::Variables;
pub(super) use variable::Assigned;

struct Reckoner<'a> {
    costs: &'a Costs,
    variables: &'a mut Variables,
    /// Those of the function whose body this is.
    parameters: &'a [Parameter],
    /// What the statements before it in the line will have done.
    assigned: &'a mut Vec<Assigned>,
    tstates: u32,
}

impl Reckoner<'_> {
    fn spend(&mut self, tstates: u32) {
        self.tstates = self.tstates.saturating_add(tstates);
    }

    fn spend_each(&mut self, tstates: u32, count: usize) {
        self.spend(tstates.saturating_mul(count as u32));
    }
}

impl Compiler<'_> {
    pub(super) fn spend_on_statement(&mut self, line: &Line, statement: &Statement) {
        let dialect = self.state.program.dialect;
        self.reckon(|reckoner| reckoner.statement(dialect, line.bytes(), statement));
    }

    /// One that stands by itself in `text`.
    pub(super) fn spend_on_expression(&mut self, text: &[u8], expression: &Expr) {
        let dialect = self.state.program.dialect;
        self.spend(self.costs.punctuation(dialect, text, expression.span.clone()));
        self.reckon(|reckoner| _ = reckoner.expression(expression));
    }

    fn reckon(&mut self, walk: impl FnOnce(&mut Reckoner<'_>)) {
        let function = self.function.map(|function| &self.code.functions[usize::from(function)]);
        let mut reckoner = Reckoner {
            costs: self.costs,
            variables: &mut self.state.variables,
            parameters: function.map_or(&[], |function| &function.parameters),
            assigned: &mut self.assigned,
            tstates: 0,
        };
        walk(&mut reckoner);
        let tstates = reckoner.tstates;
        self.spend(tstates);
    }
}
