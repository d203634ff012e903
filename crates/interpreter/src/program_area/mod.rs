//! Finds lines in the program, whose bytes in memory are the only truth about it.

mod splice;

use std::cell::OnceCell;

use zxbasic_syntax::tree::StatementKind;
use zxbasic_syntax::{Dialect, Keyword, Line, Listing, Program};

pub(crate) use self::splice::Splice;
use crate::ram::Ram;
use crate::table::Table;

/// A line starts with its number and its length.
pub(crate) const HEADER: u16 = 4;
/// A line number this big marks the end of the program, since every variable starts so.
const FIRST_NON_LINE: u16 = 0x4000;

/// What is to be put in memory.
#[derive(Clone, Copy)]
pub(crate) enum Contents<'a> {
    Listing(&'a Listing),
    /// An edited program, and the variables in their stored form.
    Spliced(&'a Splice, &'a [u8]),
}

impl Contents<'_> {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Listing(listing) => listing.program.size() + listing.variables.len(),
            Self::Spliced(splice, variables) => splice.bytes.len() + variables.len(),
        }
    }
}

impl<'a> From<&'a Listing> for Contents<'a> {
    fn from(listing: &'a Listing) -> Self {
        Self::Listing(listing)
    }
}

/// An index of the lines between two addresses, and the trees of those that have been parsed.
#[derive(Clone)]
pub(crate) struct ProgramArea {
    pub(crate) dialect: Dialect,
    pub(crate) start: u16,
    pub(crate) end: u16,
    index: Vec<IndexEntry>,
    parsed: Table<Line>,
    /// For each token that has been searched for, the lines that may have it.
    holders: Vec<OnceCell<Vec<u16>>>,
}

#[derive(Clone)]
struct IndexEntry {
    address: u16,
    /// The highest line number up to here, which rises even if the lines are out of order.
    highest: u16,
}

/// A statement that a search found.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    /// The address of its line.
    pub(crate) line: u16,
    pub(crate) statement: u8,
    /// The address of its keyword.
    pub(crate) address: u16,
}

impl ProgramArea {
    pub(crate) fn new(dialect: Dialect) -> Self {
        let holders = vec![OnceCell::new(); 256];
        Self { dialect, start: 0, end: 0, index: Vec::new(), parsed: Table::default(), holders }
    }

    /// Writes a program at `start`, keeping any trees that it has.
    pub(crate) fn write(&mut self, ram: &mut Ram, program: &Program) {
        let bytes = program.to_bytes();
        ram.write(self.start, &bytes);
        self.end = self.start.saturating_add(bytes.len() as u16);
        self.reindex(ram);
        self.parsed.clear();
        for (entry, line) in self.index.iter().zip(program.lines()) {
            self.parsed.insert(entry.address, line.clone());
        }
    }

