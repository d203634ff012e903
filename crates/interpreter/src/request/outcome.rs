//! How a request ends.

use zxbasic_number::Number;

use crate::Stop;
use crate::position::Location;
use crate::ram::Ram;
use crate::report::Fault;

pub(crate) type Performed = Result<Outcome, Interruption>;

pub(crate) enum Outcome {
    Done,
    /// Done, and a further value is left on the calculator stack under the result.
    Stray(Stray),
    /// The statement is over, and the program goes on from here.
    Jump(Location),
}

/// Five bytes on the calculator stack, as each type of operator would take them.
pub(crate) struct Stray {
    pub(crate) as_number: Number,
    pub(crate) as_string: Vec<u8>,
}

impl Stray {
    /// As a string, a number's last four bytes are an address and a length.
    pub(crate) fn of_number(number: Number, ram: &Ram) -> Self {
        let [_, low, high, length @ ..] = number.to_bytes();
        let text = ram.bytes(u16::from_le_bytes([low, high]), u16::from_le_bytes(length).into());
        Self { as_number: number, as_string: text.to_vec() }
    }

    pub(crate) fn swap_number(self, number: &mut Number, ram: &Ram) -> Self {
        Self::of_number(std::mem::replace(number, self.as_number), ram)
    }

    /// As a number, a string's address and length make something meaningless, but true:
    /// `IF 0 OR "a"=SCREEN$ (0,0)` always passes. Strings have no address here, so one stands for all.
    pub(crate) fn swap_string(self, string: &mut Vec<u8>) -> Self {
        let [low, high] = (string.len() as u16).to_le_bytes();
        let as_number = Number::from_bytes([1, 0x00, 0x5D, low, high]);
        Self { as_number, as_string: std::mem::replace(string, self.as_string) }
    }
}

/// What keeps a request, or any other step of a run, from finishing.
pub(crate) enum Interruption {
    Fault(Fault),
    Stop(Box<Stop>),
}

impl From<Fault> for Interruption {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<zxbasic_number::Error> for Interruption {
    fn from(error: zxbasic_number::Error) -> Self {
        Self::Fault(error.into())
    }
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Stop(Box::new(stop))
    }
}
