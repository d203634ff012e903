//! What a stored line means. Types are already checked: an operand always has the type that its
//! operator wants. No expression is more than 400 nodes deep.

pub(crate) mod error;

use std::ops::Range;

use zxbasic_number::Number;

use self::error::SyntaxError;
use crate::Keyword;

/// A range of a line's stored bytes.
pub type Span = Range<usize>;

/// The statements of one line, with the faults found in them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    /// Statement `n` of a report is at index `n - 1`, so empty statements are kept, and what
    /// follows `THEN` is a statement of its own.
    pub statements: Vec<Statement>,
    /// Why the ROM's editor would refuse the line. Empty if it would not.
    pub errors: Vec<SyntaxError>,
}

/// One statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// From its keyword up to, but without, the `:` or ENTER that ends it. `IF` takes in `THEN`.
    pub span: Span,
    /// As much of it as the ROM would carry out.
    pub kind: StatementKind,
    /// Whether nonsense follows, so that report C comes once `kind` is done, unless that jumps.
    pub ends_in_nonsense: bool,
}

/// What a statement does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "variants and fields are named as in the manual")]
pub enum StatementKind {
    /// Nothing between two separators, or a `DEF FN` too garbled to define anything.
    Empty,
    /// Begins, then gives report C.
    Nonsense,
    Rem,
    Let {
        target: Variable,
        value: Expr,
    },
    /// The rest of the line runs only if the condition holds.
    If {
        condition: Expr,
    },
    For {
        control: Name,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
    },
    Next {
        control: Name,
    },
    Dim {
        name: Name,
        bounds: Vec<Expr>,
    },
    Read {
        targets: Vec<Variable>,
    },
    Data {
        items: Vec<Expr>,
    },
    DefFn {
        name: Name,
        parameters: Vec<Parameter>,
        body: Expr,
    },
    /// `PRINT`, `LPRINT` or `INPUT`.
    Print {
        keyword: Keyword,
        items: Vec<PrintItem>,
    },
    /// `PLOT`, `UNPLOT`, `DRAW` or `CIRCLE`.
    Draw {
        keyword: Keyword,
        colours: Vec<(Keyword, Expr)>,
        arguments: Vec<Expr>,
    },
    /// `LIST` or `LLIST`.
    List {
        keyword: Keyword,
        stream: Option<Expr>,
        from: Option<Expr>,
    },
    /// `SAVE`, `LOAD`, `MERGE` or `VERIFY`.
    Tape {
        keyword: Keyword,
        name: Expr,
        content: TapeContent,
    },
    /// Any other keyword with its arguments, such as `GO TO`, `POKE` or `CLS`.
    Command {
        keyword: Keyword,
        arguments: Vec<Expr>,
    },
    /// The 128's `SAVE !`, `LOAD !`, `MERGE !` or `VERIFY !`.
    RamDisc {
        keyword: Keyword,
        name: Expr,
        content: TapeContent,
    },
    /// The TS2068's `ON ERR`, followed by `GO TO` and its line, `CONTINUE` or `RESET`.
    OnError {
        action: Keyword,
        line: Option<Expr>,
    },
    /// The TS2068's `DELETE`.
    Delete {
        first: Option<Expr>,
        last: Option<Expr>,
    },
}

/// What a tape command moves.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "variants and fields are named as in the manual")]
pub enum TapeContent {
    Program { line: Option<Expr> },
    Code { start: Option<Expr>, length: Option<Expr> },
    Screen,
    Data(Name),
}

/// One item or separator of a `PRINT` or `INPUT` list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "variants and fields are named as in the manual")]
pub enum PrintItem {
    Value(Expr),
    At(Expr, Expr),
    Tab(Expr),
    /// `INK`, `PAPER`, `FLASH`, `BRIGHT`, `INVERSE` or `OVER`.
    Colour(Keyword, Expr),
    Stream(Expr),
    Semicolon,
    Comma,
    Apostrophe,
    /// In `INPUT` only: a list in brackets, whose variables are printed and not read.
    Bracketed(Vec<PrintItem>),
    /// In `INPUT` only: a variable to read.
    Input(Variable),
    /// In `INPUT` only: `LINE` and its variable.
    InputLine(Variable),
}

/// The two types of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "self-explanatory")]
pub enum Type {
    Number,
    String,
}

/// The name of a variable, array or function where it stands in a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// Lower-case ASCII letters and digits, without spaces or `$`. Never empty, and one letter
    /// unless it names a simple number.
    pub text: Box<str>,
    /// `String` if it ends in `$`.
    pub ty: Type,
    /// Where it stands, with its `$`.
    pub span: Span,
}

impl Name {
    /// The first letter, in lower-case ASCII.
    pub fn letter(&self) -> u8 {
        self.text.as_bytes()[0]
    }
}

/// A parameter of `DEF FN`.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its one letter.
    pub name: Name,
    /// Where the five hidden bytes that hold its value start. Some converters leave them out.
    pub storage: Option<usize>,
}

/// A variable, an array element or a part of a string variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its name.
    pub name: Name,
    /// What stands in the first pair of brackets. A number has only `Index`es. A string's last
    /// subscript may be a `Range`; whether the rest index an array is known only at run time.
    pub subscripts: Vec<Subscript>,
    /// Each further pair of brackets after a string, as in `a$(1)(2 TO 3)`.
    pub slices: Vec<Subscript>,
    /// The name and all its brackets.
    pub span: Span,
}

/// One subscript or slice.
#[derive(Clone, Debug, PartialEq)]
pub enum Subscript {
    /// `(n)`.
    Index(Expr),
    /// `(m TO n)`, where either end may be missing.
    Range(Option<Expr>, Option<Expr>),
    /// `()`.
    Whole,
}

/// An expression. Brackets and unary plus leave no node.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// Where it stands, with the hidden bytes of its numbers.
    pub span: Span,
    /// The type of its value.
    pub ty: Type,
    /// What it computes.
    pub kind: ExprKind,
}

/// What an expression computes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ExprKind {
    /// A decimal or `BIN` literal: the value of its hidden bytes, whatever its digits say.
    Number(Number),
    /// A string literal, with each doubled quote made single.
    String(Box<[u8]>),
    /// The value of a variable.
    Variable(Box<Variable>),
    /// A slice of a string that is not a variable.
    Slice(Box<Expr>, Box<Subscript>),
    /// Unary minus.
    Negate(Box<Expr>),
    /// An operator and its operands.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A built-in function, `NOT` included, with its zero, one or two arguments.
    Function(Keyword, Vec<Expr>),
    /// `FN` and its arguments.
    Fn(Name, Vec<Expr>),
    /// A faulty item of `DATA`, which is the last, or a faulty body of `DEF FN`. The ROM passes
    /// those statements by, so report C comes only from `READ` or `FN`.
    Nonsense,
}

/// The binary operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "self-explanatory")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}
