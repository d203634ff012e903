//! The state of a 48K Spectrum whose ROM is about to go to a line, as it is after `GO TO`.

use crate::cursor::word_at;
use crate::snapshot::{RAM_SIZE, RAM_START};

/// STMT-R-1, where the ROM looks for a jump after each statement.
pub(crate) const PC: u16 = 0x1B7D;
/// Registers that the ROM relies on.
pub(crate) const IY: u16 = 0x5C3A;
pub(crate) const OTHER_HL: u16 = 0x2758;
pub(crate) const I: u8 = 0x3F;

const ERR_NR: usize = 23610;
const FLAGS: usize = 23611;
const ERR_SP: usize = 23613;
const NEWPPC: usize = 23618;
const NSPPC: usize = 23620;
const PPC: usize = 23621;
const BORDCR: usize = 23624;
const RAMTOP: usize = 23730;

pub(crate) struct Start {
    pub(crate) ram: Vec<u8>,
    pub(crate) stack: u16,
    pub(crate) border: u8,
}

impl Start {
    pub(crate) fn new(ram: &[u8], line: u16) -> Self {
        const NO_ERROR: u8 = 0xFF;
        const IS_RUNNING: u8 = 0x80;
        const DIRECT_COMMAND: u16 = 0xFFFE;
        /// The return to MAIN-4, which prints the report, and the end of the `GO SUB` stack.
        const STACK: [u8; 4] = [0x03, 0x13, 0x00, 0x3E];

        let mut ram = ram.to_vec();
        ram.resize(RAM_SIZE, 0);
        let top = word_at(&ram, RAMTOP - RAM_START).map_or(0, usize::from);
        let stack = (top + 1).saturating_sub(STACK.len()).max(RAM_START);
        let (flags, border) = (ram[FLAGS - RAM_START], ram[BORDCR - RAM_START] >> 3 & 7);
        let changes: [(usize, &[u8]); _] = [
            (stack, &STACK),
            (ERR_SP, &(stack as u16).to_le_bytes()),
            (ERR_NR, &[NO_ERROR]),
            (FLAGS, &[flags | IS_RUNNING]),
            (PPC, &DIRECT_COMMAND.to_le_bytes()),
            (NEWPPC, &line.to_le_bytes()),
            (NSPPC, &[0]),
        ];
        for (address, bytes) in changes {
            ram[address - RAM_START..][..bytes.len()].copy_from_slice(bytes);
        }
        Self { ram, stack: stack as u16, border }
    }
}

/// The line that a machine is about to go to, if it is in this state. Line 0 stands for none.
pub(crate) fn line(ram: &[u8], pc: u16) -> Option<u16> {
    let is_starting = pc == PC && ram.get(NSPPC - RAM_START) == Some(&0);
    word_at(ram, NEWPPC - RAM_START).filter(|line| is_starting && (1..=9999).contains(line))
}
