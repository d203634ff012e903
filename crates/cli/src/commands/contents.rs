//! The table that `list --contents` prints.

use zxbasic_document::{Contents, Entry};
use zxbasic_tape::Contents as Kind;

use crate::output::counted;

/// A row for each file. Programs have the numbers that `--program` takes.
pub(super) fn table(contents: &Contents) -> String {
    let mut table = row("No.", "Block", "File", "Length", "");
    for entry in &contents.entries {
        let (title, mut details) = describe(entry);
        if let Some(damage) = &entry.damage {
            details = format!("{details}  DAMAGED, {damage}");
        }
        let number = entry.program.map(|number| number.to_string()).unwrap_or_default();
        let (block, length) = (entry.block.to_string(), entry.length.to_string());
        table += &row(&number, &block, &title, &length, details.trim_start());
    }
    if contents.recordings > 0 {
        table += &format!("and {} of recorded sound\n", counted(contents.recordings, "block"));
    }
    table
}

/// What the ROM prints on finding a header, and the rest of the `SAVE` that made it.
fn describe(entry: &Entry) -> (String, String) {
    let (kind, details) = match entry.kind {
        None => return ("(no header)".to_owned(), format!("flag {}", entry.flag)),
        Some(Kind::Program { auto_start, .. }) => {
            ("Program", auto_start.map(|line| format!("LINE {line}")).unwrap_or_default())
        }
        Some(Kind::Numbers { letter }) => ("Number array", format!("DATA {letter}()")),
        Some(Kind::Characters { letter }) => ("Character array", format!("DATA {letter}$()")),
        Some(Kind::Bytes { address: 16384 }) if entry.length == 6912 => {
            ("Bytes", "SCREEN$".to_owned())
        }
        Some(Kind::Bytes { address }) => ("Bytes", format!("CODE {address}")),
    };
    (format!("{kind}: {}", entry.name), details)
}

fn row(number: &str, block: &str, title: &str, length: &str, details: &str) -> String {
    let row = format!("{number:>3}  {block:>5}  {title:27}  {length:>6}  {details}");
    format!("{}\n", row.trim_end())
}
