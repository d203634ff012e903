//! The REPL: what a typed line means, and the two ways of answering it.

mod batch;
mod conversation;
mod extra;
mod help;
mod unsaved;
mod variables;
mod workspace;

pub(crate) use batch::Batch;
pub(crate) use conversation::Conversation;
pub(crate) use workspace::Workspace;
