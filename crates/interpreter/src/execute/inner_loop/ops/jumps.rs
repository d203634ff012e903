//! Jumps, subroutines, loops and calls. Only a jump looks at the budget.

use super::{Exit, Flow, Runner, Turn};
use crate::position::Location;
use crate::report::Fault;
use crate::state::RETURN_BYTES;
use crate::tally::{Link, Resume, Tally};
use crate::variables::{Letter, Register};

/// `None` if the jump is not linked, or would overspend.
#[inline(always)]
pub(in super::super) fn after_paying(tally: Tally, link: Link) -> Option<Tally> {
    Some(tally + link.fare).filter(|&tally| tally < Tally::ZERO)
}

impl Runner<'_> {
    #[inline(always)]
    pub(super) fn jump(&mut self, link: Link) -> Flow {
        self.follow(link, None)
    }

    #[inline(always)]
    pub(super) fn jump_if(&mut self, condition: bool, link: Link) -> Flow {
        if condition { self.jump(link) } else { Ok(()) }
    }

    /// Jumps from an op whose own `mark` is not in the fare.
    #[inline(always)]
    fn resume(&mut self, resume: Resume, mark: Tally) -> Flow {
        self.follow(resume.link.plus(mark), Some(resume.location))
    }

    #[inline(always)]
    fn follow(&mut self, link: Link, location: Option<Location>) -> Flow {
        self.tally = after_paying(self.tally, link).ok_or(Exit::Jump { link, location })?;
        Err(Turn::To(link.to))
    }

    #[inline(always)]
    pub(in super::super) fn go_to(&mut self, line: Register, mark: Tally) -> Flow {
        let location = Location::of_go_to(self.numbers[line])?;
        let link = self.code.targets.get(location.line).copied().unwrap_or(Link::NONE);
        self.resume(Resume { link, location }, mark)
    }

    #[inline(always)]
    pub(super) fn push_return(&mut self, resume: u16) -> Flow {
        self.room.push(RETURN_BYTES)?;
        self.run.returns.push(self.code.resumes[usize::from(resume)]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn go_back(&mut self, mark: Tally) -> Flow {
        let resume = self.run.returns.pop().ok_or(Fault::RETURN_WITHOUT_GOSUB)?;
        self.room.stacks -= RETURN_BYTES;
        self.resume(resume, mark)
    }

    #[inline(always)]
    pub(super) fn begin_loop(
        &mut self,
        control: Letter,
        [from, limit, step]: [Register; 3],
        body: u16,
        first: u16,
    ) -> Flow {
        let (value, state) = (self.numbers[from], &mut self.loops[control]);
        state.set(self.numbers[limit], self.numbers[step], self.code.resumes[usize::from(body)]);
        self.numbers[Register::number(control)] = value;
        if state.is_finished(value)? { Ok(()) } else { Err(Turn::To(first)) }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, control: Letter, mark: Tally) -> Flow {
        let (register, state) = (Register::number(control), &self.loops[control]);
        if !state.exists {
            return Err(Exit::Service.into());
        }
        let value = self.numbers[register].plus(state.step())?;
        self.numbers[register] = self.charged(value, self.float_add + self.float_add);
        let state = &self.loops[control];
        if state.is_finished(value)? { Ok(()) } else { self.resume(state.body, mark) }
    }

    #[inline(always)]
    pub(in super::super) fn set_parameter(
        &mut self,
        to: Register,
        from: Register,
        address: u16,
    ) -> Flow {
        self.numbers[to] = self.numbers[from];
        self.ram.write(address, &self.numbers[to].to_bytes());
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn call(&mut self, site: u16, link: Link) -> Flow {
        let details = &self.code.sites[usize::from(site)];
        self.calls.enter((site, details), self.numbers, self.strings, self.room)?;
        self.jump(link)
    }

    #[inline(always)]
    pub(in super::super) fn give_back(&mut self, value: Register, mark: Tally) -> Flow {
        let back = self.calls.leave(&self.code.sites, value, self.numbers, self.strings, self.room);
        self.jump(back.plus(mark))
    }
}
