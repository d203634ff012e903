//! A listing's text word by word, for an editor. Every range is of bytes of that text.

use std::ops::Range;

use super::outline::trim_start;
use super::source::Source;
use crate::Keyword;
use crate::parse::scan::{Scanner, Stage, SymbolKind};
use crate::readable::{has_space_after, has_space_before};
use crate::tree::Span;

/// One symbol of a program's line.
#[derive(Clone, Debug)]
pub struct Word {
    /// What it is.
    pub kind: WordKind,
    /// Its stored bytes.
    pub stored: Span,
    /// Its text.
    pub text: Range<usize>,
}

/// The kinds of [`Word`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub enum WordKind {
    Keyword(Keyword),
    Name,
    Number,
    String,
    Remark,
    Sign,
}

/// A label where it stands.
#[derive(Clone, Debug)]
pub struct LabelUse {
    /// Its name, without the `@`.
    pub text: Range<usize>,
    /// Whether it is given to a line here.
    pub is_definition: bool,
}

#[doc(hidden)]
impl Source {
    /// The file, decoded.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// Where a line of the file starts, counted from 1 as in a [`Place`](super::Place).
    pub fn start_of_line(&self, line: usize) -> Option<usize> {
        self.text.line_start(line.checked_sub(1)?)
    }

    /// The number of the program's line at this index, which may be empty, and all of that line.
    pub fn extent(&self, line: usize) -> Option<(Range<usize>, Range<usize>)> {
        let row = &self.passages.get(line)?.row;
        Some((row.digits.clone(), row.digits.start..row.parts.last()?.end))
    }

    /// The words of the program's line at this index.
    pub fn words(&self, line: usize) -> Vec<Word> {
        let Some(tokenised) = self.tokenised(line) else { return Vec::new() };
        let bytes = tokenised.line.bytes();
        let word = |kind, stored: Span| Word { kind, text: tokenised.text_range(&stored), stored };
        let symbols = Scanner::new(self.style.dialect, bytes, Stage::Stored);
        let mut words: Vec<_> = symbols.map(|it| word(kind_of(it.kind), it.span)).collect();
        if let Some(Word { kind: WordKind::Keyword(Keyword::Rem), stored, .. }) = words.last() {
            words.push(word(WordKind::Remark, stored.end..bytes.len().saturating_sub(1)));
        }
        words.retain(|word| !word.text.is_empty());
        words
    }

    /// The character or escape at an offset in the program's line, and the codes that it gives.
    pub fn codes_at(&self, line: usize, offset: usize) -> Option<(Range<usize>, Vec<u8>)> {
        let tokenised = self.tokenised(line)?;
        let codes = tokenised.line.bytes().iter().enumerate();
        let codes = codes.map(|(at, &code)| (tokenised.text_range(&(at..at + 1)), code));
        let (ranges, codes): (Vec<_>, _) = codes.filter(|(text, _)| text.contains(&offset)).unzip();
        Some((ranges.into_iter().next()?, codes))
    }

    /// Each place where a label is defined or used.
    pub fn label_uses(&self) -> Vec<LabelUse> {
        let text = self.as_str();
        let at_signs = text.match_indices('@').filter(|&(at, _)| !text[..at].ends_with('\\'));
        let uses = at_signs.filter_map(|(at, _)| {
            let (length, _) = self.style.label_at(&text[at + 1..])?;
            let (before, end) = (self.text.line_at(at).1.start..at, at + 1 + length);
            let is_first =
                trim_start(&text[before]).chars().all(|c| c.is_ascii_digit() || c == ' ');
            let is_definition = is_first && text[end..].starts_with(':');
            Some(LabelUse { text: at + 1..end, is_definition })
        });
        uses.collect()
    }

    /// The text with each keyword spelt and spaced as the machine lists it. Read it back: in odd
    /// text, a space can matter.
    pub fn formatted(&self) -> String {
        let (text, mut formatted, mut done) = (self.as_str(), String::new(), 0);
        for (line, passage) in self.passages.iter().enumerate() {
            for word in self.words(line) {
                let (WordKind::Keyword(keyword), range) = (word.kind, word.text) else { continue };
                if range.start < done || !text[range.clone()].starts_with(char::is_alphabetic) {
                    continue;
                }
                formatted += &text[done..range.start];
                // What follows a line's number or starts a row may be indented on purpose.
                let is_indented = passage.row.parts.iter().any(|part| {
                    text.get(part.start..range.start).is_some_and(|it| it.trim().is_empty())
                });
                if has_space_before(keyword) && !is_indented {
                    formatted.truncate(formatted.trim_end_matches(' ').len());
                }
                let is_wanted = |last: char| !last.is_whitespace() && last != '\u{FEFF}';
                if has_space_before(keyword) && formatted.ends_with(is_wanted) {
                    formatted.push(' ');
                }
                formatted += keyword.spelling(self.style.dialect);
                let is_glued = text[range.end..]
                    .starts_with(|next: char| !next.is_whitespace() && next != ':');
                formatted.extend((has_space_after(keyword) && is_glued).then_some(' '));
                done = range.end;
            }
        }
        formatted + &text[done..]
    }
}

fn kind_of(symbol: SymbolKind) -> WordKind {
    match symbol {
        SymbolKind::Keyword(keyword) => WordKind::Keyword(keyword),
        SymbolKind::Name(_) => WordKind::Name,
        SymbolKind::Number(_) | SymbolKind::TypedNumber(_) => WordKind::Number,
        SymbolKind::String | SymbolKind::Fault(crate::SyntaxErrorKind::UnclosedString) => {
            WordKind::String
        }
        SymbolKind::Sign(_) | SymbolKind::Slot | SymbolKind::Fault(_) => WordKind::Sign,
    }
}
