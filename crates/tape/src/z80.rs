//! `.z80`: the registers, then packed RAM: all at once in version 1, by pages in 2 and 3.

use crate::cursor::{Cursor, word_at};
use crate::snapshot::{RAM_SIZE, RAM_START};
use crate::{Cause, Damage, Format, Snapshot};

const REGISTERS: usize = 30;
const PAGE_SIZE: usize = 16384;
/// The numbers that the format gives to the three pages of RAM, from the lowest address.
const PAGES: [u8; 3] = [8, 4, 5];
const END_MARKER: [u8; 4] = [0x00, 0xED, 0xED, 0x00];

/// Reads a 48K or 16K snapshot. One that is damaged may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Snapshot, Damage> {
    let mut cursor = Cursor::new(bytes);
    let registers = cursor.take(REGISTERS).map_err(|cause| Damage::at(0, cause))?;
    // Later versions keep the program counter elsewhere and leave zero here.
    if word_at(registers, 6) != Some(0) {
        let is_packed = registers[12] != 0xFF && registers[12] & 0x20 != 0;
        return read_whole(cursor.rest(), is_packed);
    }
    let pages = count_pages(&mut cursor).map_err(|cause| Damage::at(REGISTERS, cause))?;
    read_pages(cursor, pages)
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

/// Reads the second header, and gives the number of pages of RAM that its machine has.
fn count_pages(cursor: &mut Cursor) -> Result<usize, Cause> {
    let length = cursor.number(2)?;
    let is_version_3 = match length {
        23 => false,
        54 | 55 => true,
        _ => return Err(Cause::NotThisFormat(Format::Z80)),
    };
    let header = cursor.take(length)?;
    let is_16k = header[5] & 0x80 != 0;
    match header[2] {
        0 | 1 => Ok(if is_16k { 1 } else { PAGES.len() }),
        3 if is_version_3 => Ok(PAGES.len()),
        2 => Err(Cause::OtherMachine("Spectrum with SamRam")),
        14 | 15 | 128 => Err(Cause::OtherMachine("Timex machine")),
        _ => Err(Cause::OtherMachine("128K Spectrum")),
    }
}

fn read_pages(mut cursor: Cursor, count: usize) -> Result<Snapshot, Damage> {
    let start = cursor.offset();
    let mut pages: [Vec<u8>; 3] = Default::default();
    let mut damage = None;
    let mut number = 0;
    while !cursor.at_end() && damage.is_none() {
        number += 1;
        let offset = cursor.offset();
        let outcome = read_page(&mut cursor, &mut pages);
        damage = outcome.err().map(|cause| Damage::in_block(number, offset, cause));
    }
    let mut ram = Vec::with_capacity(RAM_SIZE);
    for page in &pages[..count] {
        ram.extend(page.iter().take(PAGE_SIZE));
        if page.len() < PAGE_SIZE {
            let cause = Cause::MissingMemory(RAM_START + ram.len());
            damage.get_or_insert(Damage::at(cursor.offset(), cause));
            break;
        }
    }
    Snapshot::new(ram, start, damage)
}

/// Reads one page into its place, or as much of it as there is.
fn read_page(cursor: &mut Cursor, pages: &mut [Vec<u8>; 3]) -> Result<(), Cause> {
    const NOT_PACKED: usize = 0xFFFF;
    let length = cursor.number(2)?;
    let id = cursor.take(1)?[0];
    let whole = cursor.take(if length == NOT_PACKED { PAGE_SIZE } else { length });
    // Other pages are the ROMs of attachments.
    let Some(place) = PAGES.iter().position(|&page| page == id) else { return whole.map(drop) };
    let data = whole.clone().unwrap_or(cursor.rest());
    pages[place] = if length == NOT_PACKED { data.to_vec() } else { unpack(data, PAGE_SIZE) };
    whole?;
    match pages[place].len() {
        PAGE_SIZE => Ok(()),
        found => Err(Cause::BadPacking { expected: PAGE_SIZE, found }),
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
