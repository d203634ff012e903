//! The keys of a scripted run.

use std::io::{self, Read};

use zxbasic_interpreter::Machine;

use crate::characters::{ENTER, code_of};
use crate::error::{Cause, Error};

/// Where a headless run gets its keys.
#[derive(Debug)]
pub struct Keys(Source);

#[derive(Debug)]
enum Source {
    List(std::vec::IntoIter<u8>),
    StandardInput(Progress),
}

/// How far a stream has been read.
#[derive(Debug, Default)]
struct Progress {
    lines: usize,
    follows_return: bool,
}

impl Keys {
    /// The characters of `text`, in which `\n` is ENTER, written out or as a line break.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Ok(Self(Source::List(keys_for(text)?.into_iter())))
    }

    /// The same, and a backslash with two hexadecimal digits is the key that types that code on
    /// `machine`, as in a ZX81 listing.
    pub fn from_escaped_text(text: &str, machine: &Machine) -> Result<Self, Error> {
        let escaped = |rest: &str| {
            let digits =
                rest.strip_prefix('\\')?.get(..2).filter(|digits| !digits.contains('+'))?;
            machine.key_for(u8::from_str_radix(digits, 16).ok()?)
        };
        let (mut keys, mut start) = (Vec::new(), 0);
        for (at, _) in text.match_indices('\\') {
            if let Some(key) = escaped(&text[at..]) {
                keys.extend(keys_for(&text[start..at])?);
                keys.push(key);
                start = at + 3;
            }
        }
        keys.extend(keys_for(&text[start..])?);
        Ok(Self(Source::List(keys.into_iter())))
    }

    /// The characters of standard input, each read only when the program needs it.
    pub fn standard_input() -> Self {
        Self(Source::StandardInput(Progress::default()))
    }

    /// No keys at all.
    pub fn none() -> Self {
        Self(Source::List(Vec::new().into_iter()))
    }

    pub(super) fn next(&mut self) -> Result<Option<u8>, Error> {
        match &mut self.0 {
            Source::List(keys) => Ok(keys.next()),
            Source::StandardInput(progress) => read_key(io::stdin().lock(), progress),
        }
    }

    pub(super) fn lines_taken(&self) -> usize {
        match &self.0 {
            Source::List(_) => 0,
            Source::StandardInput(progress) => progress.lines,
        }
    }
}

fn keys_for(text: &str) -> Result<Vec<u8>, Error> {
    text.replace("\r\n", "\n").replace("\\n", "\n").chars().map(key_for).collect()
}

fn key_for(sign: char) -> Result<u8, Error> {
    match sign {
        '\n' => Ok(ENTER),
        // The cursor keys, DELETE and EDIT have control codes.
        '\0'..' ' => Ok(sign as u8),
        _ => code_of(sign).ok_or(Cause::NoSuchKey(sign).into()),
    }
}

/// Reads one UTF-8 character and not a byte more, since the rest may be the REPL's. CR, LF and
/// CR LF are each one ENTER.
fn read_key(mut input: impl Read, progress: &mut Progress) -> Result<Option<u8>, Error> {
    let mut bytes = [0; 4];
    loop {
        match input.read_exact(&mut bytes[..1]) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            result => result.map_err(Cause::Input)?,
        }
        let length = bytes[0].leading_ones().clamp(1, 4) as usize;
        input.read_exact(&mut bytes[1..length]).map_err(Cause::Input)?;
        let sign = String::from_utf8_lossy(&bytes[..length]).chars().next();
        let ends_pair = std::mem::replace(&mut progress.follows_return, sign == Some('\r'));
        progress.lines += usize::from(sign == Some('\n'));
        match sign {
            Some('\n') if ends_pair => {}
            None | Some('\u{FEFF}') => {}
            Some(sign) => return key_for(sign).map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_gives_the_machines_codes() {
        let mut keys = Keys::from_text("a£\\n█Ⓑ\n").unwrap();
        let codes: Vec<u8> = std::iter::from_fn(|| keys.next().unwrap()).collect();
        assert_eq!(codes, [97, 96, 13, 143, 145, 13]);
        assert_eq!(Keys::from_text("é").unwrap_err().to_string(), "the machine has no key for 'é'");
    }

    #[test]
    fn input_is_read_a_character_at_a_time() {
        let (mut input, mut progress) = ("£\r\n\r\rrest".as_bytes(), Progress::default());
        let keys = [(); 4].map(|()| read_key(&mut input, &mut progress).unwrap());
        assert_eq!(keys, [96, 13, 13, 13].map(Some));
        assert_eq!(input, b"rest");
        assert_eq!(read_key(&b""[..], &mut progress).unwrap(), None);
        assert!(read_key(&b"\x80"[..], &mut progress).is_err());
    }
}
