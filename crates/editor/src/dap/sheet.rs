//! The file that the editor shows, or the listing that is made for it.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zxbasic_document::{Document, Input, Options};
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Source};

/// By which the editor asks for the listing of a program that is not text.
const LISTING_REFERENCE: u64 = 1;

pub(super) struct Sheet {
    path: PathBuf,
    document: Document,
    /// Whether the text is a listing made from the file.
    is_made: bool,
}

impl Sheet {
    pub(super) fn new(path: &Path, mut document: Document) -> Result<Self, String> {
        let is_made = document.source().is_none() || !path.exists();
        if document.source().is_none() {
            let mut options = Options::default();
            options.machine = Some(document.dialect());
            let input = Input::new("listing", text::write(document.listing()));
            document = input
                .and_then(|input| Document::open(input, &options))
                .map_err(|it| it.to_string())?;
        }
        Ok(Self { path: path.to_owned(), document, is_made })
    }

    pub(super) fn source(&self) -> &Source {
        self.document.source().expect("`new` has seen to that")
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.document.dialect()
    }

    pub(super) fn text(&self) -> &str {
        self.source().as_str()
    }

    /// As the protocol describes a source.
    pub(super) fn describe(&self) -> Value {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        match self.is_made {
            true => json!({"name": format!("{name}.bas"), "sourceReference": LISTING_REFERENCE}),
            false => json!({"name": name, "path": self.path.to_string_lossy()}),
        }
    }

    pub(super) fn is_described_by(&self, source: &Value) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        source["sourceReference"] == LISTING_REFERENCE
            || source["path"].as_str().is_some_and(|path| real(path.as_ref()) == real(&self.path))
    }
}
