//! Spells a stored line so that it reads well, and reads back as the same bytes.
//!
//! The lister does not repeat the reader's rules. It spells a line in the plainest way, reads that
//! back, escapes the first byte that came out differently, and tries again.

use std::fmt::{self, Write as _};
use std::ops::Range;

use zxbasic_number::Number;

use super::escapes::GREYS;
use super::tokeniser::Tokenised;
use super::typing::{RAW, Style, Typing};
use super::{numbers, tokenise};
use crate::character_set::{self, FIRST_UDG, ZX81_INVERSE, ZX81_POUND, ZX81_QUOTE_IMAGE};
use crate::dialect::CharacterSet;
use crate::parse::scan::{Scanner, Stage, SymbolKind};
use crate::readable::{has_space_after, has_space_before, push_code};
use crate::tree::Span;
use crate::{Dialect, Keyword, Line};

/// Each try reads the whole line, so only this many bytes in all are read before giving up.
const MOST_WORK: usize = 200_000;

/// A line's statements as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// Without the line number. It holds no control characters, and can be typed in again.
    pub text: String,
    /// For each stored byte, the bytes of `text` that spell it.
    places: Vec<Range<usize>>,
}

impl Listed {
    /// The bytes of `text` that spell some stored bytes.
    pub fn range(&self, span: Span) -> Range<usize> {
        let place = |offset: usize| {
            self.places.get(offset).cloned().unwrap_or(self.text.len()..self.text.len())
        };
        let start = place(span.start).start.min(self.text.len());
        start..if span.is_empty() {
            start
        } else {
            place(span.end - 1).end.clamp(start, self.text.len())
        }
    }

    /// How many characters of `text` come before a stored byte.
    pub fn column(&self, offset: usize) -> usize {
        self.text[..self.range(offset..offset).start].chars().count()
    }

    /// The whole line, as a listing has it.
    pub(super) fn numbered(&self, line: &Line) -> String {
        // A space is stored unless a keyword follows it.
        let has_keyword_first = line
            .bytes()
            .first()
            .and_then(|&code| Keyword::from_code(line.dialect(), code))
            .is_some()
            && !self.text.starts_with('\\');
        let is_spaced = has_keyword_first
            || self.text.starts_with(RAW)
            || !line.dialect().description().stores_spaces;
        format!("{}{}{}", line.number(), if is_spaced { " " } else { "" }, self.text)
    }
}

/// Lists a line for a person. A hidden number is shown only where it is not what its digits say.
pub fn list_line(line: &Line) -> Listed {
    let dialect = line.dialect();
    let mut style = Style::native(dialect);
    for (roms, stored) in
        literals(line).filter(|&(roms, stored)| roms != stored && numbers::are_close(roms, stored))
    {
        style.habits.0.insert(roms.to_bytes(), stored);
    }
    let Spellings { exact, with_plain_names } = list(&style, line);
    let reads_back =
        |listed: &Listed| tokenise(dialect, line.number(), &listed.text).bytes() == line.bytes();
    with_plain_names.filter(reads_back).unwrap_or(exact)
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number(), list_line(self).text.trim_start())
    }
}

/// For each literal, the value that the ROM would hide after its digits and the one that is there.
pub(super) fn literals(line: &Line) -> impl Iterator<Item = (Number, Number)> {
    Scanner::new(line.dialect(), line.bytes(), Stage::Stored).filter_map(|symbol| {
        match symbol.kind {
            SymbolKind::Number(stored) => Some((
                numbers::literal(
                    line.dialect(),
                    &line.bytes()[symbol.span.start..symbol.span.end - 6],
                )?,
                stored,
            )),
            _ => None,
        }
    })
}

/// How one stored byte is spelt.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// As a character, or as a keyword with the spaces round it.
    Code,
    /// As a character, or as an escape that names a keyword.
    Quoted,
    /// As its code, in an escape.
    Escaped,
    /// The marker of a hidden number that the digits do not give.
    Hidden(Number),
    /// Not at all, because the reader puts it back.
    Implied,
}

/// The ways to spell a line.
pub(super) struct Spellings {
    /// Text that reads as the line in any listing, but for what is in the slots of `DEF FN`.
    pub(super) exact: Listed,
    /// The same with `format1` for `\{102}ormat1`, if it has such a name. Whether that is read as
    /// a name depends on the other lines.
    pub(super) with_plain_names: Option<Listed>,
}

