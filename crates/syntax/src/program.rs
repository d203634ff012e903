//! The stored program.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Dialect;
use crate::parse::scan::{Scanner, Stage, SymbolKind};
use crate::parse::{hidden, parse_line};
use crate::tree::Tree;

/// The ROM takes a greater line number for the end of the program.
pub(crate) const HIGHEST_STORED_NUMBER: u16 = 0x3FFF;
/// How far the ENTER of a line with a false length is looked for.
const LONGEST_DISGUISED: usize = 4096;

/// One stored line. Clones share the bytes and the tree.
#[derive(Clone)]
pub struct Line {
    number: u16,
    false_length: Option<u16>,
    body: Arc<Body>,
}

struct Body {
    dialect: Dialect,
    bytes: Box<[u8]>,
    tree: OnceLock<Tree>,
}

impl Line {
    /// The highest number that can be typed. A stored line may have a higher one.
    pub const HIGHEST_NUMBER: u16 = 9999;

    /// A line of exactly these stored bytes, which normally end with ENTER.
    pub fn new(dialect: Dialect, number: u16, bytes: &[u8]) -> Self {
        let body = Body { dialect, bytes: bytes.into(), tree: OnceLock::new() };
        Self { number, false_length: None, body: Arc::new(body) }
    }

    /// The line that the editor stores for these characters and tokens: it adds the hidden bytes
    /// of each number and each parameter of `DEF FN`, and ENTER.
    pub fn from_typed(dialect: Dialect, number: u16, typed: &[u8]) -> Self {
        let insertions = hidden::insertions(dialect, typed);
        let mut bytes = hidden::interleave(typed, &insertions, |&(_, bytes)| bytes);
        bytes.push(dialect.enter());
        Self::new(dialect, number, &bytes)
    }

    /// Its line number.
    pub fn number(&self) -> u16 {
        self.number
    }

    /// The machine it is for.
    pub fn dialect(&self) -> Dialect {
        self.body.dialect
    }

    /// All that follows the length field, so with the final ENTER.
    pub fn bytes(&self) -> &[u8] {
        &self.body.bytes
    }

    /// The same line under another number.
    pub fn with_number(&self, number: u16) -> Self {
        Self { number, ..self.clone() }
    }

    /// What its length field says, if that is not its length. Loaders do this to foil `MERGE`.
    pub fn false_length(&self) -> Option<u16> {
        self.false_length
    }

    /// The same line with this in its length field, or else the truth.
    pub(crate) fn claiming(&self, length: Option<u16>) -> Self {
        let false_length = length.filter(|&length| usize::from(length) != self.bytes().len());
        Self { false_length, ..self.clone() }
    }

    /// How many of the bytes after a line's header the ROM runs and lists, if its length field,
    /// `claimed`, leads short of its ENTER or past all of `rest`.
    #[doc(hidden)]
    pub fn true_length(dialect: Dialect, claimed: usize, rest: &[u8]) -> Option<usize> {
        if rest.get(..claimed).is_some_and(|bytes| bytes.last() == Some(&dialect.enter())) {
            return None;
        }
        let first = Scanner::new(dialect, &rest[..rest.len().min(64)], Stage::Stored).next()?;
        if !matches!(first.kind, SymbolKind::Keyword(keyword) if keyword.is_command()) {
            return None;
        }
        let mut at = 0;
        while *rest.get(at).filter(|_| at < LONGEST_DISGUISED)? != dialect.enter() {
            at += if rest[at] == dialect.number_marker() { 6 } else { 1 };
        }
        (at >= claimed || claimed > rest.len()).then_some(at + 1)
    }

    /// What it means. The line is parsed at most once.
    pub fn tree(&self) -> &Tree {
        self.body.tree.get_or_init(|| parse_line(self.dialect(), self.bytes()))
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.false_length, self.dialect(), self.bytes())
            == (other.number, other.false_length, other.dialect(), other.bytes())
    }
}

