//! Turns the characters and escapes of a line into the machine's codes.

use std::collections::HashMap;
use std::ops::Range;

use logos::Logos;

use super::brackets::{self, Sequence};
use super::numbers::Habits;
use super::{Convention, escapes};
use crate::character_set::{self, ZX81_INVERSE, ZX81_POUND, ZX81_QUOTE_IMAGE};
use crate::dialect::CharacterSet;
use crate::{Dialect, Keyword};

/// Opens a line that is to be stored just as it is spelt, with no hidden numbers or ENTER added.
pub(super) const RAW: &str = r"\{raw}";

/// In [`Typing::ascii`], a code that was not typed as itself, and so is never part of a keyword.
pub(super) const OPAQUE: u8 = 0;

/// No program area can be bigger, on any machine.
pub(super) const MOST_BYTES: usize = 0xFFFF;

/// All that a file settles about how its lines are read.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub(super) dialect: Dialect,
    pub(super) convention: Convention,
    pub(super) labels: HashMap<String, u16>,
    pub(super) habits: Habits,
}

impl Style {
    pub(super) fn new(dialect: Dialect, convention: Convention) -> Self {
        Self { dialect, convention, labels: HashMap::new(), habits: Habits::default() }
    }

    /// The length of the longest label that `rest` starts with, and its line's number.
    pub(super) fn label_at(&self, rest: &str) -> Option<(usize, u16)> {
        let word = rest
            .bytes()
            .take(80)
            .take_while(|&byte| byte > b' ' && byte != b':' && byte != b'@')
            .count();
        let ends_name = |&end: &usize| {
            !rest
                .as_bytes()
                .get(end)
                .is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'_')
        };
        let known = |end: usize| Some((end, *self.labels.get(rest.get(..end)?)?));
        (1..=word).rev().filter(ends_name).find_map(known)
    }

    pub(super) fn native(dialect: Dialect) -> Self {
        Self::new(dialect, Convention::native(dialect))
    }
}

/// The bytes of the text that a code came from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub(super) start: usize,
    pub(super) end: usize,
}

/// Something in the text that has no exact code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Oddity {
    /// Stored as a question mark.
    NoSuchCharacter(char),
    /// Stored as three full stops.
    Ellipsis,
    /// Stored as it is spelt.
    NoSuchLabel,
    /// In a string. Stored as a space.
    Tab,
    /// p2txt's `#`. Stored as a pound sign.
    Unlisted,
    /// Names another file. Stored as a question mark.
    Inclusion,
}

/// The codes of one line, before its keywords are found.
#[derive(Default)]
pub(super) struct Typing {
    pub(super) codes: Vec<u8>,
    /// For each code, the ASCII character that was typed for it, or [`OPAQUE`].
    pub(super) ascii: Vec<u8>,
    pub(super) origins: Vec<Origin>,
    /// With the index of the code that each gave.
    pub(super) oddities: Vec<(usize, Oddity)>,
    pub(super) is_raw: bool,
    /// Where the line's text ends.
    pub(super) end: usize,
}

#[derive(Logos)]
enum Lexeme {
    /// Characters that mean themselves in every convention.
    #[regex(r"[ A-Za-z0-9$:?()<>=+*/;,.-]+")]
    Ordinary,
    #[token("\"")]
    Quote,
    #[regex("[“”„″]")]
    CurlyQuote,
    #[token("\\")]
    Backslash,
    #[token("{")]
    Brace,
    #[token("[")]
    Bracket,
    #[token("%")]
    Percent,
    #[token("@")]
    At,
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Outside,
    Straight,
    Curly,
}

struct Typist<'a> {
    style: &'a Style,
    typing: Typing,
    quoting: Quoting,
    /// Where the last `%` escape ended, on a Spectrum.
    inverse_until: Option<usize>,
}

