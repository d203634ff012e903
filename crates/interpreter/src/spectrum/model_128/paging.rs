//! Which of the eight banks is at 49152, which ROM is at 0, and which screen is on show.
//!
//! Paging copies the bytes in and out, so that no other use of memory has to ask.

use crate::SCREEN_BYTES;
use crate::ram::Ram;
use crate::state::State;

// Bits of the port.
const BANK: u8 = 0x07;
const SECOND_SCREEN: u8 = 0x08;
pub(super) const BASIC_ROM: u8 = 0x10;
pub(super) const LOCKED: u8 = 0x20;

const TOP: u16 = 0xC000;
const BANK_SIZE: usize = 0x4000;
const SECOND_SCREEN_BANK: u8 = 7;

#[derive(Clone)]
pub(super) struct Paging {
    port: u8,
    /// Each bank as it was when it was last paged in or out.
    banks: [Vec<u8>; 8],
}

/// Two banks are always lower down as well.
fn fixed_address(bank: u8) -> Option<u16> {
    match bank {
        5 => Some(0x4000),
        2 => Some(0x8000),
        _ => None,
    }
}

impl Paging {
    pub(super) fn new() -> Self {
        Self { port: BASIC_ROM, banks: std::array::from_fn(|_| vec![0; BANK_SIZE]) }
    }

    pub(super) fn reset(&mut self, state: &mut State) {
        self.port &= !LOCKED;
        self.select(state, BASIC_ROM);
    }

    pub(super) fn select(&mut self, state: &mut State, value: u8) {
        if self.port & LOCKED != 0 {
            return;
        }
        let old = std::mem::replace(&mut self.port, value);
        if (old ^ value) & BASIC_ROM != 0 {
            self.copy_rom(&mut state.ram);
        }
        if (old ^ value) & BANK != 0 {
            self.page_out(&mut state.ram, old & BANK);
            self.page_in(&mut state.ram, value & BANK);
            if state.program.end > TOP {
                state.read_back_program(state.program.start, state.program.end);
            }
        }
    }

    /// BASIC needs its font and its tables, even if the port has been locked without them.
    pub(super) fn page_basic_rom_in(&mut self, state: &mut State) {
        if self.port & BASIC_ROM == 0 {
            self.port |= BASIC_ROM;
            self.copy_rom(&mut state.ram);
        }
    }

    fn copy_rom(&self, ram: &mut Ram) {
        ram.set_rom(match self.port & BASIC_ROM {
            0 => &zxbasic_rom::EDITOR_ROM_128,
            _ => &zxbasic_rom::BASIC_ROM_128,
        });
    }

    fn page_in(&mut self, ram: &mut Ram, bank: u8) {
        let bytes = &mut self.banks[usize::from(bank)];
        if let Some(address) = fixed_address(bank) {
            bytes.copy_from_slice(ram.bytes(address, BANK_SIZE));
        }
        ram.write(TOP, bytes);
    }

    /// A bank that is in two places may have been written in either, so only changes are copied.
    fn page_out(&mut self, ram: &mut Ram, bank: u8) {
        let bytes = &mut self.banks[usize::from(bank)];
        let Some(address) = fixed_address(bank) else {
            return bytes.copy_from_slice(ram.bytes(TOP, BANK_SIZE));
        };
        for (offset, &was) in (0..).zip(bytes.iter()) {
            if ram[TOP + offset] != was {
                ram.set(address + offset, ram[TOP + offset]);
            }
        }
    }

    pub(super) fn show_first_bank(&self, ram: &mut Ram) {
        if self.port & BANK != 0 {
            self.clone().page_out(ram, self.port & BANK);
            ram.write(TOP, &self.banks[0]);
        }
    }

    /// The second screen, if it is the one on show.
    pub(super) fn second_screen<'a>(&'a self, ram: &'a Ram) -> Option<&'a [u8; SCREEN_BYTES]> {
        let bank = match self.port & BANK {
            _ if self.port & SECOND_SCREEN == 0 => return None,
            SECOND_SCREEN_BANK => ram.bytes(TOP, BANK_SIZE),
            _ => &self.banks[usize::from(SECOND_SCREEN_BANK)],
        };
        bank.first_chunk()
    }
}
