//! A saved array as text: the `#Var` line that a listing would have for it.

use zxbasic_syntax::variables::{self, Kind};
use zxbasic_syntax::{Dialect, Listing, Program, text};
use zxbasic_tape::Contents;

const DIALECT: Dialect = Dialect::Spectrum;

/// `None` unless `contents` is an array.
pub(super) fn write(contents: Contents, data: &[u8]) -> Option<String> {
    let (kind, letter) = match contents {
        Contents::Numbers { letter } => (Kind::NumberArray, letter),
        Contents::Characters { letter } => (Kind::CharacterArray, letter),
        Contents::Program { .. } | Contents::Bytes { .. } => return None,
    };
    let variables = variables::from_data(DIALECT, kind, letter as u8, data);
    Some(text::write(&Listing { variables, ..Program::new(DIALECT).into() }))
}

/// What the header says of it, and its data. The ROM saves a plain string as an array too.
pub(super) fn read(text: &[u8]) -> Option<(Contents, Vec<u8>)> {
    let source = text::read(text, DIALECT, None).ok()?;
    let Listing { program, variables: stored, .. } = source.listing();
    let letter = char::from(stored.first()? & 0x1F | 0x60);
    let is = |kind: Kind| kind.first_byte(DIALECT, &[letter as u8]) == stored[0];
    let contents = match () {
        () if is(Kind::NumberArray) => Contents::Numbers { letter },
        () if is(Kind::CharacterArray) || is(Kind::String) => Contents::Characters { letter },
        () => return None,
    };
    let (length, data) = stored[1..].split_first_chunk()?;
    let is_alone = program.size() == 0 && usize::from(u16::from_le_bytes(*length)) == data.len();
    is_alone.then(|| (contents, data.to_vec()))
}