impl Typing {
    /// Reads the parts of `text` that make up one line.
    pub(super) fn new(style: &Style, text: &str, parts: &[Range<usize>]) -> Self {
        let length = parts.iter().map(Range::len).sum();
        let typing = Self {
            codes: Vec::with_capacity(length),
            ascii: Vec::with_capacity(length),
            origins: Vec::with_capacity(length),
            end: parts.last().map_or(0, |part| part.end),
            ..Self::default()
        };
        let mut typist = Typist { style, typing, quoting: Quoting::Outside, inverse_until: None };
        for part in parts {
            typist.read(&text[part.clone()], part.start);
        }
        typist.typing
    }

    pub(super) fn trim_end(mut self) -> Self {
        let length = self.ascii.trim_ascii_end().len();
        self.codes.truncate(length);
        self.ascii.truncate(length);
        self.origins.truncate(length);
        self.oddities.retain(|&(index, _)| index < length);
        self
    }

    /// Whether no machine could hold the line, however much of it is keywords.
    pub(super) fn is_too_long(&self) -> bool {
        const LONGEST_KEYWORD: usize = "RANDOMIZE".len();
        let share = |&ascii: &u8| match ascii {
            b' ' => 0,
            b'A'..=b'Z' | b'a'..=b'z' | b'$' => 1,
            _ => LONGEST_KEYWORD,
        };
        self.ascii.len() > MOST_BYTES
            && self.ascii.iter().map(share).sum::<usize>() > MOST_BYTES * LONGEST_KEYWORD
    }

    fn push(&mut self, code: u8, ascii: u8, origin: Origin) {
        self.codes.push(code);
        self.ascii.push(ascii);
        self.origins.push(origin);
    }
}

