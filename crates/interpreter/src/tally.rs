//! Counts statements and time without an instruction for either.
//!
//! Each op is marked with the tally of the code before it, itself included. While ops follow one
//! another nothing needs adding up; a jump adds one precomputed *fare*, which makes up the
//! difference between the marks at its two ends.

use std::ops::{Add, AddAssign, Neg, Sub};

use crate::position::Location;

const STATEMENT_BITS: u32 = 24;

/// T-states above statements in one word, so that one addition serves for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tally(i64);

impl Tally {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const STATEMENT: Self = Self(1);
    /// More than any budget, and small enough to add to a few times.
    pub(crate) const UNAFFORDABLE: Self = Self(1 << 61);

    #[inline(always)]
    pub(crate) const fn time(tstates: u64) -> Self {
        Self((tstates as i64) << STATEMENT_BITS)
    }

    pub(crate) fn tstates(self) -> u64 {
        (self.0 >> STATEMENT_BITS).max(0) as u64
    }

    pub(crate) fn statements(self) -> u64 {
        (self.0 & ((1 << STATEMENT_BITS) - 1)) as u64
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Tally {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Tally {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The op that a jump goes to, and its fare. Packed so that an op with one is 16 bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(crate) struct Link {
    pub(crate) to: u16,
    pub(crate) fare: Tally,
}

impl Link {
    /// Taking this spends any budget, so a jump needs no separate test for being linked.
    pub(crate) const NONE: Self = Self { to: u16::MAX, fare: Tally::UNAFFORDABLE };

    pub(crate) fn is_linked(self) -> bool {
        self.to != Self::NONE.to
    }

    /// The same link, costing `extra` more.
    #[inline(always)]
    pub(crate) fn plus(self, extra: Tally) -> Self {
        Self { to: self.to, fare: self.fare + extra }
    }
}

/// Where a `NEXT` or a `RETURN` goes. Its fare lacks the mark of the op that will jump.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))] // So that it is copied as two whole words.
pub(crate) struct Resume {
    pub(crate) link: Link,
    pub(crate) location: Location,
}

impl Resume {
    pub(crate) fn unlinked(location: Location) -> Self {
        Self { link: Link::NONE, location }
    }
}

impl Default for Resume {
    fn default() -> Self {
        Self::unlinked(Location::default())
    }
}
