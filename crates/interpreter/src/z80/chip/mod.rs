//! The Z80 itself. It runs in bursts, during which nothing can interrupt it.
//!
//! A whole burst is compiled as one function over a copy of the registers, so that the busiest stay
//! in the host's own. That is why everything here is inlined.

mod arithmetic;
mod instructions;
mod prefixed;
mod registers;
#[cfg(test)]
mod tests;

pub(crate) use self::registers::Z80;

/// What the chip is joined to during a burst.
pub(super) trait Pins {
    fn read(&self, address: u16) -> u8;

    fn write(&mut self, address: u16, byte: u8);

    fn read_port(&mut self, port: u16) -> u8;

    fn write_port(&mut self, port: u16, value: u8);

    fn spend(&mut self, tstates: u8);

    /// Whether the instruction at `next` belongs to this burst.
    fn goes_on_at(&self, next: u16) -> bool;

    /// Makes this instruction the last of the burst.
    fn end_burst(&mut self);
}

struct Chip<'a, P> {
    z80: Z80,
    pins: &'a mut P,
    /// IX or IY, while an instruction has it in place of HL.
    index: u16,
}

impl Z80 {
    /// Answers an interrupt if there is one and it may, runs one instruction, and then runs all
    /// that `pins` allow. An instruction that bears on interrupts ends the burst.
    #[inline(always)]
    pub(super) fn run_burst(&mut self, pins: &mut impl Pins, is_interrupted: bool) {
        let mut chip = Chip { z80: *self, pins, index: 0 };
        if !std::mem::take(&mut chip.z80.defers_interrupt) && is_interrupted && chip.z80.iff1 {
            chip.answer_interrupt();
        }
        if chip.z80.is_halted {
            chip.pins.end_burst();
        }
        let mut opcode = match chip.z80.prefix.take() {
            Some(prefix) => prefix,
            None => chip.fetch_opcode(),
        };
        loop {
            let last_flags = std::mem::take(&mut chip.z80.new_flags);
            chip.execute::<false>(opcode, last_flags);
            if !chip.pins.goes_on_at(chip.z80.pc) {
                break;
            }
            opcode = chip.fetch_opcode();
        }
        *self = chip.z80;
    }
}

/// The machine cycles, each with its T-states.
impl<P: Pins> Chip<'_, P> {
    /// Nothing drives the data bus, so it reads as 255, and mode 0 is the same as mode 1.
    #[inline(always)]
    fn answer_interrupt(&mut self) {
        self.z80.wake();
        self.z80.count_fetches(1);
        (self.z80.iff1, self.z80.iff2, self.z80.new_flags) = (false, false, 0);
        self.pins.spend(6);
        self.call(0x38);
        if self.z80.interrupt_mode == 2 {
            let routine = self.read_word(u16::from_be_bytes([self.z80.i, 0xFF]));
            self.jump(routine);
        }
    }

    #[inline(always)]
    fn fetch_opcode(&mut self) -> u8 {
        self.z80.count_fetches(1);
        self.pins.spend(1);
        self.fetch()
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let byte = self.read(self.z80.pc);
        self.z80.pc = self.z80.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.pins.spend(3);
        self.pins.read(address)
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8) {
        self.pins.spend(3);
        self.pins.write(address, byte);
    }

    #[inline(always)]
    fn read_port(&mut self, port: u16) -> u8 {
        self.pins.spend(4);
        self.pins.read_port(port)
    }

    #[inline(always)]
    fn write_port(&mut self, port: u16, value: u8) {
        self.pins.spend(4);
        self.pins.write_port(port, value);
    }

    #[inline(always)]
    fn push(&mut self, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.pins.spend(1);
        self.z80.sp = self.z80.sp.wrapping_sub(2);
        self.write(self.z80.sp.wrapping_add(1), high);
        self.write(self.z80.sp, low);
    }

    #[inline(always)]
    fn pop(&mut self) -> u16 {
        let word = self.read_word(self.z80.sp);
        self.z80.sp = self.z80.sp.wrapping_add(2);
        word
    }

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        (self.z80.pc, self.z80.wz) = (address, address);
    }

    #[inline(always)]
    fn call(&mut self, address: u16) {
        self.push(self.z80.pc);
        self.jump(address);
    }

    #[inline(always)]
    fn ret(&mut self) {
        let address = self.pop();
        self.jump(address);
    }
}
