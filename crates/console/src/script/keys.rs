//! From a script's text to its keys, which are a Spectrum's codes whichever the machine.

use zxbasic_interpreter::Machine;
use zxbasic_syntax::characters::{self, ENTER};
use zxbasic_syntax::text::is_line_end;

use crate::host::Error;
use crate::pixels::reading::code_of;

/// The keys for `text` on `machine`. One that has no backslash to type is free to have escapes.
pub fn for_machine(text: &str, machine: &Machine) -> Result<Vec<u8>, Error> {
    match characters::from_char(machine.dialect(), '\\') {
        Some(_) => for_text(text),
        None => for_escaped_text(text, machine),
    }
}

/// The characters of `text`, in which `\n` is ENTER, written out or as a line break.
pub fn for_text(text: &str) -> Result<Vec<u8>, Error> {
    let text = text.replace("\r\n", "\n").replace("\\n", "\n");
    Ok(text.chars().map(for_pasted).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The keys for one character, which may be a word processor's form of none, one or several.
pub fn for_pasted(sign: char) -> Result<Vec<u8>, Error> {
    for_sign(sign)
        .map(|key| vec![key])
        .or_else(|error| characters::stand_in(sign).ok_or(error)?.chars().map(for_sign).collect())
}

/// The same, and a backslash with two hexadecimal digits is the key that types that code.
pub fn for_escaped_text(text: &str, machine: &Machine) -> Result<Vec<u8>, Error> {
    let escaped = |rest: &str| {
        let digits = rest.strip_prefix('\\')?.get(..2).filter(|digits| !digits.contains('+'))?;
        machine.key_for(u8::from_str_radix(digits, 16).ok()?)
    };
    let (mut keys, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices('\\') {
        if let Some(key) = escaped(&text[at..]) {
            keys.extend(for_text(&text[start..at])?);
            keys.push(key);
            start = at + 3;
        }
    }
    keys.extend(for_text(&text[start..])?);
    Ok(keys)
}

/// The key that types one character.
fn for_sign(sign: char) -> Result<u8, Error> {
    match sign {
        '\n' => Ok(ENTER),
        // The cursor keys, DELETE and EDIT have control codes.
        '\0'..' ' => Ok(sign as u8),
        _ if is_line_end(sign) => Ok(ENTER),
        _ => code_of(sign).ok_or(Error::NoSuchKey(sign)),
    }
}