impl Eq for Line {}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.bytes().escape_ascii())
    }
}

/// The program area. Lines from a tape need not be in order, nor have different numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    dialect: Dialect,
    pub(crate) lines: Vec<Line>,
    pub(crate) tail: Vec<u8>,
}

impl Program {
    /// A program with no lines.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// A program of these lines, in the order given.
    pub fn from_lines(dialect: Dialect, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { dialect, lines: lines.into_iter().collect(), tail: Vec::new() }
    }

    /// Splits a program area into lines. Whatever follows the last whole line is kept as the
    /// [`tail`](Self::tail), so [`to_bytes`](Self::to_bytes) always gives `bytes` back.
    pub fn from_bytes(dialect: Dialect, mut bytes: &[u8]) -> Self {
        let mut lines = Vec::new();
        while let [number_high, number_low, length_low, length_high, rest @ ..] = bytes {
            let number = u16::from_be_bytes([*number_high, *number_low]);
            let claimed = u16::from_le_bytes([*length_low, *length_high]);
            let length = Line::true_length(dialect, claimed.into(), rest).unwrap_or(claimed.into());
            if number > HIGHEST_STORED_NUMBER || length > rest.len() {
                break;
            }
            lines.push(Line::new(dialect, number, &rest[..length]).claiming(Some(claimed)));
            bytes = &rest[length..];
        }
        Self { dialect, lines, tail: bytes.to_vec() }
    }

    /// The program area as the machine holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        for line in &self.lines {
            bytes.extend(line.number.to_be_bytes());
            let length = u16::try_from(line.bytes().len()).unwrap_or(u16::MAX);
            bytes.extend(line.false_length.unwrap_or(length).to_le_bytes());
            bytes.extend(line.bytes());
        }
        bytes.extend(&self.tail);
        bytes
    }

    /// The same bytes, as another machine with the same [base](Dialect::base) reads them.
    pub fn in_dialect(&self, dialect: Dialect) -> Self {
        Self::from_bytes(dialect, &self.to_bytes())
    }

    /// How many bytes of memory it takes.
    pub fn size(&self) -> usize {
        self.lines.iter().map(|line| 4 + line.bytes().len()).sum::<usize>() + self.tail.len()
    }

    /// The machine it is for.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Its lines, in the order stored.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Its lines, to be changed in place.
    pub fn lines_mut(&mut self) -> &mut [Line] {
        &mut self.lines
    }

    /// The bytes after the last line that are no line, such as machine code.
    pub fn tail(&self) -> &[u8] {
        &self.tail
    }

    /// Stores a line as the editor does: before the first line whose number is not lower, or in
    /// its place if the numbers are the same.
    pub fn insert(&mut self, line: Line) {
        match self.find(line.number) {
            Ok(index) => self.lines[index] = line,
            Err(index) => self.lines.insert(index, line),
        }
    }

    /// Deletes a line as the editor does, and returns it.
    pub fn remove(&mut self, number: u16) -> Option<Line> {
        self.find(number).ok().map(|index| self.lines.remove(index))
    }

    fn find(&self, number: u16) -> Result<usize, usize> {
        match self.lines.iter().position(|line| line.number >= number) {
            Some(index) if self.lines[index].number == number => Ok(index),
            index => Err(index.unwrap_or(self.lines.len())),
        }
    }
}

/// What a tape or a text file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// The program.
    pub program: Program,
    /// The variables saved with it, in their stored form and without the end marker.
    pub variables: Vec<u8>,
    /// The line at which it starts once loaded.
    pub auto_start: Option<u16>,
}

impl Listing {
    /// The auto-start line, unless it is so high that the ROM takes it for none.
    pub fn starting_line(&self) -> Option<u16> {
        self.auto_start.filter(|&line| line <= HIGHEST_STORED_NUMBER)
    }
}

impl From<Program> for Listing {
    fn from(program: Program) -> Self {
        Self { program, variables: Vec::new(), auto_start: None }
    }
}
