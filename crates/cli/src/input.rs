//! Getting a file's bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use zxbasic_document::{Cause, Error, Input};

use crate::failure::Failure;
use crate::progress::Progress;
use crate::{atomic, built_in};

const MOST_BYTES: u64 = Input::MOST_BYTES as u64;
const STDIN: &str = "<stdin>";

/// Reads what the user named: a file, else a built-in program, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Input, Failure> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock(), STDIN, None);
    }
    if path.is_file() {
        return read_file(path);
    }
    let is_bare_name = path.extension().is_none() && path.components().count() == 1;
    let name = path.to_string_lossy();
    if let Some(text) = built_in::find(&name).filter(|_| is_bare_name) {
        return Ok(Input::new(&name, text)?);
    }
    read_file(path).map_err(|failure| match namesakes(path).join("` or `") {
        _ if path.is_dir() => {
            failure.with_help("name a file in it, or make a tape of them with `zxbasic pack`")
        }
        meant if !meant.is_empty() => failure.with_help(format_args!("did you mean `{meant}`?")),
        _ if is_bare_name => failure.with_help(format_args!(
            "the built-in programs are {}; `zxbasic --help` lists the commands",
            built_in::names().join(", ")
        )),
        _ => failure,
    })
}

/// A few of the files whose names differ from a missing one's only in case or in their extension.
fn namesakes(path: &Path) -> Vec<String> {
    const MOST: usize = 3;
    let stem = |path: &Path| path.file_stem().map(|it| it.to_string_lossy().to_lowercase());
    let entries = atomic::folder_of(path).read_dir().into_iter().flatten().flatten();
    let files = entries.map(|entry| path.with_file_name(entry.file_name()));
    let alike = files.filter(|file| stem(file) == stem(path) && file.is_file() && !path.exists());
    let mut names = Vec::from_iter(alike.map(|file| file.display().to_string()));
    names.sort();
    names.truncate(MOST);
    names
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
