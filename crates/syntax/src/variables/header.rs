//! What comes before a variable's value: its kind, its name, its length and its bounds.

use super::END_MARKER;
use super::form::FORMS;
use crate::Dialect;

// The top three bits of a variable's first byte. The other five are its letter.
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
const CHARACTER_ARRAY: u8 = 0xC0;
const LOOP: u8 = 0xE0;
const KIND: u8 = 0xE0;
/// Marks the last character of a long name.
const LAST: u8 = 0x80;
/// Makes a letter's five bits lower-case ASCII.
const LOWER_CASE: u8 = 0x60;
/// The first byte, and the two that count all after them.
const LETTER_AND_LENGTH: usize = 3;

/// The sorts of variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The only sort whose name may be more than a letter.
    Number,
    /// The control variable of a `FOR` loop.
    Loop,
    /// A string with no bounds.
    String,
    /// What `DIM a(n)` makes.
    NumberArray,
    /// What `DIM a$(n)` makes.
    CharacterArray,
}

impl Kind {
    /// The byte that a variable of this sort and name starts with. A tape's header has it too.
    pub fn first_byte(self, dialect: Dialect, name: &[u8]) -> u8 {
        let bits = match self {
            Self::Number if name.len() > 1 => LONG_NAME,
            Self::Number => NUMBER,
            Self::Loop => LOOP,
            Self::String => STRING,
            Self::NumberArray => NUMBER_ARRAY,
            Self::CharacterArray => CHARACTER_ARRAY,
        };
        let letter = name.first().copied().unwrap_or_default();
        bits | letter.wrapping_add(FORMS[dialect].letter_offset) & !KIND
    }
}

/// All of a variable but its body.
#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    /// What sort of variable it starts.
    pub kind: Kind,
    /// In lower-case ASCII and without `$`, though a `POKE` can put other bytes in it.
    pub name: &'a [u8],
    /// Empty unless it is an array.
    pub bounds: &'a [u16],
}

impl Header<'_> {
    /// The bytes that it takes.
    #[inline]
    pub const fn size(&self) -> usize {
        match self.kind {
            Kind::Number | Kind::Loop => self.name.len(),
            Kind::String => LETTER_AND_LENGTH,
            Kind::NumberArray | Kind::CharacterArray => {
                LETTER_AND_LENGTH + 1 + 2 * self.bounds.len()
            }
        }
    }

    /// Appends its stored form, for a body of so many bytes.
    pub fn write(&self, dialect: Dialect, body_size: usize, out: &mut Vec<u8>) {
        let form = &FORMS[dialect];
        let Some((_, rest)) = self.name.split_first() else { return };
        out.push(self.kind.first_byte(dialect, self.name));
        if let [middle @ .., last] = rest {
            out.extend(middle.iter().copied().map(form.name_code));
            out.push(LAST | (form.name_code)(*last));
        }
        if !matches!(self.kind, Kind::Number | Kind::Loop) {
            out.extend((self.length(body_size) as u16).to_le_bytes());
        }
        if matches!(self.kind, Kind::NumberArray | Kind::CharacterArray) {
            out.push(self.bounds.len() as u8);
            out.extend(self.bounds.iter().flat_map(|bound| bound.to_le_bytes()));
        }
    }

    pub(super) fn can_count(&self, body_size: usize) -> bool {
        self.bounds.len() <= u8::MAX.into() && self.length(body_size) <= u16::MAX.into()
    }

    /// What a string or an array stores after its letter.
    fn length(&self, body_size: usize) -> usize {
        (self.size() + body_size).saturating_sub(LETTER_AND_LENGTH)
    }
}

/// What `SAVE ... DATA` keeps of a stored array or string: all that its length counts.
pub fn to_data(stored: &[u8]) -> &[u8] {
    stored.get(LETTER_AND_LENGTH..).unwrap_or_default()
}

/// The stored array that `LOAD ... DATA` makes of such bytes, whether or not they make sense.
pub fn from_data(dialect: Dialect, kind: Kind, letter: u8, data: &[u8]) -> Vec<u8> {
    let [low, high] = (data.len() as u16).to_le_bytes();
    [&[kind.first_byte(dialect, &[letter]), low, high], data].concat()
}

/// The kind of the variable at the start of `bytes`, and how many of them are its name.
pub(super) fn kind_and_name_size(bytes: &[u8]) -> Option<(Kind, usize)> {
    let (&first, rest) = bytes.split_first().filter(|(first, _)| **first != END_MARKER)?;
    Some(match first & KIND {
        NUMBER => (Kind::Number, 1),
        LONG_NAME => (Kind::Number, 2 + rest.iter().position(|code| code & LAST != 0)?),
        LOOP => (Kind::Loop, 1),
        STRING => (Kind::String, 1),
        NUMBER_ARRAY => (Kind::NumberArray, 1),
        CHARACTER_ARRAY => (Kind::CharacterArray, 1),
        _ => return None,
    })
}

pub(super) fn read_name(dialect: Dialect, stored: &[u8]) -> Vec<u8> {
    let form = &FORMS[dialect];
    let letter = LOWER_CASE | stored[0].wrapping_sub(form.letter_offset) & !KIND;
    let rest = stored[1..].iter().map(|code| (form.name_ascii)(code & !LAST));
    [letter].into_iter().chain(rest).collect()
}

/// An array's bounds and its elements, from what follows its length.
pub(super) fn split_bounds(bytes: &[u8]) -> Option<(Vec<u16>, &[u8])> {
    let (&dimensions, rest) = bytes.split_first().filter(|(dimensions, _)| **dimensions > 0)?;
    let (bounds, body) = rest.split_at_checked(2 * usize::from(dimensions))?;
    Some((bounds.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(), body))
}
