//! The bytes of a text file, to Unicode and back without loss.

/// What Windows puts at the codes that Latin-1 leaves unused, as far as a listing may want it.
const WINDOWS_SIGNS: [(u8, char); 7] =
    [(0x85, '…'), (0x91, '‘'), (0x92, '’'), (0x93, '“'), (0x94, '”'), (0x96, '–'), (0x97, '—')];

#[derive(Clone, Copy, Debug)]
pub(super) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
    Latin1,
}

impl Encoding {
    /// The text of a file, with its byte-order mark if it has one. `None` if the file is binary.
    pub(super) fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let (encoding, text) = match bytes {
            [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => utf16(bytes, false)?,
            [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => utf16(bytes, true)?,
            _ => match str::from_utf8(bytes) {
                Ok(text) => (Self::Utf8, text.to_owned()),
                Err(_) => (Self::Latin1, bytes.iter().map(|&byte| from_latin1(byte)).collect()),
            },
        };
        (!encoding.is_binary(&text)).then_some((encoding, text))
    }

    fn is_binary(self, text: &str) -> bool {
        // Old systems padded a file to a whole sector.
        let text = text.trim_end_matches(['\0', '\x1A']);
        let controls = text.bytes().filter(|byte| matches!(byte, 1..=8 | 14..=31)).count();
        let foreign = match self {
            Self::Latin1 => text.chars().filter(|character| !character.is_ascii()).count(),
            _ => 0,
        };
        text.matches('\0').nth(1).is_some()
            || controls > 2 + text.len() / 16
            || foreign > 8 + text.len() / 4
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16 { big_endian: true } => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Self::Utf16 { big_endian: false } => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Self::Latin1 => text.chars().map(to_latin1).collect(),
        }
    }
}

fn utf16(bytes: &[u8], big_endian: bool) -> Option<(Encoding, String)> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    Some((Encoding::Utf16 { big_endian }, text.ok()?))
}

fn from_latin1(byte: u8) -> char {
    WINDOWS_SIGNS.iter().find(|sign| sign.0 == byte).map_or(char::from(byte), |sign| sign.1)
}

fn to_latin1(character: char) -> u8 {
    let windows = WINDOWS_SIGNS.iter().find(|sign| sign.1 == character);
    windows.map_or_else(|| u8::try_from(character).unwrap_or(b'?'), |sign| sign.0)
}
