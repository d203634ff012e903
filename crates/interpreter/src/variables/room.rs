//! Counts the bytes that the real machine would be using, so that report 4 comes when it should.

use crate::report::Fault;

#[derive(Clone, Default)]
pub(crate) struct Room {
    /// What there is for the variables, the workspace and the stacks together.
    pub(crate) capacity: i32,
    pub(crate) variables: i32,
    /// Taken by the strings of the statement being run.
    pub(crate) workspace: i32,
    /// Taken by `GO SUB`, `FN` and `VAL`.
    pub(crate) stacks: i32,
    /// Goes up whenever a variable moves or changes its size.
    pub(super) changes: u64,
}

impl Room {
    #[inline(always)]
    pub(crate) fn check(&self, bytes: usize) -> Result<(), Fault> {
        let free = self.capacity - self.variables - self.workspace - self.stacks;
        if usize::try_from(free).is_ok_and(|free| bytes <= free) {
            Ok(())
        } else {
            Err(Fault::OUT_OF_MEMORY)
        }
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.check(bytes)?;
        self.workspace += bytes as i32;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bytes: i32) -> Result<(), Fault> {
        self.check(bytes as usize)?;
        self.stacks += bytes;
        Ok(())
    }

    /// Adds to the variables. Returns a stamp that is later than any before it.
    #[inline(always)]
    pub(super) fn grow(&mut self, bytes: usize) -> Result<u64, Fault> {
        self.check(bytes)?;
        Ok(self.grow_unchecked(bytes))
    }

    #[inline(always)]
    pub(super) fn grow_unchecked(&mut self, bytes: usize) -> u64 {
        self.variables += bytes as i32;
        self.changes += 1;
        self.changes
    }

    #[inline(always)]
    pub(super) fn shrink(&mut self, bytes: usize) {
        self.variables -= bytes as i32;
        self.changes += 1;
    }
}
