//! A name and bytes in: what the file is, its programs, their source text and every diagnostic.
//! And back to bytes. Nothing here reads, writes or prints, and a name is only text.
//!
//! ```
//! use zxbasic_document::{Document, Input, Options, Target};
//!
//! let input = Input::new("game.bas", "# A game\n10 PRINT 1\n20 RETURN\n")?;
//! let document = Document::open(input, &Options::default())?;
//! assert_eq!(document.check()[0].excerpt.line, 3);
//!
//! let (revision, _) = document.repaired(&zxbasic_lint::Rule::REPAIRS);
//! let written = revision.write(&Target::named("mended.bas"), |_| true)?;
//! assert_eq!(written.bytes, b"# A game\n10 PRINT 1\n20 STOP\n");
//! # Ok::<(), zxbasic_document::Error>(())
//! ```

mod alignment;
mod catalogue;
mod check;
mod contents;
mod conversion;
mod diagnostic;
mod document;
mod editing;
mod error;
mod foreign;
mod input;
mod listing;
mod name;
mod packing;
mod parcel;
mod programs;
mod revision;
mod screen;
mod target;
mod typos;

pub use contents::{Contents, Entry};
pub use conversion::Conversion;
pub use diagnostic::{Diagnostic, Excerpt, Severity};
pub use document::{Document, Options};
pub use editing::Refusal;
#[doc(hidden)]
pub use error::Unfit;
pub use error::{Cause, Error};
pub use foreign::Foreign;
pub use input::Input;
#[doc(hidden)]
pub use packing::{Added, Index, Label, Pack, Piece, Unpacked};
#[doc(hidden)]
pub use parcel::{BadLink, Original, Parcel};
pub use programs::NoProgram;
pub use revision::Revision;
pub use target::{LayOut, Loss, Target, Written};
pub use typos::Proofreading;
#[doc(hidden)]
pub use zxbasic_syntax::counted;
