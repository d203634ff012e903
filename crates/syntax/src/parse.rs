//! From stored bytes to the tree.

use crate::tree::{Expr, Tree};
use crate::{Dialect, SyntaxError, SyntaxErrorKind};

pub(crate) fn parse_line(_: Dialect, _: &[u8]) -> Tree {
    Tree::default()
}

/// Reads the whole of `bytes` as one expression, as `VAL` and `INPUT` do.
pub fn parse_expression(_: Dialect, bytes: &[u8]) -> Result<Expr, SyntaxError> {
    Err(SyntaxError { span: 0..bytes.len(), kind: SyntaxErrorKind::TooDeep })
}