pub(super) fn list(style: &Style, line: &Line) -> Spellings {
    let without_slots = |line: &Line| numbers::fill_slots(line, &mut std::iter::repeat([0; 5]));
    let wanted = without_slots(line).claiming(None);
    for is_raw in [false, true] {
        let mut roles = roles(style, line, is_raw);
        for _ in 0..MOST_WORK / (line.bytes().len() + 1) {
            let listed = spell(style.dialect, line.bytes(), &roles, is_raw);
            let typing =
                Typing::new(style, &listed.text, std::slice::from_ref(&(0..listed.text.len())))
                    .trim_end();
            let read = without_slots(&Tokenised::plain(style, line.number(), &typing).line);
            if read == wanted {
                let with_plain_names = unescape_names(line, &mut roles)
                    .then(|| spell(style.dialect, line.bytes(), &roles, is_raw));
                return Spellings { exact: listed, with_plain_names };
            }
            let mut wrong = read
                .bytes()
                .iter()
                .zip(wanted.bytes())
                .take_while(|(read, wanted)| read == wanted)
                .count();
            // Of a run of spaces that was dropped, the last one holds up the rest.
            let is_space = |at: usize| {
                matches!(roles.get(at), Some(Role::Code | Role::Quoted)) && line.bytes()[at] == b' '
            };
            while style.dialect.description().stores_spaces
                && is_space(wrong)
                && is_space(wrong + 1)
            {
                wrong += 1;
            }
            match roles.get_mut(wrong) {
                Some(role @ Role::Code)
                    if Keyword::from_code(style.dialect, line.bytes()[wrong]).is_some() =>
                {
                    *role = Role::Quoted
                }
                Some(role @ (Role::Code | Role::Quoted)) => *role = Role::Escaped,
                Some(role @ Role::Implied) if let Some(number) = hidden_at(line, wrong) => {
                    *role = Role::Hidden(number)
                }
                _ => break,
            }
        }
    }
    let exact = spell(style.dialect, line.bytes(), &vec![Role::Escaped; line.bytes().len()], true);
    Spellings { exact, with_plain_names: None }
}

/// Lets each letter of a name stand for itself. Returns whether any did not.
fn unescape_names(line: &Line, roles: &mut [Role]) -> bool {
    let (dialect, bytes) = (line.dialect(), line.bytes());
    if !roles.contains(&Role::Escaped) {
        return false;
    }
    let names = Scanner::new(dialect, bytes, Stage::Stored)
        .filter(|symbol| matches!(symbol.kind, SymbolKind::Name(_)));
    let mut has_changed = false;
    for at in names.flat_map(|name| name.span) {
        let sign = character_set::to_ascii(dialect, bytes[at]);
        if roles[at] == Role::Escaped && sign.is_some_and(|sign| sign.is_ascii_alphabetic()) {
            (roles[at], has_changed) = (Role::Code, true);
        }
    }
    has_changed
}

/// The number whose marker is at this offset.
fn hidden_at(line: &Line, marker: usize) -> Option<Number> {
    Scanner::new(line.dialect(), line.bytes(), Stage::Stored).find_map(|symbol| match symbol.kind {
        SymbolKind::Number(number) if symbol.span.end == marker + 6 => Some(number),
        _ => None,
    })
}

fn roles(style: &Style, line: &Line, is_raw: bool) -> Vec<Role> {
    let (dialect, bytes) = (style.dialect, line.bytes());
    let mut roles = vec![Role::Code; bytes.len()];
    let (mut code_ends, mut follows_val) = (0, false);
    for symbol in Scanner::new(dialect, bytes, Stage::Stored) {
        let span = symbol.span;
        match symbol.kind {
            SymbolKind::Keyword(Keyword::Val | Keyword::ValString) => {
                follows_val = dialect.description().spells_keywords_in_val
            }
            SymbolKind::String if !follows_val => roles[span.clone()].fill(Role::Quoted),
            SymbolKind::Slot => {
                roles[span.clone()].fill(if is_raw { Role::Escaped } else { Role::Implied })
            }
            SymbolKind::Number(stored) => {
                let marker = span.end - 6;
                let implied = numbers::literal(dialect, &bytes[span.start..marker])
                    .map(|roms| style.habits.instead_of(roms));
                roles[marker..span.end].fill(Role::Implied);
                if is_raw || implied != Some(stored) {
                    roles[marker] = Role::Hidden(stored);
                }
            }
            _ => {}
        }
        code_ends = span.end;
    }
    roles[code_ends..].fill(Role::Quoted);
    escape_parameters(dialect, bytes, &mut roles);
    if !is_raw && bytes.last() == Some(&dialect.enter()) && roles.last() != Some(&Role::Implied) {
        roles[bytes.len() - 1] = Role::Implied;
    }
    // These would be read as part of the line's number, or as its label.
    let first = bytes.iter().position(|&code| character_set::to_ascii(dialect, code) != Some(b' '));
    if let Some(first) = first.filter(|&first| {
        matches!(character_set::to_ascii(dialect, bytes[first]), Some(b'0'..=b'9' | b'>' | b'@'))
    }) {
        roles[first] = Role::Escaped;
    }
    roles
}

