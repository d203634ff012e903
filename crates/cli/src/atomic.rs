//! Writing a file whole or not at all, so that a full disk or a kill leaves the old one as it was.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// Makes a write past `ulimit -f` fail as one to a full disk does. It would otherwise kill the
/// process, and the program that was to be saved with it.
pub(crate) fn survive_size_limit() {
    // If this fails, the signal merely keeps its usual meaning.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Writes a file that the user named. A link is followed, and a device or pipe is written as it is.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        Ok(_) => fs::canonicalize(path).and_then(|target| replace(&target, bytes)),
        Err(_) => replace(path, bytes),
    };
    written.map_err(|error| Failure::of_io(path.display(), &error))
}

/// Fails now if there is plainly no place for a file that is to be written later.
pub(crate) fn check_place(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(Failure::about(path.display(), "this is a folder"));
    }
    if !folder_of(path).is_dir() {
        return Err(Failure::about(path.display(), "its folder does not exist"));
    }
    Ok(())
}

/// Puts a new file at `path`, in the place of whatever is there. A link is not followed.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file);
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft: NamedTempFile =
        tempfile::Builder::new().prefix(".zxbasic-").make_in(folder_of(path), create)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
