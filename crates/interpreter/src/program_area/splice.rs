//! Stores or deletes one line without taking the program apart.

use std::cell::OnceCell;

use zxbasic_syntax::Line;

use super::{FIRST_NON_LINE, HEADER, IndexEntry, ProgramArea};
use crate::ram::Ram;

/// A program that differs from the one in memory by a line.
pub(crate) struct Splice {
    pub(crate) bytes: Vec<u8>,
    number: u16,
    /// Which of the lines it is, and where that starts.
    position: usize,
    address: u16,
    removes: bool,
    adds: bool,
}

impl ProgramArea {
    /// The program with `line` as its line `number`, or without one. `None` if the length fields do
    /// not say where the lines are, so that only a [`Program`](zxbasic_syntax::Program) can tell.
    pub(crate) fn splice(&self, ram: &Ram, number: u16, line: Option<&Line>) -> Option<Splice> {
        let is_usual = number < FIRST_NON_LINE && line.and_then(Line::false_length).is_none();
        if !is_usual || !self.is_only_whole_lines(ram) {
            return None;
        }
        let (address, position) = self.find(number);
        let removes = self.number_at(ram, address) == Some(number);
        let rest = if removes { Self::line_after(ram, address) } else { address };
        let mut bytes = Vec::with_capacity(usize::from(self.end - self.start) + 256);
        bytes.extend(ram.area(self.start..address));
        if let Some(line) = line {
            bytes.extend(number.to_be_bytes());
            bytes.extend(u16::try_from(line.bytes().len()).ok()?.to_le_bytes());
            bytes.extend(line.bytes());
        }
        bytes.extend(ram.area(rest..self.end));
        Some(Splice { bytes, number, position, address, removes, adds: line.is_some() })
    }

    fn is_only_whole_lines(&self, ram: &Ram) -> bool {
        let Some(last) = self.index.last() else { return self.start == self.end };
        let enter = self.dialect.enter();
        let follows_enter = |address: u16| ram[address.wrapping_sub(1)] == enter;
        let length = ram.word(last.address.wrapping_add(2));
        u32::from(last.address) + u32::from(HEADER) + u32::from(length) == self.end.into()
            && follows_enter(self.end)
            && self.index[1..].iter().all(|entry| follows_enter(entry.address))
    }

    /// For a splice that has been found to fit in memory.
    pub(crate) fn write_splice(&mut self, ram: &mut Ram, splice: &Splice) {
        let &Splice { ref bytes, number, position, address, removes, adds } = splice;
        ram.write(self.start, bytes);
        let old_end = std::mem::replace(&mut self.end, self.start + bytes.len() as u16);
        if removes {
            self.index.remove(position);
        }
        let growth = self.end.wrapping_sub(old_end);
        for entry in &mut self.index[position..] {
            entry.address = entry.address.wrapping_add(growth);
        }
        if adds {
            self.index.insert(position, IndexEntry { address, highest: number });
        } else {
            // Only lines that are out of order can have had the lost one as their highest.
            let mut highest =
                position.checked_sub(1).map_or(0, |before| self.index[before].highest);
            for entry in self.index[position..].iter_mut().take_while(|it| it.highest == number) {
                highest = highest.max(ram.word(entry.address).swap_bytes());
                entry.highest = highest;
            }
        }
        self.parsed.clear();
        self.holders.fill(OnceCell::new());
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use zxbasic_syntax::{Dialect, Listing, text};

    use crate::{Keyboard, Machine, Stop};

    fn run(machine: &mut Machine, command: &str) {
        machine.command(&text::tokenise(machine.dialect(), 0, command));
        while !matches!(machine.run(1 << 30), Stop::Ended(_)) {}
    }

    proptest! {
        #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// The first lines are in any order, and a `POKE` may spoil them.
        #[test]
        fn editing_a_line_is_the_same_as_replacing_the_program(
            dialect in proptest::sample::select(Dialect::ALL),
            first in vec(1..12_u16, 0..8),
            spoilt in proptest::option::of((0..40_u16, 0..20_u8)),
            edits in vec((1..12_u16, proptest::option::of(0..2000_u16)), 1..12),
        ) {
            let line = |number, value| text::tokenise(dialect, number, &format!("PRINT {value}"));
            let lines = first.iter().map(|&number| line(number, number));
            let mut quick = Machine::new(dialect, Keyboard::Scripted);
            quick.load(&Listing::from(zxbasic_syntax::Program::from_lines(dialect, lines))).unwrap();
            run(&mut quick, "LET A=7");
            run(&mut quick, "RESTORE 6");
            if let Some((offset, byte)) = spoilt.filter(|_| first.len() > 3) {
                let address = quick.0.state.program.start + offset;
                run(&mut quick, &format!("POKE {address},{byte}"));
            }
            let mut slow = quick.clone();
            for (number, value) in edits {
                let before = slow.listing().program;
                let mut program = before.clone();
                match value {
                    Some(value) => program.insert(line(number, value)),
                    None => drop(program.remove(number)),
                }
                if program != before {
                    slow.set_program(&program).unwrap();
                }
                let changed = quick.edit_line(number, value.map(|value| line(number, value)));
                prop_assert_eq!(changed.unwrap(), program != before);
                prop_assert!(quick.memory() == slow.memory());
                let places = |machine: &Machine| {
                    Vec::from_iter((0..13).map(|number| machine.0.state.program.find(number)))
                };
                prop_assert_eq!(places(&quick), places(&slow));
            }
        }
    }
}
