//! The REPL: what a typed line means, and the two ways of answering it.

mod batch;
mod conversation;
mod debugging;
mod desk;
mod extra;
mod help;
mod lines;
mod unsaved;
mod versions;
mod workspace;

pub(crate) use batch::Batch;
pub(crate) use conversation::Conversation;
pub(crate) use workspace::Workspace;
