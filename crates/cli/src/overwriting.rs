//! No command or option destroys a file: it is refused, or the file is kept as a backup.

use std::path::Path;

use crate::failure::Failure;
use crate::tape_folder::TapeFolder;
use crate::{atomic, output};

/// Whether two names lead to one file, or will once it is written.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let whole = |path: &Path| {
        let path = atomic::followed(path);
        Some(atomic::folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
    };
    match (one.metadata(), other.metadata()) {
        // Opening a pipe could block, and nothing in one can be lost.
        (Ok(a), Ok(b)) => {
            a.is_file() && b.is_file() && same_file::is_same_file(one, other).is_ok_and(|same| same)
        }
        _ => whole(one).is_some_and(|one| Some(one) == whole(other)),
    }
}

/// Makes a backup of the file at `path`, if there is one with anything in it, and says so.
pub(crate) fn back_up(path: &Path) -> Result<(), Failure> {
    atomic::check_place(path)?;
    // Standard output may be a file, which the shell has already made ready.
    let is_device = path.starts_with("/dev") && !path.starts_with("/dev/shm");
    if is_device || !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Ok(());
    }
    let file = atomic::followed(path);
    let Some(name) = file.file_name().and_then(|name| name.to_str()) else {
        return Err(Failure::about(path.display(), "a file is there, and cannot be backed up"));
    };
    let mut folder = TapeFolder::at(atomic::folder_of(&file));
    let backup = zxbasic_console::parts::back_up(&mut folder, name).map_err(Failure::new)?.name;
    output::tell(format_args!("note: the old {} is kept as {backup}", path.display()));
    Ok(())
}

/// Writes a file that the user named, after making a backup of another version that is there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let is_as_long =
        path.metadata().is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
    if !(is_as_long && std::fs::read(path).is_ok_and(|old| old == bytes)) {
        back_up(path)?;
    }
    atomic::write(path, bytes)
}