    pub(crate) fn bytes<'a>(&self, ram: &'a Ram) -> &'a [u8] {
        ram.area(self.start..self.end)
    }

    pub(crate) fn read(&self, ram: &Ram) -> Program {
        let mut program = Program::from_bytes(self.dialect, self.bytes(ram));
        for (entry, line) in self.index.iter().zip(program.lines_mut()) {
            if let Some(parsed) = self.parsed.get(entry.address)
                && parsed.bytes() == line.bytes()
            {
                *line = parsed.with_number(line.number());
            }
        }
        program
    }

    /// Where `address` will be once `edited` has replaced the program: it moves with the bytes
    /// after the part that changes.
    pub(crate) fn follow(&self, ram: &Ram, address: u16, edited: &[u8]) -> u16 {
        let old = self.bytes(ram);
        let length = (usize::from(address) + 1).saturating_sub(self.start.into());
        if old.get(..length).is_some_and(|before| edited.starts_with(before)) {
            return address;
        }
        let moved = (usize::from(address) + edited.len()).saturating_sub(old.len());
        (moved as u16).max(self.start.saturating_sub(1))
    }

    /// To be called when a line's header, `start` or `end` has changed.
    pub(crate) fn reindex(&mut self, ram: &Ram) {
        self.index.clear();
        self.holders.fill(OnceCell::new());
        let (mut address, mut highest) = (self.start, 0);
        while let Some(number) = self.number_at(ram, address) {
            highest = number.max(highest);
            self.index.push(IndexEntry { address, highest });
            address = Self::line_after(ram, address);
        }
    }

    /// The number of the line at `address`, unless the program ends there.
    pub(crate) fn number_at(&self, ram: &Ram, address: u16) -> Option<u16> {
        let number = ram.word(address).swap_bytes();
        (address < self.end && number < FIRST_NON_LINE).then_some(number)
    }

    pub(crate) fn line_after(ram: &Ram, address: u16) -> u16 {
        address.saturating_add(HEADER).saturating_add(ram.word(address.wrapping_add(2)))
    }

    /// The ROM runs a line as far as its ENTER, even if its length says less.
    fn body<'a>(&self, ram: &'a Ram, address: u16) -> &'a [u8] {
        let start = address.saturating_add(HEADER);
        let (claimed, rest) =
            (ram.area(start..Self::line_after(ram, address)), ram.area(start..self.end.max(start)));
        Line::true_length(self.dialect, claimed.len(), rest)
            .map_or(claimed, |length| &rest[..length])
    }

    /// The line at `address`, parsed afresh only if its bytes have changed.
    pub(crate) fn line_at(&mut self, ram: &Ram, address: u16) -> Option<Line> {
        self.numbered_line_at(ram, address, self.number_at(ram, address)?)
    }

    /// The same, whatever number memory has for it.
    pub(crate) fn numbered_line_at(
        &mut self,
        ram: &Ram,
        address: u16,
        number: u16,
    ) -> Option<Line> {
        let line = self.look_at(ram, address, number)?;
        self.parsed.insert(address, line.clone());
        Some(line)
    }

    /// The same, without keeping it.
    pub(crate) fn look_at(&self, ram: &Ram, address: u16, number: u16) -> Option<Line> {
        if address >= self.end {
            return None;
        }
        let body = self.body(ram, address);
        Some(match self.parsed.get(address) {
            Some(line) if line.bytes() == body => line.with_number(number),
            _ => Line::new(self.dialect, number, body),
        })
    }

    /// A line that has `found` among its statements, its index there, and the address that the
    /// line's offsets count from. One that is part of a `REM` is parsed as a line by itself.
    pub(crate) fn statement_at(&mut self, ram: &Ram, found: Found) -> Option<(Line, usize, u16)> {
        let (line, origin) = (self.line_at(ram, found.line)?, found.line + HEADER);
        let offset = usize::from(found.address - origin);
        match line.tree().statements.iter().position(|statement| statement.span.start == offset) {
            Some(index) => Some((line, index, origin)),
            None => {
                let rest = Line::new(self.dialect, line.number(), line.bytes().get(offset..)?);
                (!rest.tree().statements.is_empty()).then_some((rest, 0, found.address))
            }
        }
    }

    /// The address of the first line numbered `number` or more, or of the program's end, and how
    /// many lines the ROM passes on its way there.
    pub(crate) fn find(&self, number: u16) -> (u16, usize) {
        let passed = self.index.partition_point(|entry| entry.highest < number);
        (self.index.get(passed).map_or(self.end, |entry| entry.address), passed)
    }

    pub(crate) fn lines_before(&self, address: u16) -> usize {
        self.index.partition_point(|entry| entry.address < address)
    }

    /// The address of the line that `address` is part of.
    pub(crate) fn line_holding(&self, address: u16) -> Option<u16> {
        let next = self.index.partition_point(|entry| entry.address <= address);
        Some(self.index[next.checked_sub(1)?].address)
    }

    #[inline(always)]
    pub(crate) fn holds(&self, address: u16) -> bool {
        (self.start..self.end).contains(&address)
    }

    /// Writes a byte anywhere. Returns whether the program may now run differently.
    #[inline(always)]
    pub(crate) fn poke(&mut self, ram: &mut Ram, address: u16, byte: u8) -> bool {
        let changes_program = self.holds(address) && ram[address] != byte;
        ram.set(address, byte);
        changes_program && self.note_write(ram, address)
    }

    /// Takes note of a write to `address`. Returns whether the program may now run differently.
    #[inline(never)]
    fn note_write(&mut self, ram: &Ram, address: u16) -> bool {
        let Some(line) = self.line_holding(address).filter(|line| address - line >= HEADER) else {
            self.reindex(ram);
            return true;
        };
        self.holders[usize::from(ram[address])].take();
        let offset = usize::from(address - line - HEADER);
        let first = self.parsed.get(line).and_then(|parsed| {
            let remark = parsed.tree().statements.last()?;
            let keyword = remark.span.start;
            let intact = parsed.bytes().get(..=keyword) == self.body(ram, line).get(..=keyword);
            (remark.kind == StatementKind::Rem && intact).then_some(keyword + 1)
        });
        let starts_with_rem =
            self.body(ram, line).first() == Keyword::Rem.code(self.dialect).as_ref();
        first.or(starts_with_rem.then_some(1)).is_none_or(|first| offset < first)
    }

    /// The statements that start with `keyword`, from the address `from` on.
    ///
    /// Like the ROM it goes by separators alone, so `REM : DATA 1` holds data.
    pub(crate) fn statements_with<'a>(
        &'a self,
        ram: &'a Ram,
        keyword: Keyword,
        from: u16,
    ) -> impl Iterator<Item = Found> + 'a {
        let token = keyword.code(self.dialect).unwrap_or_default();
        let lines = self.holders[usize::from(token)].get_or_init(|| {
            let all = self.index.iter().map(|entry| entry.address);
            all.filter(|&line| self.body(ram, line).contains(&token)).collect()
        });
        lines[lines.partition_point(|&line| line < from).saturating_sub(1)..]
            .iter()
            .map(|&line| (line, self.body(ram, line)))
            .flat_map(|(line, body)| {
                let starts = statement_starts(self.dialect, body).into_iter().zip(1..=u8::MAX);
                starts.map(move |(offset, statement)| Found {
                    line,
                    statement,
                    address: line + HEADER + offset as u16,
                })
            })
            .filter(move |found| found.address >= from && ram[found.address] == token)
    }
}

