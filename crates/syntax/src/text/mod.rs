//! Programs as text: reading listings in the conventions that people use, and writing ours.
//!
//! A file is decoded (`encoding`) and cut into program lines (`outline`, `numbering`).
//! Each line's characters and
//! escapes become codes (`typing`, `escapes`), its keywords are found (`keywords`, or `crunched`
//! where that fails), and the two make the stored line (`tokeniser`).

mod binary;
mod brackets;
mod convention;
mod crunched;
mod decoded;
mod diagnostic;
mod directives;
mod doubts;
mod encoding;
mod escapes;
mod keywords;
mod lines;
pub(crate) mod lister;
mod lookalikes;
mod numbering;
mod numbers;
mod order;
mod outline;
mod patching;
mod read;
mod respelling;
mod source;
mod spacing;
pub(crate) mod tokeniser;
mod typed_line;
pub(crate) mod typing;
mod typos;
mod variables;
mod words;
mod write;

pub use convention::{Convention, UnknownConvention};
pub use diagnostic::{Diagnostic, Place, ReadError, Severity};
pub use encoding::{Decoder, decode};
pub use lines::is_line_end;
pub use patching::Edit;
pub use read::{dialect_of, is_text, read};
pub use source::Source;
pub use typed_line::{Entry, read_line, tokenise};
pub use typos::{Position, Suggestion, Typo, TypoKind, typos_in_line};
#[doc(hidden)]
pub use words::{LabelUse, Word, WordKind};
pub use write::write;
