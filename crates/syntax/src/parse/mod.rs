//! From stored bytes to the tree: scan them, match the grammar, then build and check types.

mod cursor;
mod expression;
pub(crate) mod hidden;
mod items;
mod literal;
pub(crate) mod scan;
mod sentence;
#[allow(unreachable_pub, reason = "pest makes its rules public")]
mod shape;
mod statement;
mod variable;

use self::scan::{Scanner, Stage, Symbol, SymbolKind};
use self::sentence::Sentence;
use self::shape::Rule;
use crate::tree::{Expr, ExprKind, Statement, StatementKind, Tree, Type};
use crate::{Dialect, Keyword, SyntaxError, SyntaxErrorKind};

type Result<T> = std::result::Result<T, SyntaxError>;

/// The ROM counts a line's statements in seven bits.
const MOST_STATEMENTS: usize = 127;
/// How many brackets may be open at once. The grammar recurses for each.
const MOST_BRACKETS: usize = 128;

pub(crate) fn parse_line(dialect: Dialect, bytes: &[u8]) -> Tree {
    let mut tree = Tree { statements: Vec::with_capacity(1), errors: Vec::new() };
    let mut scanner = Scanner::new(dialect, bytes, Stage::Stored);
    let mut symbols = Vec::with_capacity(24);
    loop {
        let (end, is_last) = take_statement(&mut scanner, &mut symbols);
        let sentence = Sentence::new(dialect, bytes, &symbols, end);
        if tree.statements.len() == MOST_STATEMENTS {
            let span = sentence.whole_span();
            tree.errors.push(SyntaxErrorKind::TooManyStatements.at(span.clone()));
            tree.statements.push(Statement {
                span,
                kind: StatementKind::Nonsense,
                ends_in_nonsense: false,
            });
            return tree;
        }
        let (statement, error) = sentence.statement();
        // Statements are big, and most lines have one or two.
        if tree.statements.len() < 4 {
            tree.statements.reserve_exact(1);
        }
        tree.statements.push(statement);
        tree.errors.extend(error);
        if is_last {
            return tree;
        }
    }
}

/// Puts the next statement in `symbols`. Returns where it ends, and whether the line ends there.
fn take_statement(scanner: &mut Scanner, symbols: &mut Vec<Symbol>) -> (usize, bool) {
    symbols.clear();
    let mut brackets = 0_usize;
    for mut symbol in scanner.by_ref() {
        match symbol.kind {
            SymbolKind::Sign(b':') => return (symbol.span.start, false),
            SymbolKind::Keyword(Keyword::Then) => {
                let end = symbol.span.end;
                symbols.push(symbol);
                return (end, false);
            }
            SymbolKind::Slot => continue,
            SymbolKind::Sign(b'(') if brackets == MOST_BRACKETS => {
                symbol.kind = SymbolKind::Fault(SyntaxErrorKind::TooDeep)
            }
            SymbolKind::Sign(b'(') => brackets += 1,
            SymbolKind::Sign(b')') => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        symbols.push(symbol);
    }
    (scanner.offset(), true)
}

/// Reads the whole of `bytes` as one expression, as `VAL` and `INPUT` do. Its keywords are tokens,
/// and its numbers have no hidden bytes.
///
/// # Errors
/// The first reason for which the ROM would refuse it.
pub fn parse_expression(dialect: Dialect, bytes: &[u8]) -> Result<Expr> {
    let mut symbols = Vec::with_capacity(16);
    let (end, is_all) =
        take_statement(&mut Scanner::new(dialect, bytes, Stage::Typed), &mut symbols);
    let expression = match symbols.as_slice() {
        // `VAL "7"` is how programs save memory, so it is worth a short cut.
        [Symbol { span, kind: SymbolKind::TypedNumber(value) }] => {
            Expr { span: span.clone(), ty: Type::Number, kind: ExprKind::Number(*value) }
        }
        _ => Sentence::new(dialect, bytes, &symbols, end).formula()?,
    };
    if is_all { Ok(expression) } else { Err(SyntaxErrorKind::ExpectedEnd.at(end..end + 1)) }
}