/// What follows a colour code is a number, whatever character it may also be.
fn escape_parameters(dialect: Dialect, bytes: &[u8], roles: &mut [Role]) {
    let mut parameters = 0;
    for (&code, role) in
        bytes.iter().zip(roles).filter(|(_, role)| matches!(role, Role::Code | Role::Quoted))
    {
        if parameters > 0 {
            parameters -= 1;
            *role = if code == b'"' { *role } else { Role::Escaped };
        } else {
            parameters = character_set::parameters(dialect, code);
        }
    }
}

fn spell(dialect: Dialect, bytes: &[u8], roles: &[Role], is_raw: bool) -> Listed {
    let mut text = String::from(if is_raw { RAW } else { "" });
    let mut places = Vec::with_capacity(bytes.len());
    let (first, mut owes_space) = (text.len(), false);
    for (&code, &role) in bytes.iter().zip(roles) {
        let keyword = Keyword::from_code(dialect, code).filter(|_| role == Role::Code);
        let wants_space = keyword.is_some_and(has_space_before) && text.len() > first;
        if role != Role::Implied && (std::mem::take(&mut owes_space) || wants_space) {
            text.push(' ');
        }
        let start = text.len();
        match (role, keyword) {
            (_, Some(keyword)) => {
                text.push_str(keyword.spelling(dialect));
                owes_space = has_space_after(keyword)
                    || keyword.is_command() && bytes.get(places.len() + 1) == Some(&b' ');
            }
            (Role::Code | Role::Quoted, _) => push_character(dialect, code, &mut text),
            (Role::Escaped, _) => push_code(dialect, code, &mut text),
            (Role::Hidden(number), _) => {
                _ = write!(text, r"\{{={}}}", numbers::write(dialect, number))
            }
            (Role::Implied, _) => {}
        }
        places.push(start..text.len());
    }
    Listed { text, places }
}

fn push_character(dialect: Dialect, code: u8, text: &mut String) {
    let character = character_set::to_char(dialect, code);
    match (dialect.character_set(), code, character) {
        (CharacterSet::Spectrum, b'\\', _) => text.push_str(r"\\"),
        (CharacterSet::Spectrum, b'^', _) => text.push('^'),
        (CharacterSet::Spectrum, 128, _) => push_code(dialect, code, text),
        (CharacterSet::Spectrum, FIRST_UDG.., Some(_)) => {
            text.extend(['\\', char::from(b'a' + (code - FIRST_UDG))])
        }
        (CharacterSet::Spectrum, _, None)
            if let Some(keyword) = Keyword::from_code(dialect, code) =>
        {
            text.extend([r"\{", keyword.spelling(dialect), "}"]);
        }
        (CharacterSet::Zx81, ZX81_POUND, _) => text.push('#'),
        (CharacterSet::Zx81, ZX81_QUOTE_IMAGE, _) => text.push_str("\\\""),
        (CharacterSet::Zx81, 1..=10 | 128..=138, _) => {
            text.push('\\');
            text.extend(
                character_set::columns(dialect, code).into_iter().flatten().map(char::from),
            );
            text.extend(GREYS.iter().filter(|grey| grey.0 == code).map(|grey| grey.1));
        }
        (CharacterSet::Zx81, ZX81_INVERSE.., Some(_)) => {
            text.push('%');
            push_character(dialect, code - ZX81_INVERSE, text);
        }
        (_, _, Some(character)) => text.push(character),
        (_, _, None) => push_code(dialect, code, text),
    }
}

/// The characters of a string, as text that reads back as the same codes.
pub(super) fn escaped(dialect: Dialect, codes: &[u8]) -> String {
    let mut roles = vec![Role::Quoted; codes.len()];
    escape_parameters(dialect, codes, &mut roles);
    spell(dialect, codes, &roles, false).text
}
