//! The lines of a listing that are about the program and not in it.

use std::collections::HashSet;
use std::num::NonZeroU16;
use std::ops::Range;

use zxbasic_number::Number;

use super::diagnostic::Note;
use super::lookalikes::complaint;
use super::numbers::{self, Habits};
use super::outline::MOST_TEXT;
use super::{Convention, Severity, variables};
use crate::Dialect;

/// BASin writes this, two spaces, for many programs that have no auto-start line.
pub(super) const UNSET_AUTO_START: u16 = 0x2020;

const MOST_IGNORED: usize = 100;

#[derive(Default)]
pub(super) struct Directives {
    pub(super) convention: Option<Convention>,
    pub(super) has_basin_header: bool,
    /// Lines are to be stored as they come, and keywords are only where they are plainly spelt.
    pub(super) is_verbatim: bool,
    /// A number or a label. If it is empty, the line after it is meant.
    pub(super) auto_start: Option<Range<usize>>,
    pub(super) variables: Vec<u8>,
    /// Where each line that gave variables ends, and which of their bytes it gave.
    pub(super) variable_lines: Vec<(usize, Range<usize>)>,
    pub(super) tail: Vec<u8>,
    pub(super) parameters: Vec<u8>,
    pub(super) habits: Habits,
    /// Where each `#autoline` ends, the number of the line after it, and the step from there on.
    pub(super) counts: Vec<(usize, u16, NonZeroU16)>,
    /// Where each `#false-length` ends, and what the line after it claims.
    pub(super) false_lengths: Vec<(usize, u16)>,
    /// The program's name on a tape.
    pub(super) name: Option<String>,
    /// How much text they have taken.
    pub(super) size: usize,
    pub(super) notes: Vec<Note>,
    /// The names that have had their one warning.
    ignored: HashSet<String>,
}

impl Directives {
    /// Takes in a comment, and returns whether it is a directive. `end` is where it ends in the text.
    pub(super) fn read_comment(&mut self, dialect: Dialect, comment: &str, end: usize) -> bool {
        let (name, value) = split(comment);
        let (name, value) = match name {
            "" if value.starts_with("escapes:") => ("escapes:", value["escapes:".len()..].trim()),
            _ if name.starts_with('!') => comment
                .split_once(['=', ':'])
                .map_or((name, value), |(name, value)| (name.trim(), value.trim())),
            _ => (name, value),
        };
        if self.obey(dialect, name, value, end).is_some() {
            self.size += comment.len();
            return true;
        }
        let Some(message) = complaint(name, value) else { return false };
        if self.ignored.len() < MOST_IGNORED && self.ignored.insert(name.to_owned()) {
            self.notes.push(
                Note::new(Severity::Warning, end - comment.len() - 1..end, message)
                    .with_help("if it is a comment, put a space after the #"),
            );
        }
        true
    }

    /// `None` if there is no such directive, or its value makes no sense.
    fn obey(&mut self, dialect: Dialect, name: &str, value: &str, end: usize) -> Option<()> {
        if value.len() > MOST_TEXT {
            // It is never read, but it counts towards the limit.
            return ["Var", "variables", "tail", "parameters", "!basic-vars"]
                .contains(&name)
                .then_some(());
        }
        match name {
            "escapes:" => self.convention = Some(value.parse().ok()?),
            "verbatim" => self.is_verbatim = true,
            "autostart" if value.is_empty() || is_line(value) => self.start_at(value, end),
            "!basic-start" if is_line(value) => self.start_at(value, end),
            "autoline" if value.is_empty() => {}
            "autoline" => {
                let (first, step) = value.split_once(',').unwrap_or((value, "10"));
                self.counts.push((end, first.trim().parse().ok()?, step.trim().parse().ok()?));
            }
            "program" => {
                let quoted = value.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
                let word = Some(value).filter(|name| !name.is_empty() && !name.contains(' '));
                self.name = Some(quoted.or(word)?.to_owned());
            }
            "false-length" => self.false_lengths.push((end, value.parse().ok()?)),
            "Var" => self.add_variables(variables::read(dialect, value)?, end),
            "variables" => self.add_variables(numbers::read_hex(value)?, end),
            "!basic-vars" => {
                let bytes = value.strip_prefix('[')?.strip_suffix(']')?.split_terminator(',');
                self.add_variables(
                    bytes.map(|it| it.trim().parse().ok()).collect::<Option<_>>()?,
                    end,
                );
            }
            "!dfile" if value.is_empty() => {}
            "tail" => self.tail.extend(numbers::read_hex(value)?),
            "parameters" => self.parameters.extend(numbers::read_hex(&value.replace(' ', ""))?),
            "hidden" => {
                let (digits, bytes) = split(value);
                let roms = numbers::read(dialect, digits).map(Number::to_bytes)?;
                self.habits.0.insert(roms, numbers::read(dialect, bytes)?);
            }
            _ => return None,
        }
        Some(())
    }

    fn start_at(&mut self, value: &str, end: usize) {
        if let Some(earlier) = self.auto_start.replace(end - value.len()..end) {
            let message = "a later line says where the program starts, so this one is ignored";
            self.notes.push(Note::new(Severity::Warning, earlier, message));
        }
    }

    /// Takes in a line if it is one of BASin's `Check`, `Auto` and `Var` lines.
    pub(super) fn read_basin(
        &mut self,
        dialect: Dialect,
        line: &str,
        end: usize,
    ) -> Option<Result<(), Note>> {
        let (name, value) = split(line);
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        if is("Auto") && is_line(value) {
            self.start_at(value, end);
        } else if is("Var") && value.contains(':') && value.contains('=') {
            self.size += line.len();
            let read = (self.size <= MOST_TEXT).then(|| variables::read(dialect, value));
            let Some(variable) = read.flatten() else {
                let note = Note::new(
                    Severity::Error,
                    end - value.len()..end,
                    "this is not a variable as BASin saves one",
                );
                return Some(Err(note.with_help("it should look like `Var x: Num = 1`")));
            };
            self.add_variables(variable, end);
        } else if !is("Check") || u32::from_str_radix(value, 16).is_err() {
            return None;
        }
        self.has_basin_header = true;
        Some(Ok(()))
    }

    fn add_variables(&mut self, stored: Vec<u8>, end: usize) {
        if !stored.is_empty() {
            let start = self.variables.len();
            self.variables.extend(stored);
            self.variable_lines.push((end, start..self.variables.len()));
        }
    }
}

fn split(line: &str) -> (&str, &str) {
    line.split_once([' ', '\t']).map_or((line, ""), |(name, value)| (name, value.trim_start()))
}

fn is_line(value: &str) -> bool {
    value.starts_with('@') || value.parse::<u16>().is_ok()
}