impl Typist<'_> {
    fn read(&mut self, text: &str, offset: usize) {
        let mut lexer = Lexeme::lexer(text);
        while let Some(lexeme) = lexer.next() {
            let (slice, rest) = (lexer.slice(), lexer.remainder());
            let origin =
                Origin { start: offset + lexer.span().start, end: offset + lexer.span().end };
            let taken = match lexeme {
                Ok(Lexeme::Ordinary) => self.ordinary(slice, origin.start),
                Ok(Lexeme::Quote) => self.quote(Quoting::Straight, origin),
                Ok(Lexeme::CurlyQuote) => self.curly_quote(rest, origin),
                Ok(Lexeme::Backslash) => self.backslash(rest, origin),
                Ok(Lexeme::Brace) => self.brace(rest, origin),
                Ok(Lexeme::Bracket) => self.bracket(rest, origin),
                Ok(Lexeme::Percent) => self.inverse(rest, origin),
                Ok(Lexeme::At) => self.label(rest, origin),
                Err(()) => None,
            };
            match taken {
                Some(more) => lexer.bump(more),
                None => slice.chars().for_each(|character| self.character(character, origin)),
            }
        }
    }

    // Each of these returns how many more bytes it took, or `None` if the character is just itself.

    fn ordinary(&mut self, text: &str, offset: usize) -> Option<usize> {
        let Typing { codes, ascii, origins, .. } = &mut self.typing;
        let dialect = self.style.dialect;
        codes.extend(
            text.bytes().map(|ascii| character_set::from_ascii(dialect, ascii).unwrap_or_default()),
        );
        ascii.extend_from_slice(text.as_bytes());
        origins.extend((offset..offset + text.len()).map(|start| Origin { start, end: start + 1 }));
        Some(0)
    }

    fn quote(&mut self, opens: Quoting, origin: Origin) -> Option<usize> {
        self.quoting = if self.quoting == Quoting::Outside { opens } else { Quoting::Outside };
        self.ascii(b'"', origin);
        Some(0)
    }

    /// In a string that a straight quote opened and will close, a curly one is a quotation mark.
    fn curly_quote(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        let next_quotes = rest.bytes().take(1024).filter(|&byte| byte == b'"').count();
        if self.quoting == Quoting::Straight && next_quotes % 2 == 1 {
            self.ascii(b'"', origin);
            self.ascii(b'"', origin);
            return Some(0);
        }
        self.quote(Quoting::Curly, origin)
    }

    fn backslash(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        let Style { dialect, convention, .. } = *self.style;
        if !convention.has_backslashes() {
            return None;
        }
        if rest.starts_with(&RAW[1..]) && matches!(self.typing.ascii[..], [] | [b' ']) {
            self.typing = Typing { is_raw: true, end: self.typing.end, ..Typing::default() };
            return Some(RAW.len() - 1);
        }
        let (codes, length) = escapes::backslash(dialect, convention, rest)?;
        self.escape(&codes, origin, length)
    }

    fn brace(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        let inside = escapes::braced(rest)?;
        let after_number = self.quoting == Quoting::Outside
            && self.typing.ascii.last().is_some_and(|&last| last.is_ascii_digit() || last == b'.');
        let codes = match self.style.convention {
            Convention::Bas2tap => escapes::bas2tap(inside)?,
            Convention::Tapinfo => escapes::tapinfo(inside).or_else(|| {
                escapes::hidden_value(self.style.dialect, inside).filter(|_| after_number)
            })?,
            _ => return None,
        };
        self.escape(&codes, origin, inside.len() + 1)
    }

    fn bracket(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        let Style { dialect, convention, .. } = *self.style;
        if !dialect.character_set().has_inverse_letters() {
            return None;
        }
        let (sequence, length) = match convention {
            Convention::Bastop => brackets::bastop(dialect, rest)?,
            Convention::P2txt => {
                let (code, length) = brackets::inverse(dialect, rest)?;
                (Sequence::Codes(vec![code]), length)
            }
            _ => return None,
        };
        let whole = Origin { end: origin.end + length, ..origin };
        match sequence {
            Sequence::Codes(codes) => return self.escape(&codes, origin, length),
            Sequence::Block(size) => {
                // What is past the limit is enough to have the line refused.
                let room = (MOST_BYTES + 1).saturating_sub(self.typing.codes.len());
                return self.escape(&vec![0; room.min(size.into())], origin, length);
            }
            Sequence::Keyword(keyword)
                if self.quoting != Quoting::Outside || self.starts_with(b"REM") =>
            {
                return self.escape(&[keyword.code(dialect)?], origin, length);
            }
            // Spelt out, it tells what follows it just as any keyword does.
            Sequence::Keyword(keyword) => {
                let after = if rest[length..].starts_with(' ') { "" } else { " " };
                let spelt = [" ", keyword.spelling(dialect), after].concat();
                spelt.bytes().for_each(|ascii| self.ascii(ascii, whole));
            }
            Sequence::Inclusion => {
                self.remark_on(Oddity::Inclusion);
                self.ascii(b'?', whole);
            }
        }
        Some(length)
    }

    fn starts_with(&self, command: &[u8]) -> bool {
        let typed = self.typing.ascii[..self.typing.ascii.len().min(32)].trim_ascii_start();
        typed.get(..command.len()).is_some_and(|word| word.eq_ignore_ascii_case(command))
    }

    /// Notes something odd about the code that comes next.
    fn remark_on(&mut self, oddity: Oddity) {
        self.typing.oddities.push((self.typing.codes.len(), oddity));
    }

    /// `%A`. The Spectrum has no inverse letters, so there a run of them goes between control codes.
    fn inverse(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        let character = rest
            .chars()
            .next()
            .filter(|_| self.style.convention.extends_zxtext2p(self.style.dialect))?;
        let (code, length) = (self.code(character)?, character.len_utf8());
        if self.style.dialect.character_set().has_inverse_letters() {
            return self.escape(&[code ^ ZX81_INVERSE], origin, length);
        }
        // A ZX81 inverts the last letter of the name that it saves under: that is no colour.
        if self.starts_with(b"SAVE") {
            return self.escape(&[code], origin, length);
        }
        let before_end = self.typing.codes.len().wrapping_sub(2);
        if self.inverse_until.replace(origin.end + length) == Some(origin.start) {
            self.typing.codes[before_end] = code;
            self.typing.codes[before_end + 1] = escapes::INVERSE;
            return self.escape(&[0], origin, length);
        }
        self.escape(&[escapes::INVERSE, 1, code, escapes::INVERSE, 0], origin, length)
    }

    fn label(&mut self, rest: &str, origin: Origin) -> Option<usize> {
        if self.style.labels.is_empty() {
            return None;
        }
        let Some((length, number)) = self.style.label_at(rest) else {
            self.remark_on(Oddity::NoSuchLabel);
            return None;
        };
        let origin = Origin { end: origin.end + length, ..origin };
        number.to_string().bytes().for_each(|digit| self.ascii(digit, origin));
        Some(length)
    }

    fn escape(&mut self, codes: &[u8], origin: Origin, length: usize) -> Option<usize> {
        let origin = Origin { end: origin.end + length, ..origin };
        codes.iter().for_each(|&code| self.typing.push(code, OPAQUE, origin));
        Some(length)
    }

    fn ascii(&mut self, ascii: u8, origin: Origin) {
        match character_set::from_ascii(self.style.dialect, ascii) {
            Some(code) => self.typing.push(code, ascii, origin),
            None => self.unknown(char::from(ascii), origin),
        }
    }

    fn unknown(&mut self, character: char, origin: Origin) {
        self.remark_on(Oddity::NoSuchCharacter(character));
        self.ascii(b'?', origin);
    }

    fn code(&self, character: char) -> Option<u8> {
        let Style { dialect, convention, .. } = *self.style;
        match (dialect.character_set(), convention, character) {
            (CharacterSet::Spectrum, Convention::Bas2tap, '\t')
                if self.quoting != Quoting::Outside =>
            {
                Some(6)
            }
            (CharacterSet::Zx81, _, '#') if convention.extends_zxtext2p(dialect) => {
                Some(ZX81_POUND)
            }
            (CharacterSet::Zx81, Convention::Zmakebas, '`') => Some(ZX81_QUOTE_IMAGE),
            (CharacterSet::Zx81, _, '^' | '↑') => Keyword::Power.code(dialect),
            _ => character_set::from_char(dialect, character),
        }
    }

    fn character(&mut self, character: char, origin: Origin) {
        if let Some(code) = self.code(character) {
            if (character, code, self.style.convention) == ('#', ZX81_POUND, Convention::P2txt) {
                self.remark_on(Oddity::Unlisted);
            }
            let ascii = character_set::to_ascii(self.style.dialect, code).unwrap_or(OPAQUE);
            return self.typing.push(code, ascii, origin);
        }
        match character {
            '…' => self.remark_on(Oddity::Ellipsis),
            '\t' if self.quoting != Quoting::Outside => self.remark_on(Oddity::Tab),
            _ => {}
        }
        match stand_in(character) {
            Some(text) => text.bytes().for_each(|ascii| self.ascii(ascii, origin)),
            None => self.unknown(character, origin),
        }
    }
}

/// What was typed, before a word processor or a web page improved it.
pub fn stand_in(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => "",
        '“' | '”' | '„' | '″' => "\"",
        '‘' | '’' | '′' => "'",
        '‐'..='―' | '−' => "-",
        '…' => "...",
        '×' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}

/// The codes of text that may hold backslash escapes. Keywords stay letters.
///
/// # Errors
/// The first character that the machine does not have.
pub fn from_text(dialect: Dialect, text: &str) -> Result<Vec<u8>, char> {
    let typing = Typing::new(&Style::native(dialect), text, std::slice::from_ref(&(0..text.len())));
    let unknown = typing.oddities.iter().find_map(|(_, oddity)| match oddity {
        Oddity::NoSuchCharacter(character) => Some(*character),
        _ => None,
    });
    unknown.map_or(Ok(typing.codes), Err)
}
