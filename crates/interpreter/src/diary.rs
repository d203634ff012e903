//! What comes to a machine from outside, and when, which is all that a replay needs.

use crate::model::TapeAnswer;

/// A point at which a run came back to its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub(crate) statements: u64,
    pub(crate) clock: u64,
    /// How often the machine has asked for a key or the tape, which takes it no time.
    pub(crate) questions: u64,
    /// Tells apart the ops that take no time.
    pub(crate) next: Next,
}

impl Moment {
    /// The machine's clock.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub(crate) fn is_at_or_past(&self, other: &Self) -> bool {
        self == other
            || self.statements > other.statements
            || self.clock > other.clock
            || self.questions > other.questions
    }
}

/// What a machine will do next, by the number of the op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Begin(usize),
    Finish(usize),
    Nothing,
}

/// Something that a host did to a running machine.
#[derive(Clone)]
pub struct Act(pub(crate) Deed);

#[derive(Clone)]
pub(crate) enum Deed {
    ScriptKey(u8),
    EndScript,
    KeyDown(u8),
    KeyUp(u8),
    WithdrawKey(u8),
    HoldKeysBack(bool),
    LiftKeys,
    AnswerTape(TapeAnswer),
    Break,
    /// The variables area, in which none has gone or changed its shape.
    SetVariables(Vec<u8>),
}

impl Act {
    /// The bytes that it takes to keep, with its moment.
    pub fn size(&self) -> usize {
        size_of::<(Moment, Self)>()
            + match &self.0 {
                Deed::AnswerTape(TapeAnswer::Block { bytes, .. }) | Deed::SetVariables(bytes) => {
                    bytes.len()
                }
                _ => 0,
            }
    }
}
