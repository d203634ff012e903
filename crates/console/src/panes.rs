//! What the debugger shows beside the machine's screen. A face lays it out.

use std::ops::Range;

/// The debugger's panes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panes {
    /// One line: what the machine is doing.
    pub status: String,
    /// The lines around the one of interest.
    pub source: Vec<SourceLine>,
    /// Which of those that is.
    pub focus: usize,
    /// Each as `x = 1`, with whether the last move changed it. Those that matter most are first.
    pub variables: Vec<(String, bool)>,
    /// The `GO SUB`s and the open loops.
    pub stack: Vec<String>,
    /// What has been typed and answered, the latest last.
    pub messages: Vec<String>,
    /// What is left of a long answer, which takes the place of the four above. A row that starts
    /// with a space is a table's, and is better cut short than wrapped.
    pub page: Vec<String>,
    /// The command being typed, if the keys come here.
    pub prompt: Option<Prompt>,
    /// Whether to show the panes, if there is no room for the screen as well.
    pub are_in_front: bool,
}

/// A line of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// Its number.
    pub number: u16,
    /// Its statements.
    pub text: String,
    /// The bytes of `text` that are the statement at which the machine is, if it is in this line.
    pub current: Option<Range<usize>>,
    /// Whether any of its statements has a breakpoint.
    pub has_breakpoint: bool,
}

/// A line being typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// What has been typed.
    pub text: String,
    /// How many characters are before the cursor.
    pub cursor: usize,
    /// A sentence about it, such as why it was refused.
    pub note: Option<String>,
}
