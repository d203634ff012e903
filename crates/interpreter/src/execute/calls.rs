//! The stack of expressions that are waiting for an `FN`, a `VAL` or a `DATA` item.

use zxbasic_number::Number;
use zxbasic_syntax::tree::Type;

use crate::code::{Operand, Site};
use crate::ram::Ram;
use crate::report::Fault;
use crate::request::Stray;
use crate::tally::Link;
use crate::variables::{Numbers, Register, Room, Strings, Variables};

/// Code that is called uses the same temporaries as its caller, whose values wait here.
#[derive(Clone, Default)]
pub(super) struct Calls {
    /// Places in `Code::sites`, the innermost last.
    sites: Vec<u16>,
    numbers: Vec<Number>,
    strings: Vec<Vec<u8>>,
    stack_bytes: i32,
}

impl Calls {
    pub(super) fn is_active(&self) -> bool {
        !self.sites.is_empty()
    }

    /// The function whose parameters the code being run can see.
    pub(super) fn function(&self, sites: &[Site]) -> Option<u16> {
        sites[usize::from(*self.sites.last()?)].function
    }

    /// The link to the op after the outermost call.
    pub(super) fn way_out(&self, sites: &[Site]) -> Option<Link> {
        Some(sites[usize::from(*self.sites.first()?)].back)
    }

    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        (index, site): (u16, &Site),
        numbers: &Numbers,
        strings: &mut Strings,
        room: &mut Room,
    ) -> Result<(), Fault> {
        room.push(site.stack_bytes)?;
        self.stack_bytes += site.stack_bytes;
        self.sites.push(index);
        for Operand { register, ty } in site.held.iter().map(|held| held.operand) {
            match ty {
                Type::Number => self.numbers.push(numbers[register]),
                Type::String => self.strings.push(std::mem::take(strings.get_mut(register))),
            }
        }
        Ok(())
    }

    /// Gives `value` to the innermost caller, and returns the link back to it.
    #[inline(always)]
    pub(super) fn leave(
        &mut self,
        sites: &[Site],
        value: Register,
        numbers: &mut Numbers,
        strings: &mut Strings,
        room: &mut Room,
    ) -> Link {
        let site = &sites[usize::from(self.sites.pop().expect("code that yields has been called"))];
        room.stacks -= site.stack_bytes;
        self.stack_bytes -= site.stack_bytes;
        copy(site.result, value, numbers, strings);
        for Operand { register, ty } in site.held.iter().rev().map(|held| held.operand) {
            match ty {
                Type::Number => numbers[register] = self.numbers.pop().unwrap_or_default(),
                Type::String => *strings.get_mut(register) = self.strings.pop().unwrap_or_default(),
            }
        }
        site.back
    }

    pub(super) fn unwind(&mut self, variables: &mut Variables) {
        variables.room.stacks -= self.stack_bytes;
        *self = Self::default();
    }

    /// Puts a stray value on the calculator stack at `site`, under the result there. Each operator
    /// that is waiting then takes the value above its own: `PRINT 2+VAL STR$ .25` gives 0.25.
    pub(super) fn displace(
        &mut self,
        sites: &[Site],
        site: u16,
        mut carried: Stray,
        variables: &mut Variables,
        ram: &Ram,
    ) {
        for held in sites[usize::from(site)].held.iter().rev().filter(|held| held.is_stacked) {
            let Operand { register, ty } = held.operand;
            carried = match ty {
                Type::Number => carried.swap_number(&mut variables.numbers[register], ram),
                Type::String => carried.swap_string(variables.strings.get_mut(register)),
            };
        }
        let (mut numbers, mut strings) = (self.numbers.iter_mut(), self.strings.iter_mut());
        for held in self.sites.iter().flat_map(|&site| &sites[usize::from(site)].held).rev() {
            carried = match held.operand.ty {
                Type::Number => match numbers.next_back() {
                    Some(number) if held.is_stacked => carried.swap_number(number, ram),
                    _ => carried,
                },
                Type::String => match strings.next_back() {
                    Some(string) if held.is_stacked => carried.swap_string(string),
                    _ => carried,
                },
            };
        }
    }
}

#[inline(always)]
pub(super) fn copy(to: Operand, from: Register, numbers: &mut Numbers, strings: &mut Strings) {
    match to.ty {
        Type::Number => numbers[to.register] = numbers[from],
        Type::String => strings.transfer(to.register, from),
    }
}
