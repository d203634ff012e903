//! Makes the stored line from a line's codes and its keywords.

use std::ops::Range;

use super::keywords::{self, Found};
use super::typing::{OPAQUE, Oddity, Origin, Style, Typing};
use super::{Convention, crunched, escapes};
use crate::character_set::{self, ZX81_INVERSE, ZX81_QUOTE_IMAGE};
use crate::parse::hidden;
use crate::tree::Span;
use crate::{Dialect, Keyword, Line, SyntaxError, parse_expression};

/// A stored line, with the place in the text of each of its bytes.
#[derive(Debug)]
pub(super) struct Tokenised {
    pub(super) line: Line,
    origins: Vec<Origin>,
    pub(super) keywords: Vec<Found>,
}

impl Tokenised {
    /// The line with its keywords plainly spelt.
    pub(super) fn plain(style: &Style, number: u16, typing: &Typing) -> Self {
        Self::new(style, number, typing, keywords::in_line(style.dialect, &typing.ascii))
    }

    pub(super) fn new(
        style: &Style,
        number: u16,
        typing: &Typing,
        mut keywords: Vec<Found>,
    ) -> Self {
        let dialect = style.dialect;
        keywords::add_those_in_val(dialect, &typing.ascii, &mut keywords);
        let Tokens { mut codes, mut origins, .. } = Tokens::new(style, typing, &keywords);
        if !typing.is_raw {
            let mut insertions = hidden::insertions(dialect, &codes);
            insertions.iter_mut().for_each(|insertion| style.habits.apply(insertion));
            let just_after = |origin: Origin| Origin { start: origin.end, ..origin };
            if !insertions.is_empty() {
                codes = hidden::interleave(&codes, &insertions, |&(_, bytes)| bytes);
                origins = hidden::interleave(&origins, &insertions, |&(at, _)| {
                    [just_after(origins[at - 1]); 6]
                });
            }
            codes.push(dialect.enter());
        }
        let end = origins.last().map_or(typing.end, |last| last.end);
        origins.push(Origin { start: end, end });
        Self { line: Line::new(dialect, number, &codes), origins, keywords }
    }

    pub(super) fn errors(&self) -> &[SyntaxError] {
        &self.line.tree().errors
    }

    /// The bytes of the text that gave these stored bytes.
    pub(super) fn text_range(&self, span: &Span) -> Range<usize> {
        let origin = |offset: usize| self.origins[offset.min(self.origins.len() - 1)];
        let start = origin(span.start).start;
        start..if span.is_empty() { start } else { origin(span.end - 1).end.max(start) }
    }

    /// Whether the code at this index of the typing is in a remark.
    pub(super) fn is_in_remark(&self, index: usize) -> bool {
        self.keywords
            .last()
            .is_some_and(|last| last.keyword == Keyword::Rem && last.range.end <= index)
    }

    /// Whether an oddity of the typing matters: an `@` in a string or a remark need not be a label.
    pub(super) fn minds(&self, typing: &Typing, (index, oddity): (usize, Oddity)) -> bool {
        let is_quoted =
            || typing.ascii.iter().take(index).filter(|&&ascii| ascii == b'"').count() % 2 == 1;
        match oddity {
            Oddity::NoSuchLabel => !(self.is_in_remark(index) || is_quoted()),
            Oddity::Tab => !self.is_in_remark(index),
            _ => true,
        }
    }
}

/// What a person would have typed into the ROM's editor.
struct Tokens<'a> {
    style: &'a Style,
    typing: &'a Typing,
    codes: Vec<u8>,
    origins: Vec<Origin>,
    in_string: bool,
    in_remark: bool,
}

impl<'a> Tokens<'a> {
    fn new(style: &'a Style, typing: &'a Typing, keywords: &[Found]) -> Self {
        let room = typing.codes.len() + 1;
        let (codes, origins) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut tokens = Self { style, typing, codes, origins, in_string: false, in_remark: false };
        let mut at = 0;
        // The lister puts the spaces round a keyword back, so they are not stored.
        for Found { keyword, range } in keywords {
            tokens.copy(
                at..at + typing.ascii[at.min(range.start)..range.start].trim_ascii_end().len(),
            );
            tokens.push(keyword.code(style.dialect), range.clone());
            tokens.in_remark = *keyword == Keyword::Rem;
            at = range.end + usize::from(typing.ascii.get(range.end) == Some(&b' '));
        }
        tokens.copy(at..typing.codes.len());
        tokens
    }

    fn push(&mut self, codes: impl IntoIterator<Item = u8>, from: Range<usize>) {
        self.codes.extend(codes);
        let (first, last) = (self.typing.origins[from.start], self.typing.origins[from.end - 1]);
        self.origins.resize(self.codes.len(), Origin { start: first.start, end: last.end });
    }

    fn copy(&mut self, range: Range<usize>) {
        let (typing, mut at) = (self.typing, range.start);
        let may_be_number_form = |&ascii: &u8| {
            matches!(ascii, b'x' | b'X' | b'|')
                || self.style.convention == Convention::Basin && matches!(ascii, b'$' | b'%')
        };
        let ascii = typing.ascii.get(range.clone()).unwrap_or_default();
        if self.keeps_each_character() && !ascii.is_empty() && !ascii.iter().any(may_be_number_form)
        {
            self.in_string ^= ascii.iter().filter(|&&ascii| ascii == b'"').count() % 2 == 1;
            self.codes.extend_from_slice(&typing.codes[range.clone()]);
            return self.origins.extend_from_slice(&typing.origins[range]);
        }
        while at < range.end {
            let ascii = &self.typing.ascii[at..range.end];
            let is_literal = self.in_string || self.in_remark;
            let number_form = match ascii[0] {
                b'0' | b'$' | b'%' if !is_literal => self.other_base(at, ascii),
                b'|' if !is_literal => self.true_value(at, ascii),
                _ => None,
            };
            at += number_form.unwrap_or_else(|| self.copy_character(at, ascii));
        }
    }

