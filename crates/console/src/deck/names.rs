//! From the name in a tape command to the name of a file.

use zxbasic_syntax::{Dialect, characters};

use super::Trouble;
use super::medium::{Form, Medium};
use super::raw::is_raw_name;

/// With an extension and a backup's ending, this still fits every common file system.
const MOST_BYTES: usize = 200;

/// A name that can only mean a plain, visible file directly inside a folder.
pub(super) struct Name {
    text: String,
    medium: &'static Medium,
}

impl Name {
    /// A Spectrum accepts any name, so a character that a file's name cannot safely have is not
    /// refused but spelt as `%` and its code: `SAVE "a/b"` writes `a%2Fb.tap`.
    pub(super) fn new(dialect: Dialect, codes: &[u8]) -> Result<Self, Trouble> {
        let mut text = String::new();
        for &code in codes {
            match characters::to_char(dialect, code) {
                Some(character) if is_safe(character, text.is_empty()) => text.push(character),
                _ => text.push_str(&format!("%{code:02X}")),
            }
        }
        text.truncate(text.trim_end().len());
        if is_device(&text) {
            text.insert(0, '%');
        }
        if text.len() > MOST_BYTES {
            return Err("the name is too long for a file".into());
        }
        Ok(Self { text, medium: Medium::of(dialect) })
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// The file that `SAVE` writes.
    pub(super) fn file(&self) -> String {
        self.candidates().swap_remove(0)
    }

    /// The file that holds a screen or code as bare bytes, if the name is that of one.
    pub(super) fn raw_file(&self) -> Option<String> {
        (self.medium.form == Form::Blocks && is_raw_name(&self.text)).then(|| self.text.clone())
    }

    /// The files that `LOAD` looks for, in order.
    pub(super) fn candidates(&self) -> Vec<String> {
        let extension = self.text.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        let Medium { extensions, read_only, .. } = self.medium;
        let with = |added: &&str| format!("{}.{added}", self.text);
        if extensions.contains(&extension.as_str()) {
            // Earlier releases saved a ZX81's "x.tzx" as x.tzx.p.
            return vec![self.text.clone(), with(&extensions[0])];
        }
        let mut files: Vec<_> = extensions.iter().map(with).collect();
        if extension == "txt" || read_only.contains(&extension.as_str()) {
            files.push(self.text.clone());
        }
        files.extend(read_only.iter().map(with));
        files
    }
}

fn is_safe(character: char, is_first: bool) -> bool {
    match character {
        '.' | ' ' => !is_first,
        '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|' | '%' => false,
        _ => character.is_ascii_graphic() || character == '£',
    }
}

/// Whether Windows would take a file of this name, with any extension, for a device.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    cfg!(windows)
        && matches!(
            stem.as_bytes(),
            b"CON"
                | b"PRN"
                | b"AUX"
                | b"NUL"
                | b"CONIN$"
                | b"CONOUT$"
                | [b'C', b'O', b'M', b'0'..=b'9']
                | [b'L', b'P', b'T', b'0'..=b'9']
        )
}
