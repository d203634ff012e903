//! The stored program.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Dialect;
use crate::parse::{hidden, parse_line};
use crate::tree::Tree;

/// The ROM takes a greater line number for the end of the program.
pub(crate) const HIGHEST_STORED_NUMBER: u16 = 0x3FFF;

/// One stored line. Clones share the bytes and the tree.
#[derive(Clone)]
pub struct Line {
    number: u16,
    body: Arc<Body>,
}

struct Body {
    dialect: Dialect,
    bytes: Box<[u8]>,
    tree: OnceLock<Tree>,
}

impl Line {
    /// A line of exactly these stored bytes, which normally end with ENTER.
    pub fn new(dialect: Dialect, number: u16, bytes: &[u8]) -> Self {
        let body = Body { dialect, bytes: bytes.into(), tree: OnceLock::new() };
        Self { number, body: Arc::new(body) }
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

    /// All that the length field counts, so with the final ENTER.
    pub fn bytes(&self) -> &[u8] {
        &self.body.bytes
    }

    /// The same line under another number.
    pub fn with_number(&self, number: u16) -> Self {
        Self { number, body: Arc::clone(&self.body) }
    }

    /// What it means. The line is parsed at most once.
    pub fn tree(&self) -> &Tree {
        self.body.tree.get_or_init(|| parse_line(self.dialect(), self.bytes()))
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.dialect(), self.bytes())
            == (other.number, other.dialect(), other.bytes())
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
            let length = usize::from(u16::from_le_bytes([*length_low, *length_high]));
            if number > HIGHEST_STORED_NUMBER || length > rest.len() {
                break;
            }
            lines.push(Line::new(dialect, number, &rest[..length]));
            bytes = &rest[length..];
        }
        Self { dialect, lines, tail: bytes.to_vec() }
    }

    /// The program area as the machine holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        for line in &self.lines {
            bytes.extend(line.number.to_be_bytes());
            bytes.extend(u16::try_from(line.bytes().len()).unwrap_or(u16::MAX).to_le_bytes());
            bytes.extend(line.bytes());
        }
        bytes.extend(&self.tail);
        bytes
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

impl From<Program> for Listing {
    fn from(program: Program) -> Self {
        Self { program, variables: Vec::new(), auto_start: None }
    }
}
