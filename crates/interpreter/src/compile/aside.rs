//! Compiles what a debugger wants worked out. The code ends with report 0.

use zxbasic_syntax::tree::{Expr, Variable};

use super::Compiler;
use crate::report::Fault;
use crate::tally::Link;
use crate::variables::Register;

impl Compiler<'_> {
    pub(crate) fn value_aside(self, expression: &Expr) -> Result<(Link, Register), Fault> {
        self.aside(|compiler| compiler.value(expression))
    }

    pub(crate) fn let_aside(self, target: &Variable, value: &Expr) -> Result<(Link, ()), Fault> {
        self.aside(|compiler| compiler.let_statement(target, value))
    }

    fn aside<T>(mut self, emit: impl FnOnce(&mut Self) -> T) -> Result<(Link, T), Fault> {
        let entry = self.here();
        let result = emit(&mut self);
        self.fail(Fault::OK);
        self.finish((entry, result))
    }
}
