//! Where the ROM's own habits are the cost, and what would save it.

use std::collections::BTreeMap;

use zxbasic_interpreter::{Machine, Value};
use zxbasic_lint::walk;
use zxbasic_syntax::tree::{ExprKind, Operator, StatementKind};

use super::{Profile, Record};
use crate::debugger::probe::{Handle, handle, handle_of};

/// What costs less than this share of the run is not worth a change.
const LEAST_SHARE: f64 = 0.02;
const MOST_PIECES: usize = 8;

/// What it would save, in T-states, and the sentence.
type Piece = (u64, String);

impl Profile {
    /// Sentences, the one that would save the most first.
    pub fn advice(&self, machine: &Machine) -> Vec<String> {
        let mut pieces = self.late_lines(machine);
        pieces.extend(self.late_variables(machine));
        pieces.extend(self.squares(machine));
        let least = self.tstates() as f64 * LEAST_SHARE;
        pieces.retain(|&(tstates, _)| tstates > 0 && tstates as f64 >= least);
        pieces.sort_by_key(|&(tstates, _)| std::cmp::Reverse(tstates));
        pieces.into_iter().take(MOST_PIECES).map(|(_, sentence)| sentence).collect()
    }

    /// Every jump, `NEXT` and `RETURN` looks for its line from the top of the program.
    fn late_lines(&self, machine: &Machine) -> Vec<Piece> {
        let program = machine.listing().program;
        let piece = |(&number, record): (&u16, &Record)| {
            let passed = program.lines().iter().position(|line| *line == record.line)? as u64;
            let tstates = record.searches * passed * machine.tolls().line_passed;
            let sentence = format!(
                "Line {number} is slow to find: {} searches passed {passed} lines each, taking {}. \
                 Move it nearer the top.",
                record.searches,
                self.share(machine, tstates)
            );
            Some((tstates, sentence))
        };
        self.lines.iter().filter(|(_, record)| record.searches > 1).filter_map(piece).collect()
    }

    /// Every use of a variable looks for it from the first that was made. A simple string is left
    /// out, since it goes to the end whenever it is set.
    fn late_variables(&self, machine: &Machine) -> Vec<Piece> {
        let mut uses = BTreeMap::<Handle, u64>::new();
        for (_, kind, count) in self.statements() {
            let mut add = |handle| *uses.entry(handle).or_default() += count;
            walk::targets(kind, &mut |target| add(handle_of(target)));
            walk::expressions(kind, &mut |part| {
                if let ExprKind::Variable(variable) = &part.kind {
                    add(handle_of(variable));
                }
            });
            if let StatementKind::For { control, .. } | StatementKind::Next { control } = kind {
                add(handle(control, false));
            }
        }
        let piece = |(passed, (name, value)): (u64, (String, Value))| {
            let is_array = matches!(value, Value::Numbers { .. });
            let count = *uses.get(&(name.clone(), is_array))?;
            let tstates = count * passed * machine.tolls().variable_passed;
            let sentence = format!(
                "{name}{} is slow to find: {count} uses passed {passed} variables each, taking {}. \
                 Make it before the others.",
                if is_array { "()" } else { "" },
                self.share(machine, tstates)
            );
            (!matches!(value, Value::String(_))).then_some((tstates, sentence))
        };
        (0..).zip(machine.variables()).filter_map(piece).collect()
    }

    /// `x^2` is worked out as `EXP (2*LN x)`.
    fn squares(&self, machine: &Machine) -> Vec<Piece> {
        let mut squares = BTreeMap::<u16, u64>::new();
        for (number, kind, count) in self.statements() {
            walk::expressions(kind, &mut |part| {
                if let ExprKind::Binary(Operator::Power, _, exponent) = &part.kind
                    && matches!(exponent.kind, ExprKind::Number(it) if it.to_f64() == 2.0)
                {
                    *squares.entry(number).or_default() += count;
                }
            });
        }
        let piece = |(number, count): (u16, u64)| {
            let tstates = count * machine.tolls().square;
            let sentence = format!(
                "Line {number} squares by logarithms, {count} times. Multiplying would save {}.",
                self.share(machine, tstates)
            );
            (tstates, sentence)
        };
        squares.into_iter().map(piece).collect()
    }

    /// Each statement that works out its expressions when it begins, with its line and its count.
    fn statements(&self) -> impl Iterator<Item = (u16, &StatementKind, u64)> {
        let all = self.lines.iter().flat_map(|(&number, record)| {
            let counted = record.line.tree().statements.iter().zip(&record.counts);
            counted.map(move |(statement, &count)| (number, &statement.kind, count))
        });
        all.filter(|(_, kind, _)| {
            !matches!(kind, StatementKind::Data { .. } | StatementKind::DefFn { .. })
        })
    }
}
