//! The lines of a listing that are about the program and not in it.

use std::ops::Range;

use zxbasic_number::Number;

use super::diagnostic::Note;
use super::numbers::{self, Habits};
use super::{Convention, Severity, variables};
use crate::Dialect;

/// BASin writes this, two spaces, for many programs that have no auto-start line.
pub(super) const UNSET_AUTO_START: u16 = 0x2020;

#[derive(Default)]
pub(super) struct Directives {
    pub(super) convention: Option<Convention>,
    pub(super) has_basin_header: bool,
    /// Lines are to be stored as they come, and keywords are only where they are plainly spelt.
    pub(super) is_verbatim: bool,
    /// A number or a label.
    pub(super) auto_start: Option<Range<usize>>,
    pub(super) variables: Vec<u8>,
    /// Where each line that gave variables ends, and which of their bytes it gave.
    pub(super) variable_lines: Vec<(usize, Range<usize>)>,
    pub(super) tail: Vec<u8>,
    pub(super) parameters: Vec<u8>,
    pub(super) habits: Habits,
}

impl Directives {
    /// Takes in a comment, which may be a directive. `end` is where it ends in the text.
    pub(super) fn read_comment(&mut self, dialect: Dialect, comment: &str, end: usize) {
        let (name, value) = split(comment);
        match name {
            "" => {
                let convention =
                    value.strip_prefix("escapes:").and_then(|name| name.trim().parse().ok());
                self.convention = convention.or(self.convention);
            }
            "escapes:" => self.convention = value.parse().ok().or(self.convention),
            "verbatim" => self.is_verbatim = true,
            "autostart" if is_line(value) => self.auto_start = Some(end - value.len()..end),
            "Var" => self.add_variables(variables::read(dialect, value).unwrap_or_default(), end),
            "variables" => self.add_variables(numbers::read_hex(value).unwrap_or_default(), end),
            "tail" => self.tail.extend(numbers::read_hex(value).unwrap_or_default()),
            "parameters" => self
                .parameters
                .extend(numbers::read_hex(&value.replace(' ', "")).unwrap_or_default()),
            "hidden" => {
                let (digits, bytes) = split(value);
                let roms = numbers::read(dialect, digits).map(Number::to_bytes);
                self.habits.0.extend(roms.zip(numbers::read(dialect, bytes)));
            }
            _ => {}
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
            self.auto_start = Some(end - value.len()..end);
        } else if is("Var") && value.contains(':') && value.contains('=') {
            let Some(variable) = variables::read(dialect, value) else {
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
