//! A program with all that it needs to run elsewhere: in a browser's editor, a link or a web page.

mod link;
mod page;

use zxbasic_syntax::{Dialect, text};
use zxbasic_tape::tzx;

pub use link::BadLink;

use crate::{Document, Error, Input, Options, name};

/// A listing that can be edited, and the file whose other contents the program may need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parcel {
    /// What the program is called, with no extension.
    pub name: String,
    /// The listing.
    pub text: String,
    /// If there is none, the text decides.
    pub machine: Option<Dialect>,
    /// The tape, disk, archive or snapshot that the program came from.
    pub original: Option<Original>,
}

/// A file that holds more than a listing says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Original {
    /// Its name, with no folders.
    pub name: String,
    /// All of it. A recording is kept as a `.tzx`.
    pub bytes: Vec<u8>,
    /// Which of its programs is meant, from 1.
    pub program: usize,
}

impl Parcel {
    /// Wraps up a document that was opened from `input`.
    pub fn new(input: &Input, document: &Document) -> Result<Self, Error> {
        let container = document.container().filter(|_| input.format().is_some());
        let program = container.and_then(|(contents, index)| contents.entries[index].program);
        let own_name = document.program_name().filter(|_| document.program_count() > 1);
        // A tape's header has `?` for each letter of its file's name that the machine lacks.
        let is_marred = |own: &str| own.contains('?') && !name::stem(&input.name).is_ascii();
        let name = own_name.as_deref().map(str::trim).filter(|it| !it.is_empty() && !is_marred(it));
        let mut parcel = Self {
            name: name::shown(name.map_or(name::stem(&input.name), without_bas).trim())
                .replace(['/', '\\'], "-"),
            text: document.text(),
            machine: Some(document.dialect()),
            original: program.map(|program| Original::new(input, program)).transpose()?,
        };
        // The file's extension, or an option, may have said how to read its text.
        if parcel.listing().ok().is_none_or(|read| read.listing != document.listing) {
            parcel.text = text::write(&document.listing);
        }
        Ok(parcel)
    }

    /// The text alone, as a document.
    pub fn listing(&self) -> Result<Document, Error> {
        let options = Options { machine: self.machine, ..Options::default() };
        let name = format!("{}.bas", self.name);
        Document::open(Input::new(&name, self.text.as_bytes())?, &options)
    }

    /// The program as the text has it, in its place in the original.
    pub fn open(&self) -> Result<Document, Error> {
        let edited = self.listing()?;
        Ok(self.in_original(&edited).unwrap_or(edited))
    }

    /// The same, for a [listing](Self::listing) that has been read. `None` if it stands alone, as it
    /// does when the original is for a machine that has other codes.
    pub fn in_original(&self, edited: &Document) -> Option<Document> {
        let mut document = self.original.as_ref()?.open(Some(edited.dialect())).ok()?;
        document.substitute(edited.listing.clone());
        Some(document)
    }
}

impl Original {
    fn new(input: &Input, program: usize) -> Result<Self, Error> {
        Ok(match input.is_recording().then(|| input.tape()).flatten() {
            Some(tape) => Self {
                name: format!("{}.tzx", name::stem(&input.name)),
                bytes: tzx::write(&tape).map_err(|cause| Error::new(&input.name, cause))?,
                program,
            },
            None => {
                Self { name: name::file(&input.name).into(), bytes: input.bytes.clone(), program }
            }
        })
    }

    fn open(&self, machine: Option<Dialect>) -> Result<Document, Error> {
        let options =
            Options { machine, program: Some(self.program.to_string()), ..Options::default() };
        Document::salvage(Input::new(&self.name, self.bytes.clone())?, &options)
    }
}

/// A dot in a program's own name starts no extension, but for that of a disk's `GAME.BAS`.
fn without_bas(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("bas")).map_or(name, |it| it.0)
}
