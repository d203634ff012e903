//! Where a text's lines end, for files, pipes and keys alike.

use std::ops::Range;

/// Whether a character ends a line, as Unicode has it. CR LF is one line end.
pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The text without what pads a file to a whole sector.
pub(super) fn unpadded(text: &str) -> &str {
    text.trim_end_matches(['\0', '\x1A'])
}

/// Each line of the text, without its line end or a byte-order mark.
pub(super) fn all(text: &str) -> impl Iterator<Item = Range<usize>> {
    from(unpadded(text), if text.starts_with('\u{FEFF}') { 3 } else { 0 })
}

/// The same from the line that starts here, in text that has no padding.
pub(super) fn from(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        // Most of a line is printable ASCII, which need not be decoded.
        let plain = rest.bytes().take_while(|byte| matches!(byte, b' '..=b'~')).count();
        let found = rest[plain..].match_indices(is_line_end).next();
        let (length, end) = found.map_or((rest.len(), ""), |(at, end)| (plain + at, end));
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with("\r\n") { 2 } else { end.len() };
        Some(line)
    })
}

/// Whether the gap between two lines has just one line end in it.
pub(super) fn are_adjacent(gap: &str) -> bool {
    let returns = gap.matches('\r').count();
    returns.max(gap.matches(is_line_end).count() - returns) == 1
}
