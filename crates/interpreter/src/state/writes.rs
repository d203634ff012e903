//! Changes to the program and the variables. Each invalidates the code if it has to, so that a
//! model need not know what the compiler assumes.

use super::State;
use crate::program_area::Contents;
use crate::report::Fault;
use crate::variables::Id;

impl State {
    /// Replaces the program and the variables.
    pub(crate) fn install(&mut self, contents: Contents) {
        let variables = match contents {
            Contents::Listing(listing) => {
                self.program.write(&mut self.ram, &listing.program);
                &listing.variables
            }
            Contents::Spliced(splice, variables) => {
                self.program.write_splice(&mut self.ram, splice);
                variables
            }
        };
        self.variables.read_back(variables);
        self.invalidate_code();
    }

    pub(crate) fn clear_variables(&mut self) {
        self.variables.clear();
        self.invalidate_code();
    }

    /// Takes the program to be whatever lies between these addresses.
    pub(crate) fn read_back_program(&mut self, start: u16, end: u16) {
        (self.program.start, self.program.end) = (start, end);
        self.program.reindex(&self.ram);
        self.invalidate_code();
    }

    /// The same for the variables.
    pub(crate) fn read_back_variables(&mut self, start: u16, end: u16) {
        let bytes = self.ram.area(start..end);
        if bytes != self.variables.to_bytes() && self.variables.read_back(bytes) {
            self.invalidate_code();
        }
    }

    /// Replaces an array with what `SAVE ... DATA` saved.
    pub(crate) fn load_array(&mut self, array: Id, data: &[u8]) -> Result<(), Fault> {
        self.variables.load_array(array, data)?;
        self.invalidate_code();
        Ok(())
    }

    /// The ROM looks only at the high byte to see whether there are parameters.
    pub(crate) fn set_defadd(&mut self, address: u16) {
        let address = if address < 0x100 { 0 } else { address };
        if std::mem::replace(&mut self.run.defadd, address) != address {
            self.invalidate_code();
        }
    }

    /// Any stretch of memory, with the variables after the program.
    pub(crate) fn read(&mut self, start: u16, length: u16) -> Vec<u8> {
        let byte = |address| match self.offset_in_variables(self.program.end, address) {
            Some(offset) => self.variables.peek(offset),
            None => self.ram[address],
        };
        (0..length).map(|offset| start.wrapping_add(offset)).map(byte).collect()
    }

    /// Changes such a stretch.
    pub(crate) fn write(&mut self, start: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.change_byte(self.program.end, start.wrapping_add(offset as u16), |_| byte);
        }
    }

    /// How far into the variables `address` is, if they start at `variables` and it is among them.
    pub(crate) fn offset_in_variables(&self, variables: u16, address: u16) -> Option<usize> {
        let offset = address.checked_sub(variables)?;
        (i32::from(offset) < self.variables.room.variables).then_some(offset.into())
    }

    /// Changes a byte that may be part of the program, or of the variables that start at `variables`.
    pub(crate) fn change_byte(
        &mut self,
        variables: u16,
        address: u16,
        change: impl FnOnce(u8) -> u8,
    ) {
        let breaks_code = if let Some(offset) = self.offset_in_variables(variables, address) {
            let byte = change(self.variables.peek(offset));
            self.variables.poke(offset, byte)
        } else {
            let byte = change(self.ram[address]);
            self.program.poke(&mut self.ram, address, byte)
        };
        if breaks_code {
            self.invalidate_code();
        }
    }
}
