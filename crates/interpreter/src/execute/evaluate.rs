//! `VAL`, `VAL$` and the answer to `INPUT`: text that becomes code as the program runs.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{SyntaxError, parse_expression};

use super::calls::copy;
use super::{Executor, Next, Step};
use crate::code::Unit;
use crate::report::Fault;
use crate::variables::Register;

impl Executor {
    pub(super) fn evaluate(&mut self, at: usize, text: Register, site: u16) -> Step {
        let (result, function) = {
            let site = &self.code.sites[usize::from(site)];
            (site.result, site.function)
        };
        let variables = &mut self.state.variables;
        let text = &variables.strings[text];
        variables.room.reserve(text.len() + 1)?;
        let dialect = self.state.program.dialect;
        if result.ty == Type::Number
            && let Some(number) = (self.state.quirks.plain_number)(text, self.state.quirks.division)
        {
            self.state.clock.work(self.costs.reading_number(dialect, text).into());
            variables.numbers[result.register] = number;
            self.next = Next::Op(at + 1);
            return Ok(());
        }
        self.state.clock.work(self.costs.reading(dialect, text).into());
        let mut known = self.code.texts.get(text).into_iter().flatten();
        let unit = match known.find(|&&(ty, seen_from, _)| (ty, seen_from) == (result.ty, function))
        {
            Some(&(.., unit)) => unit,
            None => {
                let text = text.into();
                self.compile_text(text, result.ty, function)?
            }
        };
        self.call_unit(at, unit, site)
    }

    fn compile_text(&mut self, text: Box<[u8]>, ty: Type, function: Option<u16>) -> Step<Unit> {
        let parsed = parse_expression(self.state.program.dialect, &text);
        if parsed.as_ref().is_err_and(SyntaxError::is_too_deep) {
            self.state.note_difference("an expression that is nested so deeply gives report 4");
        }
        let expression = parsed.map_err(fault_of)?;
        if expression.ty != ty {
            return Err(Fault::NONSENSE.into());
        }
        self.code.text_bytes += text.len() + 8;
        let unit = self.compiler().unit((&text, &expression), ty, function, None)?;
        self.code.texts.entry(text).or_default().push((ty, function, unit));
        Ok(unit)
    }

    /// Works out `unit` for the op at `at`, and goes on after that op.
    pub(super) fn call_unit(&mut self, at: usize, unit: Unit, site: u16) -> Step {
        let (variables, details) = (&mut self.state.variables, &self.code.sites[usize::from(site)]);
        match unit {
            Unit::Value(value, tstates) => {
                copy(
                    details.result,
                    value.register,
                    &mut variables.numbers,
                    &mut variables.strings,
                );
                self.state.spend(tstates);
                self.next = Next::Op(at + 1);
            }
            Unit::Code(link) => {
                let (numbers, strings) = (&variables.numbers, &mut variables.strings);
                self.calls.enter((site, details), numbers, strings, &mut variables.room)?;
                self.arrive(link);
            }
        }
        Ok(())
    }
}

fn fault_of(error: SyntaxError) -> Fault {
    if error.is_number_too_big() {
        Fault::NUMBER_TOO_BIG
    } else if error.is_too_deep() {
        Fault::OUT_OF_MEMORY
    } else {
        Fault::NONSENSE
    }
}
