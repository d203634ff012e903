//! `.szx`: a snapshot in tagged blocks, with one for each bank of RAM.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use crate::cursor::Cursor;
use crate::snapshot::{BANK_SIZE, BASIC_BANKS, Banks};
use crate::{Cause, Damage, Format, Snapshot};

const SIGNATURE: &[u8] = b"ZXST";
const MAJOR_VERSION: u8 = 1;

/// Reads a snapshot of any Spectrum. One that is damaged may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Snapshot, Damage> {
    let mut cursor = Cursor::new(bytes);
    let count = count_banks(&mut cursor).map_err(|cause| Damage::at(0, cause))?;
    Snapshot::of_blocks(cursor, count, read_block)
}

/// No text has a control code after these letters.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    matches!(bytes.strip_prefix(SIGNATURE), Some([..b'\t', ..]))
}

/// Reads the header, and gives the number of banks that BASIC has on its machine.
fn count_banks(cursor: &mut Cursor) -> Result<usize, Cause> {
    match cursor.take(8)?.strip_prefix(SIGNATURE) {
        Some([MAJOR_VERSION, _, 0, _]) => Ok(1),
        Some([MAJOR_VERSION, _, 9 | 12, _]) => Err(Cause::OtherMachine("Timex 2068")),
        Some([MAJOR_VERSION, ..]) => Ok(BASIC_BANKS.len()),
        Some(&[version, ..]) => Err(Cause::UnknownVersion(version)),
        _ => Err(Cause::NotThisFormat(Format::Szx)),
    }
}

fn read_block(cursor: &mut Cursor, banks: &mut Banks) -> Result<(), Cause> {
    const IS_PACKED: u8 = 1;
    let (tag, length) = (cursor.take(4)?, cursor.number(4)?);
    let whole = cursor.take(length);
    let (b"RAMP", [flags, _, id, data @ ..]) = (tag, whole.clone().unwrap_or(cursor.rest())) else {
        return whole.map(drop);
    };
    // Each bank is unpacked once, however often a file repeats it.
    let place = BASIC_BANKS.iter().position(|bank| bank == id);
    let Some(bank) = place.map(|place| &mut banks[place]).filter(|bank| bank.is_empty()) else {
        return whole.map(drop);
    };
    if flags & IS_PACKED == 0 {
        bank.extend(data);
    } else if ZlibDecoder::new(data).take(BANK_SIZE as u64 + 1).read_to_end(bank).is_err()
        && whole.is_ok()
    {
        bank.clear();
        return Err(Cause::CorruptPacking);
    }
    whole?;
    match bank.len() {
        BANK_SIZE => Ok(()),
        found => Err(Cause::BadPacking { expected: BANK_SIZE, found }),
    }
}
