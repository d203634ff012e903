//! The hardware round the Z80: memory, the keyboard's port and the frame interrupt.
//!
//! Memory is not contended, so T-states are those of the instructions alone.

use rustzx_z80::Z80Bus;

use crate::keyboard;
use crate::model::{Model, Ports};
use crate::system::RAM;

const INTERRUPT_TSTATES: u64 = 32;

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) memory: Box<[u8; 0x10000]>,
    pub(crate) ports: Ports,
    pub(crate) tstates: u64,
    pub(crate) key_down: Option<char>,
    /// Set while the ports must show no key.
    pub(crate) key_hidden: bool,
    /// Set while the Z80 must not see the interrupt, which then waits for it.
    pub(crate) interrupt_held: bool,
    next_interrupt: u64,
}

impl Board {
    pub(crate) fn new(model: Model) -> Self {
        let mut memory = Box::new([0; 0x10000]);
        memory[..RAM.into()].copy_from_slice(model.first_rom().1);
        Self {
            memory,
            ports: Ports::new(model),
            tstates: 0,
            key_down: None,
            key_hidden: false,
            interrupt_held: false,
            next_interrupt: 0,
        }
    }

    pub(crate) fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    pub(crate) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub(crate) fn bytes(&self, start: u16, length: u16) -> Vec<u8> {
        (0..length).map(|offset| self.byte(start.wrapping_add(offset))).collect()
    }

    pub(crate) fn set_byte(&mut self, address: u16, value: u8) {
        if address >= RAM {
            self.memory[usize::from(address)] = value;
        }
    }

    pub(crate) fn set_word(&mut self, address: u16, value: u16) {
        self.set_bytes(address, &value.to_le_bytes());
    }

    pub(crate) fn set_bytes(&mut self, start: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(start.wrapping_add(offset as u16), byte);
        }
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
        self.wait_internal(4);
        let usual = match self.key_down {
            _ if port % 2 == 1 => 0xFF,
            Some(key) if !self.key_hidden => 0xBF & !keyboard::columns(key, port),
            _ => 0xBF,
        };
        self.ports.read(port, usual)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.wait_internal(4);
        self.ports.write(&mut *self.memory, port, value);
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn int_active(&self) -> bool {
        self.tstates >= self.next_interrupt && !self.interrupt_held
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _: u16) {
        if self.tstates >= self.next_interrupt + INTERRUPT_TSTATES && !self.interrupt_held {
            self.next_interrupt += self.ports.model.frame_tstates();
        }
    }
}
