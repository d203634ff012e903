//! Sinclair BASIC as text, as stored lines and as a tree.
//!
//! A program is its stored bytes, as the ROM keeps them: a token for each keyword, and five hidden
//! bytes after each number. Text, tapes and `VAL` all reach the one grammar in that form.
//!
//! Each module uses only those before it: `dialect`, `keyword`, `own_help`, `character_set`,
//! `variables`, `readable`, `play`, `tree`, `parse`, `program`, `advice`, `text`. `characters` only gathers
//! exports.

mod advice;
mod character_set;
pub mod characters;
mod dialect;
#[doc(hidden)]
pub mod disk;
mod keyword;
mod own_help;
mod parse;
#[doc(hidden)]
pub mod play;
mod program;
mod readable;
pub mod text;
pub mod tree;
#[doc(hidden)]
pub mod variables;

#[doc(hidden)]
pub use dialect::ByDialect;
pub use dialect::Dialect;
pub use keyword::{Help, Keyword};
pub use parse::parse_expression;
pub use program::{Line, Listing, Program};
pub use text::lister::{Listed, list_line};
pub use text::tokeniser::tokenise_keywords;
pub use tree::error::{SyntaxError, SyntaxErrorKind};

/// A number and its noun: `1 line`, `2 lines`.
#[doc(hidden)]
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
