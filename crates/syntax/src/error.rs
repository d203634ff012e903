//! Why the ROM would refuse a line.

use thiserror::Error;

use crate::tree::Span;

/// A fault in a stored line or expression.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The stored bytes at fault. Empty where something is missing.
    pub span: Span,
    /// What is wrong with them.
    pub kind: SyntaxErrorKind,
}

/// The kinds of [`SyntaxError`].
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SyntaxErrorKind {
    /// A literal beyond the range of five-byte numbers.
    #[error("this number is too big")]
    NumberTooBig,
    /// More brackets or operators in one expression than this crate will follow.
    #[error("this expression is nested too deeply")]
    TooDeep,
}

impl SyntaxError {
    /// Whether the ROM gives report 6 for it, and not report C.
    pub fn is_number_too_big(&self) -> bool {
        self.kind == SyntaxErrorKind::NumberTooBig
    }

    /// Whether the limit is ours, where the ROM would go on until its memory ran out.
    pub fn is_too_deep(&self) -> bool {
        self.kind == SyntaxErrorKind::TooDeep
    }
}
