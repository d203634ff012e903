//! Copies a processor, whose core is not `Clone`.

use rustzx_z80::{RegName16, Z80};

use super::Processor;

/// The core hides its alternate registers and whether it is halted, so a copy is exact only between
/// routines, each of which starts by setting those.
impl Clone for Processor {
    fn clone(&self) -> Self {
        use RegName16::{AF, BC, DE, HL, IX, IY, PC, SP};
        let (mut z80, registers) = (Z80::default(), &self.z80.regs);
        for name in [AF, BC, DE, HL, IX, IY, PC, SP] {
            z80.regs.set_reg_16(name, registers.get_reg_16(name));
        }
        z80.regs.set_i(registers.get_i());
        z80.regs.set_r(registers.get_r());
        z80.regs.set_iff1(registers.get_iff1());
        z80.regs.set_iff2(registers.get_iff2());
        z80.set_im(self.z80.get_im().into());
        Self { z80, call: self.call.clone(), tstates: self.tstates }
    }
}
