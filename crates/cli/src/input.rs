//! Getting a file's bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zxbasic_document::{Cause, Error, Input};

use crate::built_in;
use crate::failure::Failure;

const MOST_BYTES: u64 = Input::MOST_BYTES as u64;
const STDIN: &str = "<stdin>";

/// Reads what the user named: a file, else a built-in program, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Input, Failure> {
    if path == Path::new("-") {
        return Ok(Input::new(STDIN, read_from(io::stdin().lock(), STDIN)?)?);
    }
    let is_bare_name = path.extension().is_none() && path.components().count() == 1;
    if !is_bare_name || path.is_file() {
        return read_file(path);
    }
    let name = path.to_string_lossy();
    match built_in::find(&name) {
        Some(text) => Ok(Input::new(&name, text)?),
        None => read_file(path).map_err(|failure| {
            let names = built_in::names().join(", ");
            failure.with_help(format_args!(
                "the built-in programs are {names}; `zxbasic --help` lists the commands"
            ))
        }),
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Input, Failure> {
    Ok(Input::new(&path.to_string_lossy(), read_bytes(path)?)?)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| Failure::of_io(&name, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > MOST_BYTES) {
        return Err(Error::new(&name, Cause::TooBig).into());
    }
    read_from(file, &name)
}

fn read_from(source: impl Read, name: &str) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = source.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::of_io(name, &error))?;
    Ok(bytes)
}
