//! Compiles what programs do with DEFADD, which points at the parameters of the function being
//! worked out. Each is a letter and five hidden bytes: a number, or a string's address and length.
//!
//! After `DEF FN a(a$)=PEEK 23563+256*PEEK 23564`, `FN a(b$)` leads to where `b$` lies. A program
//! that POKEs DEFADD has such parameters outside any function, and `LET a$=b$` then copies memory.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, ExprKind, Name, Type, Variable};

use super::Compiler;
use super::dest::looks_at;
use super::target::Target;
use crate::code::{Op, Parameter, Place, Service};
use crate::program_area::{HEADER, ProgramArea, skip_blanks};
use crate::report::Fault;
use crate::variables::{Letter, Register};

/// How far the search for a parameter goes, if no `)` ends it.
const LONGEST_TABLE: u16 = 1024;

impl Compiler<'_> {
    /// Whether the line of any `DEF FN` has `USR` or names DEFADD. Only then is it worth finding
    /// out where a string argument lies.
    pub(super) fn may_look_at_arguments(&self) -> bool {
        let (ram, program) = (&self.state.ram, &self.state.program);
        let Some(defadd) = self.state.quirks.defadd else { return false };
        program.statements_with(ram, Keyword::DefFn, program.start).any(|found| {
            let text = ram.area(found.address..ProgramArea::line_after(ram, found.line));
            looks_at(program.dialect, text, &[defadd, defadd + 1])
        })
    }

    /// Gives a parameter its string, and its hidden bytes the string's address and length.
    pub(super) fn pass_by_address(&mut self, argument: &Expr, to: &Parameter) {
        let base = self.held.len();
        let window = self.locate(argument);
        self.held.truncate(base);
        self.emit(Service::Describe { window, hidden: to.address });
        self.emit(Service::FetchString { to: to.operand.register, window });
    }

    /// Holds a window onto the memory that has a string. What has no place gets one in the workspace.
    fn locate(&mut self, string: &Expr) -> Register {
        match &string.kind {
            ExprKind::Variable(variable) => match self.hidden_bytes_of(&variable.name) {
                Some(hidden) => self.window_on_parameter(variable, hidden),
                None => {
                    let letter = Letter::new(variable.name.letter());
                    let window = self.window(variable);
                    if variable.subscripts.is_empty() {
                        self.need_one_string(letter);
                    }
                    self.emit(Service::Locate { window, place: Place::Variable(letter) });
                    window
                }
            },
            ExprKind::String(text) if let Some(address) = self.address_of_literal(string, text) => {
                let window = self.hold_window();
                for (register, word) in [(window, address), (window.above(1), text.len() as u16)] {
                    let word = self.constant(word.into());
                    self.emit(Op::Copy(register, word));
                }
                window
            }
            _ => {
                let place = Place::Workspace(self.value(string));
                let window = self.hold_window();
                self.workspace_in_use = true;
                self.emit(Service::Locate { window, place });
                window
            }
        }
    }

    /// It has none if it is in another line than the one being run, or has a doubled quote.
    fn address_of_literal(&self, literal: &Expr, text: &[u8]) -> Option<u16> {
        let address = self.position.address.checked_add(HEADER + literal.span.start as u16 + 1)?;
        (self.position.address != 0 && self.state.ram.bytes(address, text.len()) == text)
            .then_some(address)
    }

    fn window_on_parameter(&mut self, variable: &Variable, hidden: u16) -> Register {
        if variable.subscripts.len() > 1 {
            self.fail(Fault::NONSENSE);
        }
        let window = self.hold_window();
        self.emit(Service::Locate { window, place: Place::Described(hidden) });
        self.slice_window_by(window, variable.subscripts.iter().chain(&variable.slices));
        window
    }

    /// The value of a variable that a POKEd DEFADD hides, if it hides this one.
    pub(super) fn poked_value(&mut self, variable: &Variable, to: Register) -> Option<Register> {
        let hidden = self.poked_parameter(variable)?;
        if variable.name.ty == Type::Number {
            self.emit(Service::FetchNumber { to, address: hidden });
            return Some(to);
        }
        let base = self.held.len();
        let window = self.window_on_parameter(variable, hidden);
        self.held.truncate(base);
        self.emit(Service::FetchString { to: self.top(), window });
        Some(self.top())
    }

    /// The same, to be assigned to. The ROM cannot slice it.
    pub(super) fn poked_target(&mut self, variable: &Variable) -> Option<Target> {
        let hidden = self.poked_parameter(variable)?;
        self.statement_needs_settling = true;
        if !variable.subscripts.is_empty() {
            self.fail(Fault::NONSENSE);
        }
        Some(match variable.name.ty {
            Type::Number => Target::HiddenNumber(hidden),
            Type::String => Target::Memory { window: self.window_on_parameter(variable, hidden) },
        })
    }

    /// The address of its hidden bytes. An element of an array of numbers is never a parameter.
    pub(super) fn poked_parameter(&mut self, variable: &Variable) -> Option<u16> {
        let is_element = variable.name.ty == Type::Number && !variable.subscripts.is_empty();
        let is_poked = self.state.run.defadd != 0 && self.function.is_none() && !is_element;
        is_poked.then(|| self.hidden_bytes_of(&variable.name))?
    }

    fn hidden_bytes_of(&mut self, name: &Name) -> Option<u16> {
        if self.function.is_some() {
            return self.parameter_named(name).map(|parameter| parameter.address);
        }
        let (start, &[letter]) = (self.state.run.defadd, name.text.as_bytes()) else { return None };
        let table = (start != 0).then(|| self.state.read(start, LONGEST_TABLE))?;
        let mut at = 0;
        while *table.get(at)? != b')' {
            let mut marker = at + 1;
            let mut ty = Type::Number;
            if *table.get(marker)? != self.state.program.dialect.number_marker() {
                (ty, marker) = (Type::String, skip_blanks(&table, marker) + 1);
            }
            if (table[at] | 0x60, ty) == (letter | 0x60, name.ty) {
                return Some(start.wrapping_add(marker as u16 + 1));
            }
            at = skip_blanks(&table, marker + 6);
            if *table.get(at)? != b')' {
                at = skip_blanks(&table, at + 1);
            }
        }
        None
    }
}
