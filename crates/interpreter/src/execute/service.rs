//! The ops that the inner loop hands back.

use zxbasic_number::Division;

use super::{Executor, Next, Step};
use crate::code::{Destination, Op, Service};
use crate::ram::byte_to_poke;
use crate::report::Fault;
use crate::request::Outcome;
use crate::variables::{Id, Register};

impl Executor {
    /// Carries out the op at `at`. If that stops for the host, it is tried again.
    pub(super) fn serve(&mut self, at: usize, deadline: u64) -> Step {
        self.next = Next::Unfinished(at);
        if let Some(position) = self.moved_to {
            self.state.run.position = position;
        }
        let numbers = &self.state.variables.numbers;
        match self.op(at) {
            Op::Service(service) => return self.service(at, service, deadline),
            Op::Read(site) => return self.read(at, site),
            Op::Peek(to, address) => {
                let address = numbers[address].to_u16()?;
                let byte = match self.peek_defadd(address) {
                    Some(byte) => byte,
                    None => self.model.peek(&mut self.state, address)?,
                };
                self.state.variables.numbers[to] = byte.into();
            }
            Op::Poke(address, value) => {
                let byte = byte_to_poke(numbers[value])?;
                let address = numbers[address].to_u16()?;
                self.model.poke(&mut self.state, address, byte);
                return self.settle(at);
            }
            Op::Next { control, .. } => {
                let exists = self.state.variables.exists(Id::Number(Register::number(control)));
                return Err(if exists {
                    Fault::NEXT_WITHOUT_FOR
                } else {
                    Fault::VARIABLE_NOT_FOUND
                }
                .into());
            }
            op => unreachable!("the inner loop runs {op:?}"),
        }
        self.next = Next::Op(at + 1);
        Ok(())
    }

    fn service(&mut self, at: usize, service: Service, deadline: u64) -> Step {
        let variables = &mut self.state.variables;
        let size = variables.room.variables;
        match service {
            Service::Fail(fault) => return Err(fault.into()),
            Service::Need(id) => require(variables.exists(id), Fault::VARIABLE_NOT_FOUND)?,
            Service::NeedOneString(letter) => {
                require(!variables.strings.has_rows(letter), Fault::SUBSCRIPT_WRONG)?;
            }
            Service::NeedSliceable { string, position, fault } => {
                require(!variables.strings.picks_row(string, position), fault)?;
            }
            Service::NeedFewerReturns(most) => {
                require(self.state.run.returns.len() < most.into(), Fault::OUT_OF_MEMORY)?;
            }
            Service::DivideRounded(to, a, b) => {
                let numbers = &mut variables.numbers;
                numbers[to] = Division::Rounded.divide(numbers[a], numbers[b])?;
            }
            Service::SetDest { variable, part } => self.set_dest(variable, part),
            Service::Locate { window, place } => self.locate(window, place)?,
            Service::Describe { window, hidden } => self.describe(window, hidden),
            Service::FetchString { to, window } => self.fetch_string(to, window),
            Service::StoreString { window, from } => self.store_string(window, from)?,
            Service::FetchNumber { to, address } => self.fetch_number(to, address),
            Service::StoreNumber { address, from } => self.store_number(address, from),
            Service::Define(to, from) => variables.define(to, variables.numbers[from])?,
            Service::DefineLoop(letter) => variables.define_loop(letter)?,
            Service::Remove(array) => self.remove_array(array),
            Service::CheckBound { array, first, count } => _ = self.bounds(array, first, count)?,
            Service::Dimension { array, first, count } => self.dimension(array, first, count)?,
            Service::Evaluate { text, site } => return self.evaluate(at, text, site),
            Service::PassDatum(end) => self.state.run.data_pointer = end,
            Service::Restore(line) => {
                let (address, passed) = self.state.program.find(variables.numbers[line].to_u16()?);
                self.state.run.data_pointer = address.wrapping_sub(1);
                self.state.spend(self.costs.search(passed, &[]));
            }
            Service::Randomize(seed) => {
                let seed = variables.numbers[seed].to_u16()?;
                self.state.random.randomize(seed, self.state.clock.now());
            }
            Service::Settle => return self.settle(at),
            Service::Request { request, site } => return self.request(at, request, site, deadline),
        }
        if self.state.variables.room.variables != size && !matches!(service, Service::Remove(_)) {
            self.state.spend(self.costs.make_room);
            self.plan_tidy();
        }
        self.next = Next::Op(at + 1);
        Ok(())
    }

    fn request(&mut self, at: usize, request: u16, site: Option<u16>, deadline: u64) -> Step {
        let request = &self.code.requests[usize::from(request)];
        let position = self.state.run.position;
        let outcome = self.model.perform(&mut self.state, request, deadline)?;
        if self.state.run.position != position {
            self.moved_to = Some(self.state.run.position);
            self.state.invalidate_code();
        }
        match outcome {
            Outcome::Done => {}
            Outcome::Stray(stray) => {
                let site = site.expect("only a function that gives a string leaves a stray value");
                let (variables, ram) = (&mut self.state.variables, &self.state.ram);
                self.calls.displace(&self.code.sites, site, stray, variables, ram);
            }
            Outcome::Jump(location) => {
                self.state.run.detour = Some(location);
                return self.leave_statement();
            }
        }
        self.next = Next::Op(at + 1);
        Ok(())
    }

    /// Goes on after a statement that may have changed what the code after it assumes.
    fn settle(&mut self, at: usize) -> Step {
        let run = &self.state.run;
        let has_moved = run.detour.is_some() || run.position != self.code.marks[at].position;
        if has_moved || self.state.code_is_stale() {
            return self.leave_statement();
        }
        self.next = Next::Op(at + 1);
        Ok(())
    }

    fn leave_statement(&mut self) -> Step {
        self.calls.unwind(&mut self.state.variables);
        self.state.variables.room.workspace = 0;
        match self.state.run.detour.take() {
            Some(location) => self.go(Destination::Location(location)),
            None => self.go_on_afresh(),
        }
    }

    fn remove_array(&mut self, array: Id) {
        // To close the gap, the ROM moves as many bytes as lie from its start to the end.
        let moved = self.state.variables.bytes_from(array);
        self.state.spend(self.costs.byte_moved * moved as u32);
        let variables = &mut self.state.variables;
        self.string_was_plain = matches!(array, Id::String(letter)
            if variables.exists(array) && !variables.strings.has_rows(letter));
        variables.remove(array);
    }

    fn dimension(&mut self, array: Id, first: Register, count: u8) -> Step {
        let bounds = self.bounds(array, first, count)?;
        self.state.variables.dimension(array, bounds)?;
        // Code that took it for one string has no check that it still is.
        if self.string_was_plain && count > 1 {
            self.state.invalidate_code();
        }
        self.state.spend(self.costs.byte_moved * self.state.variables.size_of(array) as u32);
        Ok(())
    }

    fn bounds(&self, array: Id, first: Register, count: u8) -> Step<Vec<u16>> {
        let mut size: u16 = if matches!(array, Id::Array(_)) { 5 } else { 1 };
        let check = |index| {
            let bound = self.state.variables.numbers[first.above(index)].to_u16()?;
            require(
                (1..=self.state.quirks.largest_bound).contains(&bound),
                Fault::SUBSCRIPT_WRONG,
            )?;
            size = size.checked_mul(bound).ok_or(Fault::OUT_OF_MEMORY)?;
            Ok(bound)
        };
        (0..count.into()).map(check).collect()
    }
}

fn require(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(fault) }
}
