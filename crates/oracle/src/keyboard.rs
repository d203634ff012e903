//! Which keys a person holds down to type a character.

const CAPS_SHIFT: char = '⇧';
const SYMBOL_SHIFT: char = '◇';

/// In the order of the address lines that select them, each with bit 0 first.
const HALF_ROWS: [&str; 8] =
    ["⇧zxcv", "asdfg", "qwert", "12345", "09876", "poiuy", "\nlkjh", " ◇mnb"];

const SYMBOLS: &str = "!@#$%&'()_<>;\"^-+=:£?/*,.";
const SYMBOL_KEYS: &str = "1234567890rtophjklzxcvbnm";

/// The bits that typing `character` pulls low on `port`.
pub(crate) fn columns(character: char, port: u16) -> u8 {
    let symbol = SYMBOLS.chars().zip(SYMBOL_KEYS.chars()).find(|&(symbol, _)| symbol == character);
    let (shift, key) = match symbol {
        Some((_, key)) => (Some(SYMBOL_SHIFT), key),
        None => (character.is_uppercase().then_some(CAPS_SHIFT), character.to_ascii_lowercase()),
    };
    (8..)
        .zip(HALF_ROWS)
        .filter(|(line, _)| port >> line & 1 == 0)
        .flat_map(|(_, keys)| keys.chars().enumerate())
        .filter(|&(_, candidate)| candidate == key || Some(candidate) == shift)
        .fold(0, |bits, (column, _)| bits | 1 << column)
}

/// The character code that typing `character` leaves in LAST K.
pub(crate) fn code(character: char, caps_lock: bool) -> u8 {
    match character {
        '\n' => crate::system::ENTER,
        '£' => 96,
        _ if caps_lock => character.to_ascii_uppercase() as u8,
        _ => character as u8,
    }
}
