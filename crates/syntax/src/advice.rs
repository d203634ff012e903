//! What was probably meant by a faulty line.

use crate::{Line, SyntaxError};

impl SyntaxError {
    /// What was probably meant, given the line that the fault is in.
    pub fn help(&self, _line: &Line) -> Option<String> {
        None
    }
}

pub(crate) fn other_language(_text: &str) -> Option<&'static str> {
    None
}
