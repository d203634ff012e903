//! Steps through stored bytes as the ROM does.

use crate::{ByDialect, Dialect, Keyword, character_set};

static LOWER_CASE: ByDialect<[u8; 256]> =
    ByDialect::of_bases(lower_case(Dialect::Spectrum), lower_case(Dialect::Zx81));

const fn lower_case(dialect: Dialect) -> [u8; 256] {
    let mut table = [b'?'; 256];
    let mut code = 0;
    while code < table.len() {
        if let Some(ascii) = character_set::to_ascii(dialect, code as u8) {
            table[code] = ascii.to_ascii_lowercase();
        }
        code += 1;
    }
    table
}

/// A place in a line.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) dialect: Dialect,
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
}

impl Cursor<'_> {
    /// The code here, or `None` at the end of the line.
    pub(super) fn code(&self) -> Option<u8> {
        self.bytes.get(self.at).copied().filter(|&code| code != self.dialect.enter())
    }

    /// The character here in lower-case ASCII, or `?` if it is no letter, digit or sign.
    pub(super) fn ascii(&self) -> u8 {
        self.bytes.get(self.at).map_or(b'?', |&code| LOWER_CASE[self.dialect][usize::from(code)])
    }

    pub(super) fn keyword(&self) -> Option<Keyword> {
        Keyword::from_code(self.dialect, self.code()?)
    }

    /// The five bytes after a number's marker, if that is here.
    pub(super) fn hidden_number(&self) -> Option<[u8; 5]> {
        let (&marker, rest) = self.bytes.get(self.at..)?.split_first()?;
        rest.first_chunk().copied().filter(|_| marker == self.dialect.number_marker())
    }

    /// Moves past spaces and control codes, but not past the marker of a hidden number or the
    /// TS2068's `DELETE`.
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        // On no machine is a higher code a blank, and most codes are higher.
        if self.bytes.get(self.at).is_some_and(|&code| code <= b' ') {
            self.skip_any_blanks();
        }
    }

    #[inline(never)]
    fn skip_any_blanks(&mut self) {
        while let Some(&code) = self.bytes.get(self.at)
            && code <= self.dialect.description().last_blank
            && code != self.dialect.enter()
            && code != self.dialect.number_marker()
            && (code == b' ' || self.keyword().is_none())
        {
            let width = 1 + character_set::parameters(self.dialect, code);
            self.at = (self.at + width).min(self.bytes.len());
        }
    }

    /// Moves to the next character that means something.
    pub(super) fn advance(&mut self) {
        self.at += 1;
        self.skip_blanks();
    }
}
