//! From a container to files that can be edited, and packed again into the same blocks.

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::Contents as Kind;

use super::part::{self, Part};
use super::{Index, Label, array};
use crate::contents::Form;
use crate::screen::SCREEN;
use crate::{Contents, Entry, Input, Options, name};

/// How much of a name goes into a file's.
const LONGEST_STEM: usize = 40;

/// The files that a container unpacks to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unpacked {
    /// In order, with the [`Index`] last.
    pub pieces: Vec<Piece>,
}

/// One file to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// A name of its own that is safe on any system.
    pub file: String,
    /// All of it.
    pub bytes: Vec<u8>,
    /// Whether its blocks are so odd that they are kept beside it, and go on a tape in its place.
    pub is_shadowed: bool,
}

/// A file that is yet to get its number.
struct Draft {
    ending: String,
    bytes: Vec<u8>,
    label: Label,
}

impl Contents {
    /// Its files, in forms that can be edited. Their names sort in the order of the tape.
    pub fn unpack(&self) -> Unpacked {
        let (mut pieces, mut index) = (Vec::new(), Index::default());
        let width = self.entries.len().to_string().len().max(2);
        for (entry, number) in self.entries.iter().zip(1_usize..) {
            let drafts = drafts(entry);
            let has_blocks = drafts.iter().any(|draft| draft.label.is_block);
            for Draft { ending, bytes, label } in drafts {
                let file = format!("{number:0width$}{}.{ending}", safe_stem(entry));
                let is_shadowed = has_blocks && label.is_left_out;
                pieces.push(Piece { file: file.clone(), bytes, is_shadowed });
                index.files.push((file, label));
            }
        }
        let bytes = index.to_string().into_bytes();
        pieces.push(Piece { file: Index::FILE.to_owned(), bytes, is_shadowed: false });
        Unpacked { pieces }
    }
}

impl Draft {
    fn new(ending: &str, bytes: impl Into<Vec<u8>>, label: Label) -> Self {
        let label = Label { is_indexed: true, ..label };
        Self { ending: ending.to_owned(), bytes: bytes.into(), label }
    }

    fn packed(&self) -> Option<Part> {
        let input = Input::member(format!("file.{}", self.ending), self.bytes.clone());
        part::read(input, &self.label, &Options::default(), &|_| true).ok()?.0.pop()
    }

    /// Whether it packs into these blocks, once it has been given their odd words and extra bytes.
    fn is_made_to_match(&mut self, blocks: &[Vec<u8>]) -> bool {
        let Some(packed) = self.packed() else { return false };
        if packed.blocks == blocks {
            return true;
        }
        let wanted = Part { blocks: blocks.to_vec(), ..Part::default() };
        self.label.words = [0, 1].map(|n| wanted.word(n).filter(|&it| Some(it) != packed.word(n)));
        for ((extra, block), made) in self.label.extras.iter_mut().zip(blocks).zip(&packed.blocks) {
            *extra = block.get(made.len()..).unwrap_or_default().to_vec();
        }
        self.packed().is_some_and(|packed| packed.blocks == blocks)
    }
}

fn drafts(entry: &Entry) -> Vec<Draft> {
    let left_out = Label { is_left_out: true, ..Label::default() };
    let (mut draft, blocks) = (editable(entry), entry.blocks());
    if let Form::Snapshot(snapshot) = &entry.form {
        let screen = snapshot.ram().get(..SCREEN.1).map(|it| Draft::new("scr", it, left_out));
        return [draft].into_iter().chain(screen).collect();
    }
    if blocks.is_empty() || draft.is_made_to_match(&blocks) {
        return vec![draft];
    }
    let shadowed = entry.header.map(|_| Draft { label: left_out, ..draft });
    let label = Label { is_block: true, ..Label::default() };
    let whole = |(block, number)| Draft::new(&format!("{number}.block"), block, label.clone());
    blocks.into_iter().zip(1_u8..).map(whole).chain(shadowed).collect()
}

fn editable(entry: &Entry) -> Draft {
    let name = entry.header.map_or_else(|| name::in_codes(&entry.name), |it| it.name().to_vec());
    let name = name.into_iter().take(zxbasic_tape::Header::NAME_LENGTH).collect();
    let label = Label { name: Some(name), ..Label::default() };
    let bytes = entry.bytes();
    match entry.kind {
        Some(Kind::Program { .. }) if let Ok(document) = entry.salvage(&Options::default()) => {
            let ending = match document.dialect() {
                Dialect::Zx81 => "b81",
                _ if entry.input.convention().is_some() && document.is_text() => "b82",
                _ => "bas",
            };
            match document.is_text() {
                true => Draft::new(ending, entry.input.bytes(), label),
                false => Draft::new(ending, text::write(document.listing()), label),
            }
        }
        _ if entry.is_screen() && bytes.len() == SCREEN.1 => Draft::new("scr", bytes, label),
        Some(Kind::Bytes { address }) => Draft::new("bin", bytes, label.at(address)),
        Some(kind) if let Some(text) = array::write(kind, bytes) => {
            Draft::new("array", text, label)
        }
        _ => {
            let flag = Some(entry.flag.unwrap_or(zxbasic_tape::framing::DATA_FLAG));
            Draft::new("bin", bytes, Label { flag, ..Label::default() })
        }
    }
}

/// The letters and digits of its name, each run after a dash. With a number before it, this can
/// be neither a path, a hidden file, an option, a device nor another file's name.
fn safe_stem(entry: &Entry) -> String {
    let name = if matches!(entry.form, Form::Raw) { name::stem(&entry.name) } else { &entry.name };
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    words.flat_map(|word| ['-'].into_iter().chain(word.chars())).take(LONGEST_STEM).collect()
}
