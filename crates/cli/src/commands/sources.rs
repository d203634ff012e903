//! From the words given to `pack` to the files that they stand for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use zxbasic_document::{Index, Label};

use crate::failure::Failure;
use crate::{atomic, input, output};

/// A file, and how it goes on the tape.
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) label: Label,
}

/// The labels in each folder's index, by the file's name.
#[derive(Default)]
struct Indexes(HashMap<PathBuf, HashMap<String, Label>>);

pub(super) fn named_by(words: &[PathBuf]) -> Result<Vec<Source>, Failure> {
    let (mut sources, mut indexes) = (Vec::new(), Indexes::default());
    for word in words {
        if word.is_dir() {
            sources.extend(in_folder(word)?);
        } else if !is_by_product(word) {
            sources.push(indexes.source(word)?);
        }
    }
    for picture in words.iter().filter(|word| is_picture_of_screen(word)) {
        let screen = picture.with_extension("scr");
        if !sources.iter().any(|source| source.path == screen) {
            let (picture, screen) = (picture.display(), screen.display());
            output::tell(format_args!(
                "warning: {picture} is left out; the screen itself is {screen}"
            ));
        }
    }
    sources.retain(|source| !source.label.is_left_out());
    if sources.is_empty() {
        return Err(Failure::about(words[0].display(), "there is nothing here to put on a tape"));
    }
    Ok(sources)
}

impl Indexes {
    /// A word is `[NAME=]FILE[@ADDRESS]`, but a file that has those signs in its name comes first.
    fn source(&mut self, word: &Path) -> Result<Source, Failure> {
        let Some(text) = word.to_str().filter(|_| !word.exists()) else {
            return Ok(Source { path: word.to_owned(), label: self.label(word)? });
        };
        let exists = |file: &str| Path::new(file).exists();
        let is_file =
            |text: &str| exists(text) || text.rsplit_once('@').is_some_and(|it| exists(it.0));
        let (name, rest) = match text.split_once('=') {
            Some((name, rest)) if !is_file(text) && is_file(rest) => (Some(name), rest),
            _ => (None, text),
        };
        let (file, address) = match rest.rsplit_once('@') {
            Some((file, it)) if !exists(rest) && (exists(file) || address(it).is_some()) => {
                let why = "an address is a number from 0 to 65535, such as 40000 or 0x9C40";
                (file, Some(address(it).ok_or_else(|| Failure::about(text, why))?))
            }
            _ => (rest, None),
        };
        let mut label = address.into_iter().fold(self.label(Path::new(file))?, Label::at);
        if let Some(name) = name {
            label = label.named(name).map_err(|cause| Failure::about(text, cause))?;
        }
        Ok(Source { path: file.into(), label })
    }

    fn label(&mut self, file: &Path) -> Result<Label, Failure> {
        let folder = atomic::folder_of(file);
        if !self.0.contains_key(folder) {
            let files = index_of(folder)?.unwrap_or_default().files;
            self.0.insert(folder.to_owned(), files.into_iter().collect());
        }
        let label = file.file_name().and_then(|name| self.0[folder].get(name.to_str()?));
        Ok(label.cloned().unwrap_or_default())
    }
}

fn address(text: &str) -> Option<u16> {
    match ["0x", "0X", "$", "#"].iter().find_map(|sign| text.strip_prefix(sign)) {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

fn index_of(folder: &Path) -> Result<Option<Index>, Failure> {
    let path = folder.join(Index::FILE);
    path.is_file().then(|| Ok(Index::read(&input::read_file(&path)?)?)).transpose()
}

/// The files in the folder's index, or if it has none, all of them in the order of their names.
fn in_folder(folder: &Path) -> Result<Vec<Source>, Failure> {
    let entries = folder.read_dir().map_err(|error| Failure::of_io(folder.display(), &error))?;
    let visible = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<_> = visible.map(|entry| entry.path()).collect();
    files.retain(|path| path.is_file() && !is_by_product(path));
    files.sort();
    let Some(index) = index_of(folder)? else {
        return Ok(files
            .into_iter()
            .map(|path| Source { path, label: Label::default() })
            .collect());
    };
    let source = |(file, label)| Source { path: folder.join::<String>(file), label };
    let sources: Vec<_> = index.files.into_iter().map(source).collect();
    let listed: std::collections::HashSet<_> = sources.iter().map(|it| &it.path).collect();
    for path in files.iter().filter(|path| !listed.contains(path)) {
        let (path, index) = (path.display(), Index::FILE);
        output::tell(format_args!("note: {path} is left out, since it is not in {index}"));
    }
    Ok(sources)
}

/// Whether a file is an index, a screen's picture or a backup in an unpacked folder, all of which
/// `folder/*` names too.
fn is_by_product(path: &Path) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        _ if is_picture_of_screen(path) => true,
        Some("bak") => path.with_file_name(Index::FILE).is_file(),
        _ => path.ends_with(Index::FILE),
    }
}

fn is_picture_of_screen(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "png") && path.with_extension("scr").is_file()
}
