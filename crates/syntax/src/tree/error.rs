//! Why the ROM would refuse a line.

use thiserror::Error;

use super::{Span, Type};
use crate::Keyword;

/// A fault in a stored line or expression.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The stored bytes at fault. Empty where something is missing at the end of a statement.
    pub span: Span,
    /// What is wrong with them.
    pub kind: SyntaxErrorKind,
}

/// The kinds of [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message")]
pub enum SyntaxErrorKind {
    #[error("a statement must start with a command, such as LET or PRINT")]
    ExpectedCommand,
    #[error("expected a value")]
    ExpectedValue,
    #[error("expected a name")]
    ExpectedName,
    #[error("expected `{0}`")]
    ExpectedSign(char),
    #[error("expected {}", .0.full_spelling())]
    ExpectedKeyword(Keyword),
    #[error("expected the end of the statement")]
    ExpectedEnd,
    #[error("expected a number, but this is a string")]
    ExpectedNumber,
    #[error("expected a string, but this is a number")]
    ExpectedString,
    #[error("this operator does not work on strings")]
    NotForStrings,
    #[error("the name of {0} must be a single letter")]
    LongName(&'static str),
    #[error("only a string can be sliced")]
    NotSliceable,
    #[error("this string has no closing quote")]
    UnclosedString,
    #[error("this number is incomplete")]
    BadNumber,
    #[error("this number is too big")]
    NumberTooBig,
    #[error("this number lacks the five hidden bytes that hold its value")]
    NoHiddenNumber,
    #[error("a line holds at most 127 statements")]
    TooManyStatements,
    #[error("this expression is nested too deeply")]
    TooDeep,
}

impl SyntaxErrorKind {
    pub(crate) fn at(self, span: Span) -> SyntaxError {
        SyntaxError { span, kind: self }
    }

    pub(crate) fn expected(ty: Type) -> Self {
        match ty {
            Type::Number => Self::ExpectedNumber,
            Type::String => Self::ExpectedString,
        }
    }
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
