//! The time that it takes to read through text.

use zxbasic_syntax::tree::Span;
use zxbasic_syntax::variables::NUMBER_SIZE;
use zxbasic_syntax::{ByDialect, Dialect, characters};

use super::Costs;

const LINE_HEADER: usize = 4;

impl Costs {
    /// A jump that passes whole lines and then the first statements of its own.
    pub(crate) fn search(&self, lines: usize, statements: &[u8]) -> u32 {
        let within =
            if statements.is_empty() { 0 } else { self.resume + self.passing(statements, 0) };
        self.jump + self.line_passed * lines as u32 + within
    }

    /// A search for a keyword, which reads all the text on its way.
    pub(crate) fn scan(&self, lines: usize, text: &[u8]) -> u32 {
        self.line_scanned * lines as u32 + self.passing(text, LINE_HEADER * lines)
    }

    /// Counting the statements in `text`, but for so many bytes that are `skipped`. Only a
    /// Spectrum has more than one to a line.
    pub(crate) fn passing(&self, text: &[u8], skipped: usize) -> u32 {
        let count = |wanted: u8| text.iter().filter(|&&byte| byte == wanted).count();
        let numbers = count(Dialect::Spectrum.number_marker());
        let bytes = text.len().saturating_sub(skipped + NUMBER_SIZE * numbers);
        self.byte_passed * bytes as u32 + self.statement_passed * count(b':') as u32
    }

    /// The spaces and brackets in and around a part of a line, which its tree does not show.
    pub(crate) fn punctuation(&self, dialect: Dialect, line: &[u8], part: Span) -> u32 {
        let before = line.get(..part.start).unwrap_or_default().iter().rev();
        let before = before.take_while(|&&byte| b" (".contains(&sign(dialect, byte))).count();
        let text = line.get(part.start - before..part.end).unwrap_or_default();
        let (mut bytes, mut is_quoted, mut tstates) = (text.iter(), false, 0);
        while let Some(&byte) = bytes.next() {
            match sign(dialect, byte) {
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                _ if byte == dialect.number_marker() => _ = bytes.nth(NUMBER_SIZE - 1),
                b'(' => tstates += self.bracket,
                b' ' => tstates += self.blank,
                _ => {}
            }
        }
        tstates
    }

    /// `VAL` of `text`, apart from working it out: checking its syntax, and making its numbers.
    pub(crate) fn reading(&self, dialect: Dialect, text: &[u8]) -> u32 {
        let mut place = Place::Outside;
        let costs = text.iter().map(|&byte| {
            let start = if place == Place::Outside { self.number_read } else { 0 };
            let cost;
            (place, cost) = match (place, sign(dialect, byte)) {
                (Place::Outside | Place::Whole, b'0'..=b'9') => {
                    (Place::Whole, start + self.digit_read)
                }
                (Place::Outside | Place::Whole, b'.') => (Place::Fraction, start),
                (Place::Fraction, b'0'..=b'9') => (place, self.decimal_read),
                (Place::Whole | Place::Fraction, b'e' | b'E') => (Place::Whole, self.exponent_read),
                (Place::Quoted, b'"') => (Place::Outside, 0),
                (Place::Quoted, _) | (_, b'"') => (Place::Quoted, self.string_character),
                _ => (Place::Outside, self.character_read),
            };
            cost
        });
        costs.fold(self.val, u32::saturating_add)
    }

    /// `VAL` of a lone number, working it out included.
    pub(crate) fn reading_number(&self, dialect: Dialect, text: &[u8]) -> u32 {
        self.reading(dialect, text).saturating_add(self.literal)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Whole,
    Fraction,
    Quoted,
}

/// What a code is in ASCII, or 0.
fn sign(dialect: Dialect, code: u8) -> u8 {
    static SIGNS: ByDialect<[u8; 256]> =
        ByDialect::of_bases(signs(Dialect::Spectrum), signs(Dialect::Zx81));
    SIGNS.get(dialect)[usize::from(code)]
}

const fn signs(dialect: Dialect) -> [u8; 256] {
    let (mut signs, mut ascii) = ([0; 256], b' ');
    while ascii <= b'z' {
        if let Some(code) = characters::from_ascii(dialect, ascii) {
            signs[code as usize] = ascii;
        }
        ascii += 1;
    }
    signs
}
