//! Cuts the bytes of a line into symbols, passing over what the ROM passes over.

use zxbasic_number::Number;

use super::cursor::Cursor;
use super::literal::Digits;
use crate::tree::Span;
use crate::{Dialect, Keyword, SyntaxErrorKind};

/// One keyword, literal or character.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    pub(crate) span: Span,
    pub(crate) kind: SymbolKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SymbolKind {
    Keyword(Keyword),
    /// A letter in lower case, a digit of a name or a sign. `?` stands for all the useless ones.
    Character(u8),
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
    in_name: bool,
    in_parameters: bool,
    at_statement_start: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(dialect: Dialect, bytes: &'a [u8], stage: Stage) -> Self {
        Self {
            cursor: Cursor { dialect, bytes, at: 0 },
            stage,
            digits: Digits::new(),
            in_name: false,
            in_parameters: false,
            at_statement_start: true,
        }
    }

    /// Where the line ends, once every symbol has been taken.
    pub(super) fn position(&self) -> usize {
        self.cursor.at
    }

    /// Whether the last symbol stands between `DEF FN` and the bracket that closes its parameters.
    pub(super) fn in_parameters(&self) -> bool {
        self.in_parameters
    }

    fn symbol(&mut self) -> SymbolKind {
        let kind = match (self.cursor.keyword(), self.cursor.ascii()) {
            (Some(Keyword::Bin), _) | (_, b'.') => return self.number(),
            (_, b'0'..=b'9') if !self.in_name => return self.number(),
            (_, b'"') => return self.string(),
            (Some(keyword), _) => SymbolKind::Keyword(keyword),
            (_, b':') if self.cursor.dialect == Dialect::Zx81 => SymbolKind::Character(b'?'),
            (_, b'%') => SymbolKind::Character(b'?'),
            (_, ascii) => SymbolKind::Character(ascii),
        };
        self.cursor.at += 1;
        kind
    }

    fn string(&mut self) -> SymbolKind {
        self.cursor.at += 1;
        while self.cursor.code().is_some() {
            let is_quote = self.cursor.ascii() == b'"';
            self.cursor.at += 1;
            if is_quote {
                if self.cursor.dialect == Dialect::Zx81 || self.cursor.ascii() != b'"' {
                    return SymbolKind::String;
                }
                self.cursor.at += 1;
            }
        }
        SymbolKind::Fault(SyntaxErrorKind::UnclosedString)
    }

    fn number(&mut self) -> SymbolKind {
        self.digits.read(&mut self.cursor);
        if let Some(kind) = self.hidden_number(self.cursor) {
            return kind;
        }
        let value = self.digits.value(self.cursor.dialect);
        if let (Stage::Typed, Ok(value)) = (self.stage, value) {
            return SymbolKind::TypedNumber(value);
        }
        // At run time the ROM looks for the next marker whatever the digits are, so a tape may
        // show `.` or `BIN 0xFF` for any value. Beyond such a word, we follow it only where the
        // editor would have added a marker, or else `PRINT .;2` would pass when typed.
        let mut ahead = self.cursor;
        while ahead.ascii().is_ascii_alphanumeric() || ahead.ascii() == b'.' {
            ahead.advance();
        }
        if value.is_ok() {
            while ahead.code().is_some() && ahead.hidden_number().is_none() {
                ahead.at += 1;
            }
        }
        self.hidden_number(ahead).unwrap_or_else(|| {
            if value.is_err() {
                self.cursor = ahead;
            }
            SymbolKind::Fault(value.err().unwrap_or(SyntaxErrorKind::NoHiddenNumber))
        })
    }

    fn hidden_number(&mut self, at_marker: Cursor) -> Option<SymbolKind> {
        let bytes = at_marker.hidden_number()?;
        self.cursor.at = at_marker.at + 6;
        Some(SymbolKind::Number(Number::from_bytes(bytes)))
    }

    fn note(&mut self, kind: SymbolKind) {
        use SymbolKind::{Character, Keyword as Word};
        if self.at_statement_start && kind == Word(Keyword::Rem) {
            while self.cursor.code().is_some() {
                self.cursor.at += 1;
            }
        }
        self.in_name = matches!(kind, Character(ascii) if ascii.is_ascii_alphanumeric());
        self.in_parameters = match kind {
            Word(Keyword::DefFn) => self.at_statement_start,
            Character(b')' | b'=' | b':') | Word(_) => false,
            _ => self.in_parameters,
        };
        self.at_statement_start = matches!(kind, Character(b':') | Word(Keyword::Then));
    }
}

impl Iterator for Scanner<'_> {
    type Item = Symbol;

    fn next(&mut self) -> Option<Symbol> {
        let dialect = self.cursor.dialect;
        self.cursor.skip_blanks();
        while dialect == Dialect::Spectrum && self.cursor.code()? == dialect.number_marker() {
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
