//! The ops that deal in the addresses which the real machine would have: those for DEST and DEFADD.

use zxbasic_number::Number;
use zxbasic_syntax::variables::NUMBER_SIZE;

use super::Executor;
use crate::code::Place;
use crate::report::Fault;
use crate::variables::{Id, Register};

impl Executor {
    /// DEST has the address of a string's first character, or of the byte before a number.
    pub(super) fn set_dest(&mut self, variable: Id, part: Option<Register>) {
        if !self.state.variables.exists(variable) {
            return;
        }
        let (value, quirks) = (self.address_of_value(variable), self.state.quirks);
        let (first, length) = part.map_or((0, 0), |part| self.window(part));
        if let Id::String(letter) = variable {
            let whole = self.state.variables.strings[Register::string(letter)].len() as u16;
            self.state.ram.set_word(quirks.dest, value.wrapping_add(first));
            self.state.ram.set_word(quirks.strlen, if part.is_some() { length } else { whole });
        } else {
            let element = value.wrapping_add(first.wrapping_mul(NUMBER_SIZE as u16));
            self.state.ram.set_word(quirks.dest, element.wrapping_sub(1));
        }
    }

    pub(super) fn locate(&mut self, window: Register, place: Place) -> Result<(), Fault> {
        let (start, length) = match place {
            Place::Variable(letter) => {
                let (first, length) = self.window(window);
                (self.address_of_value(Id::String(letter)).wrapping_add(first), length)
            }
            Place::Described(hidden) => {
                let [_, words @ ..] = self.hidden_bytes(hidden);
                (u16::from_le_bytes([words[0], words[1]]), u16::from_le_bytes([words[2], words[3]]))
            }
            Place::Workspace(text) => {
                let variables = &mut self.state.variables;
                let start = self.state.intercepts.end_of_workspace(&variables.room);
                variables.room.reserve(variables.strings[text].len())?;
                self.state.ram.write(start, &variables.strings[text]);
                (start, variables.strings[text].len() as u16)
            }
        };
        self.state.variables.numbers[window] = start.into();
        self.state.variables.numbers[window.above(1)] = length.into();
        Ok(())
    }

    pub(super) fn describe(&mut self, window: Register, hidden: u16) {
        let (start, length) = self.window(window);
        self.state
            .ram
            .write(hidden, &[&[0][..], &start.to_le_bytes(), &length.to_le_bytes()].concat());
    }

    pub(super) fn fetch_number(&mut self, to: Register, address: u16) {
        self.state.variables.numbers[to] = Number::from_bytes(self.hidden_bytes(address));
    }

    pub(super) fn store_number(&mut self, address: u16, from: Register) {
        self.state.write(address, &self.state.variables.numbers[from].to_bytes());
    }

    pub(super) fn fetch_string(&mut self, to: Register, window: Register) {
        let (start, length) = self.window(window);
        *self.state.variables.strings.get_mut(to) = self.state.read(start, length);
    }

    /// The ROM cuts the text short or pads it in the workspace, and copies it from there.
    pub(super) fn store_string(&mut self, window: Register, from: Register) -> Result<(), Fault> {
        let (start, length) = self.window(window);
        self.state.variables.room.check(length.into())?;
        let mut text = self.state.variables.strings[from].to_vec();
        text.resize(length.into(), self.state.quirks.space);
        self.state.write(start, &text);
        self.state.spend(3 * self.costs.byte_moved * u32::from(length));
        Ok(())
    }

    fn address_of_value(&mut self, variable: Id) -> u16 {
        let start = self.model.variables_start(&self.state);
        start.wrapping_add(self.state.variables.offset_of_value(variable) as u16)
    }

    fn hidden_bytes(&mut self, address: u16) -> [u8; NUMBER_SIZE] {
        self.state.read(address, NUMBER_SIZE as u16).try_into().unwrap_or_default()
    }

    /// Its start and its length.
    fn window(&self, window: Register) -> (u16, u16) {
        let word = |register: Register| {
            self.state.variables.numbers[register].to_u16().unwrap_or_default()
        };
        (word(window), word(window.above(1)))
    }

    /// What `PEEK` gives in the body of a function, if `address` is a byte of DEFADD.
    pub(super) fn peek_defadd(&self, address: u16) -> Option<u8> {
        let byte = address.checked_sub(self.state.quirks.defadd?).filter(|&byte| byte < 2)?;
        let function = self.calls.function(&self.code.sites)?;
        Some(self.code.functions[usize::from(function)].address.to_le_bytes()[usize::from(byte)])
    }
}