/// The offset of the first byte from `offset` on that is neither a space nor a colour code.
pub(crate) fn skip_blanks(bytes: &[u8], mut offset: usize) -> usize {
    loop {
        offset += match bytes.get(offset) {
            Some(0x10..=0x15) => 2,
            Some(0x16..=0x17) => 3,
            Some(0x18..=b' ') => 1,
            _ => return offset.min(bytes.len()),
        };
    }
}

/// The offset of the colon, `THEN` or ENTER after a statement, counted from 1.
pub(crate) fn end_of_statement(dialect: Dialect, body: &[u8], statement: u8) -> usize {
    let next = statement_starts(dialect, body).get(usize::from(statement)).copied();
    let is_separator = |&byte: &u8| byte == b':' || Some(byte) == Keyword::Then.code(dialect);
    next.and_then(|next| body[..next].iter().rposition(is_separator))
        .unwrap_or(body.len().saturating_sub(1))
}

fn statement_starts(dialect: Dialect, body: &[u8]) -> Vec<usize> {
    let then = Keyword::Then.code(dialect);
    let mut starts = vec![skip_blanks(body, 0)];
    let (mut offset, mut quoted) = (starts[0], false);
    while let Some(&byte) = body.get(offset).filter(|&&byte| byte != dialect.enter()) {
        offset += if byte == dialect.number_marker() { 6 } else { 1 };
        quoted ^= byte == b'"';
        if !quoted && (byte == b':' || Some(byte) == then) {
            offset = skip_blanks(body, offset);
            starts.push(offset);
        }
    }
    starts.retain(|&start| start < body.len());
    starts
}
