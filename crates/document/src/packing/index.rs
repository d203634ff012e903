//! What a tape says of its files and they cannot say themselves, and the text that keeps that.

use std::fmt;

use zxbasic_syntax::{Dialect, characters};
use zxbasic_tape::Header;

use super::Unfit;
use crate::{Cause, Error, Input};

/// How a file goes on a tape. What is left out is found from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub(super) name: Option<Vec<u8>>,
    pub(super) address: Option<u16>,
    /// It is the payload of a block with this flag and no header.
    pub(super) flag: Option<u8>,
    /// The last two words of its header, where they are not what `SAVE` would write.
    pub(super) words: [Option<u16>; 2],
    /// What follows the parity byte of its header and of its data, where the ROM does not listen.
    pub(super) extras: [Vec<u8>; 2],
    /// It is one whole block, with its flag and parity byte.
    pub(super) is_block: bool,
    pub(super) is_left_out: bool,
    /// It came off a tape, so it goes back even if no machine could load it.
    pub(super) is_indexed: bool,
}

impl Label {
    /// The same, for code that loads at this address.
    pub fn at(self, address: u16) -> Self {
        Self { address: Some(address), flag: None, is_block: false, is_indexed: false, ..self }
    }

    /// The same, with this name.
    pub fn named(self, name: &str) -> Result<Self, Cause> {
        Ok(Self { name: Some(typed_name(name)?), ..self })
    }

    /// Whether the file is only there to be looked at.
    pub fn is_left_out(&self) -> bool {
        self.is_left_out
    }

    fn set(&mut self, field: &str) -> Option<()> {
        match field.split_once('=').unwrap_or((field, "")) {
            ("name", name) => {
                self.name = Some(unescaped(name).filter(|it| it.len() <= Header::NAME_LENGTH)?);
            }
            ("extra1", bytes) => self.extras[0] = unescaped(bytes)?,
            ("extra2", bytes) => self.extras[1] = unescaped(bytes)?,
            ("address", number) => self.address = Some(number.parse().ok()?),
            ("flag", number) => self.flag = Some(number.parse().ok()?),
            ("word1", number) => self.words[0] = Some(number.parse().ok()?),
            ("word2", number) => self.words[1] = Some(number.parse().ok()?),
            ("block", "") => self.is_block = true,
            ("skip", "") => self.is_left_out = true,
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, " name={}", escaped(name))?;
        }
        let numbers = [self.address, self.flag.map(u16::from), self.words[0], self.words[1]];
        for (key, number) in ["address", "flag", "word1", "word2"].into_iter().zip(numbers) {
            number.map_or(Ok(()), |number| write!(f, " {key}={number}"))?;
        }
        for (extra, number) in self.extras.iter().zip(1..).filter(|(it, _)| !it.is_empty()) {
            write!(f, " extra{number}={}", escaped(extra))?;
        }
        f.write_str(if self.is_block { " block" } else { "" })?;
        f.write_str(if self.is_left_out { " skip" } else { "" })
    }
}

/// The files of a folder that was unpacked, in the order of the tape.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Index {
    /// The name of each, which has no folder in it, and its label.
    pub files: Vec<(String, Label)>,
}

impl Index {
    /// What it is called in its folder.
    pub const FILE: &str = "tape.index";

    /// Reads one from its text.
    pub fn read(input: &Input) -> Result<Self, Error> {
        let mut files = Vec::new();
        for (line, number) in zxbasic_syntax::text::decode(input.bytes()).lines().zip(1..) {
            let bad = |word: &str| Error::new(input.name(), Unfit::BadIndex(number, word.into()));
            let mut words = line.split_whitespace();
            let Some(file) = words.next().filter(|word| !word.starts_with('#')) else { continue };
            if file.contains(['/', '\\', ':']) || file.starts_with('.') {
                return Err(bad(file));
            }
            let mut label = Label { is_indexed: true, ..Label::default() };
            words.try_for_each(|field| label.set(field).ok_or_else(|| bad(field)))?;
            files.push((file.to_owned(), label));
        }
        Ok(Self { files })
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# How `zxbasic pack` puts these files on a tape.")?;
        self.files.iter().try_for_each(|(file, label)| writeln!(f, "{file}{label}"))
    }
}

pub(super) fn typed_name(name: &str) -> Result<Vec<u8>, Unfit> {
    let codes = characters::from_text(Dialect::Spectrum, name).ok();
    codes.filter(|it| it.len() <= Header::NAME_LENGTH).ok_or_else(|| Unfit::BadName(name.into()))
}

fn escaped(codes: &[u8]) -> String {
    let spell = |&code: &u8| match code {
        b'!'..=b'~' if code != b'%' => char::from(code).to_string(),
        _ => format!("%{code:02X}"),
    };
    codes.iter().map(spell).collect()
}

fn unescaped(text: &str) -> Option<Vec<u8>> {
    let mut pieces = Some(text).filter(|text| text.is_ascii())?.split('%');
    let mut codes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        codes.push(u8::from_str_radix(code, 16).ok()?);
        codes.extend(rest.bytes());
    }
    Some(codes)
}
