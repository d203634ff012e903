//! Writes a whole listing, losing nothing.

use std::collections::BTreeMap;

use zxbasic_number::Number;

use super::numbers::{self, Habits};
use super::typing::Style;
use super::{doubts, lister, read, variables};
use crate::{Dialect, Line, Listing, Program};

const BYTES_IN_A_ROW: usize = 32;

/// The listing as text which [`read`] turns into the same program, variables and auto-start line.
///
/// What the lines alone cannot say is in comments, so that other tools can read them too.
pub fn write(listing: &Listing) -> String {
    let program = &listing.program;
    let dialect = program.dialect();
    let style = Style { habits: habits(program), ..Style::native(dialect) };

    let (mut exact, mut plain) = (String::new(), String::new());
    for line in program.lines() {
        let spellings = lister::list(&style, line);
        let plainest = spellings.with_plain_names.as_ref().unwrap_or(&spellings.exact);
        let length = line.false_length().map(|length| format!("#false-length {length}\n"));
        let length = length.unwrap_or_default();
        exact.extend([&length, &spellings.exact.numbered(line), "\n"]);
        plain.extend([&length, &plainest.numbered(line), "\n"]);
    }
    let auto_start = listing.auto_start.map(|line| format!("#autostart {line}\n"));
    let (auto_start, rest) = (auto_start.unwrap_or_default(), after_lines(&style, listing));
    let mut texts = vec![plain, exact];
    texts.dedup();

    // Say no more than this program needs to be read rightly.
    let parameters = parameters(program);
    let escapes = format!("# escapes: {}\n", style.convention);
    let verbatim = format!("{escapes}#verbatim\n");
    let mut attempt = String::new();
    for lines in &texts {
        for head in ["", &escapes, &verbatim] {
            for foot in ["", &parameters] {
                attempt = [head, &auto_start, lines, &rest, foot].concat();
                if head.is_empty() && !doubts::about(dialect, &attempt, style.convention).is_empty()
                {
                    continue;
                }
                let source = read(attempt.as_bytes(), dialect, None);
                if source.is_ok_and(|source| source.listing() == listing) {
                    return attempt;
                }
            }
        }
    }
    attempt
}

/// The comments that give the hidden numbers, the program's tail and the variables.
fn after_lines(style: &Style, listing: &Listing) -> String {
    let (program, dialect) = (&listing.program, style.dialect);
    let mut rows = Vec::new();
    rows.extend(style.habits.0.iter().map(|(&roms, stored)| {
        let digits = numbers::write(dialect, Number::from_bytes(roms));
        format!("#hidden {digits} 0x{}", numbers::write_hex(&stored.to_bytes()))
    }));
    rows.extend(hex_rows("tail", program.tail()));
    rows.extend(variable_rows(dialect, &listing.variables, |_, text| format!("#Var {text}")));
    rows.into_iter().map(|row| row + "\n").collect()
}

/// A `row` for each variable, given its bytes and its text. Those that have none are in hexadecimal.
pub(super) fn variable_rows(
    dialect: Dialect,
    mut stored: &[u8],
    row: impl Fn(&[u8], String) -> String,
) -> Vec<String> {
    let mut rows = Vec::new();
    while let Some((text, size)) = variables::write(dialect, stored) {
        rows.push(row(&stored[..size], text));
        stored = &stored[size..];
    }
    rows.extend(hex_rows("variables", stored));
    rows
}

/// For each value, the bytes that the program most often has for it, unless they are the ROM's.
fn habits(program: &Program) -> Habits {
    let mut counts = BTreeMap::<_, usize>::new();
    for (roms, stored) in program.lines().iter().flat_map(lister::literals) {
        if numbers::are_close(roms, stored) {
            *counts.entry((roms.to_bytes(), stored.to_bytes())).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| count);
    let mut habits: BTreeMap<_, _> =
        counts.into_iter().map(|((roms, stored), _)| (roms, Number::from_bytes(stored))).collect();
    habits.retain(|roms, stored| *roms != stored.to_bytes());
    Habits(habits)
}

/// What the last call of each function left in the slots of its parameters.
fn parameters(program: &Program) -> String {
    let slots = |line: &Line| -> Vec<_> {
        numbers::slots(line.dialect(), line.bytes())
            .map(|slot| numbers::write_hex(&line.bytes()[slot]))
            .collect()
    };
    let slots: Vec<_> = program.lines().iter().flat_map(slots).collect();
    slots.chunks(6).map(|row| format!("#parameters {}\n", row.join(" "))).collect()
}

fn hex_rows(name: &str, bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.chunks(BYTES_IN_A_ROW).map(move |row| format!("#{name} {}", numbers::write_hex(row)))
}
