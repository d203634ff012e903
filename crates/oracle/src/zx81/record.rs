//! The comments at the end of a listing that say how its run ended.

use std::fmt::Write;

use super::typist::{CHARACTERS, INVERSE_GRAPHICS};
use super::{D_FILE, E_LINE, NEWLINE, VARS};
use crate::system::RAM;
use crate::{Ending, Outcome, Script};

/// How a record begins.
pub const RECORD_START: &str = "# ended: ";
const VARIABLE_BYTES_SHOWN: usize = 200;

/// The script for a listing, which has no keys unless its first line names them.
pub fn script_for(listing: &str) -> Script {
    let mut script = Script::for_listing(listing);
    if !listing.starts_with("# keys: ") {
        script.keys.clear();
    }
    script
}

/// Describes a ZX81's ending, its screen and its variables.
pub fn record(outcome: &Outcome) -> String {
    let offset = |pointer: u16| {
        usize::from(u16::from_le_bytes([outcome.peek(pointer), outcome.peek(pointer + 1)]) - RAM)
    };
    let ending = outcome.report.clone().unwrap_or(format!("{:?}", outcome.ending).to_lowercase());
    let mut record = format!("{RECORD_START}{ending}, after {} statements\n", outcome.statements);

    let rows = outcome.ram[offset(D_FILE) + 1..].split(|&code| code == NEWLINE);
    let shown = if matches!(outcome.ending, Ending::Report | Ending::Input) { 22 } else { 24 };
    for (row, codes) in rows.take(shown).enumerate() {
        let text: String = codes.iter().copied().map(sign).collect();
        if !text.trim_end().is_empty() {
            _ = writeln!(record, "# {row:2}|{}", text.trim_end());
        }
    }

    let variables = &outcome.ram[offset(VARS)..offset(E_LINE) - 1];
    let hex = variables.iter().take(VARIABLE_BYTES_SHOWN).map(|byte| format!("{byte:02x}"));
    let hex: String = hex.collect();
    match variables.len().saturating_sub(VARIABLE_BYTES_SHOWN) {
        _ if variables.is_empty() => {}
        0 => _ = writeln!(record, "# variables: {hex}"),
        more => _ = writeln!(record, "# variables: {hex} and {more} more bytes"),
    }
    record
}

fn sign(code: u8) -> String {
    let nth =
        |signs: &str| -> String { signs.chars().skip(usize::from(code & 63)).take(1).collect() };
    match code {
        0..64 => nth(CHARACTERS),
        128..139 => nth(INVERSE_GRAPHICS),
        139..192 => format!("%{}", nth(CHARACTERS)),
        _ => format!("\\{code:02X}"),
    }
}
