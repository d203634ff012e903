//! Between the lines of the file that the editor shows and the statements of its program.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zxbasic_document::{Document, Input, Options};
use zxbasic_interpreter::debug::Place;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Source};
use zxbasic_syntax::tree::StatementKind;

/// By which the editor asks for the listing of a program that is not text.
pub(super) const LISTING_REFERENCE: u64 = 1;

/// Lines and columns here count from 1.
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

    fn source(&self) -> &Source {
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

    /// The statement at a place in the file, or else the first after it.
    pub(super) fn statement_from(&self, line: usize, column: usize) -> Option<Place> {
        let (source, lines) = (self.source(), self.document.listing().program.lines());
        let (index, offset) = source.stored_at(line, column).or_else(|| {
            let starts =
                (0..lines.len()).filter_map(|it| Some((source.line_number_place(it)?.line, it)));
            starts.filter(|&(start, _)| start > line).min().map(|(_, index)| (index, 0))
        })?;
        let statements = lines[index].tree().statements.iter().zip(1..=u8::MAX);
        let mut statements = statements.filter(|(it, _)| it.kind != StatementKind::Empty);
        let (_, statement) =
            statements.clone().find(|(it, _)| offset <= it.span.end).or(statements.next_back())?;
        Some(Place { line: lines[index].number(), statement })
    }

    /// A statement's line and column, and its text. A line that is not in the file, such as a repair
    /// adds, is shown at the one before.
    pub(super) fn locate(&self, place: Place) -> Option<(usize, usize, String)> {
        let lines = self.document.listing().program.lines();
        let own = lines.iter().position(|line| line.number() == place.line);
        let index = own.or(lines.iter().rposition(|line| line.number() < place.line))?;
        let statement = own
            .and(lines[index].tree().statements.get(usize::from(place.statement).wrapping_sub(1)));
        let found = self.source().locate(index, statement.map_or(0..0, |it| it.span.clone()))?;
        let column = found.source[..found.span.start].encode_utf16().count() + 1;
        Some((found.line, column, found.source[found.span].trim().to_owned()))
    }
}
