//! What each code of the two character sets shows.

use crate::Dialect;
use crate::dialect::CharacterSet;

/// The Spectrum's EDIT key.
pub const EDIT: u8 = 7;
/// The Spectrum's cursor left.
pub const CURSOR_LEFT: u8 = 8;
/// The Spectrum's cursor right.
pub const CURSOR_RIGHT: u8 = 9;
/// The Spectrum's cursor down.
pub const CURSOR_DOWN: u8 = 10;
/// The Spectrum's cursor up.
pub const CURSOR_UP: u8 = 11;
/// The Spectrum's DELETE key.
pub const DELETE: u8 = 12;
/// The Spectrum's ENTER.
pub const ENTER: u8 = 13;
/// The Spectrum's first block graphic.
pub const FIRST_BLOCK: u8 = 128;
/// The Spectrum's first user-defined graphic.
pub const FIRST_UDG: u8 = 144;
/// The Spectrum's block graphics, from [`FIRST_BLOCK`].
pub const QUADRANTS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█'];
const LAST_UDG: u8 = 164;
pub(crate) const POUND: u8 = 96;
pub(crate) const COPYRIGHT: u8 = 127;

/// The ZX81's first 64 characters, with a NUL for each that ASCII lacks.
const ZX81_ASCII: &[u8; 64] =
    b" \0\0\0\0\0\0\0\0\0\0\"\0$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The ZX81's graphics from code 0, and their inverses.
const ZX81_GRAPHICS: [[char; 11]; 2] = [
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▒', '🮏', '🮎'],
    ['█', '▟', '▙', '▄', '▜', '▐', '▚', '▗', '🮐', '🮑', '🮒'],
];
pub(crate) const ZX81_POUND: u8 = 12;
/// Added to a ZX81 character for its inverse.
pub const ZX81_INVERSE: u8 = 128;
/// Stands for a quote inside a ZX81 string.
pub const ZX81_QUOTE_IMAGE: u8 = 192;

/// The character that a code shows, unless it is a control code or a keyword.
///
/// User-defined graphics are circled capitals, and the ZX81's inverse letters are plain ones.
pub fn to_char(dialect: Dialect, code: u8) -> Option<char> {
    match (dialect.character_set(), code) {
        (CharacterSet::Spectrum, b'^') => Some('↑'),
        (CharacterSet::Spectrum, POUND) | (CharacterSet::Zx81, ZX81_POUND) => Some('£'),
        (CharacterSet::Spectrum, COPYRIGHT) => Some('©'),
        (CharacterSet::Spectrum, FIRST_BLOCK..FIRST_UDG) => {
            Some(QUADRANTS[usize::from(code - FIRST_BLOCK)])
        }
        (CharacterSet::Spectrum, FIRST_UDG..=LAST_UDG) => {
            char::from_u32('Ⓐ' as u32 + u32::from(code - FIRST_UDG))
        }
        (CharacterSet::Zx81, 0..=10 | 128..=138) => {
            Some(ZX81_GRAPHICS[usize::from(code / ZX81_INVERSE)][usize::from(code % ZX81_INVERSE)])
        }
        (CharacterSet::Zx81, 139..ZX81_QUOTE_IMAGE) => to_char(dialect, code - ZX81_INVERSE),
        (CharacterSet::Zx81, ZX81_QUOTE_IMAGE) => Some('"'),
        _ => to_ascii(dialect, code).map(char::from),
    }
}

/// The code of a character, if the machine has it. The ZX81 takes lower case for capitals.
pub fn from_char(dialect: Dialect, character: char) -> Option<u8> {
    if character.is_ascii() {
        return from_ascii(dialect, character as u8);
    }
    (0..=u8::MAX).find(|&code| to_char(dialect, code) == Some(character))
}

pub(crate) const fn to_ascii(dialect: Dialect, code: u8) -> Option<u8> {
    match (dialect.character_set(), code) {
        (CharacterSet::Spectrum, b' '..=b'~') => Some(code),
        (CharacterSet::Zx81, 0..64) if ZX81_ASCII[code as usize] != 0 => {
            Some(ZX81_ASCII[code as usize])
        }
        _ => None,
    }
}

/// What [`from_char`] gives for an ASCII character, for use in constants.
pub const fn from_ascii(dialect: Dialect, ascii: u8) -> Option<u8> {
    match dialect.character_set() {
        _ if !matches!(ascii, b' '..=b'~') => None,
        CharacterSet::Spectrum => Some(ascii),
        CharacterSet::Zx81 => {
            let mut code = 0;
            while code < ZX81_ASCII.len() {
                if ZX81_ASCII[code] == ascii.to_ascii_uppercase() {
                    return Some(code as u8);
                }
                code += 1;
            }
            None
        }
    }
}

/// How many bytes after a control code belong to it: a colour takes one, `AT` and `TAB` two.
pub(crate) fn parameters(dialect: Dialect, code: u8) -> usize {
    match (dialect.character_set(), code) {
        (CharacterSet::Spectrum, 16..=21) => 1,
        (CharacterSet::Spectrum, 22 | 23) => 2,
        _ => 0,
    }
}

/// The block graphic whose two columns are each drawn as a space, `'`, `.` or `:`.
pub(crate) fn block(dialect: Dialect, [left, right]: [u8; 2]) -> Option<u8> {
    let quarters = |column| Some([0, 1, 4, 5][b" '.:".iter().position(|&sign| sign == column)?]);
    let shape: u8 = 2 * quarters(left)? + quarters(right)?;
    match dialect.character_set() {
        CharacterSet::Spectrum => Some(FIRST_BLOCK + shape),
        CharacterSet::Zx81 => from_char(dialect, QUADRANTS[usize::from(shape)]),
    }
}

/// The two columns that draw a block graphic.
pub(crate) fn columns(dialect: Dialect, code: u8) -> Option<[u8; 2]> {
    let shape = QUADRANTS.iter().position(|&quadrant| to_char(dialect, code) == Some(quadrant))?;
    let column = |quarters: usize| b" '.:"[quarters & 1 | quarters >> 1 & 2];
    Some([column(shape >> 1), column(shape)])
}

/// Which of the user-defined graphics `USR` takes this string for, from 0: a letter or the graphic.
pub fn udg_named(name: &[u8]) -> Option<u8> {
    match *name {
        [letter @ (b'a'..=b'u' | b'A'..=b'U')] => Some(letter.to_ascii_lowercase() - b'a'),
        [graphic @ FIRST_UDG..=LAST_UDG] => Some(graphic - FIRST_UDG),
        _ => None,
    }
}
