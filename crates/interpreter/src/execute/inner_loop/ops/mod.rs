//! What each op does, in every case.

mod arithmetic;
mod jumps;
mod memory;
mod strings;

use zxbasic_number::{Error, Number, quick};

pub(super) use self::jumps::after_paying;

use super::{Exit, Runner};
use crate::code::Op;
use crate::report::Fault;
use crate::tally::Tally;

/// Why the op that follows is not the next to be run.
pub(super) enum Turn {
    To(u16),
    Out(Exit),
}

impl From<Exit> for Turn {
    fn from(exit: Exit) -> Self {
        Self::Out(exit)
    }
}

impl From<Fault> for Turn {
    fn from(fault: Fault) -> Self {
        Exit::Fault(fault).into()
    }
}

impl From<Error> for Turn {
    fn from(error: Error) -> Self {
        Fault::from(error).into()
    }
}

pub(super) type Flow<T = ()> = Result<T, Turn>;

impl Runner<'_> {
    // Inlined in a handler, its large frame could stay on the stack for a whole stretch.
    #[inline(never)]
    pub(super) fn perform(&mut self, op: &Op) -> Flow {
        let (n, s) = (&mut *self.numbers, &mut *self.strings);
        match *op {
            Op::Copy(to, from) => n[to] = n[from],
            Op::Add(to, a, b) => self.add(to, a, b)?,
            Op::Subtract(to, a, b) => self.subtract(to, a, b)?,
            Op::Multiply(to, a, b) => self.multiply(to, a, b)?,
            Op::Divide(to, a, b) => n[to] = n[a].divided_by(n[b])?,
            Op::Power(to, a, b) => self.power(to, a, b)?,
            Op::Negate(to, x) => n[to] = n[x].negated(),
            Op::Abs(to, x) => n[to] = n[x].abs(),
            Op::Int(to, x) => n[to] = n[x].int()?,
            Op::Apply(to, x, function) => self.function(to, x, function)?,
            Op::Random(to) => self.random(to)?,
            Op::Not(to, x) => self.not(to, x)?,
            Op::And(to, a, b) => self.and(to, a, b)?,
            Op::Or(to, a, b) => self.or(to, a, b)?,
            Op::Equal(a, b, ref choice) => self.choose(self.equal(a, b)?, choice),
            Op::Greater(a, b, ref choice) => self.choose(self.greater(a, b)?, choice),
            Op::CheckWord(x) => _ = n[x].to_u16()?,

            Op::Element { to, array, index } => n[to] = *self.arrays[array].element(n[index])?,
            Op::SetElement { array, index, from } => {
                *self.arrays[array].element(n[index])? = n[from]
            }
            Op::Cell { to, array, row, column } => {
                n[to] = *self.arrays[array].cell(n[row], n[column])?
            }
            Op::SetCell { array, row, column, from } => {
                *self.arrays[array].cell(n[row], n[column])? = n[from]
            }
            Op::Narrow { offset, array, dimension, is_last, index } => {
                let so_far = if dimension == 0 { 0 } else { count(n[offset]) };
                let next = self.arrays[array].narrow(so_far, dimension, is_last, n[index])?;
                n[offset] = Number::from(next as u16);
            }
            Op::At { to, array, offset } => n[to] = *self.arrays[array].at(count(n[offset]))?,
            Op::SetAt { array, offset, from } => {
                *self.arrays[array].at(count(n[offset]))? = n[from]
            }

            Op::CopyString(to, from) => s.transfer(to, from),
            Op::Join(to, a, b) => self.join(to, a, b)?,
            Op::Keep(to, _, condition) if n[condition].is_zero() => s.set(to, &[]),
            Op::Keep(to, from, _) => s.transfer(to, from),
            Op::Character { to, from, index } => self.character(to, from, index)?,
            Op::Substring { to, from, first, last } => self.substring(to, from, first, last)?,
            Op::Length(to, text) => n[to] = Number::from(s[text].len() as u16),
            Op::Code(to, text) => n[to] = s[text].first().map_or(Number::ZERO, |&code| code.into()),
            Op::Chr(to, code) => self.chr(to, code)?,
            Op::Same(a, b, ref choice) => self.choose(self.same(a, b), choice),
            Op::After(a, b, ref choice) => self.choose(self.strings[a] > self.strings[b], choice),
            Op::Assign(letter, from) => self.assign(letter, from)?,
            Op::OpenWindow(window, string) => self.open_window(window, string)?,
            Op::NarrowWindow { window, string, position, is_last, index } => {
                self.narrow_window(window, string, position, is_last, index)?;
            }
            Op::SliceWindow { window, first, last } => self.slice_window(window, first, last)?,
            Op::ReadWindow { to, string, window } => self.read_window(to, string, window)?,
            Op::WriteWindow { string, window, from } => self.write_window(string, window, from)?,
            Op::ClearWorkspace => self.room.workspace = 0,

            Op::Jump(link) => self.jump(link)?,
            Op::If(truth, x, link) => self.jump_if(self.numbers[x].is_zero() != truth, link)?,
            Op::IfEqual(truth, a, b, link) => self.jump_if(self.equal(a, b)? == truth, link)?,
            Op::IfGreater(truth, a, b, link) => self.jump_if(self.greater(a, b)? == truth, link)?,
            Op::IfSame(truth, a, b, link) => self.jump_if(self.same(a, b) == truth, link)?,
            Op::GoTo { line, mark } => self.go_to(line, mark)?,
            Op::PushReturn(resume) => self.push_return(resume)?,
            Op::GoSub(resume, link) => {
                self.push_return(resume)?;
                self.jump(link)?;
            }
            Op::Return { mark } => self.go_back(mark)?,
            Op::For { control, from, limit, step, body, first } => {
                self.begin_loop(control, [from, limit, step], body, first)?;
            }
            Op::Next { control, mark } => self.next(control, mark)?,

            Op::SetParameter { to, from, address } => self.set_parameter(to, from, address)?,
            Op::Call(site, link) => self.call(site, link)?,
            Op::Yield { value, mark } => self.give_back(value, mark)?,

            Op::Read(site) => self.read(site)?,
            Op::Peek(to, address) => self.peek(to, address)?,
            Op::Poke(address, value) => self.poke(address, value)?,
            Op::Service(_) => return Err(Exit::Service.into()),
        }
        Ok(())
    }

    /// Counts time that cannot be known before the program runs.
    #[inline(always)]
    pub(super) fn spend(&mut self, tstates: impl Into<u64>) {
        self.tally += Tally::time(tstates.into());
    }
}

/// An offset or a length that an earlier op has put in a register.
#[inline(always)]
pub(super) fn count(number: Number) -> usize {
    quick::unsigned(number) as usize
}
