//! Compiles string variables and slicing.

use zxbasic_number::Number;
use zxbasic_syntax::tree::{Expr, Subscript, Type, Variable};

use super::Compiler;
use super::expression::subscript_disturbs;
use crate::code::{Op, Operand, Service};
use crate::report::Fault;
use crate::variables::{Id, Letter, Register};

impl Compiler<'_> {
    pub(super) fn string_variable(&mut self, variable: &Variable) -> Register {
        let string = Letter::new(variable.name.letter());
        let whole = if let Some(parameter) = self.parameter(&variable.name) {
            if variable.subscripts.len() > 1 {
                self.fail(Fault::NONSENSE);
            }
            parameter
        } else if variable.subscripts.is_empty()
            || variable.subscripts.len() == 1 && self.is_one_string(string)
        {
            self.need(Id::String(string));
            self.need_one_string(string);
            Register::string(string)
        } else {
            let base = self.held.len();
            let window = self.window(variable);
            self.held.truncate(base);
            self.emit(Op::ReadWindow { to: self.top(), string, window });
            return self.top();
        };
        let slices = variable.subscripts.iter().chain(&variable.slices);
        slices.fold(whole, |string, slice| self.slice(string, slice))
    }

    /// Whether it is sure to be a simple string or an array of single characters.
    fn is_one_string(&self, letter: Letter) -> bool {
        self.exists(Id::String(letter)) && !self.state.variables.strings.has_rows(letter)
    }

    pub(super) fn need_one_string(&mut self, letter: Letter) {
        if !self.is_one_string(letter) {
            self.emit(Service::NeedOneString(letter));
        }
    }

    /// Slices a value.
    pub(super) fn slice(&mut self, string: Register, slice: &Subscript) -> Register {
        let (base, to) = (self.held.len(), self.top());
        let is_parameter = self.function.is_some() && subscript_disturbs(slice);
        let from = self.keep(Operand { register: string, ty: Type::String }, is_parameter, false);
        let op = match slice {
            Subscript::Whole => None,
            Subscript::Index(index) => {
                Some(Op::Character { to, from, index: self.subscript(index) })
            }
            Subscript::Range(first, last) => {
                let (first, last) = self.range(first.as_ref(), last.as_ref());
                let last = last.unwrap_or_else(|| {
                    self.emit(Op::Length(self.top(), from));
                    self.top()
                });
                Some(Op::Substring { to, from, first, last })
            }
        };
        self.held.truncate(base);
        op.map_or(from, |op| {
            self.emit(op);
            to
        })
    }

    /// Works out and holds the ends of `(first TO last)`.
    fn range(&mut self, first: Option<&Expr>, last: Option<&Expr>) -> (Register, Option<Register>) {
        let Some(first) = first else {
            return (self.constant(Number::ONE), last.map(|last| self.subscript(last)));
        };
        let mut first = self.subscript(first);
        if last.is_some_and(|last| !self.is_at_hand(last)) {
            self.held.pop();
            first = self.keep(Operand { register: first, ty: Type::Number }, true, false);
            self.emit(Op::CheckWord(first));
        }
        (first, last.map(|last| self.subscript(last)))
    }

    /// Narrows a window onto the part of a variable that its brackets name, and holds it.
    ///
    /// Which subscripts pick rows and which slice is not known until it runs.
    pub(super) fn window(&mut self, variable: &Variable) -> Register {
        let string = Letter::new(variable.name.letter());
        self.need(Id::String(string));
        let window = self.hold_window();
        self.emit(Op::OpenWindow(window, string));
        let base = self.held.len();
        for (subscript, position) in variable.subscripts.iter().zip(0..=u8::MAX) {
            let is_last = usize::from(position) + 1 == variable.subscripts.len();
            match subscript {
                Subscript::Index(index) => {
                    let index = self.subscript(index);
                    self.emit(Op::NarrowWindow { window, string, position, is_last, index });
                }
                _ => self.slice_window(window, subscript, Some((string, position))),
            }
            self.held.truncate(base);
        }
        self.slice_window_by(window, &variable.slices);
        window
    }

    pub(super) fn hold_window(&mut self) -> Register {
        let window = self.hold(Type::Number, false);
        self.hold(Type::Number, false);
        window
    }

    pub(super) fn slice_window_by<'s>(
        &mut self,
        window: Register,
        slices: impl IntoIterator<Item = &'s Subscript>,
    ) {
        let base = self.held.len();
        for slice in slices {
            self.slice_window(window, slice, None);
            self.held.truncate(base);
        }
    }

    fn slice_window(&mut self, window: Register, slice: &Subscript, within: Option<(Letter, u8)>) {
        if let Some((string, position)) = within.filter(|&(string, _)| !self.is_one_string(string))
        {
            // Where a row's number should be, the ROM reads an expression and then wants a comma.
            let has_number = matches!(slice, Subscript::Range(Some(_), _));
            let fault = if has_number { Fault::SUBSCRIPT_WRONG } else { Fault::NONSENSE };
            self.emit(Service::NeedSliceable { string, position, fault });
        }
        let (first, last) = match slice {
            Subscript::Whole => return,
            Subscript::Index(index) => {
                let index = self.subscript(index);
                (index, Some(index))
            }
            Subscript::Range(first, last) => self.range(first.as_ref(), last.as_ref()),
        };
        self.emit(Op::SliceWindow { window, first, last: last.unwrap_or(window.above(1)) });
    }
}
