//! What a rule has to say about one place in a program.

use std::{fmt, ops::RangeInclusive};

use zxbasic_syntax::{Line, tree::Span};

use crate::{Rule, patch::Patch};

/// A fault, or a note on a harmless habit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it.
    pub rule: Rule,
    /// The number of its line.
    pub line: u16,
    /// The place of that line in the program, since a tape may repeat a number.
    pub line_index: usize,
    /// The stored bytes at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// Why it matters.
    pub why: String,
    /// What to do.
    pub help: String,
    /// What may have been meant in place of the bytes at fault, as text.
    pub meant: Vec<String>,
    /// Whether those bytes are a name that nothing in the program sets, or the `NEXT` of one.
    pub is_never_set: bool,
    pub(crate) cure: Option<Cure>,
}

/// A repair that is certain.
#[derive(Clone, Debug)]
pub(crate) struct Cure {
    pub(crate) patches: Vec<Patch>,
    /// What the patches did, for the user.
    pub(crate) told: String,
    /// The lines in which a run stops or sticks without it.
    pub(crate) lines: RangeInclusive<u16>,
}

impl Finding {
    pub(crate) fn new(
        rule: Rule,
        (line_index, line): (usize, &Line),
        span: &Span,
        message: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            line: line.number(),
            line_index,
            span: span.clone(),
            message: message.into(),
            why: String::new(),
            help: String::new(),
            meant: Vec::new(),
            is_never_set: false,
            cure: None,
        }
    }

    pub(crate) fn why(self, why: impl Into<String>) -> Self {
        Self { why: why.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(crate) fn meaning(self, meant: Vec<String>) -> Self {
        Self { meant, ..self }
    }

    pub(crate) fn cured_by(self, cure: Cure) -> Self {
        Self { cure: Some(cure), ..self }
    }

    /// Whether [`repair`](crate::repair()) mends it.
    pub fn is_repairable(&self) -> bool {
        self.cure.is_some()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
