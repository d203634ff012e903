//! Handlers that make the value of a `LET a$=` in the variable itself, where the ops say to make it
//! in a temporary and then assign that. So `LET a$=a$+b$` does not copy `a$`.

use std::hint::cold_path;

use super::Runner;
use super::handlers::{go_on, series};
use super::shortcuts::{Assign, Character, Join, Shortcut};
use super::thread::Step;
use crate::code::Op;
use crate::variables::{Letter, Register, exact_subscript};

pub(super) trait InPlace: Shortcut {
    /// Does all that `op` and the assignment of `value` after it do, or else nothing.
    fn assign(runner: &mut Runner, op: &Op, letter: Letter, value: Register) -> Option<()>;
}

#[inline(never)]
pub(super) fn in_place<'a, First: InPlace>(runner: &mut Runner<'a>, steps: &'a [Step]) {
    if let [first, Step { op: Op::Assign(letter, value), .. }, _, ..] = steps
        && First::assign(runner, &first.op, *letter, *value).is_some()
    {
        return go_on(runner, &steps[2..]);
    }
    cold_path();
    series::<(First, (Assign, ()))>(runner, steps);
}

impl InPlace for Join {
    #[inline(always)]
    fn assign(r: &mut Runner, op: &Op, letter: Letter, value: Register) -> Option<()> {
        let Op::Join(to, a, b) = *op else { return None };
        if to != value || a == b {
            return None;
        }
        let length = r.strings.get(a)?.len() + r.strings.get(b)?.len();
        r.account_for_assigning(letter, length, length)?;
        r.strings.join(Register::string(letter), a, b);
        Some(())
    }
}

impl InPlace for Character {
    #[inline(always)]
    fn assign(r: &mut Runner, op: &Op, letter: Letter, value: Register) -> Option<()> {
        let Op::Character { to, from, index } = *op else { return None };
        let text = r.strings.get(from).filter(|_| to == value)?;
        let character = text[exact_subscript(r.numbers[index], text.len())?];
        r.account_for_assigning(letter, 1, 0)?;
        r.strings.set(Register::string(letter), &[character]);
        Some(())
    }
}

impl Runner<'_> {
    /// Counts the room and the time for giving a simple string that exists a new `length`, after
    /// so many bytes have been `joined` in the workspace. Otherwise it does nothing.
    #[inline(always)]
    pub(super) fn account_for_assigning(
        &mut self,
        letter: Letter,
        length: usize,
        joined: usize,
    ) -> Option<()> {
        self.strings.renew(letter, length, joined, self.room)?;
        self.spend_moving(joined + self.moved_by_assigning(length + joined));
        self.room.workspace = 0;
        Some(())
    }
}
