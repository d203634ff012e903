//! `.z80`: the registers, then packed RAM: all at once in version 1, by pages in 2 and 3.

use crate::cursor::{Cursor, word_at};
use crate::snapshot::{BANK_SIZE, Banks, RAM_SIZE};
use crate::start::{self, Start};
use crate::{Cause, Damage, Format, Snapshot};

const REGISTERS: usize = 30;
/// The numbers that the format gives to the pages of RAM that BASIC sees, from the lowest address.
const PAGES_OF_48K: [u8; 3] = [8, 4, 5];
const PAGES_OF_128K: [u8; 3] = [8, 5, 3];
/// No stored line has a higher number.
const LAST_LINE: u16 = 0x3FFF;
const PC: usize = 6;
const FLAGS: usize = 12;
const IS_PACKED: u8 = 0x20;
const END_MARKER: [u8; 4] = [0x00, 0xED, 0xED, 0x00];

/// Reads a 16K, 48K or 128K snapshot. One that is damaged may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Snapshot, Damage> {
    let mut cursor = Cursor::new(bytes);
    let registers = cursor.take(REGISTERS).map_err(|cause| Damage::at(0, cause))?;
    // Later versions keep the program counter elsewhere and leave zero here.
    if let Some(pc @ 1..) = word_at(registers, PC) {
        let is_packed = registers[FLAGS] != 0xFF && registers[FLAGS] & IS_PACKED != 0;
        return Ok(read_whole(cursor.rest(), is_packed)?.stopped_at(pc));
    }
    let pages = pages_of_machine(&mut cursor).map_err(|cause| Damage::at(REGISTERS, cause))?;
    Snapshot::of_blocks(cursor, pages.len(), |cursor, banks| read_page(cursor, pages, banks))
}

/// Writes a 48K Spectrum that is about to go to `line`, or to its first, in version 1, which
/// every emulator reads.
/// `ram` is the 48K from address 16384, with the program and the system variables laid out.
pub fn write(ram: &[u8], line: Option<u16>) -> Vec<u8> {
    let Start { ram, stack, border } =
        Start::new(ram, line.filter(|&line| line <= LAST_LINE).unwrap_or(0));
    let mut registers = [0; REGISTERS];
    let words = [(PC, start::PC), (8, stack), (19, start::OTHER_HL), (23, start::IY)];
    for (at, word) in words {
        registers[at..][..2].copy_from_slice(&word.to_le_bytes());
    }
    registers[10] = start::I;
    registers[FLAGS] = IS_PACKED | border << 1;
    // Interrupts are on, in mode 1.
    registers[27..].fill(1);
    [&registers[..], &pack(&ram), &END_MARKER].concat()
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    // Memory always has zeros, so a listing need not be unpacked to be ruled out.
    if !bytes.contains(&0) {
        return false;
    }
    match read(bytes) {
        Ok(snapshot) => snapshot.is_evident(),
        Err(damage) => matches!(damage.cause, Cause::OtherMachine(_)),
    }
}

fn read_whole(data: &[u8], is_packed: bool) -> Result<Snapshot, Damage> {
    let packed = data.strip_suffix(&END_MARKER).unwrap_or(data);
    let mut ram = if is_packed { unpack(packed, RAM_SIZE) } else { data.to_vec() };
    let cause = match ram.len() {
        RAM_SIZE => None,
        found if found > RAM_SIZE || (is_packed && packed.len() < data.len()) => {
            Some(Cause::BadPacking { expected: RAM_SIZE, found })
        }
        _ if is_packed => Some(Cause::Truncated { missing: END_MARKER.len() }),
        found => Some(Cause::Truncated { missing: RAM_SIZE - found }),
    };
    ram.truncate(RAM_SIZE);
    Snapshot::new(ram, REGISTERS, cause.map(|cause| Damage::at(REGISTERS + data.len(), cause)))
}

/// Reads the second header, and gives the pages that BASIC has on its machine.
fn pages_of_machine(cursor: &mut Cursor) -> Result<&'static [u8], Cause> {
    let length = cursor.number(2)?;
    let is_version_3 = match length {
        23 => false,
        54 | 55 => true,
        _ => return Err(Cause::NotThisFormat(Format::Z80)),
    };
    let header = cursor.take(length)?;
    let is_16k = header[5] & 0x80 != 0;
    match header[2] {
        0 | 1 if is_16k => Ok(&PAGES_OF_48K[..1]),
        0 | 1 | 11 | 14 => Ok(&PAGES_OF_48K),
        3 if is_version_3 => Ok(&PAGES_OF_48K),
        2 => Err(Cause::OtherMachine("Spectrum with SamRam")),
        15 | 128 => Err(Cause::OtherMachine("Timex 2068")),
        _ => Ok(&PAGES_OF_128K),
    }
}

/// Reads one page into its place, or as much of it as there is.
fn read_page(cursor: &mut Cursor, pages: &[u8], banks: &mut Banks) -> Result<(), Cause> {
    const NOT_PACKED: usize = 0xFFFF;
    let length = cursor.number(2)?;
    let id = cursor.take(1)?[0];
    let whole = cursor.take(if length == NOT_PACKED { BANK_SIZE } else { length });
    // Other pages are the ROMs of attachments, or banks that BASIC does not see.
    let Some(place) = pages.iter().position(|&page| page == id) else { return whole.map(drop) };
    let data = whole.clone().unwrap_or(cursor.rest());
    banks[place] = if length == NOT_PACKED { data.to_vec() } else { unpack(data, BANK_SIZE) };
    whole?;
    match banks[place].len() {
        BANK_SIZE => Ok(()),
        found => Err(Cause::BadPacking { expected: BANK_SIZE, found }),
    }
}

/// Expands each `ED ED count byte`, giving up once there are more than `size` bytes.
fn unpack(mut packed: &[u8], size: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() <= size {
        packed = match packed {
            [0xED, 0xED, count, byte, rest @ ..] => {
                bytes.resize(bytes.len() + usize::from(*count), *byte);
                rest
            }
            [] | [0xED, 0xED, ..] => break,
            [byte, rest @ ..] => {
                bytes.push(*byte);
                rest
            }
        };
    }
    bytes
}

/// The inverse of [`unpack`].
fn pack(bytes: &[u8]) -> Vec<u8> {
    const SHORTEST_RUN: usize = 5;
    let (mut packed, mut rest) = (Vec::new(), bytes);
    while let [byte, ..] = *rest {
        let run = rest.iter().take(255).take_while(|&&next| next == byte).count();
        let taken = if run >= SHORTEST_RUN || byte == 0xED && run > 1 {
            packed.extend([0xED, 0xED, run as u8, byte]);
            run
        } else {
            // A run straight after a lone ED would make three of them.
            let plain = &rest[..rest.len().min(if byte == 0xED { 2 } else { 1 })];
            packed.extend(plain);
            plain.len()
        };
        rest = &rest[taken..];
    }
    packed
}
