//! Writing a file whole or not at all, so that a full disk or a kill leaves the old one as it was.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// As many links as any system follows.
const MOST_LINKS: usize = 64;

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
        _ => replace(&followed(path), bytes),
    };
    written.map_err(|error| Failure::of_io(path.display(), &error))
}

/// Where a name leads, even if there is nothing there yet.
pub(crate) fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Fails now if there is plainly no place for a file that is to be written later.
pub(crate) fn check_place(path: &Path) -> Result<(), Failure> {
    let cause = match path.metadata() {
        Ok(old) if old.is_dir() => "this is a folder",
        Ok(old) if old.is_file() && old.permissions().readonly() => READ_ONLY,
        _ if !folder_of(path).is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(Failure::about(path.display(), cause))
}

const READ_ONLY: &str = "the file is read-only";

/// Puts these bytes at `path`. A file that is there keeps its mode, its owner and its other names.
/// A symbolic link is not followed.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok().filter(Metadata::is_file);
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, READ_ONLY));
    }
    let mut draft = draft(path, old.as_ref(), |draft| draft.write_all(bytes))?;
    if !old.as_ref().is_some_and(has_other_names) {
        return persist(draft, path);
    }
    // A rename would part it from its other names. The draft has shown that there is room.
    draft.rewind()?;
    let mut file = File::options().write(true).open(path)?;
    let length = io::copy(&mut draft, &mut file)?;
    file.set_len(length).and_then(|()| file.sync_all())
}

/// Puts a copy of a file, with its mode, in the place of whatever is at `to`.
pub(crate) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut file = File::open(from)?;
    let about = file.metadata()?;
    persist(draft(to, Some(&about), |draft| io::copy(&mut file, draft).map(drop))?, to)
}

/// A whole file beside `path`, as private as `model` from before its first byte.
fn draft(
    path: &Path,
    model: Option<&Metadata>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
    let create = |draft: &Path| File::create_new(draft);
    let mut draft =
        tempfile::Builder::new().prefix(".zxbasic-").make_in(folder_of(path), create)?;
    if let Some(model) = model {
        take_owner(draft.as_file(), model);
        draft.as_file().set_permissions(model.permissions())?;
    }
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn persist(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// Only root may give a file away, and for anyone else it becomes their own, as with any editor.
#[cfg(unix)]
fn take_owner(file: &File, model: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, None, Some(model.gid())).and(fchown(file, Some(model.uid()), None));
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) {}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
