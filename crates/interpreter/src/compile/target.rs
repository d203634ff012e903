//! Compiles references to variables, and assignment.

use zxbasic_syntax::tree::{Expr, ExprKind, Name, Subscript, Type, Variable};

use super::Compiler;
use super::dest::assigns_to_itself;
use crate::code::{Op, Operand, Service};
use crate::report::Fault;
use crate::variables::{Id, Letter, Register};

/// Something that can be assigned to, with its subscripts worked out and held.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Number(Register),
    Element { array: Letter, index: Register },
    Cell { array: Letter, row: Register, column: Register },
    At { array: Letter, offset: Register },
    String(Letter),
    Window { string: Letter, window: Register },
    // The parameters of a POKEd DEFADD.
    HiddenNumber(u16),
    Memory { window: Register },
}

impl Compiler<'_> {
    pub(super) fn let_statement(&mut self, variable: &Variable, value: &Expr) {
        let sets_dest = self.keeps_dest || assigns_to_itself(variable, value);
        let at_once = !sets_dest && self.is_at_hand(value);
        let target = self.find_target(variable, at_once);
        if sets_dest {
            self.set_dest(target);
        }
        let value = match target {
            Target::Number(register) if self.exists(Id::Number(register)) => {
                self.value_for(value, register)
            }
            _ => self.value(value),
        };
        self.store(target, value);
    }

    /// What `READ` or `INPUT` assigns to.
    pub(super) fn target(&mut self, variable: &Variable) -> Target {
        let target = self.find_target(variable, false);
        if self.keeps_dest {
            self.set_dest(target);
        }
        target
    }

    /// The ROM checks subscripts before it works out the value. If `at_once`, nothing that could
    /// fail comes between, and the check is left to the op that stores.
    fn find_target(&mut self, variable: &Variable, at_once: bool) -> Target {
        if let Some(target) = self.poked_target(variable) {
            return target;
        }
        match (variable.name.ty, variable.subscripts.is_empty()) {
            (Type::Number, true) => {
                let register = self.register_for(&variable.name);
                Target::Number(register)
            }
            (Type::Number, false) => self.element(variable, at_once),
            (Type::String, true) => {
                let letter = Letter::new(variable.name.letter());
                self.need_one_string(letter);
                Target::String(letter)
            }
            (Type::String, false) => {
                let string = Letter::new(variable.name.letter());
                Target::Window { string, window: self.window(variable) }
            }
        }
    }

    /// Assigns, and frees the temporaries of the statement.
    pub(super) fn store(&mut self, target: Target, from: Register) {
        self.held.clear();
        let op = match target {
            Target::Number(to) if !self.exists(Id::Number(to)) => Service::Define(to, from).into(),
            Target::Number(to) if to == from => return,
            Target::Number(to) => Op::Copy(to, from),
            Target::Element { array, index } => Op::SetElement { array, index, from },
            Target::Cell { array, row, column } => Op::SetCell { array, row, column, from },
            Target::At { array, offset } => Op::SetAt { array, offset, from },
            Target::String(letter) => {
                self.workspace_in_use = false;
                Op::Assign(letter, from)
            }
            Target::Window { string, window } => Op::WriteWindow { string, window, from },
            Target::HiddenNumber(address) => Service::StoreNumber { address, from }.into(),
            Target::Memory { window } => Service::StoreString { window, from }.into(),
        };
        self.emit(op);
    }

    pub(super) fn simple_number(&mut self, name: &Name) -> Register {
        if let Some(parameter) = self.parameter(name) {
            return parameter;
        }
        let register = self.register_for(name);
        self.need(Id::Number(register));
        register
    }

    pub(super) fn element(&mut self, variable: &Variable, at_once: bool) -> Target {
        let array = Letter::new(variable.name.letter());
        self.need(Id::Array(array));
        match &variable.subscripts[..] {
            [Subscript::Index(index)] if at_once => {
                Target::Element { array, index: self.subscript(index) }
            }
            [Subscript::Index(row), Subscript::Index(column)]
                if at_once && self.is_at_hand(column) =>
            {
                Target::Cell { array, row: self.subscript(row), column: self.subscript(column) }
            }
            subscripts => {
                let offset = self.hold(Type::Number, false);
                for (subscript, dimension) in subscripts.iter().zip(0..=u8::MAX) {
                    let Subscript::Index(index) = subscript else {
                        self.fail(Fault::SUBSCRIPT_WRONG);
                        break;
                    };
                    let index = self.subscript(index);
                    self.held.pop();
                    let is_last = usize::from(dimension) + 1 == subscripts.len();
                    self.emit(Op::Narrow { offset, array, dimension, is_last, index });
                }
                Target::At { array, offset }
            }
        }
    }

    /// Works out a subscript and holds it.
    pub(super) fn subscript(&mut self, index: &Expr) -> Register {
        let register = self.value(index);
        let register = self.as_word(register, self.top());
        self.keep(Operand { register, ty: Type::Number }, false, false)
    }

    /// Whether an expression needs no op, and so cannot fail.
    pub(super) fn is_at_hand(&mut self, expression: &Expr) -> bool {
        match &expression.kind {
            ExprKind::Number(_) => true,
            ExprKind::Variable(variable)
                if variable.name.ty == Type::Number && variable.subscripts.is_empty() =>
            {
                let register = self.register_for(&variable.name);
                self.exists(Id::Number(register)) && self.poked_parameter(variable).is_none()
            }
            _ => false,
        }
    }

    fn register_for(&mut self, name: &Name) -> Register {
        let register = self.state.variables.register_for(name.text.as_bytes());
        self.exhausted |= register.is_none();
        register.unwrap_or(Register::number(Letter::new(name.letter())))
    }

    /// Whether a variable is sure to exist when this code runs. Whatever removes variables also
    /// throws the code away.
    pub(super) fn exists(&self, id: Id) -> bool {
        self.state.variables.exists(id) && self.removed != Some(id)
    }

    /// Looks for a variable that must exist.
    pub(super) fn need(&mut self, id: Id) {
        if !self.exists(id) {
            self.emit(Service::Need(id));
        }
    }
}
