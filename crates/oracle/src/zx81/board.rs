//! The ZX81's memory and keyboard. Nothing interrupts the Z80, since no picture is made.

use rustzx_z80::Z80Bus;

pub(super) struct Board {
    pub(super) rom: Vec<u8>,
    pub(super) ram: Vec<u8>,
    /// A set bit is a key that is down.
    pub(super) half_rows: [u8; 8],
    pub(super) tstates: u64,
}

impl Board {
    pub(super) fn new(rom: &[u8]) -> Self {
        Self { rom: rom.into(), ram: vec![0; 0x4000], half_rows: [0; 8], tstates: 0 }
    }

    /// One address line chooses between ROM and RAM, so each comes round again.
    pub(super) fn byte(&self, address: u16) -> u8 {
        let chip = if address & 0x4000 == 0 { &self.rom } else { &self.ram };
        chip[usize::from(address) % chip.len()]
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub(super) fn set_byte(&mut self, address: u16, value: u8) {
        if address & 0x4000 != 0 {
            self.ram[usize::from(address & 0x3FFF)] = value;
        }
    }

    pub(super) fn set_word(&mut self, address: u16, value: u16) {
        (address..).zip(value.to_le_bytes()).for_each(|(at, byte)| self.set_byte(at, byte));
    }
}

impl Z80Bus for Board {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.byte(address)
    }

    fn write_internal(&mut self, address: u16, value: u8) {
        self.set_byte(address, value);
    }

    fn wait_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_no_mreq(&mut self, _: u16, tstates: usize) {
        self.wait_internal(tstates);
    }

    fn wait_internal(&mut self, tstates: usize) {
        self.tstates += tstates as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        let selected = (8..).zip(self.half_rows).filter(|(line, _)| port & (1 | 1 << line) == 0);
        !selected.fold(0, |down, (_, keys)| down | keys)
    }

    fn write_io(&mut self, _: u16, _: u8) {}

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _: u16) {}
}
