//! Sinclair BASIC as text, as stored lines and as a tree.
//!
//! A program is its stored bytes, as the ROM keeps them: a token for each keyword, and five hidden
//! bytes after each number. Text, tapes and `VAL` all reach the one grammar in that form.

mod advice;
pub mod characters;
mod error;
mod keyword;
mod parse;
mod program;
pub mod text;
pub mod tree;
mod zx81_help;

pub use error::{SyntaxError, SyntaxErrorKind};
pub use keyword::{Help, Keyword};
pub use parse::parse_expression;
pub use program::{Line, Listing, Program};
pub use text::lister::{Listed, list_line};
pub use text::tokeniser::tokenise_keywords;

/// The machine whose BASIC is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The 48K ZX Spectrum.
    #[default]
    Spectrum,
    /// The ZX81 and the Timex Sinclair 1000.
    Zx81,
}

impl Dialect {
    /// The machine's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spectrum => "Spectrum",
            Self::Zx81 => "ZX81",
        }
    }

    /// The code that ends a stored line.
    pub const fn enter(self) -> u8 {
        match self {
            Self::Spectrum => 13,
            Self::Zx81 => 118,
        }
    }

    /// The code that comes before the five hidden bytes of a number.
    pub const fn number_marker(self) -> u8 {
        match self {
            Self::Spectrum => 14,
            Self::Zx81 => 126,
        }
    }
}
