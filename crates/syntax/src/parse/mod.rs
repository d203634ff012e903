//! From stored bytes to the tree: scan them, match the grammar, then build and check types.

mod cursor;
mod expression;
pub(crate) mod hidden;
mod items;
mod literal;
pub(crate) mod scan;
mod sentence;
mod statement;
mod variable;

use pest::Parser as _;

use self::grammar::{Grammar, Rule};
use self::scan::Stage;
use self::sentence::{Parts, Sentence};
use crate::tree::{Expr, Statement, StatementKind, Tree};
use crate::{Dialect, SyntaxError, SyntaxErrorKind};

#[allow(unreachable_pub, reason = "pest makes its rules public")]
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "parse/basic.pest"]
    pub(super) struct Grammar;
}

type Result<T> = std::result::Result<T, SyntaxError>;

/// The ROM counts a line's statements in seven bits.
const MOST_STATEMENTS: usize = 127;

pub(crate) fn parse_line(dialect: Dialect, bytes: &[u8]) -> Tree {
    let sentence = Sentence::new(dialect, bytes, Stage::Stored);
    let mut tree = Tree::default();
    // The grammar matches anything, so pest fails only if it finds the stack nearly used up.
    let Ok(statements) = Grammar::parse(Rule::line, sentence.text()) else {
        tree.refuse(SyntaxErrorKind::TooDeep.at(0..bytes.len()));
        return tree;
    };
    tree.statements.reserve_exact(statements.len());
    for node in statements {
        if tree.statements.len() == MOST_STATEMENTS {
            tree.refuse(SyntaxErrorKind::TooManyStatements.at(sentence.span(&node)));
            break;
        }
        let (statement, error) = sentence.statement(node);
        tree.statements.push(statement);
        tree.errors.extend(error);
    }
    tree
}

impl Tree {
    fn refuse(&mut self, error: SyntaxError) {
        let span = error.span.clone();
        self.statements.push(Statement {
            span,
            kind: StatementKind::Nonsense,
            ends_in_nonsense: false,
        });
        self.errors.push(error);
    }
}

/// Reads the whole of `bytes` as one expression, as `VAL` and `INPUT` do. Its keywords are tokens,
/// and its numbers have no hidden bytes.
pub fn parse_expression(dialect: Dialect, bytes: &[u8]) -> Result<Expr> {
    let sentence = Sentence::new(dialect, bytes, Stage::Typed);
    if let Some(literal) = sentence.lone_number() {
        return Ok(literal);
    }
    let nodes = Grammar::parse(Rule::expression, sentence.text())
        .map_err(|_| SyntaxErrorKind::TooDeep.at(0..bytes.len()))?;
    let node = Parts::new(&sentence, nodes).take()?;
    let end = node.as_span().end();
    let expression = sentence.expression(node)?;
    if end < sentence.text().len() {
        return Err(sentence.fault_at(end, SyntaxErrorKind::ExpectedEnd));
    }
    Ok(expression)
}
