//! Cuts the bytes of a line into symbols, passing over what the ROM passes over.

use zxbasic_number::Number;

use super::cursor::Cursor;
use super::literal::Digits;
use crate::tree::{Span, Type};
use crate::{Dialect, Keyword, SyntaxErrorKind};

/// How many letters and digits may stand between the start of a literal and its marker.
const LONGEST_DISGUISE: usize = 64;

/// One keyword, literal, name or sign.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub(crate) span: Span,
    pub(crate) kind: SymbolKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SymbolKind {
    Keyword(Keyword),
    Name(Type),
    /// In ASCII. `?` stands for every character that has no use outside a string.
    Sign(u8),
    /// A literal whose span takes in its hidden bytes.
    Number(Number),
    /// A literal that has yet to be given its hidden bytes.
    TypedNumber(Number),
    String,
    /// The room that `DEF FN` keeps after a parameter.
    Slot,
    Fault(SyntaxErrorKind),
}

/// Whether the editor has been over the bytes, and added the hidden ones.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Typed,
    Stored,
}

/// The symbols of a line. Those of a remark are left out.
pub(crate) struct Scanner<'a> {
    cursor: Cursor<'a>,
    stage: Stage,
    digits: Digits,

    in_parameters: bool,
    at_statement_start: bool,
    may_have_markers: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(dialect: Dialect, bytes: &'a [u8], stage: Stage) -> Self {
        Self {
            cursor: Cursor { dialect, bytes, at: 0 },
            stage,
            digits: Digits::new(),

            in_parameters: false,
            at_statement_start: true,
            may_have_markers: true,
        }
    }

    /// Where the line ends, once every symbol has been taken.
    pub(super) fn offset(&self) -> usize {
        self.cursor.at
    }

    /// Whether the last symbol stands between `DEF FN` and the bracket that closes its parameters.
    pub(super) fn in_parameters(&self) -> bool {
        self.in_parameters
    }

    fn symbol(&mut self) -> SymbolKind {
        let kind = match (self.cursor.keyword(), self.cursor.ascii()) {
            (Some(Keyword::Bin), _) | (_, b'.' | b'0'..=b'9') => return self.number(),
            (_, b'a'..=b'z') => return self.name(),
            (_, b'"') => return self.string(),
            (Some(keyword), _) => SymbolKind::Keyword(keyword),
            (_, b':') if !self.cursor.dialect.has_statement_separator() => SymbolKind::Sign(b'?'),

            (_, ascii) => SymbolKind::Sign(ascii),
        };
        self.cursor.at += 1;
        kind
    }

    fn name(&mut self) -> SymbolKind {
        let mut ahead = self.cursor;
        while ahead.ascii().is_ascii_alphanumeric() {
            self.cursor.at = ahead.at + 1;
            ahead.advance();
        }
        if ahead.ascii() != b'$' {
            return SymbolKind::Name(Type::Number);
        }
        self.cursor.at = ahead.at + 1;
        SymbolKind::Name(Type::String)
    }

    fn string(&mut self) -> SymbolKind {
        self.cursor.at += 1;
        while self.cursor.code().is_some() {
            let is_quote = self.cursor.ascii() == b'"';
            self.cursor.at += 1;
            if is_quote {
                if !self.cursor.dialect.description().doubles_quotes || self.cursor.ascii() != b'"'
                {
                    return SymbolKind::String;
                }
                self.cursor.at += 1;
            }
        }
        SymbolKind::Fault(SyntaxErrorKind::UnclosedString)
    }

    /// At run time the ROM looks for the next marker whatever the digits are, so a tape may show
    /// `.` or `BIN 0xFF` for any value.
    fn number(&mut self) -> SymbolKind {
        let mut word = self.cursor;
        word.at += 1;
        for _ in 0..LONGEST_DISGUISE {
            word.skip_blanks();
            if !word.ascii().is_ascii_alphanumeric() && word.ascii() != b'.' {
                break;
            }
            word.at += 1;
        }
        if let Some(kind) = self.hidden_number(word) {
            return kind;
        }
        self.digits.read(&mut self.cursor);
        if let Some(kind) = self.hidden_number(self.cursor) {
            return kind;
        }
        match (self.digits.value(self.cursor.dialect), self.stage) {
            (Ok(value), Stage::Typed) => SymbolKind::TypedNumber(value),
            (Ok(_), Stage::Stored) => self
                .next_hidden_number()
                .unwrap_or(SymbolKind::Fault(SyntaxErrorKind::NoHiddenNumber)),
            // The editor adds no marker here, so looking further would let `PRINT .;2` be typed.
            (Err(fault), _) => {
                self.cursor.at = self.cursor.at.max(word.at);
                SymbolKind::Fault(fault)
            }
        }
    }

    fn next_hidden_number(&mut self) -> Option<SymbolKind> {
        let mut ahead = self.cursor;
        while self.may_have_markers && ahead.hidden_number().is_none() {
            self.may_have_markers = ahead.code().is_some();
            ahead.at += 1;
        }
        if self.may_have_markers { self.hidden_number(ahead) } else { None }
    }

    fn hidden_number(&mut self, at_marker: Cursor) -> Option<SymbolKind> {
        let bytes = at_marker.hidden_number()?;
        self.cursor.at = at_marker.at + 6;
        Some(SymbolKind::Number(Number::from_bytes(bytes)))
    }

    fn note(&mut self, kind: SymbolKind) {
        use SymbolKind::{Keyword as Word, Sign};
        if self.at_statement_start && kind == Word(Keyword::Rem) {
            while self.cursor.code().is_some() {
                self.cursor.at += 1;
            }
        }

        self.in_parameters = match kind {
            Word(Keyword::DefFn) => self.at_statement_start,
            Sign(b')' | b'=' | b':') | Word(_) => false,
            _ => self.in_parameters,
        };
        self.at_statement_start = matches!(kind, Sign(b':') | Word(Keyword::Then));
    }
}

/// The letters and digits of the name in `bytes`, in lower-case ASCII.
pub(crate) fn name(dialect: Dialect, bytes: &[u8]) -> String {
    let mut cursor = Cursor { dialect, bytes, at: 0 };
    let mut name = String::with_capacity(bytes.len() - usize::from(bytes.last() == Some(&b'$')));
    while cursor.ascii().is_ascii_alphanumeric() {
        name.push(char::from(cursor.ascii()));
        cursor.advance();
    }
    name
}

/// Where the parameter whose name ends at `at` keeps its value.
pub(super) fn slot(dialect: Dialect, bytes: &[u8], at: usize) -> Option<usize> {
    let mut cursor = Cursor { dialect, bytes, at };
    cursor.skip_blanks();
    cursor.hidden_number().map(|_| cursor.at + 1)
}

impl Iterator for Scanner<'_> {
    type Item = Symbol;

    fn next(&mut self) -> Option<Symbol> {
        let dialect = self.cursor.dialect;
        self.cursor.skip_blanks();
        while dialect.description().has_lone_number_markers
            && self.cursor.code()? == dialect.number_marker()
        {
            if self.in_parameters && self.cursor.hidden_number().is_some() {
                self.cursor.at += 6;
                return Some(Symbol {
                    span: self.cursor.at - 6..self.cursor.at,
                    kind: SymbolKind::Slot,
                });
            }
            self.cursor.advance();
        }
        self.cursor.code()?;
        let start = self.cursor.at;
        let kind = self.symbol();
        let span = start..self.cursor.at;
        self.note(kind);
        Some(Symbol { span, kind })
    }
}
