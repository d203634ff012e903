//! Tells a file that is plainly no listing from one that has faults.

use super::encoding::Encoding;
use super::outline::{digits, first_command, trim_start};
use super::{is_line_end, lines};
use crate::Dialect;

/// The text of a file, unless that is binary.
pub(super) fn text_of(bytes: &[u8]) -> Option<(Encoding, String)> {
    Encoding::decode(bytes).filter(|(encoding, text)| !is_binary(*encoding, text))
}

/// Nobody types a NUL, and tapes, snapshots and pictures are full of them. A single one is damage
/// that a message can point at. A short file may have none, but then it has no BASIC either.
fn is_binary(encoding: Encoding, text: &str) -> bool {
    lines::unpadded(text).matches('\0').nth(1).is_some()
        || !lines::all(text).any(|line| is_like_basic(&text[line])) && is_unreadable(encoding, text)
}

fn is_like_basic(line: &str) -> bool {
    let line = trim_start(line);
    let label = line.strip_prefix('@').and_then(|rest| rest.split_once(':'));
    let statements = label.map_or(&line[digits(line)..], |(_, statements)| statements);
    let is_command = |&dialect: &Dialect| first_command(dialect, statements).is_some();
    digits(line) > 0 && statements.starts_with(' ')
        || !statements.is_empty() && Dialect::ALL.iter().any(is_command)
}

/// Any bytes at all are Windows-1252, so there much that is not ASCII counts against them too.
fn is_unreadable(encoding: Encoding, text: &str) -> bool {
    let is_code = |c: char| c.is_control() && !is_line_end(c) && !matches!(c, '\t' | '\x1A');
    let foreign = || text.chars().filter(|&c| !c.is_ascii() && c != '\u{FEFF}').count();
    text.contains(is_code) || !encoding.is_utf8() && 5 * foreign() > text.chars().count()
}
