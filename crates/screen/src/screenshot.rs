//! The screen as a file.

use std::path::{Path, PathBuf};

use zxbasic_console::parts::bitmap::Bitmap;
use zxbasic_interpreter::Picture;

use crate::error::{Cause, Error};

/// Where a screenshot goes, and so in which format.
#[derive(Clone, Debug)]
pub struct Screenshot {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    /// 320×240: the screen in its border.
    Png,
    /// The 6912 bytes.
    Scr,
}

impl Screenshot {
    /// Checks that `path` ends in `.png` or `.scr`. Nothing is written yet.
    pub fn at(path: &Path) -> Result<Self, Error> {
        let format = if has_extension(path, "png") {
            Format::Png
        } else if has_extension(path, "scr") {
            Format::Scr
        } else {
            return Err(Cause::ScreenshotFormat(path.to_owned()).into());
        };
        Ok(Self { path: path.to_owned(), format })
    }

    /// Writes the file.
    pub fn save(&self, picture: &Picture) -> Result<(), Error> {
        let bytes = match self.format {
            Format::Png => Bitmap::of(picture).to_png(png::Compression::High),
            Format::Scr => Ok(picture.bytes.to_vec()),
        };
        bytes
            .and_then(|bytes| std::fs::write(&self.path, bytes))
            .map_err(|error| Error::file(&self.path, error))
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
