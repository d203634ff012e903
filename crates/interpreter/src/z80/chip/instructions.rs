//! The main table of instructions. `INDEXED` says that IX or IY stands in for HL.

use super::registers::*;
use super::{Chip, Pins};

/// The three bits that name a register name memory instead.
pub(super) const MEMORY: u8 = 6;

/// A `match` that compiles an arm once for each of its opcodes, so that an opcode's fields are
/// decoded by the compiler.
macro_rules! match_each {
    ($opcode:ident { $($($value:literal)|+ => $action:expr,)+ }) => {
        match $opcode {
            $($($value => {
                #[allow(unused_variables)]
                let $opcode: u8 = $value;
                $action
            })+)+
        }
    };
}

impl<P: Pins> Chip<'_, P> {
    /// `last_flags` are those that the instruction before has set, if any.
    #[inline(always)]
    pub(super) fn execute<const INDEXED: bool>(&mut self, opcode: u8, last_flags: u8) {
        match_each!(opcode {
            0x00 => {},
            0x08 => {
                let af = self.z80.af();
                self.z80.set_af(self.z80.other_af);
                self.z80.other_af = af;
            },
            0x10 => {
                self.pins.spend(1);
                self.z80.bc = self.z80.bc.wrapping_sub(0x100);
                self.jump_relative(high(self.z80.bc) != 0);
            },
            0x18 => self.jump_relative(true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative(self.z80.meets(opcode >> 3 & 3)),
            0x01 | 0x11 | 0x21 | 0x31 => {
                let word = self.fetch_word();
                self.set_pair::<INDEXED>(opcode >> 4, word);
            },
            0x09 | 0x19 | 0x29 | 0x39 => {
                self.pins.spend(7);
                let (left, right) = (self.hl::<INDEXED>(), self.pair::<INDEXED>(opcode >> 4));
                let sum = self.z80.add_words(left, right);
                self.set_hl::<INDEXED>(sum);
            },
            0x02 | 0x12 => {
                let address = self.pair::<false>(opcode >> 4);
                self.write(address, self.z80.a);
                self.z80.wz = with_high(address.wrapping_add(1), self.z80.a);
            },
            0x32 => {
                let address = self.fetch_word();
                self.write(address, self.z80.a);
                self.z80.wz = address.wrapping_add(1) | with_high(0, self.z80.a);
            },
            0x0A | 0x1A | 0x3A => {
                let address =
                    if opcode == 0x3A { self.fetch_word() } else { self.pair::<false>(opcode >> 4) };
                (self.z80.a, self.z80.wz) = (self.read(address), address.wrapping_add(1));
            },
            0x22 | 0x2A => self.transfer_pair::<INDEXED>(opcode),
            0x03 | 0x0B | 0x13 | 0x1B | 0x23 | 0x2B | 0x33 | 0x3B => {
                self.pins.spend(2);
                let step = if opcode & 8 == 0 { 1 } else { -1 };
                let word = self.pair::<INDEXED>(opcode >> 4).wrapping_add_signed(step);
                self.set_pair::<INDEXED>(opcode >> 4, word);
            },
            0x04 | 0x05 | 0x0C | 0x0D | 0x14 | 0x15 | 0x1C | 0x1D | 0x24 | 0x25 | 0x2C | 0x2D
            | 0x3C | 0x3D => {
                let byte = self.z80.count(self.register::<INDEXED>(opcode >> 3), opcode & 1 != 0);
                self.set_register::<INDEXED>(opcode >> 3, byte);
            },
            0x34 | 0x35 => {
                let address = self.operand_address::<INDEXED>(5);
                let byte = self.read(address);
                self.pins.spend(1);
                let byte = self.z80.count(byte, opcode & 1 != 0);
                self.write(address, byte);
            },
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => {
                let byte = self.fetch();
                self.set_register::<INDEXED>(opcode >> 3, byte);
            },
            0x36 => {
                let (address, byte) = (self.operand_address::<INDEXED>(2), self.fetch());
                self.write(address, byte);
            },
            0x07 | 0x0F | 0x17 | 0x1F => self.z80.rotate_a(opcode >> 3),
            0x27 => self.z80.adjust_decimal(),
            0x2F => self.z80.complement(),
            0x37 => self.z80.set_carries(CARRY, last_flags),
            0x3F => {
                let carries = if self.z80.f & CARRY == 0 { CARRY } else { HALF_CARRY };
                self.z80.set_carries(carries, last_flags);
            },

            0x40 | 0x41 | 0x42 | 0x43 | 0x44 | 0x45 | 0x47 | 0x48 | 0x49 | 0x4A | 0x4B | 0x4C
            | 0x4D | 0x4F | 0x50 | 0x51 | 0x52 | 0x53 | 0x54 | 0x55 | 0x57 | 0x58 | 0x59 | 0x5A
            | 0x5B | 0x5C | 0x5D | 0x5F | 0x60 | 0x61 | 0x62 | 0x63 | 0x64 | 0x65 | 0x67 | 0x68
            | 0x69 | 0x6A | 0x6B | 0x6C | 0x6D | 0x6F | 0x78 | 0x79 | 0x7A | 0x7B | 0x7C | 0x7D
            | 0x7F => self.set_register::<INDEXED>(opcode >> 3, self.register::<INDEXED>(opcode)),
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let byte = self.read_operand::<INDEXED>();
                self.set_register::<false>(opcode >> 3, byte);
            },
            0x70 | 0x71 | 0x72 | 0x73 | 0x74 | 0x75 | 0x77 => {
                let address = self.operand_address::<INDEXED>(5);
                self.write(address, self.register::<false>(opcode));
            },
            0x76 => {
                (self.z80.is_halted, self.z80.pc) = (true, self.z80.pc.wrapping_sub(1));
                self.pins.end_burst();
            },

            0x80 | 0x81 | 0x82 | 0x83 | 0x84 | 0x85 | 0x87 | 0x88 | 0x89 | 0x8A | 0x8B | 0x8C
            | 0x8D | 0x8F | 0x90 | 0x91 | 0x92 | 0x93 | 0x94 | 0x95 | 0x97 | 0x98 | 0x99 | 0x9A
            | 0x9B | 0x9C | 0x9D | 0x9F | 0xA0 | 0xA1 | 0xA2 | 0xA3 | 0xA4 | 0xA5 | 0xA7 | 0xA8
            | 0xA9 | 0xAA | 0xAB | 0xAC | 0xAD | 0xAF | 0xB0 | 0xB1 | 0xB2 | 0xB3 | 0xB4 | 0xB5
            | 0xB7 | 0xB8 | 0xB9 | 0xBA | 0xBB | 0xBC | 0xBD | 0xBF => {
                self.z80.accumulate(opcode >> 3, self.register::<INDEXED>(opcode));
            },
            0x86 | 0x8E | 0x96 | 0x9E | 0xA6 | 0xAE | 0xB6 | 0xBE => {
                let byte = self.read_operand::<INDEXED>();
                self.z80.accumulate(opcode >> 3, byte);
            },
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                let byte = self.fetch();
                self.z80.accumulate(opcode >> 3, byte);
            },

            0xC9 => self.ret(),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                self.pins.spend(1);
                if self.z80.meets(opcode >> 3) {
                    self.ret();
                }
            },
            0xC3 | 0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.z80.wz = self.fetch_word();
                if opcode == 0xC3 || self.z80.meets(opcode >> 3) {
                    self.z80.pc = self.z80.wz;
                }
            },
            0xCD | 0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                self.z80.wz = self.fetch_word();
                if opcode == 0xCD || self.z80.meets(opcode >> 3) {
                    self.call(self.z80.wz);
                }
            },
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.call((opcode & 0x38).into());
            },
            0xE9 => self.z80.pc = self.hl::<INDEXED>(),
            0xC1 | 0xD1 | 0xE1 => {
                let word = self.pop();
                self.set_pair::<INDEXED>(opcode >> 4, word);
            },
            0xF1 => {
                let word = self.pop();
                self.z80.set_af(word);
            },
            0xC5 | 0xD5 | 0xE5 => self.push(self.pair::<INDEXED>(opcode >> 4)),
            0xF5 => self.push(self.z80.af()),
            0xF9 => {
                self.pins.spend(2);
                self.z80.sp = self.hl::<INDEXED>();
            },
            0xE3 => {
                self.z80.wz = self.pop();
                self.push(self.hl::<INDEXED>());
                self.pins.spend(2);
                self.set_hl::<INDEXED>(self.z80.wz);
            },
            0xD9 => self.z80.exx(),
            0xEB => (self.z80.de, self.z80.hl) = (self.z80.hl, self.z80.de),
            0xD3 => {
                let (low, high) = (u16::from(self.fetch()), with_high(0, self.z80.a));
                self.write_port(high | low, self.z80.a);
                self.z80.wz = high | (low + 1);
            },
            0xDB => {
                let port = u16::from_le_bytes([self.fetch(), self.z80.a]);
                (self.z80.a, self.z80.wz) = (self.read_port(port), port.wrapping_add(1));
            },
            0xF3 | 0xFB => {
                (self.z80.iff1, self.z80.iff2) = (opcode == 0xFB, opcode == 0xFB);
                self.z80.defers_interrupt = true;
                self.pins.end_burst();
            },

            0xCB => if INDEXED { self.execute_indexed_bits() } else { self.execute_bits() },
            0xED => if INDEXED { self.restart(opcode, last_flags) } else { self.execute_extended() },
            0xDD | 0xFD => {
                if INDEXED {
                    self.restart(opcode, last_flags);
                } else {
                    self.execute_indexed(opcode == 0xDD, last_flags);
                }
            },
        })
    }

    #[inline(always)]
    fn execute_indexed(&mut self, is_ix: bool, last_flags: u8) {
        self.index = if is_ix { self.z80.ix } else { self.z80.iy };
        let opcode = self.fetch_opcode();
        self.execute::<true>(opcode, last_flags);
        if is_ix { self.z80.ix = self.index } else { self.z80.iy = self.index }
    }

    /// A prefix cancels the one before it. Memory may be full of them, so the burst ends.
    #[inline(always)]
    fn restart(&mut self, prefix: u8, last_flags: u8) {
        (self.z80.prefix, self.z80.new_flags) = (Some(prefix), last_flags);
        self.z80.defers_interrupt = true;
        self.pins.end_burst();
    }

    #[inline(always)]
    fn jump_relative(&mut self, is_taken: bool) {
        let distance = self.fetch() as i8;
        if is_taken {
            self.pins.spend(5);
            self.jump(self.z80.pc.wrapping_add_signed(distance.into()));
        }
    }

    /// `LD (nn),rr` or `LD rr,(nn)`.
    #[inline(always)]
    pub(super) fn transfer_pair<const INDEXED: bool>(&mut self, opcode: u8) {
        let address = self.fetch_word();
        self.z80.wz = address.wrapping_add(1);
        if opcode & 8 == 0 {
            let [low, high] = self.pair::<INDEXED>(opcode >> 4).to_le_bytes();
            self.write(address, low);
            self.write(self.z80.wz, high);
        } else {
            let word = self.read_word(address);
            self.set_pair::<INDEXED>(opcode >> 4, word);
        }
    }
}

