//! Standard input, which the REPL's lines and a program's keys take turns to read.

use std::collections::VecDeque;
use std::io::BufRead;

use zxbasic_console::parts::keys;
use zxbasic_syntax::text::{Decoder, is_line_end};

use crate::error::{Cause, Error};

/// More bytes than fit in the machine, even spelt out.
const LONGEST_LINE: usize = 1 << 20;

/// How far a stream has been read.
#[derive(Debug, Default)]
pub(super) struct Progress {
    decoder: Decoder,
    pub(super) lines: usize,
    follows_return: bool,
    /// The rest of the keys for a character that stands for several.
    keys: VecDeque<u8>,
}

/// Reads one character and not a byte more, since the rest may be the REPL's.
pub(super) fn read_key(
    mut input: impl BufRead,
    progress: &mut Progress,
) -> Result<Option<u8>, Error> {
    while progress.keys.is_empty() {
        let Some(sign) = read_sign(&mut input, progress)? else { break };
        progress.keys.extend(keys::for_pasted(sign)?);
    }
    Ok(progress.keys.pop_front())
}

pub(super) fn read_line(
    mut input: impl BufRead,
    progress: &mut Progress,
) -> Result<Option<String>, Error> {
    let mut line = String::new();
    while line.len() < LONGEST_LINE {
        match read_sign(&mut input, progress)? {
            Some(sign) if is_line_end(sign) => return Ok(Some(line)),
            Some(sign) => line.push(sign),
            None if line.is_empty() => return Ok(None),
            None => {
                progress.lines += 1;
                return Ok(Some(line));
            }
        }
    }
    Err(Cause::LongLine.into())
}

/// Of CR LF, only the CR is given.
fn read_sign(input: &mut impl BufRead, progress: &mut Progress) -> Result<Option<char>, Error> {
    loop {
        let sign = progress.decoder.next_char(input).map_err(Cause::Input)?;
        let ends_pair = std::mem::replace(&mut progress.follows_return, sign == Some('\r'));
        match sign {
            Some('\n') if ends_pair => {}
            Some(end) if is_line_end(end) => {
                progress.lines += 1;
                return Ok(sign);
            }
            sign => return Ok(sign),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
