//! The keys of a scripted run.

use zxbasic_console::parts::keys;
use zxbasic_interpreter::Machine;

use super::interrupt::Interrupt;
use super::standard_input::StandardInput;
use super::stream::{Progress, read_key};
use crate::error::Error;

/// Where a headless run gets its keys.
#[derive(Debug)]
pub struct Keys {
    /// `None` if they come from standard input.
    list: Option<std::vec::IntoIter<u8>>,
    pub(super) stream: Progress,
    /// How many bytes of standard input can be read without waiting.
    pub(super) ready: usize,
}

impl Keys {
    /// The characters of `text`, in which `\n` is ENTER, written out or as a line break.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Ok(Self::of(keys::for_text(text)?))
    }

    /// The same, and a backslash with two hexadecimal digits is the key that types that code on
    /// `machine`, as in a ZX81 listing.
    pub fn from_escaped_text(text: &str, machine: &Machine) -> Result<Self, Error> {
        Ok(Self::of(keys::for_escaped_text(text, machine)?))
    }

    /// The characters of `text`, with escapes if `machine` has no backslash to type.
    pub fn for_machine(text: &str, machine: &Machine) -> Result<Self, Error> {
        Ok(Self::of(keys::for_machine(text, machine)?))
    }

    /// The characters of standard input, each read only when the program needs it.
    pub fn standard_input() -> Self {
        Self { list: None, stream: Progress::default(), ready: 0 }
    }

    /// No keys at all.
    pub fn none() -> Self {
        Self::of(Vec::new())
    }

    fn of(keys: Vec<u8>) -> Self {
        Self { list: Some(keys.into_iter()), stream: Progress::default(), ready: 0 }
    }

    pub(super) fn next(&mut self, interrupt: &Interrupt) -> Result<Option<u8>, Error> {
        match &mut self.list {
            Some(keys) => Ok(keys.next()),
            None => read_key(StandardInput::new(&mut self.ready, interrupt), &mut self.stream),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_gives_the_machines_codes() {
        let mut keys = Keys::from_text("a£\\n█Ⓑ\n").unwrap();
        let codes: Vec<u8> = std::iter::from_fn(|| keys.list.as_mut()?.next()).collect();
        assert_eq!(codes, [97, 96, 13, 143, 145, 13]);
        assert_eq!(Keys::from_text("é").unwrap_err().to_string(), "the machine has no key for 'é'");
    }
}