    /// Whether [`copy_character`](Self::copy_character) stores every code just as it was typed.
    fn keeps_each_character(&self) -> bool {
        let dialect = self.style.dialect;
        dialect.description().stores_spaces
            && dialect.description().doubles_quotes
            && !dialect.character_set().has_inverse_letters()
    }

    /// Stores the first character of `ascii`, and returns how many codes were typed for it.
    fn copy_character(&mut self, at: usize, ascii: &[u8]) -> usize {
        let Style { dialect, convention, .. } = *self.style;
        let description = dialect.description();
        let inverts_lower_case =
            convention == Convention::Zmakebas && dialect.character_set().has_inverse_letters();
        let is_literal = self.in_string || self.in_remark;
        let code = self.typing.codes[at];
        let (code, length) = match ascii {
            [b' ', ..] if !is_literal && !description.stores_spaces => return 1,
            [b'"', b'"', ..]
                if self.in_string && !self.in_remark && !description.doubles_quotes =>
            {
                (ZX81_QUOTE_IMAGE, 2)
            }
            [b'a'..=b'z', ..] if is_literal && inverts_lower_case => (code | ZX81_INVERSE, 1),
            _ => (code, 1),
        };
        self.in_string ^= ascii[0] == b'"' && length == 1;
        self.push([code], at..at + length);
        length
    }

    /// Stores the hidden value that zmakebas's `0|23760` gives after its bar, and returns its length.
    fn true_value(&mut self, at: usize, ascii: &[u8]) -> Option<usize> {
        let is_in_number = |ascii: &u8| ascii.is_ascii_digit() || *ascii == b'.';
        if self.typing.is_raw
            || self.style.convention != Convention::Zmakebas
            || !self.typing.ascii[..at].last().is_some_and(is_in_number)
        {
            return None;
        }
        let start = 1 + usize::from(ascii.get(1) == Some(&b'-'));
        let length = start + ascii[start..].iter().take_while(|it| is_in_number(it)).count();
        let value = str::from_utf8(&ascii[1..length]).ok()?;
        self.push(escapes::hidden_value(self.style.dialect, value)?, at..at + length);
        Some(length)
    }

    /// Stores zmakebas's `BIN 0x1F`, or BASin's `0x1F`, `$1F` or `%101`, and returns its length.
    fn other_base(&mut self, at: usize, ascii: &[u8]) -> Option<usize> {
        let Style { dialect, convention, .. } = *self.style;
        let (prefix, radix) = match ascii {
            [b'0', b'x' | b'X', ..] => (2, 16),
            [b'$', b'0'..=b'9', ..] if convention == Convention::Basin => (1, 16),
            [b'%', ..] if convention == Convention::Basin => (1, 2),
            _ => return None,
        };
        let previous = self.codes.iter().rev().find(|&&code| code != b' ').copied();
        if self.typing.is_raw
            || !dialect.description().has_other_bases
            || previous.is_some_and(|code| code.is_ascii_alphanumeric())
        {
            return None;
        }
        let length = prefix
            + ascii[prefix..].iter().take_while(|digit| digit.is_ascii_alphanumeric()).count();
        let value =
            u16::from_str_radix(str::from_utf8(&ascii[prefix..length]).ok()?, radix).ok()?;
        let codes = if previous == Keyword::Bin.code(dialect) {
            let has_own_value =
                self.typing.codes.get(at + length) == Some(&dialect.number_marker());
            let hidden =
                escapes::hidden_value(dialect, &value.to_string()).filter(|_| !has_own_value);
            [&ascii[..length], &hidden.unwrap_or_default()].concat()
        } else {
            value.to_string().into_bytes()
        };
        self.push(codes, at..at + length);
        Some(length)
    }
}

/// Turns the spelt-out keywords of a reply to `INPUT`, an expression or `STOP`, into tokens.
pub fn tokenise_keywords(dialect: Dialect, codes: &[u8]) -> Vec<u8> {
    let typing = Typing {
        codes: codes.to_vec(),
        ascii: codes
            .iter()
            .map(|&code| character_set::to_ascii(dialect, code).unwrap_or(OPAQUE))
            .collect(),
        origins: vec![Origin::default(); codes.len()],
        is_raw: true,
        ..Typing::default()
    };
    if typing.ascii.trim_ascii().eq_ignore_ascii_case(Keyword::Stop.spelling(dialect).as_bytes()) {
        return Keyword::Stop.code(dialect).into_iter().collect();
    }
    let style = Style::native(dialect);
    let with = |keywords| Tokenised::new(&style, 0, &typing, keywords).line.bytes().to_vec();
    let is_expression = |codes: &Vec<u8>| parse_expression(dialect, codes).is_ok();
    let plain = with(keywords::in_line(dialect, &typing.ascii));
    if is_expression(&plain) {
        return plain;
    }
    Some(with(crunched::in_expression(dialect, &typing.ascii)))
        .filter(is_expression)
        .unwrap_or(plain)
}
