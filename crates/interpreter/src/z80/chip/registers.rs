//! All that the chip remembers.

pub(super) const CARRY: u8 = 0x01;
pub(super) const SUBTRACTED: u8 = 0x02;
/// Parity after logic, and overflow after arithmetic.
pub(super) const PARITY: u8 = 0x04;
pub(super) const HALF_CARRY: u8 = 0x10;
pub(super) const ZERO: u8 = 0x40;
pub(super) const SIGN: u8 = 0x80;
/// The two undocumented flags, which mostly copy those bits of a result.
pub(super) const COPIED: u8 = 0x28;

#[derive(Clone, Copy, Default)]
pub(crate) struct Z80 {
    pub(crate) a: u8,
    pub(super) f: u8,
    pub(crate) bc: u16,
    pub(crate) de: u16,
    pub(crate) hl: u16,
    pub(crate) ix: u16,
    pub(crate) iy: u16,
    pub(crate) sp: u16,
    pub(crate) pc: u16,
    pub(crate) i: u8,
    pub(crate) iff1: bool,
    pub(crate) iff2: bool,
    pub(crate) interrupt_mode: u8,
    pub(super) other_af: u16,
    other_pairs: (u16, u16, u16),
    /// R counts in its low seven bits, and keeps the top one as it was set.
    fetches: u8,
    top_of_r: u8,
    /// The hidden register for addresses, which shows in the flags after `BIT n,(HL)`.
    pub(super) wz: u16,
    /// The flags, if the last instruction set them, and else 0. It shows after `SCF` and `CCF`.
    pub(super) new_flags: u8,
    /// The program counter stays at the `HALT` meanwhile.
    pub(super) is_halted: bool,
    pub(super) defers_interrupt: bool,
    /// A prefix that followed another, and has been fetched.
    pub(super) prefix: Option<u8>,
}

impl Z80 {
    pub(crate) fn flags(&self) -> u8 {
        self.f
    }

    #[inline(always)]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        (self.f, self.new_flags) = (flags, flags);
    }

    #[inline(always)]
    pub(super) fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    #[inline(always)]
    pub(crate) fn set_af(&mut self, word: u16) {
        [self.a, self.f] = word.to_be_bytes();
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        self.top_of_r | self.fetches & 0x7F
    }

    #[inline(always)]
    pub(crate) fn set_r(&mut self, byte: u8) {
        (self.top_of_r, self.fetches) = (byte & 0x80, byte);
    }

    #[inline(always)]
    pub(in crate::z80) fn count_fetches(&mut self, count: u8) {
        self.fetches = self.fetches.wrapping_add(count);
    }

    #[inline(always)]
    pub(crate) fn exx(&mut self) {
        let pairs = (self.bc, self.de, self.hl);
        (self.bc, self.de, self.hl) = std::mem::replace(&mut self.other_pairs, pairs);
    }

    pub(in crate::z80) fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// Goes on after a `HALT`, if it is at one.
    #[inline(always)]
    pub(in crate::z80) fn wake(&mut self) {
        self.pc = self.pc.wrapping_add(std::mem::take(&mut self.is_halted).into());
    }

    /// The condition that an opcode's middle three bits name: NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn meets(&self, condition: u8) -> bool {
        let flag = [ZERO, CARRY, PARITY, SIGN][usize::from(condition >> 1 & 3)];
        (self.f & flag != 0) == (condition & 1 != 0)
    }
}

#[inline(always)]
pub(super) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub(super) fn with_high(word: u16, byte: u8) -> u16 {
    word & 0x00FF | u16::from(byte) << 8
}

#[inline(always)]
pub(super) fn with_low(word: u16, byte: u8) -> u16 {
    word & 0xFF00 | u16::from(byte)
}
