//! Getting a file's bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zxbasic_document::{Cause, Error, Input};

use crate::built_in;
use crate::failure::Failure;
use crate::progress::Progress;

const MOST_BYTES: u64 = Input::MOST_BYTES as u64;
const STDIN: &str = "<stdin>";

/// Reads what the user named: a file, else a built-in program, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Input, Failure> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock(), STDIN, None);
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
    let name = path.to_string_lossy();
    let (file, size) = open(path)?;
    read_from(file, &name, size)
}

/// Reads a file for a running program, whose screen has no place for progress.
pub(crate) fn read_quietly(path: &Path, name: &str) -> Result<Input, Failure> {
    let (file, size) = open(path)?;
    Ok(Input::read(name, file, size, |_, _| {}).map_err(|error| Failure::of_io(name, &error))??)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let (name, (file, size), mut bytes) = (path.to_string_lossy(), open(path)?, Vec::new());
    if size.is_none_or(|size| size <= MOST_BYTES) {
        let read = file.take(MOST_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Failure::of_io(&name, &error))? <= Input::MOST_BYTES {
            return Ok(bytes);
        }
    }
    Err(Error::new(&name, Cause::TooBig).into())
}

/// A file, and its size unless it is a pipe or the like.
fn open(path: &Path) -> Result<(File, Option<u64>), Failure> {
    let file = File::open(path).map_err(|error| Failure::of_io(path.display(), &error))?;
    let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
    Ok((file, size))
}

fn read_from(source: impl Read, name: &str, size: Option<u64>) -> Result<Input, Failure> {
    let mut progress = Progress::of(name);
    let read = Input::read(name, source, size, |heard, whole| progress.show(heard, whole));
    Ok(read.map_err(|error| Failure::of_io(name, &error))??)
}
