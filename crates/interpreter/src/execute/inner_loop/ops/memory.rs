//! `PEEK`, `POKE` and `READ`, where they need neither the model nor the compiler.

use super::{Exit, Flow, Runner};
use crate::code::{Datum, Unit};
use crate::execute::calls::copy;
use crate::ram::byte_to_poke;
use crate::variables::Register;

impl Runner<'_> {
    #[inline(always)]
    pub(in super::super) fn peek(&mut self, to: Register, address: Register) -> Flow {
        self.numbers[to] = self.ram[self.plain_address(address)?].into();
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn poke(&mut self, address: Register, value: Register) -> Flow {
        let byte = byte_to_poke(self.numbers[value])?;
        self.ram.set(self.plain_address(address)?, byte);
        Ok(())
    }

    #[inline(always)]
    fn plain_address(&self, address: Register) -> Flow<u16> {
        let address = self.numbers[address].to_u16()?;
        if self.intercepts.covers(address, self.room) {
            Err(Exit::Service.into())
        } else {
            Ok(address)
        }
    }

    #[inline(always)]
    pub(in super::super) fn read(&mut self, site: u16) -> Flow {
        let to = self.code.sites[usize::from(site)].result;
        match self.code.data.get(self.run.data_pointer) {
            Some(&Datum { unit: Unit::Value(value, time), end, search, .. })
                if value.ty == to.ty =>
            {
                copy(to, value.register, self.numbers, self.strings);
                self.spend(time + search);
                self.run.data_pointer = end;
                Ok(())
            }
            _ => Err(Exit::Service.into()),
        }
    }
}
