//! Changes to a program, in a form that suits both its stored bytes and its text.

use std::collections::BTreeMap;

use zxbasic_syntax::{
    Dialect, Line, Program,
    text::{self, Edit},
    tree::Span,
};

/// One change. Lines are given by their index in the unchanged program.
#[derive(Clone, Debug)]
pub(crate) enum Patch {
    /// Another expression in place of one.
    Expression { line: usize, span: Span, text: String },
    /// Other statements in place of one.
    Statements { line: usize, span: Span, text: String },
    /// A whole line more.
    NewLine { after: usize, number: u16, text: String },
}

impl Patch {
    /// The same change, to the text that the program was read from.
    pub(crate) fn to_edit(&self) -> Edit {
        match self.clone() {
            Patch::Expression { line, span, text } | Patch::Statements { line, span, text } => {
                Edit::Replace { line, span, text }
            }
            Patch::NewLine { after, number, text } => {
                Edit::InsertAfter { line: after, number, text }
            }
        }
    }
}

/// The program with the patches made, and all its other bytes as they were.
pub(crate) fn apply(program: &Program, patches: &[Patch]) -> Program {
    let dialect = program.dialect();
    let mut splices: BTreeMap<usize, Vec<(&Span, Vec<u8>)>> = BTreeMap::new();
    let mut new_lines = Vec::new();
    for patch in patches {
        match patch {
            Patch::Expression { line, span, text } => {
                // Only a whole statement is given hidden numbers.
                let bytes = stored(dialect, &format!("PRINT {text}")).split_off(1);
                splices.entry(*line).or_default().push((span, bytes));
            }
            Patch::Statements { line, span, text } => {
                splices.entry(*line).or_default().push((span, stored(dialect, text)));
            }
            Patch::NewLine { number, text, .. } => {
                new_lines.push(text::tokenise(dialect, *number, text));
            }
        }
    }

    let mut program = program.clone();
    let lines = program.lines_mut();
    for (index, mut splices) in splices {
        splices.sort_by_key(|(span, _)| span.start);
        let mut bytes = lines[index].bytes().to_vec();
        for (span, replacement) in splices.into_iter().rev() {
            bytes.splice(span.clone(), replacement);
        }
        lines[index] = Line::new(dialect, lines[index].number(), &bytes);
    }
    new_lines.into_iter().for_each(|line| program.insert(line));
    program
}

/// The bytes of some statements, without the ENTER that would end their line.
fn stored(dialect: Dialect, statements: &str) -> Vec<u8> {
    let mut bytes = text::tokenise(dialect, 1, statements).bytes().to_vec();
    bytes.pop();
    bytes
}
