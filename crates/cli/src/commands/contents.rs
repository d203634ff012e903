//! What `list --contents` prints: a table, or JSON.

use serde_json::{Value, json};
use zxbasic_document::{Contents, Entry};
use zxbasic_tape::Contents as Kind;

use crate::output::{counted, harmless};

/// A row for each file, under the name of the member that it is in, if it is in an archive.
/// Programs have the numbers that `--program` takes.
pub(super) fn table(contents: &Contents) -> String {
    let mut table = row("No.", "Block", "File", "Length", "");
    for entries in contents.entries.chunk_by(|one, next| one.member == next.member) {
        if let Some(member) = &entries[0].member {
            table += &format!("{}:\n", harmless(member));
        }
        table.extend(entries.iter().map(row_of));
    }
    if contents.recordings > 0 {
        let blocks = counted(contents.recordings, "block");
        table += &match contents.entries.is_empty() {
            true => format!("only {blocks} of recorded sound, in which no file can be heard\n"),
            false => format!("and {blocks} of recorded sound\n"),
        };
    }
    table
}

/// An entry of the container called `file`.
pub(super) fn to_json(file: &str, entry: &Entry) -> Value {
    let (kind, auto_start, address) = match entry.kind {
        None => ("headerless", None, None),
        Some(Kind::Program { auto_start, .. }) => ("program", auto_start, None),
        Some(Kind::Numbers { .. }) => ("numbers", None, None),
        Some(Kind::Characters { .. }) => ("strings", None, None),
        Some(Kind::Bytes { address }) if entry.is_screen() => ("screen", None, Some(address)),
        Some(Kind::Bytes { address }) => ("code", None, Some(address)),
    };
    json!({
        "file": file,
        "member": entry.member,
        "name": entry.name,
        "length": entry.length,
        "kind": kind,
        "program": entry.program,
        "auto_start": auto_start,
        "address": address,
        "starts": entry.times.iter().map(|time| time.elapsed().as_millis() as f64 / 1000.0).collect::<Vec<_>>(),
        "damage": entry.damage.as_ref().map(ToString::to_string),
    })
}

fn row_of(entry: &Entry) -> String {
    let (title, mut details) = describe(entry);
    if !entry.times.is_empty() {
        let times: Vec<_> = entry.times.iter().map(ToString::to_string).collect();
        details = format!("{details:12}  at {}", times.join(" and "));
    }
    if let Some(damage) = &entry.damage {
        details = format!("{details}  DAMAGED, {}", harmless(&damage.to_string()));
    }
    let [number, block] =
        [entry.program, entry.block].map(|it| it.map(|it| it.to_string()).unwrap_or_default());
    row(&number, &block, &title, &entry.length.to_string(), details.trim_start())
}

/// What the ROM prints on finding a header, and the rest of the `SAVE` that made it.
fn describe(entry: &Entry) -> (String, String) {
    let (kind, details) = match entry.kind {
        None => {
            let title = format!("(no header) {}", entry.name);
            return (title, entry.flag.map(|flag| format!("flag {flag}")).unwrap_or_default());
        }
        Some(Kind::Program { auto_start, .. }) => {
            ("Program", auto_start.map(|line| format!("LINE {line}")).unwrap_or_default())
        }
        Some(Kind::Numbers { letter }) => ("Number array", format!("DATA {letter}()")),
        Some(Kind::Characters { letter }) => ("Character array", format!("DATA {letter}$()")),
        Some(Kind::Bytes { .. }) if entry.is_screen() => ("Bytes", "SCREEN$".to_owned()),
        Some(Kind::Bytes { address }) => ("Bytes", format!("CODE {address}")),
    };
    (format!("{kind}: {}", entry.name), details)
}

fn row(number: &str, block: &str, title: &str, length: &str, details: &str) -> String {
    let row = format!("{number:>3}  {block:>5}  {title:27}  {length:>6}  {details}");
    format!("{}\n", row.trim_end())
}
