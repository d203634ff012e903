//! The TS2068's ROM may not be shipped, so tests hold a record of what it made of each program.

use crate::{Outcome, SoundLog};

/// Begins each line of a record.
pub const RECORD_MARK: &str = "#> ";

/// All that must agree, as comments for a listing.
pub fn record(outcome: &Outcome, sound: &SoundLog) -> String {
    let rows = outcome.text().into_iter().take(22).enumerate().filter(|(_, row)| !row.is_empty());
    let variables: String = outcome.variables().iter().map(|byte| format!("{byte:02X}")).collect();
    let mut lines = vec![outcome.summary()];
    lines.extend(rows.map(|(number, row)| format!("{number:2}|{row}")));
    lines.extend((!variables.is_empty()).then(|| format!("variables {variables}")));
    lines.extend((!sound.changes.is_empty()).then(|| format!("sound {:?}", sound.changes)));
    lines.iter().map(|line| format!("{RECORD_MARK}{line}\n")).collect()
}
