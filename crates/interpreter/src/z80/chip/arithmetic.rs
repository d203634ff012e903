//! Sums, logic and shifts, and the flags that they leave.

use super::registers::*;

/// What adding or shifting the accumulator or HL leaves alone.
const KEPT: u8 = SIGN | ZERO | PARITY;

/// For each result, its sign, zero, parity and copied flags.
static LOGIC_FLAGS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_usize);
    while byte < 256 {
        let parity = if byte.count_ones().is_multiple_of(2) { PARITY } else { 0 };
        table[byte] = byte as u8 & (SIGN | COPIED) | parity;
        byte += 1;
    }
    table[0] |= ZERO;
    table
};

#[inline(always)]
pub(super) fn logic_flags(result: u8) -> u8 {
    LOGIC_FLAGS[usize::from(result)]
}

/// The same without parity.
#[inline(always)]
pub(super) fn plain_flags(result: u8) -> u8 {
    logic_flags(result) & !PARITY
}

#[inline(always)]
pub(super) fn flag_if(condition: bool, flag: u8) -> u8 {
    u8::from(condition) * flag
}

/// The carry, half carry and overflow of a sum or a difference of bytes. `carries` is the exclusive
/// or of the operands and the result, whose bit n says whether anything was carried into bit n.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    let overflow = (carries ^ carries >> 1) >> 5;
    (carries >> 8) as u8 & CARRY | carries as u8 & HALF_CARRY | overflow as u8 & PARITY
}

/// The result and its carries.
#[inline(always)]
fn sum(left: u32, right: u32, carry: u8, subtracts: bool) -> (u32, u32) {
    let amount = right + u32::from(carry);
    let result = if subtracts { left.wrapping_sub(amount) } else { left + amount };
    (result, left ^ right ^ result)
}

impl Z80 {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, as an opcode's middle three bits say.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, operand: u8) {
        match operation & 7 {
            operation @ 0..4 => {
                let carry = self.f & CARRY & operation;
                self.a = self.add_bytes(self.a, operand, carry, operation >= 2);
            }
            4 => self.take_logic(self.a & operand, HALF_CARRY),
            5 => self.take_logic(self.a ^ operand, 0),
            6 => self.take_logic(self.a | operand, 0),
            _ => {
                self.add_bytes(self.a, operand, 0, true);
                self.set_flags(self.f & !COPIED | operand & COPIED);
            }
        }
    }

    #[inline(always)]
    pub(super) fn take_logic(&mut self, result: u8, other_flags: u8) {
        self.a = result;
        self.set_flags(logic_flags(result) | other_flags);
    }

    #[inline(always)]
    pub(super) fn add_bytes(&mut self, left: u8, right: u8, carry: u8, subtracts: bool) -> u8 {
        let (result, carries) = sum(left.into(), right.into(), carry, subtracts);
        let flags = plain_flags(result as u8) | carry_flags(carries);
        self.set_flags(flags | flag_if(subtracts, SUBTRACTED));
        result as u8
    }

    /// INC or DEC.
    #[inline(always)]
    pub(super) fn count(&mut self, byte: u8, is_down: bool) -> u8 {
        let result = if is_down { byte.wrapping_sub(1) } else { byte.wrapping_add(1) };
        let own = match is_down {
            true => SUBTRACTED | flag_if(byte == 0x80, PARITY),
            false => flag_if(byte == 0x7F, PARITY),
        };
        self.set_flags(self.f & CARRY | plain_flags(result) | (byte ^ result) & HALF_CARRY | own);
        result
    }

    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (result, carries) = sum(left.into(), right.into(), 0, false);
        let carried = carry_flags(carries >> 8) & !PARITY;
        self.set_flags(self.f & KEPT | carried | high(result as u16) & COPIED);
        self.wz = left.wrapping_add(1);
        result as u16
    }

    /// ADC or SBC.
    #[inline(always)]
    pub(super) fn add_to_hl_with_carry(&mut self, operand: u16, subtracts: bool) {
        let (result, carries) = sum(self.hl.into(), operand.into(), self.f & CARRY, subtracts);
        (self.wz, self.hl) = (self.hl.wrapping_add(1), result as u16);
        let flags = high(self.hl) & (SIGN | COPIED) | flag_if(self.hl == 0, ZERO);
        self.set_flags(flags | carry_flags(carries >> 8) | flag_if(subtracts, SUBTRACTED));
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL. The even ones go left.
    #[inline(always)]
    pub(super) fn shift(&mut self, operation: u8, byte: u8) -> u8 {
        let (result, carry) = match operation & 7 {
            0 => (byte.rotate_left(1), byte >> 7),
            1 => (byte.rotate_right(1), byte & 1),
            2 => (byte << 1 | self.f & CARRY, byte >> 7),
            3 => (byte >> 1 | self.f << 7, byte & 1),
            4 => (byte << 1, byte >> 7),
            5 => (byte >> 1 | byte & 0x80, byte & 1),
            6 => (byte << 1 | 1, byte >> 7),
            _ => (byte >> 1, byte & 1),
        };
        self.set_flags(logic_flags(result) | carry);
        result
    }

    /// RLCA, RRCA, RLA or RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, operation: u8) {
        let kept = self.f & KEPT;
        self.a = self.shift(operation, self.a);
        self.set_flags(kept | self.a & COPIED | self.f & CARRY);
    }

    /// DAA.
    #[inline(always)]
    pub(super) fn adjust_decimal(&mut self) {
        let carries = self.a > 0x99 || self.f & CARRY != 0;
        let half_carries = self.a & 0x0F > 9 || self.f & HALF_CARRY != 0;
        let correction = flag_if(carries, 0x60) | flag_if(half_carries, 0x06);
        let result = self.add_bytes(self.a, correction, 0, self.f & SUBTRACTED != 0);
        self.take_logic(result, self.f & (HALF_CARRY | SUBTRACTED) | u8::from(carries));
    }

    /// CPL.
    #[inline(always)]
    pub(super) fn complement(&mut self) {
        self.a = !self.a;
        self.set_flags(self.f & !COPIED | self.a & COPIED | HALF_CARRY | SUBTRACTED);
    }

    /// SCF or CCF, given the carry and half carry that it leaves.
    #[inline(always)]
    pub(super) fn set_carries(&mut self, carries: u8, last_flags: u8) {
        self.set_flags(self.f & KEPT | (last_flags ^ self.f | self.a) & COPIED | carries);
    }
}
