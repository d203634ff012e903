//! The instructions that follow CB, which work on bits, and those that follow ED.

use super::arithmetic::{flag_if, logic_flags, plain_flags};
use super::instructions::MEMORY;
use super::registers::*;
use super::{Chip, Pins};

impl<P: Pins> Chip<'_, P> {
    #[inline(always)]
    pub(super) fn execute_bits(&mut self) {
        let opcode = self.fetch_opcode();
        if opcode & 7 == MEMORY {
            self.work_on_bits_at(self.z80.hl, opcode);
        } else {
            let byte = self.register::<false>(opcode);
            if let Some(result) = self.work_on_bits(opcode, byte, byte) {
                self.set_register::<false>(opcode, result);
            }
        }
    }

    /// The result also goes to any register that the opcode names.
    #[inline(always)]
    pub(super) fn execute_indexed_bits(&mut self) {
        let (address, opcode) = (self.operand_address::<true>(2), self.fetch());
        if let Some(result) = self.work_on_bits_at(address, opcode) {
            self.set_register::<false>(opcode, result);
        }
    }

    #[inline(always)]
    fn work_on_bits_at(&mut self, address: u16, opcode: u8) -> Option<u8> {
        let byte = self.read(address);
        self.pins.spend(1);
        let result = self.work_on_bits(opcode, byte, high(self.z80.wz))?;
        self.write(address, result);
        Some(result)
    }

    /// A shift, BIT, RES or SET. BIT has no result, and takes two of its flags from `copied`.
    #[inline(always)]
    fn work_on_bits(&mut self, opcode: u8, byte: u8, copied: u8) -> Option<u8> {
        let bit = 1 << (opcode >> 3 & 7);
        match opcode {
            0x00..0x40 => Some(self.z80.shift(opcode >> 3, byte)),
            0x40..0x80 => {
                let flags = logic_flags(byte & bit) & !COPIED | copied & COPIED;
                self.z80.set_flags(self.z80.f & CARRY | HALF_CARRY | flags);
                None
            }
            0x80..0xC0 => Some(byte & !bit),
            0xC0.. => Some(byte | bit),
        }
    }

    #[inline(always)]
    pub(super) fn execute_extended(&mut self) {
        let opcode = self.fetch_opcode();
        let (step, repeats) = (if opcode & 8 == 0 { 1 } else { -1 }, opcode & 0x10 != 0);
        match (opcode, opcode & 7) {
            (0xA0..0xC0, 0) => self.copy_block(step, repeats),
            (0xA0..0xC0, 1) => self.search_block(step, repeats),
            (0xA0..0xC0, 2) => self.read_block(step, repeats),
            (0xA0..0xC0, 3) => self.write_block(step, repeats),
            (0x40..0x80, 0) => {
                self.z80.wz = self.z80.bc.wrapping_add(1);
                let byte = self.read_port(self.z80.bc);
                self.set_register::<false>(opcode >> 3, byte);
                self.z80.set_flags(self.z80.f & CARRY | logic_flags(byte));
            }
            (0x40..0x80, 1) => {
                self.z80.wz = self.z80.bc.wrapping_add(1);
                self.write_port(self.z80.bc, self.register::<false>(opcode >> 3));
            }
            (0x40..0x80, 2) => {
                self.pins.spend(7);
                self.z80.add_to_hl_with_carry(self.pair::<false>(opcode >> 4), opcode & 8 == 0);
            }
            (0x40..0x80, 3) => self.transfer_pair::<false>(opcode),
            (0x40..0x80, 4) => self.z80.a = self.z80.add_bytes(0, self.z80.a, 0, true),
            (0x40..0x80, 5) => {
                self.z80.iff1 = self.z80.iff2;
                self.ret();
            }
            (0x40..0x80, 6) => self.z80.interrupt_mode = (opcode >> 3 & 3).saturating_sub(1),
            (0x47, _) => {
                self.pins.spend(1);
                self.z80.i = self.z80.a;
            }
            (0x4F, _) => {
                self.pins.spend(1);
                self.z80.set_r(self.z80.a);
            }
            (0x57 | 0x5F, _) => {
                self.pins.spend(1);
                self.z80.a = if opcode == 0x57 { self.z80.i } else { self.z80.r() };
                let flags = plain_flags(self.z80.a) | flag_if(self.z80.iff2, PARITY);
                self.z80.set_flags(self.z80.f & CARRY | flags);
            }
            (0x67 | 0x6F, _) => self.rotate_digits(opcode == 0x6F),
            _ => {}
        }
    }

    /// RLD or RRD.
    #[inline(always)]
    fn rotate_digits(&mut self, is_left: bool) {
        let (a, byte) = (self.z80.a, self.read(self.z80.hl));
        let (byte, digit) = match is_left {
            true => (byte << 4 | a & 0x0F, byte >> 4),
            false => (a << 4 | byte >> 4, byte & 0x0F),
        };
        self.pins.spend(4);
        self.write(self.z80.hl, byte);
        self.z80.wz = self.z80.hl.wrapping_add(1);
        self.z80.take_logic(a & 0xF0 | digit, self.z80.f & CARRY);
    }

    /// LDI, LDD, LDIR or LDDR.
    #[inline(always)]
    fn copy_block(&mut self, step: i16, repeats: bool) {
        let byte = self.read(self.z80.hl);
        self.write(self.z80.de, byte);
        self.pins.spend(2);
        self.z80.de = self.z80.de.wrapping_add_signed(step);
        let kept = self.z80.f & (SIGN | ZERO | CARRY);
        self.end_memory_step(step, repeats, kept, byte.wrapping_add(self.z80.a));
    }

    /// CPI, CPD, CPIR or CPDR.
    #[inline(always)]
    fn search_block(&mut self, step: i16, repeats: bool) {
        let (carry, byte) = (self.z80.f & CARRY, self.read(self.z80.hl));
        self.pins.spend(5);
        self.z80.wz = self.z80.wz.wrapping_add_signed(step);
        let difference = self.z80.add_bytes(self.z80.a, byte, 0, true);
        let flags = self.z80.f & (SIGN | ZERO | HALF_CARRY | SUBTRACTED) | carry;
        let copied = difference.wrapping_sub((flags & HALF_CARRY != 0).into());
        self.end_memory_step(step, repeats && difference != 0, flags, copied);
    }

    /// The undocumented flags come from bits 1 and 3 of `copied`.
    #[inline(always)]
    fn end_memory_step(&mut self, step: i16, repeats: bool, flags: u8, copied: u8) {
        self.z80.hl = self.z80.hl.wrapping_add_signed(step);
        self.z80.bc = self.z80.bc.wrapping_sub(1);
        let has_more = self.z80.bc != 0;
        self.z80.set_flags(flags | flag_if(has_more, PARITY) | copied & 0x08 | copied << 4 & 0x20);
        if repeats && has_more {
            self.repeat();
            self.z80.wz = self.z80.pc.wrapping_add(1);
        }
    }

    /// INI, IND, INIR or INDR.
    #[inline(always)]
    fn read_block(&mut self, step: i16, repeats: bool) {
        self.pins.spend(1);
        let byte = self.read_port(self.z80.bc);
        self.write(self.z80.hl, byte);
        self.z80.hl = self.z80.hl.wrapping_add_signed(step);
        self.z80.wz = self.z80.bc.wrapping_add_signed(step);
        self.z80.bc = self.z80.bc.wrapping_sub(0x100);
        self.end_port_step(repeats, byte, self.z80.wz as u8);
    }

    /// OUTI, OUTD, OTIR or OTDR.
    #[inline(always)]
    fn write_block(&mut self, step: i16, repeats: bool) {
        self.pins.spend(1);
        let byte = self.read(self.z80.hl);
        self.z80.hl = self.z80.hl.wrapping_add_signed(step);
        self.z80.bc = self.z80.bc.wrapping_sub(0x100);
        self.z80.wz = self.z80.bc.wrapping_add_signed(step);
        self.write_port(self.z80.bc, byte);
        self.end_port_step(repeats, byte, self.z80.hl as u8);
    }

    /// The flags come from B, and from adding `other` to the byte that has passed.
    #[inline(always)]
    fn end_port_step(&mut self, repeats: bool, byte: u8, other: u8) {
        let (b, (sum, carries)) = (high(self.z80.bc), byte.overflowing_add(other));
        let mut flags = plain_flags(b) | flag_if(byte >= 0x80, SUBTRACTED) | u8::from(carries);
        let (mut half_carry, mut mixed) = (flag_if(carries, HALF_CARRY), sum & 7 ^ b);
        if repeats && b != 0 {
            self.repeat();
            // Going back puts B through the adder once more.
            let direction = if byte >= 0x80 { -1 } else { 1 };
            let again = b.wrapping_add_signed(if carries { direction } else { 0 });
            (half_carry, mixed) = ((again ^ b) & HALF_CARRY, mixed ^ again & 7);
            flags = flags & !COPIED | self.z80.f & COPIED;
        }
        self.z80.set_flags(flags | half_carry | logic_flags(mixed) & PARITY);
    }

    /// Goes back to the start of a block instruction, whose address then shows in the flags.
    #[inline(always)]
    fn repeat(&mut self) {
        self.pins.spend(5);
        self.z80.pc = self.z80.pc.wrapping_sub(2);
        self.z80.f = self.z80.f & !COPIED | high(self.z80.pc) & COPIED;
    }
}