/// Operands. Only the lowest bits of a `name` count.
impl<P: Pins> Chip<'_, P> {
    /// `(HL)`, or `(IX+d)`, which takes `tstates` to work out.
    #[inline(always)]
    pub(super) fn operand_address<const INDEXED: bool>(&mut self, tstates: u8) -> u16 {
        if !INDEXED {
            return self.z80.hl;
        }
        self.z80.wz = self.index.wrapping_add_signed((self.fetch() as i8).into());
        self.pins.spend(tstates);
        self.z80.wz
    }

    #[inline(always)]
    fn read_operand<const INDEXED: bool>(&mut self) -> u8 {
        let address = self.operand_address::<INDEXED>(5);
        self.read(address)
    }

    #[inline(always)]
    fn hl<const INDEXED: bool>(&self) -> u16 {
        if INDEXED { self.index } else { self.z80.hl }
    }

    #[inline(always)]
    fn set_hl<const INDEXED: bool>(&mut self, word: u16) {
        if INDEXED { self.index = word } else { self.z80.hl = word }
    }

    #[inline(always)]
    pub(super) fn pair<const INDEXED: bool>(&self, name: u8) -> u16 {
        match name & 3 {
            0 => self.z80.bc,
            1 => self.z80.de,
            2 => self.hl::<INDEXED>(),
            _ => self.z80.sp,
        }
    }

    #[inline(always)]
    fn set_pair<const INDEXED: bool>(&mut self, name: u8, word: u16) {
        match name & 3 {
            0 => self.z80.bc = word,
            1 => self.z80.de = word,
            2 => self.set_hl::<INDEXED>(word),
            _ => self.z80.sp = word,
        }
    }

    /// [`MEMORY`] gives 0, which is what `OUT (C)` sends for it.
    #[inline(always)]
    pub(super) fn register<const INDEXED: bool>(&self, name: u8) -> u8 {
        match name & 7 {
            0 => high(self.z80.bc),
            1 => self.z80.bc as u8,
            2 => high(self.z80.de),
            3 => self.z80.de as u8,
            4 => high(self.hl::<INDEXED>()),
            5 => self.hl::<INDEXED>() as u8,
            MEMORY => 0,
            _ => self.z80.a,
        }
    }

    /// [`MEMORY`] loses the byte.
    #[inline(always)]
    pub(super) fn set_register<const INDEXED: bool>(&mut self, name: u8, byte: u8) {
        match name & 7 {
            0 => self.z80.bc = with_high(self.z80.bc, byte),
            1 => self.z80.bc = with_low(self.z80.bc, byte),
            2 => self.z80.de = with_high(self.z80.de, byte),
            3 => self.z80.de = with_low(self.z80.de, byte),
            4 => self.set_hl::<INDEXED>(with_high(self.hl::<INDEXED>(), byte)),
            5 => self.set_hl::<INDEXED>(with_low(self.hl::<INDEXED>(), byte)),
            MEMORY => {}
            _ => self.z80.a = byte,
        }
    }
}
