//! What the rules know of a program: its statements, their constants and the ways between them.
//!
//! The ways are a superset of those that a run can take, so "nothing leads here" can be trusted.

mod code;
mod flow;
mod graph;
mod saved;
mod unseen;
mod values;
pub(crate) mod walk;

pub(crate) use code::{Code, Id};
pub(crate) use flow::{Flow, passes};
pub(crate) use graph::{Graph, Sets, Webs};
pub(crate) use unseen::{own_addresses, pokes, pokes_defadd, pokes_next_line};
pub(crate) use walk::{Slot, SlotKind};
