//! A line as the row of symbols by which its likeness to other lines is judged.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::parse::scan::{self, Scanner, Stage, SymbolKind};
use crate::tree::{Span, Type};
use crate::{Keyword, Line, character_set};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Keyword(Keyword),
    Sign(u8),
    Name(Type),
    Array,
    Number,
    String,
    Remark,
    /// Of a statement.
    End,
}

pub(super) struct Symbol {
    pub(super) class: Class,
    /// A name in lower case, the digits of a number or the inside of a literal.
    pub(super) text: String,
    pub(super) span: Span,
    pub(super) is_in_capitals: bool,
    /// Whether it has spaces or codes that no keyword accounts for, inside it or before it.
    pub(super) is_spaced: bool,
}

pub(super) fn key(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Symbol {
    /// The same for all symbols that mean the same.
    pub(super) fn key(&self) -> u64 {
        key((self.class, &self.text))
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self.class, Class::Name(_) | Class::Array)
    }
}

/// The symbols of a line. The last is an [end](Class::End).
pub(super) fn of(line: &Line) -> Vec<Symbol> {
    let (dialect, bytes) = (line.dialect(), line.bytes());
    let ascii = |code: &u8| character_set::to_ascii(dialect, *code).map_or('\0', char::from);
    let plain =
        |class, text, span| Symbol { class, text, span, is_in_capitals: false, is_spaced: false };
    let (mut symbols, mut end) = (Vec::<Symbol>::new(), 0);
    for scan::Symbol { span, kind } in Scanner::new(dialect, bytes, Stage::Stored) {
        let stored = &bytes[span.clone()];
        let shown = || stored.iter().take_while(|&&it| it != dialect.number_marker()).map(ascii);
        let (class, text) = match kind {
            SymbolKind::Slot => {
                end = span.end;
                continue;
            }
            SymbolKind::Keyword(keyword) => (Class::Keyword(keyword), String::new()),
            SymbolKind::Sign(b':') => (Class::End, String::new()),
            SymbolKind::Sign(sign) => (Class::Sign(sign), String::new()),
            SymbolKind::Name(ty) => (Class::Name(ty), scan::name(dialect, stored)),
            SymbolKind::String => {
                (Class::String, stored[1..stored.len() - 1].iter().map(ascii).collect())
            }
            _ => (Class::Number, shown().filter(|&it| it != ' ').collect()),
        };
        if let (Class::Sign(b'('), Some(last)) = (class, symbols.last_mut())
            && last.class == Class::Name(Type::Number)
        {
            last.class = Class::Array;
        }
        let is_spaced =
            end < span.start || matches!(class, Class::Name(_)) && shown().any(|it| it == ' ');
        let is_in_capitals = shown().next().is_some_and(|it| it.is_ascii_uppercase());
        end = span.end;
        symbols.push(Symbol { class, text, span, is_in_capitals, is_spaced });
    }
    if symbols.last().is_some_and(|it| it.class == Class::Keyword(Keyword::Rem)) {
        let remark = end..bytes.len().saturating_sub(1).max(end);
        symbols.push(plain(
            Class::Remark,
            bytes[remark.clone()].iter().map(ascii).collect(),
            remark,
        ));
    }
    symbols.push(plain(Class::End, String::new(), bytes.len()..bytes.len()));
    symbols
}
