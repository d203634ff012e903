//! The addresses at which `PEEK` and `POKE` must go through the model.

use std::ops::{Range, RangeInclusive};

use crate::variables::Room;

#[derive(Clone)]
pub(crate) struct Intercepts {
    addresses: RangeInclusive<u16>,
    spare: Range<i32>,
}

impl Intercepts {
    pub(super) fn all() -> Self {
        Self { addresses: 0..=u16::MAX, spare: 0..0 }
    }

    /// `addresses`, except what the variables, from below, and the stacks, from above, leave of
    /// `spare`.
    pub(crate) fn set(&mut self, addresses: RangeInclusive<u16>, spare: Range<i32>) {
        *self = Self { addresses, spare };
    }

    /// The first byte that is spare.
    pub(crate) fn end_of_workspace(&self, room: &Room) -> u16 {
        (self.spare.start + room.variables + room.workspace) as u16
    }

    #[inline(always)]
    pub(crate) fn covers(&self, address: u16, room: &Room) -> bool {
        let spare = self.spare.start + room.variables..self.spare.end - room.stacks;
        self.addresses.contains(&address) && !spare.contains(&address.into())
    }
}
